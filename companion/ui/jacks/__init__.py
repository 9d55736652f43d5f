"""The screen for Jacks and Piss."""
