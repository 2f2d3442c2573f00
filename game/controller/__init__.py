"""The controllers, which turn keys, clicks and typed lines into moves.

`screens` is the full-screen game and `lines` is line mode. A decision that both need is made once,
in a module of this package, and each of them only presents the result.
"""
