"""Constraints in, weights out."""
