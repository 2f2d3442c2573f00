"""Finds a short proof that a cell is safe, a trap or a treasure, and puts it into words.

The odds have already shown that the cell is certain. This package finds out why, in steps that a
person can check. `prover` is the way in, with `classic` and `hunt` for the two sets of rules.
"""
