"""Turning keys and typed lines into moves."""
