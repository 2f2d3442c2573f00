"""Finds a short proof that a cell is safe, a trap or a treasure, and puts it into words.

game/solver/odds.py has already shown that the cell is certain. This package finds out why, in
steps that a person can check. Start at prover.py, whose `Prover` has two subclasses: one in
classic.py for the classic rules, and one in hunt.py for a hunt.
"""
