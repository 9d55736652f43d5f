"""The showdown. It asks one thing, whose the best hand is, and a tap on that face pays."""
