"""Everything that turns a game into something to read or look at.

The modules here make printed text and sentences for a screen reader. `screen` composes frames
for the full screen, and `terminal` draws them and reads the keyboard and mouse.
"""
