"""Counting the layouts that fit some constraints. Here a cell is only an int, with no neighbours.

Read loads.py, fronts.py and layout_counter.py, in that order.
"""
