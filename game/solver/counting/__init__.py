"""Counting the layouts that fit some constraints, and from that each cell's chance of a trap.

A constraint says what some covered cells hold between them, such as "these three hold one trap".
Nothing here knows of rows, columns or neighbours: a cell is only an int. Read in this order:

    loads.py            what cells hold, as one int
    fronts.py           counting the layouts of cells that constraints tie together
    layout_counter.py   combining those counts for a whole board
    budget.py           the limit on the work
    estimate.py         what to do when that limit is reached
"""
