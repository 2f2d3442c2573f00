"""One module for each command. `play` is the command that runs when none is named.

Each module has:

- `USAGE` and `EXAMPLES`, for its --help;
- `add_arguments(parser)`, which declares its arguments;
- `run(options)`, which does the work and returns the exit status.
"""
