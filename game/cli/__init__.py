"""The command line. It starts in main.py, and parser.py chooses a module of `commands` to run."""

# The exit statuses other than 0.
SYSTEM_FAILED = 1  # such as a full disk, or too little memory
BAD_INPUT = 2
INTERRUPTED = 130  # by Ctrl-C: shells report 128 plus the signal's number
