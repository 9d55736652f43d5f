"""The rules: pure and immutable, with no I/O, no clock and no camera."""
