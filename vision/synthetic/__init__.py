"""Drawn cards and scenes, for training, the tests and the demo."""
