"""Fuck the Dealer."""
