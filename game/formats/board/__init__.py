"""Readers for board files: `detect` chooses one, and `reader` reads our own text form."""
