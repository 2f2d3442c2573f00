"""The least that a curses program in Python can do: show a word, and redraw on each key."""

import curses


def main(window):
    for keys in range(1 << 30):
        window.addstr(1, 1, f"Score {keys % 10}")
        window.getch()


curses.wrapper(main)
