"""Playing a known layout by logic alone, to learn whether it is fair and how hard it is.

The rest of the solver sees only a position. These modules are given the secret layout, which
makes them far quicker, but they prove only what a player could.
"""
