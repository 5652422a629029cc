"""What the page can ask for. Every address here needs the server's key."""
