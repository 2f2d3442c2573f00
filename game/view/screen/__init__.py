"""Composes the frames of the full screen, as plain data. Nothing here touches a terminal.

`game` composes the game screen and `page` the screens of text. Both are built on `frame`.
"""
