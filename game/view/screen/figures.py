"""The score and its fellows, beside the board or above it."""

from collections.abc import Sequence

from game.view.screen.frame import BOLD, Canvas, StyledLine, StyledText, width_of, wrap
from game.view.screen.layout import PANEL_WIDTH, Box
from game.view.screen.scene import Figure
from game.view.screen.theme import Look

_NAME_WIDTH = len("Efficiency ")
_CLOCK_WIDTH = len("0:00.00")


def figure_lines(figures: Sequence[Figure], look: Look, width: int) -> list[StyledLine]:
    """A figure a line, with its note or pips after it if they fit, and else its note below."""
    dim, lines = look.colours.dim, list[StyledLine]()
    names = min(_NAME_WIDTH, width - 4)
    for figure in figures:
        line = [StyledText(f"{figure.name} ".ljust(names), dim), StyledText(figure.value, BOLD)]
        note = [StyledText(figure.note, dim)] if figure.note else figure.pips
        gap = StyledText(" " * (1 if figure.note else max(1, 4 - len(figure.value))))
        if width_of([*line, gap, *note]) <= width:
            lines.append([*line, gap, *note])
        else:
            lines += [line, *(wrap(note, width) if figure.note else ())]
    return lines


def draw_figures_down(
    canvas: Canvas, box: Box, look: Look, figures: Sequence[Figure]
) -> tuple[int, int]:
    """Returns where the clock goes, which is below them."""
    dim, notes = look.colours.dim, list[StyledLine]()
    if box.width < PANEL_WIDTH:  # no message stands below, so notes go there and move nothing
        notes = [
            line
            for each in figures
            if each.note
            for line in wrap([StyledText(each.note, dim)], box.width)
        ]
        figures = [each._replace(note="") for each in figures]
    lines = figure_lines([*figures, Figure("Time", "")], look, box.width)
    if box.width < _NAME_WIDTH + _CLOCK_WIDTH:
        lines[-1] = [StyledText("Time ", dim)]
    for y, line in enumerate([*lines, [], *notes], box.y):
        canvas.put(y, box.x, line)
    return box.y + len(lines) - 1, box.x + len(lines[-1][0].text)


def draw_figures_across(
    canvas: Canvas, box: Box, look: Look, figures: Sequence[Figure]
) -> tuple[int, int]:
    """Returns where the clock goes."""
    dim = look.colours.dim
    first, *others = (
        [StyledText(f"{each.name} ", dim), StyledText(each.value, BOLD)] for each in figures
    )
    rest = [run for figure in others for run in (*figure, StyledText("  "))]
    if width_of(rest) + _CLOCK_WIDTH > box.width:
        first, rest = [*first, StyledText("  "), *rest[-3:-1]], rest[:-3]
    if width_of(rest) + len("Time ") + _CLOCK_WIDTH <= box.width:
        rest.append(StyledText("Time ", dim))
    x = box.x if box.height > 1 else box.x + box.width - width_of(rest) - _CLOCK_WIDTH
    room = box.width if box.height > 1 else x - box.x - 1
    note = [StyledText(f" {figures[0].note}", dim)]
    canvas.put(box.y, box.x, first + note if width_of(first + note) <= room else first)
    y = box.y + box.height - 1
    return y, canvas.put(y, x, rest)
