"""Exit statuses other than 0."""

SYSTEM_FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
