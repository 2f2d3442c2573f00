"""Playing a known layout by logic alone, to learn whether it is fair and how hard it is.

A layout is *fair* if it can be won from its first dig with no guess.

The rest of the solver sees only a position. These modules are given the secret layout, which
makes them far quicker, but they prove only what a player could.
"""
