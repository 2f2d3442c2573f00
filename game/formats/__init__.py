"""Readers and writers for boards, positions, moves, records and JSON."""
