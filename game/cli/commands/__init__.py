"""One module for each command, loaded by name.

Each has `USAGE` and `EXAMPLES` for its --help, `add_arguments(parser)`, and `run(options)`, which
returns the exit status.
"""
