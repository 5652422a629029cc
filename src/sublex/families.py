"""The three families of constraint, which both the constraint language and ranking know."""

MARKEDNESS = "markedness"
IO = "IO"  # faithfulness to the input
OO = "OO"  # faithfulness to the base of the paradigm
