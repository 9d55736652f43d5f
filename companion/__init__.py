"""The whole app but for the card reader: the rules, saved games, pages, screens and the command line."""

__version__ = "0.3.0"
