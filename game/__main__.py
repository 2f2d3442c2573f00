"""Lets `python3 -m game` run the program."""

import sys

from game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
