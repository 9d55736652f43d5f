"""Jacks and Piss."""
