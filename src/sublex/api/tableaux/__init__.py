"""Learning from tableaux: `rank` and `typology`."""
