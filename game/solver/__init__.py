"""The game's reasoning. docs/solver.md has an overview, with worked examples.

Odds, hints and guesses use only what the player sees. The graders are given the layout.
"""
