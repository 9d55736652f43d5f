"""Ways to play a table as a person would, one for each surface. `tools/` may use them too."""
