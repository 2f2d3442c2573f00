"""Scripts that make what the game ships. They are not installed with it."""
