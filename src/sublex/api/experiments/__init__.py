"""Wug tests: `wugs` designs one, and `evaluate` analyses it."""
