#!/usr/bin/env python3
"""Play Trapsweeper from a checkout. Try --help."""

import sys

from game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
