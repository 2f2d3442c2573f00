"""One game from its deal to its review: playing, replaying, judging and drilling.

The engine touches no file and no terminal. It does read the system's clocks (in `clock.py` and
`origin.py`), and takes new seeds from `os.urandom`.
"""
