"""The constraint language, violation matrices, and the constraints that induction may choose."""
