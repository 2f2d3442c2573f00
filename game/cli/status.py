"""The exit statuses other than 0."""

SYSTEM_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
