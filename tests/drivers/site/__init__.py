"""Serves the site, and visits it in real browsers."""
