"""What a controller asks the game screen to show, and the panel, where its words are drawn.

The cursor and the clock change too often to be in a scene. The panel leaves room for the clock.
"""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from game.engine.campaigns import Stage
from game.model.position import Position, Status
from game.view.screen.bars import KeyHint
from game.view.screen.frame import (
    BOLD,
    LINE_BREAK,
    Box,
    Canvas,
    Point,
    StyledLine,
    StyledText,
    clipped,
    width_of,
    wrap,
)
from game.view.screen.layout import Layout
from game.view.screen.theme import Look
from game.view.screen.tiles import Highlight, Highlights


class Paragraph(NamedTuple):
    pieces: StyledLine  # not yet wrapped
    optional: bool = False  # left out if there is no room


class Figure(NamedTuple):
    name: str
    value: str
    note: str = ""  # dim words that follow the value
    pips: StyledLine = ()  # a row of symbols that shows the value, where there is room


class OddsOverlay(NamedTuple):
    percentages: Mapping[int, int]  # each covered cell's chance of a trap, by index
    of_treasure: bool = False


class Scene(NamedTuple):
    position: Position
    tags: Sequence[str]  # what kind of game this is, most important first
    figures: Sequence[Figure]
    message: Sequence[Paragraph]
    keys: Sequence[KeyHint]
    next_page_key: KeyHint  # shown only with a message that is too long for one page
    page: int = 0
    results: Sequence[Figure] = ()  # of a finished game
    prompt: str | None = None  # the move that is being typed
    prompt_caret: int | None = None  # an index into it, or None for its end
    highlights: Highlights = MappingProxyType({})
    odds_overlay: OddsOverlay | None = None
    animation: Callable[[int], Highlight | None] | None = None  # is given a cell's index
    stage: Stage | None = None  # its chapter colours the ground
    goals: Sequence[StyledLine] = ()  # each a star and what earns it; shown only beside the board
    code: str | None = None  # of a finished board


def game_figures(position: Position, look: Look, *, with_score: bool = True) -> list[Figure]:
    colours = look.colours
    found, buried, marked, unmarked = list(look.symbols.pips)
    figures = []
    if position.treasures and with_score:
        at_stake = position.points_at_stake
        note = f"+{at_stake} if marks hold" if at_stake else ""
        figures.append(Figure("Score", str(position.score), note))
    if position.status is Status.WON:
        return figures

    if position.treasures:
        pips = [
            StyledText(found * len(position.found), colours.gold),
            StyledText(buried * position.treasures_left, colours.dim),
        ]
        figures.append(Figure("Treasures", str(position.treasures_left), pips=pips))
    else:
        figures.append(Figure("To open", str(position.safe_left)))
    pips = [
        StyledText(marked * len(position.marks), colours.bad),
        StyledText(unmarked * position.traps_left, colours.dim),
    ]
    return [*figures, Figure("Traps", str(position.traps_left), pips=pips)]


_VALUE_WIDTH = 3  # values up to this wide line up, and so do the pips after them
_MESSAGE_HEIGHT = 3  # below the board, the figures leave the message this many lines if they can
_MIN_HEIGHT_FOR_SPACING = 6  # lines that a message needs before its paragraphs are spaced apart


def draw_panel(
    canvas: Canvas, layout: Layout, look: Look, scene: Scene, clock_width: int
) -> tuple[Point | None, Point | None]:
    """Return where the clock goes, and where the caret goes if a move is being typed."""
    box = layout.panel
    message = list(scene.message)
    if scene.code:  # it is never cut in two, or it could not be copied
        words = f"This board: {scene.code}"
        foot = canvas.height - 2
        is_foot_free = max(box.bottom, layout.corner.y + layout.viewport.height) <= foot
        if box.width < len(scene.code) and is_foot_free and len(words) < canvas.width:
            canvas.put(foot, 1, [StyledText(words, look.colours.dim)])
        else:
            words = words if len(scene.code) <= box.width else "Quit to print this board's code."
            message.append(Paragraph([StyledText(words, look.colours.dim)], optional=True))
    if layout.panel_is_beside:
        clock = [Figure("Time", " " * clock_width)] if clock_width else []
        indent = 1 + max(len(name) for name, *_ in (*scene.results, ("Treasures",)))
        lines = _figures_down([*scene.figures, *clock], look, indent, box.width)
        after = [*_figures_down(scene.results, look, indent, box.width), []]
        if scene.goals:
            message.insert(0, Paragraph(_hanging(scene.goals, box.width), optional=True))
    else:
        if scene.results:
            results = (f"{each.name} {each.value} {each.note}".strip() for each in scene.results)
            message.insert(1, Paragraph([StyledText(", ".join(results) + ".")]))
        height = max(1, box.height - _MESSAGE_HEIGHT)
        lines = _figures_across(scene.figures, clock_width, look, height, box.width)
        after = [[]] if box.height - len(lines) > _MIN_HEIGHT_FOR_SPACING else []
        wanted = len(_fitted(message, 0, box.width)) + (scene.prompt is not None)
        if box.height - len(lines) < min(wanted, _MESSAGE_HEIGHT):
            lines = []
    clock_at = None
    if lines and clock_width:
        clock_at = Point(box.y + len(lines) - 1, box.x + width_of(lines[-1]) - clock_width)
    lines += after if lines else []
    for y, line in enumerate(lines, box.y):
        canvas.put(y, box.x, line)
    box = box._replace(y=box.y + len(lines), height=box.height - len(lines))

    caret = None
    if scene.prompt is not None:
        caret = _draw_prompt(canvas, box, scene.prompt, scene.prompt_caret)
        box = box._replace(y=box.y + 1, height=box.height - 1)
    if box.height > 0:
        _draw_message(canvas, box, look, scene._replace(message=message))
    return clock_at, caret


