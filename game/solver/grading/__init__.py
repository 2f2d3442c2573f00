"""Playing a known layout by logic alone, to learn whether it is fair and how hard it is.

The rest of the solver sees only a position. A *grader* is given the secret layout, which makes it
far quicker, but it proves only what a player could. Every set of cells here is a bit set.
"""
