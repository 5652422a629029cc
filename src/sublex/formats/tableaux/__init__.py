"""Tableaux, with their winners, a-priori rankings and priors, in other programs' formats."""
