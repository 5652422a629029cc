"""`check`: how a file is read, and all its problems at once."""
