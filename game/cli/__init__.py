"""The command line. `main` starts it, and `parser` chooses the module of `commands` to run."""
