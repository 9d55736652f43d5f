"""Measures and photographs the site in real browsers."""
