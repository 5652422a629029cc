"""Speakers' responses in a wug test."""
