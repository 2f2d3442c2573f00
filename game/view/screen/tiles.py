"""What one cell looks like, at one size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.model.position import Face, FaceKind
from game.view.legend import GLYPHS, NOTE
from game.view.screen.frame import Style, StyledText
from game.view.screen.theme import Colours, Look

# A hunt's two numbers can be written in full from this width.
WIDE_ENOUGH_FOR_GOLD = 4


class TileSize(NamedTuple):
    width: int
    height: int


class Highlight(NamedTuple):
    """What a proof, the odds or an effect lays over a cell."""

    style: Style
    text: str | None = None  # in place of the cell's own
    letter: str = ""  # after it, to tell it from others of its colour


class Tile(NamedTuple):
    text: str
    style: Style
    gold: StyledText | None = None  # a hunt's second number, after the text
    raised: bool = False  # covered ground, which casts a shadow
    plain: bool = False  # its colour says no more than its glyph, so the cursor may paint over it


def tile_of(face: Face, look: Look, width: int, odd: int = 0, hunt: bool = False) -> Tile:
    colours, symbols = look
    if face.kind is FaceKind.OPEN:
        return _open_tile(face, look, width, odd, hunt)
    if face.kind is not FaceKind.COVERED:
        text = ("$" if face.treasure else "") + GLYPHS[face.kind]
        return Tile(
            text, _kind_style(colours, face.kind), raised=face.kind is not FaceKind.TRAP_DUG
        )
    if face.treasure:
        return Tile("$" if colours.tiled else "$" + symbols.covered, colours.missed, raised=True)
    if face.noted:
        return Tile(NOTE, colours.note, raised=True)
    style = colours.covered[odd]
    if width < 3 and style.paper != colours.covered[1 - odd].paper:
        style = style._replace(ink=style.paper)  # off centre, the glyph would blur the chequers
    return Tile(symbols.covered, style, raised=True, plain=True)


def _open_tile(face: Face, look: Look, width: int, odd: int, hunt: bool) -> Tile:
    colours, symbols = look
    gold = None
    if face.buried:
        small = symbols.small_gold[face.buried - 1]
        text = f"{symbols.treasure}{face.buried}" if width >= WIDE_ENOUGH_FOR_GOLD else small
        gold = StyledText(text, colours.faded if face.dug_up else colours.buried)
    number = str(face.traps) if face.traps else "" if colours.tiled or gold else symbols.zero
    ink = colours.numbers[face.traps - 1] if face.traps else None
    # Packed this tightly, a hunt's first numbers all keep to the left, or two would run together.
    packed = hunt and width < 3 and not gold
    if face.treasure:
        style = colours.spent if hunt else colours.dug[odd]
        if colours.tiled:
            style = style._replace(ink=ink or style.ink or 0)
            number = number or ("" if gold else "0")  # or it would look like one still buried
        return Tile(f"{number}$" if packed else f"${number}", style, gold, plain=True)
    # Among eight colours, bold means another colour.
    style = Style(ink, colours.ground[odd], bold=colours.shadow is not None)
    return Tile(f"{number} " if packed and number else number, style, gold, plain=True)


def _kind_style(colours: Colours, kind: FaceKind) -> Style:
    return {
        FaceKind.MARKED: colours.mark,
        FaceKind.RIGHT_MARK: colours.right_mark,
        FaceKind.WRONG_MARK: colours.wrong_mark,
        FaceKind.TRAP: colours.trap,
        FaceKind.TRAP_DUG: colours.sprung,
    }[kind]


def lit(tile: Tile, light: Highlight | None) -> Tile:
    if light is None:
        return tile
    if light.text is not None:
        return Tile(light.text, light.style, raised=tile.raised)
    if light.letter:
        gold = tile.gold.text if tile.gold else ""
        return Tile((tile.text.strip("$ ") + gold or "0") + light.letter, light.style)
    return tile._replace(style=light.style, plain=False)


def chance_light(percentage: int, scale: Sequence[Style], width: int) -> Highlight:
    """For a chance short of certainty. It leaves a gap, or opens with a point, so that
    neighbours do not run together."""
    style = scale[percentage * len(scale) // 100]
    if width == 2:
        return Highlight(style, f".{min(9, (percentage + 5) // 10)}")
    return Highlight(style, f"{percentage}%"[: width - 1])


@lru_cache(maxsize=1024)
def label(tile: Tile, width: int, cursor: bool = False) -> tuple[StyledText, ...]:
    """The middle row of a tile. A cursor has brackets where there is room for them."""
    gold = tile.gold.text if tile.gold else ""
    text = tile.text
    if len(text + gold) + (2 if cursor and gold else 0) > width:
        text = text.removeprefix("$")[:width]
    text = text or ("" if gold else " ")
    spare = width - len(text + gold)
    before = spare // 2 if text.startswith("$") or width == 3 else (spare + 1) // 2
    opening, closing = " " * before, " " * (spare - before)
    if cursor:
        opening = opening and opening[1:] + ("[" if closing else ">")
        closing = closing and "]" + closing[1:]
    if tile.gold:
        return StyledText(opening + text, tile.style), tile.gold, StyledText(closing, tile.style)
    return (StyledText(opening + text + closing, tile.style),)


def chip(tile: Tile) -> list[StyledText]:
    """A tile as it stands in a sentence."""
    text = tile.text or ("" if tile.gold else "0")
    runs = label(tile._replace(text=text), len(text) + len(tile.gold.text if tile.gold else "") + 2)
    return [run._replace(whole=True) for run in runs if run.text]
