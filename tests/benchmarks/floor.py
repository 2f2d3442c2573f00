"""The least that a curses program in Python can do: show a word, and redraw on each key."""

import curses


def main(window):
    keys = 0
    while True:
        window.addstr(1, 1, f"Score {keys % 10}")
        window.getch()
        keys += 1


curses.wrapper(main)
