"""The game's reasoning: odds, hints and guesses for a position, and grades for a board.

Odds, hints and guesses use only what the player sees. The graders in `grading` serve the dealer,
and are given the layout. docs/solver.md has an overview, with worked examples.
"""
