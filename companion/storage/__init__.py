"""What lies under `Archive` and `Journal`: the contents, their rows, and the SQLite file."""
