"""Lays out the text of a page, such as help or a list, between the title and the bar of keys."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from game.view.screen.frame import (
    BOLD,
    PLAIN,
    Box,
    OnClick,
    Size,
    Style,
    StyledLine,
    StyledText,
    width_of,
    wrap,
)
from game.view.screen.theme import Look

TEXT_WIDTH = 76  # at most
_MIN_HEIGHT = 20  # so that short pages all begin on the same row
_MAX_HEIGHT = 44
_NARROWEST_MEANING = 20  # with less room than this, a meaning goes below its term

Block = list[StyledLine]  # lines that stay on one page, such as a paragraph or a row of a table
Section = list[Block]  # blocks on one subject


def body_box(size: Size, line_count: int = _MAX_HEIGHT, picture_width: int = 0) -> Box:
    """Return the place for this many lines, in the window's middle. It widens for a picture."""
    window_height, window_width = size
    gap = 1 if window_height >= 19 else 0  # between the body and each bar
    wanted = min(max(line_count, _MIN_HEIGHT), _MAX_HEIGHT)
    height = max(1, min(window_height - 2 - 2 * gap, wanted))
    text_width = max(1, min(TEXT_WIDTH, window_width - 2))
    width = max(text_width, min(picture_width, window_width))
    return Box((window_height - height) // 2, (window_width - width + 1) // 2, height, width)


def paragraph(text: str, width: int, style: Style = PLAIN) -> Block:
    return wrap([StyledText(text, style)], width)


def option(name: object, look: Look, on_click: OnClick, *, is_chosen: bool) -> StyledText:
    colours = look.colours
    if not is_chosen:
        return StyledText(f" {name} ", colours.dim, on_click)
    style = colours.text_on_open(shade=1) if colours.has_coloured_cells else BOLD
    return StyledText(f"[{name}]", style, on_click)


def row_label(text: str, width: int, look: Look, *, is_selected: bool) -> StyledText:
    """Return the start of a row of a list. It takes `width` columns, with the pointer's."""
    if len(text) > width - 2:
        text = text[: max(0, width - 5)].rstrip() + "..."
    if is_selected:
        return StyledText(f"> {text}".ljust(width), look.colours.selected)
    return StyledText(f"  {text}".ljust(width))


def shortened(note: str, width: int) -> str:
    """Drop a note's last comma-separated parts until it fits, or only one is left."""
    while len(note) > width and ", " in note:
        note = note.rpartition(", ")[0]
    return note


def table(rows: Sequence[tuple[StyledLine | str, str]], width: int) -> Section:
    """Return a block for each term and its meaning. A term that is a plain string is made bold."""
    terms = [[StyledText(term, BOLD)] if isinstance(term, str) else term for term, _ in rows]
    indent = max(map(width_of, terms), default=0) + 2
    if width - indent < _NARROWEST_MEANING:
        indent = 2
    margin = StyledText(" " * indent)
    blocks = []
    for term, (_, meaning) in zip(terms, rows, strict=True):
        first, *rest = paragraph(meaning, width - indent)
        block: Block = [term, [margin, *first]]
        if width_of(term) < indent:
            block = [[*term, StyledText(" " * (indent - width_of(term))), *first]]
        blocks.append(block + [[margin, *line] for line in rest])
    return blocks


def titled(title: str, blocks: Section, look: Look) -> Section:
    """Return a section with a heading, which stays with its first block."""
    first, *rest = blocks
    return [[[StyledText(title, look.colours.gold)], *first], *rest]


def side_by_side(left: Section, right: Section, left_width: int) -> Section:
    return [
        [[*left_line, StyledText(" " * (left_width - width_of(left_line))), *right_line]]
        for left_line, right_line in zip_longest(chain(*left), chain(*right), fillvalue=())
    ]


def paginated(sections: Sequence[Section], height: int) -> list[StyledLine]:
    """Return the sections' lines, padded with blank ones into whole pages of this height.

    A page ends between sections. A section that is taller than a page is cut between its blocks.
    """
    lines: list[StyledLine] = []

    def room() -> int:
        return -len(lines) % height

    def end_page() -> None:
        lines.extend([[]] * room())

    for section in sections:
        if sum(map(len, section)) < room():
            lines.append([])
        else:
            end_page()
        for block in section:
            if len(block) > room():
                end_page()
            lines.extend(block)
    end_page()
    return lines
