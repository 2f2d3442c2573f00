"""A picture of the whole screen, as plain data, and running text that has styles."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

Size = tuple[int, int]  # height, width
Target = Callable[[], Any]  # what a click on some text does


class Style(NamedTuple):
    """Colours are numbers of the terminal's palette. None is the terminal's own."""

    ink: int | None = None
    paper: int | None = None
    bold: bool = False
    reverse: bool = False


PLAIN, BOLD, REVERSE = Style(), Style(bold=True), Style(reverse=True)


class StyledText(NamedTuple):
    text: str
    style: Style = PLAIN
    target: Target | None = None
    whole: bool = False  # never broken across lines


StyledLine = Sequence[StyledText]
Span = tuple[int, StyledText]  # a run, and the column where it begins


class Frame(NamedTuple):
    rows: Sequence[tuple[Span, ...]]  # in each, later spans lie over earlier ones
    caret: tuple[int, int] | None = None  # where screen readers and magnifiers should look

    def overlaid(self, spans: Iterable[tuple[int, Span]], caret: tuple[int, int] | None) -> "Frame":
        """The rows that these leave alone stay the same objects, so a terminal skips them."""
        rows = list(self.rows)
        for y, span in spans:
            if 0 <= y < len(rows):
                rows[y] += (span,)
        return Frame(rows, caret)

    def target_at(self, y: int, x: int) -> Target | None:
        spans = reversed(self.rows[y]) if 0 <= y < len(self.rows) else ()
        return next((run.target for left, run in spans if 0 <= x - left < len(run.text)), None)


class Canvas:
    def __init__(self, size: Size) -> None:
        self.height, self.width = size
        self._rows: list[list[Span]] = [[] for _ in range(self.height)]

    def put(self, y: int, x: int, line: Iterable[StyledText]) -> int:
        """Returns the column after the last run."""
        for run in line:
            if 0 <= y < self.height and run.text:
                self._rows[y].append((x, run))
            x += len(run.text)
        return x

    def frame(self, caret: tuple[int, int] | None = None) -> Frame:
        return Frame(list(map(tuple, self._rows)), caret)


def width_of(line: StyledLine) -> int:
    return sum(len(run.text) for run in line)


def clipped(line: StyledLine, width: int) -> list[StyledText]:
    runs = []
    for run in line:
        runs.append(run._replace(text=run.text[: max(0, width)]))
        width -= len(run.text)
    return runs


def wrap(line: StyledLine, width: int) -> list[StyledLine]:
    """Break at spaces, but never between a row and its column."""
    lines: list[list[StyledText]] = [[]]
    for gap, word in _words(line):
        if lines[-1] and width_of(lines[-1]) + width_of(gap) + width_of(word) > width:
            lines.append([])
        lines[-1] += [*gap, *word] if lines[-1] else word
        if width_of(lines[-1]) > width and len(word) == 1:  # such as a long path
            text, step = lines.pop()[0].text, max(1, width)
            lines += [
                [word[0]._replace(text=text[at : at + step])] for at in range(0, len(text), step)
            ]
    return [*lines]


def _words(line: StyledLine) -> list[tuple[list[StyledText], list[StyledText]]]:
    """Each word, which may be made of several runs, and the spaces before it."""
    words: list[tuple[list[StyledText], list[StyledText]]] = [([], [])]
    for run in line:
        for piece in [run.text] if run.whole else re.findall(r" +|(?:\d \d|[^ ])+", run.text):
            is_gap = piece.isspace() and not run.whole
            if is_gap and words[-1][1]:
                words.append(([], []))
            words[-1][0 if is_gap else 1].append(run._replace(text=piece))
    return [(gap, word) for gap, word in words if word]
