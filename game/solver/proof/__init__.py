"""Finds out why a cell that the odds call certain is so, in steps that a person can check.

Start at clues.py. The two provers are classic.py and hunt.py, and explain.py words what they find.
"""
