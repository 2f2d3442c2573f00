"""The full-screen game: what each key does on each screen."""
