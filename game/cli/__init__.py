"""The command line. It starts in main.py, and parser.py chooses a module of `commands` to run."""
