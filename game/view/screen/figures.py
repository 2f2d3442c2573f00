"""The figures of the game screen: score, counts and clock, beside the board or above it.

A *figure* is a name and a value. It may have a *note* (dim words after the value) or *pips* (a row
of symbols that shows the value).

The clock changes every second, so it is not drawn here: room is left for it after the last figure.
"""

from collections.abc import Sequence

from game.view.screen.frame import BOLD, Canvas, StyledLine, StyledText, width_of, wrap
from game.view.screen.layout import PANEL_WIDTH, Box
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
    """Return one figure's lines. A note that does not fit goes below; such pips are left out."""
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
) -> tuple[int, int]:
    """Draw a column of figures. Return the row and column of the clock, which comes last.

    If `clock_width` is 0 there is no clock, and the row is that of the last figure.
    """
    notes: list[StyledLine] = []
    if box.width < PANEL_WIDTH:
        # So narrow a box has no message under the figures. The notes go there instead, so that
        # the figures do not move when a note appears.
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
    return last_y, clock_x


def draw_figures_across(
    canvas: Canvas, box: Box, look: Look, figures: Sequence[Figure], clock_width: int
) -> tuple[int, int]:
    """Draw the figures on one line or two. Return the row and column of the clock.

    The first figure stands at the top left. The others stand on the second line or, if there is
    only one line, at its right.
    """
    dim = look.colours.dim
    if not figures:
        clock_x = canvas.put(box.y, box.x, [StyledText("Time " if clock_width else "", dim)])
        return box.y, clock_x
    first, *others = (
        [StyledText(f"{figure.name} ", dim), StyledText(figure.value, BOLD), _GAP]
        for figure in figures
    )
    has_two_lines = box.height > 1
    room = box.width if has_two_lines else box.width - width_of(first)
    if has_two_lines and others and sum(map(width_of, others)) + clock_width > room:
        first += others.pop(0)  # the second line is too full, so one figure moves up
    rest = [piece for figure in others for piece in figure]
    clock_name = StyledText("Time ", dim)
    if clock_width and width_of([*rest, clock_name]) + clock_width <= room:
        rest.append(clock_name)
    rest_x = box.x if has_two_lines else box.x + box.width - width_of(rest) - clock_width

    # The first figure's note follows its value, if there is room.
    name, value, *after = first
    noted = [name, value, StyledText(f" {figures[0].note}".rstrip(), dim), *after]
    # On a line of its own, the gap that ends the figure may hang over the edge.
    room_for_first = box.width + len(_GAP.text) if has_two_lines else rest_x - box.x
    canvas.put(box.y, box.x, noted if width_of(noted) <= room_for_first else first)
    last_y = box.bottom - 1
    clock_x = canvas.put(last_y, rest_x, rest)
    return last_y, clock_x
