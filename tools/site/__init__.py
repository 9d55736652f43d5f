"""Photographs the site in real browsers."""
