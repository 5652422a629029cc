"""What is shown of a wug test, and of cross-validation."""
