"""The command line. It starts in main.py, which loads one module of `commands` and runs it."""

# The exit statuses other than 0.
SYSTEM_FAILED = 1  # such as a full disk, or too little memory
BAD_INPUT = 2
INTERRUPTED = 130  # by Ctrl-C: shells report 128 plus the signal's number
