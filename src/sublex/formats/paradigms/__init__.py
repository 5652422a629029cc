"""Whole paradigms: a long or a wide table becomes slots, and the slots become lexemes."""
