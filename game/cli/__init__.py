"""The command line, which starts in main.py, and its exit statuses."""

SYSTEM_FAILED = 1  # such as a full disk, or too little memory
BAD_INPUT = 2
INTERRUPTED = 130  # by Ctrl-C: shells report 128 plus the signal's number
