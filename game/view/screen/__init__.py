"""Composing frames."""
