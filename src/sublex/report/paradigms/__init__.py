"""What is shown of a table of paradigms."""
