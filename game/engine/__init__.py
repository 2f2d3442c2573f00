"""One game from its deal to its review. The engine touches no file and no terminal."""
