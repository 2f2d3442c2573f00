"""The figures of the game screen: score, counts and clock, beside the board or above it.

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
    """Draw a column of figures. Return the row of the last, and the clock's column in that row."""
    notes: list[StyledLine] = []
    if box.width < PANEL_WIDTH:
        # No message stands below, so the notes go there, where their coming moves nothing.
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
        return box.y, canvas.put(box.y, box.x, [StyledText("Time " if clock_width else "", dim)])
    first, *others = (
        [StyledText(f"{figure.name} ", dim), StyledText(figure.value, BOLD), _GAP]
        for figure in figures
    )
    has_two_lines = box.height > 1
    room = box.width if has_two_lines else box.width - width_of(first)
    if has_two_lines and others and sum(map(width_of, others)) + clock_width > room:
        first += others.pop(0)
    rest = [piece for figure in others for piece in figure]
    clock_name = StyledText("Time ", dim)
    if clock_width and width_of([*rest, clock_name]) + clock_width <= room:
        rest.append(clock_name)
    rest_x = box.x if has_two_lines else box.x + box.width - width_of(rest) - clock_width

    # The first figure's note follows its value, if there is room.
    name, value, *after = first
    noted = [name, value, StyledText(f" {figures[0].note}".rstrip(), dim), *after]
    room_for_first = box.width + len(_GAP.text) if has_two_lines else rest_x - box.x
    canvas.put(box.y, box.x, noted if width_of(noted) <= room_for_first else first)
    last_y = box.bottom - 1
    return last_y, canvas.put(last_y, rest_x, rest)
