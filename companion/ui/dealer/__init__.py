"""The screen for Fuck the Dealer."""