def _hanging(items: Sequence[StyledLine], width: int) -> StyledLine:
    """Return a list whose first pieces are its bullets, which stand clear of the wrapped words."""
    pieces: list[StyledText] = []
    for bullet, *words in items:
        for number, line in enumerate(wrap(words, width - 2)):
            lead = bullet._replace(text="  " if number else f"{bullet.text} ", unbreakable=True)
            pieces += [LINE_BREAK, lead, *line]
    return pieces[1:]


def _figures_down(
    figures: Sequence[Figure], look: Look, indent: int, width: int
) -> list[StyledLine]:
    """Return a line for each figure. If one is too wide, its note goes below and its pips go."""
    dim = look.colours.dim
    lines: list[StyledLine] = []
    for name, value, note, pips in figures:
        name_width = min(indent, width - len(value))
        line = [StyledText(f"{name} ".ljust(name_width), dim), StyledText(value, BOLD)]
        gap = " " * (1 + max(0, _VALUE_WIDTH - len(value)))
        extra = [StyledText(f" {note}", dim)] if note else [StyledText(gap), *pips]
        if (note or pips) and width_of([*line, *extra]) <= width:
            lines.append([*line, *extra])
        else:
            lines += [line, *wrap(extra, width)] if note else [line]
    return lines


def _figures_across(
    figures: Sequence[Figure], clock_width: int, look: Look, height: int, width: int
) -> list[StyledLine]:
    """Return the figures side by side, in the fullest form that fits."""

    def words(name: str, value: str, note: str = "") -> list[StyledText]:
        parts = [(f"{name} ".lstrip(), dim), (value, BOLD), (f" {note}".rstrip(), dim)]
        return [*(StyledText(*part, unbreakable=True) for part in parts), StyledText("  ")]

    dim = look.colours.dim
    brief = [figure._replace(note="") for figure in figures]
    forms = [(figures, "Time"), (brief, "Time")]
    forms += [(brief[first:], "") for first in range(len(brief) + 1)]
    for shown, clock_name in forms:
        line = [piece for figure in shown for piece in words(*figure[:3])]
        if clock_width:
            line += words(clock_name, " " * clock_width)
        lines = wrap(line, width)
        if len(lines) <= height:
            break
    return lines if line else []


def _draw_prompt(canvas: Canvas, box: Box, typed: str, caret: int | None) -> Point:
    column = 1 + (len(typed) if caret is None else caret)
    hidden = max(0, column - box.width + 1)
    canvas.put(box.y, box.x, clipped([StyledText(f":{typed}"[hidden:], BOLD)], box.width))
    return Point(box.y, box.x + column - hidden)


def _draw_message(canvas: Canvas, box: Box, look: Look, scene: Scene) -> None:
    """Draw the message or, if it is too long, one page of it and the key for the next."""
    y, x, height, width = box
    lines = _fitted(scene.message, height, width)
    if len(lines) > height:
        more = [StyledText(" "), *scene.next_page_key.styled(look)]
        canvas.put(box.bottom - 1, x + max(0, width - width_of(more)), more)
        if height >= _MESSAGE_HEIGHT:
            height -= 1
        else:
            width -= width_of(more)
        lines = _fitted(scene.message, 0, width)
        starts = range(0, len(lines), height)
        lines = lines[starts[scene.page % len(starts)] :][:height]
    for line_y, line in enumerate(lines, y):
        canvas.put(line_y, x, clipped(line, width))


def _fitted(message: Sequence[Paragraph], height: int, width: int) -> list[StyledLine]:
    """Wrap the message, leaving out optional paragraphs, from the top, until it fits.

    If there is room to spare, blank lines are put between the paragraphs.
    """
    blocks = [wrap(paragraph.pieces, width) for paragraph in message]
    excess = sum(map(len, blocks)) - height
    spaced: list[StyledLine] = []
    for paragraph, block in zip(message, blocks, strict=True):
        if paragraph.optional and excess > 0:
            excess -= len(block)
        else:
            spaced += [*block, []]
    spaced = spaced[:-1]
    if height >= max(len(spaced), _MIN_HEIGHT_FOR_SPACING):
        return spaced
    return [line for line in spaced if line]
