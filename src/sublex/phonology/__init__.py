"""Segments, features, natural classes, words, syllables and how they are written."""
