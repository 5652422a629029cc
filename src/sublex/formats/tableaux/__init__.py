"""Tableaux, and the files that go with them: winners, fixed rankings, priors."""
