"""Lays out and draws pages, such as help or a list: a title, a body, and a bar of keys."""

from collections.abc import Sequence
from itertools import chain, cycle, islice, zip_longest
from typing import NamedTuple

from game.view.screen.bars import KeyHint, draw_keys, draw_title
from game.view.screen.frame import (
    BOLD,
    PLAIN,
    Canvas,
    Frame,
    Point,
    Size,
    Style,
    StyledLine,
    StyledText,
    clipped,
    width_of,
    wrap,
)
from game.view.screen.layout import BAR_LINES, Box, text_width
from game.view.screen.theme import Look

_MIN_BODY_HEIGHT = 20  # unless the window is too short for it
_MAX_BODY_HEIGHT = 40
_MIN_HEIGHT_FOR_GAPS = 19  # a window of this height has blank lines above and below the body
_TABLE_GAP = 2  # columns between a table's terms and their meanings
_NARROWEST_MEANING = 20  # with less room than this, a meaning goes below its term

Block = list[StyledLine]  # lines that stay on one page, such as a paragraph or a row of a table
Section = list[Block]  # blocks on one subject


class PageLayout(NamedTuple):
    """Where the three parts of a page go. In a large window, the page is centred."""

    title: Box
    body: Box
    keys: Box

    @classmethod
    def of(
        cls, size: Size, *, line_count: int = _MAX_BODY_HEIGHT, picture_width: int = 0
    ) -> "PageLayout":
        """Lay out a page for this many lines of text, in a window of this size.

        The page widens for a picture, as far as the window allows.
        """
        window_height, window_width = size
        gap = 1 if window_height >= _MIN_HEIGHT_FOR_GAPS else 0
        room = window_height - BAR_LINES - 3 * gap  # a gap under each of the three parts
        wanted = min(max(line_count, _MIN_BODY_HEIGHT), _MAX_BODY_HEIGHT)
        height = max(1, min(room, wanted))
        width = max(text_width(window_width), min(picture_width, window_width))
        page_height = height + BAR_LINES + 2 * gap  # from the title to the keys
        y = max(0, (window_height - page_height + 1) // 2)  # an odd spare line goes above
        x = (window_width - width) // 2
        body = Box(y + 1 + gap, x, height, width)
        return cls(Box(y, x, 1, width), body, Box(body.bottom + gap, x, 1, width))

    def compose(
        self,
        look: Look,
        size: Size,
        tags: Sequence[str],
        lines: Sequence[StyledLine],
        keys: Sequence[KeyHint],
        *,
        caret_line: int = 0,
        grass_strip: bool = True,
    ) -> Frame:
        """Return the picture of the whole window, with as many of the lines as fit the body.

        `tags` follow the game's name in the title. The terminal's own cursor goes at the start of
        the body's line `caret_line`. `grass_strip` asks for a strip in the colours of covered
        cells under the title, which is drawn if there is room and the look can draw pixels.
        """
        canvas = Canvas(size)
        draw_title(canvas, self.title, look, tags)
        has_gap_under_title = self.body.y > self.title.y + 1
        if grass_strip and look.can_draw_pixels and has_gap_under_title:
            # Each piece is two columns wide, and the colours alternate.
            strip = cycle(StyledText("▀▀", Style(ink=cell.paper)) for cell in look.colours.covered)
            canvas.put(self.title.y + 1, self.title.x, islice(strip, self.title.width // 2))
        for y, line in enumerate(lines[: self.body.height], self.body.y):
            canvas.put(y, self.body.x, clipped(line, self.body.width))
        draw_keys(canvas, self.keys, look, keys)
        return canvas.frame(Point(self.body.y + caret_line, self.body.x))


def paragraph(text: str, width: int, style: Style = PLAIN) -> list[StyledLine]:
    return wrap([StyledText(text, style)], width)


def table(rows: Sequence[tuple[StyledLine | str, str]], width: int) -> list[Block]:
    """Return a block for each row of a table, which is a term and its meaning.

    A meaning stands beside its term or, in a narrow window, below it. A plain term is made bold.
    """
    terms = [[StyledText(term, BOLD)] if isinstance(term, str) else term for term, _ in rows]
    indent = max(map(width_of, terms)) + _TABLE_GAP
    if width - indent < _NARROWEST_MEANING:
        indent = _TABLE_GAP
    margin = StyledText(" " * indent)
    blocks = []
    for term, (_, meaning) in zip(terms, rows, strict=True):
        first, *rest = paragraph(meaning, width - indent)
        block: Block = [term, [margin, *first]]
        if width_of(term) < indent:
            block = [[*term, StyledText(" " * (indent - width_of(term))), *first]]
        blocks.append(block + [[margin, *line] for line in rest])
    return blocks


def titled(title: str, blocks: Sequence[Block], look: Look) -> Section:
    """Return a section with a heading, which stays with its first block."""
    first, *rest = blocks
    return [[[StyledText(title, look.colours.gold)], *first], *rest]


def stacked(sections: Sequence[Section]) -> Block:
    """Return the lines of these sections, with a blank one between each and the next."""
    lines: Block = []
    for section in sections:
        if lines:
            lines.append([])
        lines += chain.from_iterable(section)
    return lines


def side_by_side(left: Block, right: Block, left_width: int) -> Section:
    """Return two columns of lines as one section, with the left padded to `left_width`."""
    section: Section = []
    for left_line, right_line in zip_longest(left, right, fillvalue=()):
        padding = StyledText(" " * (left_width - width_of(left_line)))
        section.append([[*left_line, padding, *right_line]])
    return section


def paginated(sections: Sequence[Section], height: int) -> list[StyledLine]:
    """Return the sections' lines, padded with blank ones into whole pages of this height.

    A page ends between sections. A section that is taller than a page is cut between its blocks.
    """
    lines: list[StyledLine] = []

    def room() -> int:
        """Return how many lines the last page has left, which is 0 before the first page."""
        return -len(lines) % height

    def end_page() -> None:
        lines.extend([[]] * room())

    for section in sections:
        if sum(map(len, section)) < room():  # the section fits, even after a blank line
            lines.append([])
        else:
            end_page()
        for block in section:
            if len(block) > room():
                end_page()
            lines.extend(block)
    end_page()
    return lines
