"""The full-screen game: what each screen shows, and what keys and clicks do on it."""
