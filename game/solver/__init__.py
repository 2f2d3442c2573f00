"""Reasoning from what the player sees: odds, proofs, guesses and grades."""
