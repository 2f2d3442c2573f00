"""Readers for boards: `detect` chooses one."""
