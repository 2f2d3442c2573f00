"""Composes the frames of the full screen, as plain data. Nothing here touches a terminal.

*Ink* is a foreground colour and *paper* a background. A *tile* is the look of one cell, and a
*chip* is a small copy of a tile that stands in a sentence.
"""
