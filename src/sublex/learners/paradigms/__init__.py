"""Whole paradigms: filling their gaps by analogy, and describing the system."""
