"""A generated table that does not watch the screen. It plays its own game, on its own clock.

Each game is first written as a script (`*_game.py`), with no help from the app. The script is filmed through
the real reader, once. Then the sights are played to the real screens, while the table taps (`*_table.py`).
"""
