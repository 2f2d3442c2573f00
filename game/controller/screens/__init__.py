"""The full-screen game: what each screen shows, and what keys and clicks do on it.

`loop.py` keeps a stack of screens. `base.py` defines a screen, and `commands.py` the keys.
"""
