"""What one cell shows: its text and colours, at a given width.

A cell's *face* is what the player may know of it, and its *aids* are what the screen works out
from the faces (see `aids`). In a *hunt*, an open cell also has a *treasure number*, `face.buried`:
the treasures still buried around it. The treasure number is written on a gold patch, the *badge*.
*Ink* is a foreground colour, and *paper* a background.

What a theme cannot say in colour is said in the text:

    (2)   a dug treasure        2.   a finished number        :   dull ground
    ~2    a miss                2!   too many marks

A finished number has all its marks (flags), and no treasure buried beside it. A miss is a safe dig
that found no treasure in a hunt, and dull ground is a covered cell that cannot hold a treasure.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from game.model.position import Face, FaceKind
from game.view.legend import GLYPHS, NO_TREASURE, NOTE
from game.view.screen.aids import NO_AIDS, Aids
from game.view.screen.frame import Style, StyledText
from game.view.screen.theme import Colours, Look

WIDE_ENOUGH_FOR_BADGE = 4  # from this width, a hunt's two numbers are written in full
NARROWEST = 2  # a tile this narrow has no column to spare between its text and the next
_NARROWEST_PICTURE = 9

_DULL = ":"
_MISS = "~"
_FINISHED = "."
_OVERMARKED = "!"
_LEADING_SIGNS = (_MISS, _OVERMARKED, "(")


class TileSize(NamedTuple):
    """The size of a tile, in characters."""

    width: int
    height: int


class Highlight(NamedTuple):
    """A style that a proof, the odds or an effect lays on a cell."""

    style: Style
    text: str | None = None  # replaces the cell's own text
    letter: str = ""  # follows the cell's number, where colour cannot tell numbers apart


class Tile(NamedTuple):
    """The look of one cell."""

    text: str
    style: Style
    glyph: str = ""  # the main character of the text, which a large tile draws as a picture
    badge: StyledText | None = None  # shows a hunt's treasure number, after `text`
    treasure_number: int = 0
    filler: str = ""  # a character that fills the tile, where there is no colour to do it

    @property
    def text_width(self) -> int:
        return len(self.text) + (len(self.badge.text) if self.badge else 0)


def has_pictures(look: Look, width: int) -> bool:
    """Say whether tiles of this width draw their glyphs large, in half blocks."""
    return look.can_draw_pixels and width >= _NARROWEST_PICTURE


def covered_style(colours: Colours, shade: int, is_dull: bool) -> Style:
    """Return the style of covered ground. `shade` is 0 or 1, as on a chessboard."""
    return colours.dull[shade] if is_dull else colours.covered[shade]


def tile_of(
    face: Face,
    look: Look,
    width: int,
    shade: int = 0,
    has_treasure_numbers: bool = False,
    aids: Aids = NO_AIDS,
) -> Tile:
    """Return the tile for a face.

    `shade` is 0 or 1, and alternates as on a chessboard. `has_treasure_numbers` is true in a hunt.
    """
    if face.kind is FaceKind.OPEN:
        return _open_tile(face, look, width, shade, has_treasure_numbers, aids)
    if face.kind is FaceKind.COVERED:
        return _covered_tile(face, look, shade, has_treasure_numbers, aids)
    colours = look.colours
    style = {
        FaceKind.MARKED: colours.mark,
        FaceKind.RIGHT_MARK: colours.right_mark,
        FaceKind.WRONG_MARK: colours.wrong_mark,
        FaceKind.TRAP: colours.trap,
        FaceKind.TRAP_DUG: colours.dug_trap,
    }[face.kind]
    is_large_mark = face.kind is FaceKind.MARKED and has_pictures(look, width)
    if is_large_mark and colours.large_mark_ink is not None:
        style = covered_style(colours, shade, aids.dull)._replace(ink=colours.large_mark_ink)
    glyph = GLYPHS[face.kind]
    text = glyph + look.symbols.treasure if face.treasure else glyph
    return Tile(text, style, glyph)


def _covered_tile(
    face: Face, look: Look, shade: int, has_treasure_numbers: bool, aids: Aids
) -> Tile:
    colours, symbols = look
    if face.treasure:  # it is revealed once the game is over
        return Tile(symbols.treasure, colours.unfound_treasure, symbols.treasure)
    if face.noted and has_treasure_numbers:
        return Tile(NO_TREASURE, colours.dull[shade], NO_TREASURE)
    if face.noted:
        return Tile(NOTE, colours.note, NOTE)
    style = covered_style(colours, shade, aids.dull)
    if colours.is_chequered:
        style = style._replace(ink=style.paper)  # the glyph is there only for screen readers
    if aids.dull:
        return Tile(_DULL, style, filler=_DULL)
    return Tile(symbols.covered, style, filler=symbols.filler)


def _open_tile(
    face: Face, look: Look, width: int, shade: int, has_treasure_numbers: bool, aids: Aids
) -> Tile:
    colours, symbols = look
    style = _open_style(face, colours, shade, aids)
    has_no_number = not (face.traps or face.buried)
    if has_no_number and face.treasure and not aids.overmarked and has_pictures(look, width):
        gem = symbols.treasure
        return Tile(gem, style._replace(ink=colours.dug_treasure[shade].ink), gem)
    digit = str(face.traps) if face.traps else ""
    number = symbols.zero if has_no_number and not colours.has_coloured_cells else digit
    if width > NARROWEST:
        ways = _ways_to_write(number, face, colours, aids)
        text, badge_text = _fitted(ways, face.buried, look, width)
    elif face.buried:
        text = number
        badge_text = symbols.short_badges[face.buried - 1]
    else:
        text = _narrow_text(number, face, colours, has_treasure_numbers, aids)
        badge_text = ""
    badge = StyledText(badge_text, colours.badge) if badge_text else None
    return Tile(text, style, glyph=digit, badge=badge, treasure_number=face.buried)


def _open_style(face: Face, colours: Colours, shade: int, aids: Aids) -> Style:
    if aids.overmarked:
        return colours.overmarked
    if face.treasure:
        paper = colours.dug_treasure[shade].paper
        if paper is not None and not colours.has_coloured_cells:
            return colours.dug_treasure[shade]  # the inks of numbers are not chosen for this paper
    elif aids.miss and colours.miss_paper is not None:
        paper = colours.miss_paper
    else:
        paper = colours.open_papers[shade]
    if not face.traps:
        return Style(colours.finished_inks.get(paper, colours.dark), paper)
    if not aids.finished:
        return Style(colours.number_inks[face.traps - 1], paper, colours.bold_numbers)
    if paper in colours.finished_inks:
        return Style(colours.finished_inks[paper], paper, colours.bold_numbers)
    return Style(colours.dark, paper)


def _needs_brackets(face: Face, colours: Colours) -> bool:
    """Say whether this is a dug treasure, in a theme that has no paper to show that."""
    return face.treasure and colours.dug_treasure[0].paper is None


def _ways_to_write(number: str, face: Face, colours: Colours, aids: Aids) -> list[str]:
    """Return the ways to write an open cell's number, from the fullest to the shortest."""
    if aids.overmarked:
        return [number + _OVERMARKED, _OVERMARKED + number]
    needs_sign = aids.finished and face.traps > 0 and not colours.finished_inks
    signed = number + _FINISHED if needs_sign else number
    if _needs_brackets(face, colours):
        return [f"({signed})", f"({number})", number]
    if aids.miss and colours.miss_paper is None:
        return [_MISS + signed, _MISS + number, number]
    return [signed]


