"""Tables of whole paradigms, long or wide."""
