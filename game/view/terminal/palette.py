"""How each style looks. Only named colours are used, and no meaning rests on one."""

from __future__ import annotations

import curses

from game.view.screen import frame as styles


def attributes_by_style(colour: bool) -> dict[str, int]:
    colour = colour and _start_colours()
    normal, bold, reverse = curses.A_NORMAL, curses.A_BOLD, curses.A_REVERSE
    # Ink, paper and attribute in colour; then the attribute without it.
    looks = {
        styles.PLAIN: (-1, -1, normal, normal),
        styles.STRONG: (-1, -1, bold, bold),
        styles.LIT: (-1, -1, reverse, reverse),
        styles.WALL: (curses.COLOR_BLUE, -1, normal, normal),
        styles.GOOD: (curses.COLOR_GREEN, -1, bold, bold),
        styles.BAD: (curses.COLOR_RED, -1, normal, normal),
        styles.MARK: (curses.COLOR_RED, -1, bold, bold),
        styles.TREASURE: (curses.COLOR_BLACK, curses.COLOR_YELLOW, normal, bold),
        styles.WIN: (curses.COLOR_BLACK, curses.COLOR_GREEN, normal, reverse),
        styles.LOSS: (curses.COLOR_WHITE, curses.COLOR_RED, bold, reverse),
        styles.ONE: (curses.COLOR_CYAN, -1, normal, normal),
        styles.TWO: (curses.COLOR_GREEN, -1, normal, normal),
        styles.THREE: (curses.COLOR_MAGENTA, -1, normal, normal),
        styles.MANY: (curses.COLOR_RED, -1, normal, normal),
    }
    attributes = {style: look[3] for style, look in looks.items()}
    for pair, (style, (ink, paper, attribute, _)) in enumerate(looks.items(), 1):
        if colour and ink != -1:
            try:
                curses.init_pair(pair, ink, paper)
            except (curses.error, ValueError):
                continue
            attributes[style] = attribute | curses.color_pair(pair)
    return attributes


def _start_colours() -> bool:
    try:
        curses.start_color()
        curses.use_default_colors()  # keep the terminal's own background, light or dark
    except curses.error:
        return False
    return curses.has_colors() and curses.COLORS >= 8
