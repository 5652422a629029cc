"""Learners of tableaux: rankings, weights, typologies and lexical indexation."""
