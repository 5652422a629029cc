"""The sublexical learner: Allen & Becker's method, and joint training of shared processes."""