def _narrow_text(
    number: str, face: Face, colours: Colours, has_treasure_numbers: bool, aids: Aids
) -> str:
    """Return an open cell's text on the narrowest tiles, which have room for one sign.

    Every number takes the same one of the tile's two columns, so that neighbours do not run
    together. In a hunt it takes the left column, since the right is for treasure numbers.
    """
    if colours.has_coloured_cells:
        sign = ""  # the tile's colour is enough
    elif aids.overmarked:
        sign = _OVERMARKED
    elif _needs_brackets(face, colours):
        sign = ")" if has_treasure_numbers else "("
    elif aids.miss:
        sign = _MISS
    else:
        sign = ""
    return (number + sign).ljust(NARROWEST) if has_treasure_numbers else sign + number


def _fitted(texts: Sequence[str], buried: int, look: Look, width: int) -> tuple[str, str]:
    """Return the text and the badge's text that fit a tile together.

    `texts` go from the fullest to the shortest. Each is tried before the badge is shortened.
    """
    badges = [""]
    if buried:
        badges = [f"{look.symbols.treasure}{buried}", look.symbols.short_badges[buried - 1]]
    for badge, text in product(badges, texts):
        # Leave a blank column after the previous tile's text. A leading sign serves as that gap.
        room = width if text.startswith(_LEADING_SIGNS) else width - 1
        if len(text + badge) <= room:
            return text, badge
    return texts[-1], badges[-1]


def highlighted(tile: Tile, highlight: Highlight | None) -> Tile:
    """Return a tile with a highlight laid on it, if there is one."""
    if highlight is None:
        return tile
    if highlight.text is not None:
        first = highlight.text[0]
        # Odds get no glyph: drawn large, their first digit would look like an open cell's number.
        glyph = "" if first.isdigit() else first
        return Tile(highlight.text, highlight.style, glyph)
    if highlight.letter:
        number = tile.glyph if tile.glyph.isdigit() else "0"
        tile = tile._replace(text=number + highlight.letter)
    return tile._replace(style=highlight.style, filler="")


def padding(tile: Tile, width: int) -> tuple[int, int]:
    """Return how many columns are blank before a tile's text, and after it."""
    spare = max(0, width - tile.text_width)
    return (spare + 1) // 2, spare // 2


def label(tile: Tile, width: int) -> list[StyledText]:
    """Return a tile's text, centred in a line of this width."""
    before, after = padding(tile, width)
    if tile.badge is None:
        return [StyledText(" " * before + tile.text[:width] + " " * after, tile.style)]
    text = tile.text[: width - len(tile.badge.text)]
    pieces = [
        StyledText(" " * before + text, tile.style),
        tile.badge,
        StyledText(" " * after, tile.style),
    ]
    return [piece for piece in pieces if piece.text]


def chip(tile: Tile) -> list[StyledText]:
    """Return a small copy of a tile, to stand in a sentence. A blank tile shows 0."""
    if not tile.text_width:
        tile = tile._replace(text="0")
    return [piece._replace(unbreakable=True) for piece in label(tile, tile.text_width + 2)]
