"""Word pairs and wugs, with their features and constraints. Reading goes one way:

file → table → roles of its columns → typed entries → words → entries
"""
