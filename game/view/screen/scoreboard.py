"""Draws the game screen's scoreboard: the score, the counts and the clock's name.

It stands beside the board or above it. Each of its *figures* is a name and a value, and may have a
*note* (dim words after the value) or *pips* (a row of symbols that shows the value).

The clock changes every second, so it is not drawn here: room is left for it after the last figure.
"""

from collections.abc import Sequence

from game.view.screen.frame import BOLD, Canvas, Point, StyledLine, StyledText, width_of, wrap
from game.view.screen.layout import MIN_PANEL_WIDTH, Box
from game.view.screen.scene import Figure
from game.view.screen.theme import Look

_NAME_WIDTH = len("Efficiency ")
_VALUE_WIDTH = 3  # values up to this wide line up, and so do the pips after them
_CLOCK_WIDTH = len("0:00.00")
_CLOCK_NAMES = ("Time".ljust(_NAME_WIDTH), "Time ")  # the first that fits is used
_GAP = StyledText("  ")


def room_for_clock(clock: str) -> int:
    """Return the columns to leave for a clock that shows this text. An empty one needs none."""
    return max(_CLOCK_WIDTH, len(clock)) if clock else 0


def figure_lines(figures: Sequence[Figure], look: Look, width: int) -> list[StyledLine]:
    """Return a line for each figure, or more lines for one that is too wide."""
    return [line for figure in figures for line in _lines_of(figure, look, width)]


def _lines_of(figure: Figure, look: Look, width: int) -> list[StyledLine]:
    """Return one figure's lines. If too wide, a note goes below and pips are left out."""
    name_width = min(_NAME_WIDTH, width - max(_VALUE_WIDTH, len(figure.value)))
    name = StyledText(f"{figure.name} ".ljust(name_width), look.colours.dim)
    value = StyledText(figure.value, BOLD)
    if width_of([name, value]) <= width:
        lines: list[StyledLine] = [[name, value]]
    else:
        lines = [[name], [value]]
    if figure.note:
        note = StyledText(figure.note, look.colours.dim)
        extended = [*lines[-1], StyledText(" "), note]
        if width_of(extended) > width:
            return lines + wrap([note], width)
    else:
        gap = StyledText(" " * (1 + max(0, _VALUE_WIDTH - len(figure.value))))
        extended = [*lines[-1], gap, *figure.pips]
    if width_of(extended) <= width:
        lines[-1] = extended
    return lines


def draw_figures_down(
    canvas: Canvas, box: Box, look: Look, figures: Sequence[Figure], clock_width: int
) -> Point:
    """Draw a column of figures. Return the place of the clock, which comes last.

    If `clock_width` is 0 there is no clock, and the point returned is on the figures' last line.
    """
    notes: list[StyledLine] = []
    if box.width < MIN_PANEL_WIDTH:
        # A box this narrow holds no message, so the space under the figures is free. The notes go
        # there, so that the figures do not move when a note appears.
        for figure in figures:
            if figure.note:
                notes += wrap([StyledText(figure.note, look.colours.dim)], box.width)
        figures = [figure._replace(note="") for figure in figures]
    lines = figure_lines(figures, look, box.width)
    clock_x = box.x
    if clock_width:
        name = next((name for name in _CLOCK_NAMES if len(name) + clock_width <= box.width), "")
        lines.append([StyledText(name, look.colours.dim)])
        clock_x += len(name)
    last_y = box.y + len(lines) - 1
    spare = box.height - len(lines) - len(notes)
    if spare > 0:
        lines.append([])
    if spare >= 0:
        lines += notes
    for y, line in enumerate(lines, box.y):
        canvas.put(y, box.x, line)
    return Point(last_y, clock_x)


def draw_figures_across(
    canvas: Canvas, box: Box, look: Look, figures: Sequence[Figure], clock_width: int
) -> Point:
    """Draw the figures on one line or two. Return the place of the clock.

    The first figure stands at the top left. The others stand on the second line or, if the box has
    only one line, at that line's right end. Only the first shows its note, and only if it fits.
    """
    dim = look.colours.dim
    clock_name = StyledText("Time " if clock_width else "", dim)
    if not figures:
        return Point(box.y, canvas.put(box.y, box.x, [clock_name]))

    first, *others = figures
    has_two_lines = box.height > 1
    moved_up = []  # a figure that joins the first line because the second is too full
    if has_two_lines and others and width_of(_in_a_row(others, look)) + clock_width > box.width:
        moved_up = [others.pop(0)]
    start = _in_a_row([first, *moved_up], look)

    rest = _in_a_row(others, look)
    room_for_rest = box.width if has_two_lines else box.width - width_of(start)
    if width_of([*rest, clock_name]) + clock_width <= room_for_rest:
        rest.append(clock_name)
    if has_two_lines:
        rest_x = box.x
        room_for_start = box.width + len(_GAP.text)  # its last gap may hang over the edge
    else:
        room_for_start = box.width - width_of(rest) - clock_width
        rest_x = box.x + room_for_start

    note = StyledText(f" {first.note}" if first.note else "", dim)
    start_with_note = [*_name_and_value(first, look), note, _GAP, *_in_a_row(moved_up, look)]
    note_fits = width_of(start_with_note) <= room_for_start
    canvas.put(box.y, box.x, start_with_note if note_fits else start)
    last_y = box.bottom - 1
    clock_x = canvas.put(last_y, rest_x, rest)
    return Point(last_y, clock_x)


def _in_a_row(figures: Sequence[Figure], look: Look) -> list[StyledText]:
    """Return the figures side by side, with a gap after each."""
    line = []
    for figure in figures:
        line += [*_name_and_value(figure, look), _GAP]
    return line


def _name_and_value(figure: Figure, look: Look) -> list[StyledText]:
    return [StyledText(f"{figure.name} ", look.colours.dim), StyledText(figure.value, BOLD)]
