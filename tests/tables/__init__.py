"""Generated tables: people who deal drawn cards in front of the real reader, and answer the screen."""
