"""Wug tests: choosing their items, and setting models beside what speakers did."""
