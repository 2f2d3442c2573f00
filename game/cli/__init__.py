"""The command line. `main` starts it, `parser` chooses a module of `commands`, and that one runs."""
