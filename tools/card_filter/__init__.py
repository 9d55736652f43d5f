"""Breaks each condition on which cards count, to see that a test fails."""
