"""What one cell shows: its text and colours.

Every state has a sign, for where a theme has no colour for it:

    ◆ 2   a dug treasure        2✓   a finished number        :    dull ground
    ~2    a miss                2!   too many marks           2◇1  one treasure buried around it

The count of buried treasures is written on a gold patch, the *badge*.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.model.grid import Line
from game.model.move import Note
from game.model.position import COVERED, MARKED, Face, FaceKind, Position, Status
from game.model.setup import Rules
from game.view.figures import GLYPHS, NOTE, is_dull
from game.view.screen.frame import PLAIN, Style, StyledText, width_of
from game.view.screen.theme import Look

_DULL = ":"


class Aids(NamedTuple):
    """What the screen works out about a cell. A wrong mark counts just as a right one does."""

    finished: bool = False  # a number with nothing left to do around it
    overmarked: bool = False
    miss: bool = False
    dull: bool = False  # covered ground that cannot hold a treasure
    won: bool = False  # the treasure that was found is then the picture, and all else recedes


NO_AIDS = Aids()


class TileSize(NamedTuple):
    width: int
    height: int

    @property
    def text_column(self) -> int:
        return max(1, (self.width - 1) // 2)

    @property
    def text_row(self) -> int:
        return (self.height - 1) // 2


class Highlight(NamedTuple):
    style: Style
    text: str | None = None  # replaces the cell's own text
    letter: str = ""  # names an open cell, where colour cannot tell it from others


Highlights = Mapping[int | Line, Highlight]  # an int is a cell's index


class Tile(NamedTuple):
    text: str
    style: Style
    glyph: str = ""  # the character of the text that a large tile draws as a picture
    lead: str = ""  # a gem, a miss's sign or a hint's letter, before the text
    lead_ink: int | None = None
    buried: int = 0  # the number on the badge
    filler: str = ""  # of bare ground: it fills the tile where there is no colour to do so
    ground: int | None = None  # the paper on which a mark's picture stands
    edge: int | None = None  # the colour of a lit line that the tile is in
    foot: int | None = None  # and of one that runs just below it
    rail: str = ""  # stands at both ends of a tile in a lit line, where there are no edges


def aids_at(position: Position, index: int) -> Aids:
    face = position.face(index)
    won = position.status is Status.WON and bool(position.treasures)
    if face.kind is not FaceKind.OPEN:
        return Aids(dull=won or is_dull(position, index), won=won)
    marks = len(position.neighbours_in_state(index, MARKED))
    # Where numbers count treasure, the safe cells around one need not be dug.
    is_hunting = position.rules.counts_treasure
    left_to_dig = face.buried if is_hunting else position.neighbours_in_state(index, COVERED)
    return Aids(
        finished=marks == face.traps and not left_to_dig,
        overmarked=marks > face.traps,
        miss=index in position.misses,
        won=won,
    )


def face_tile(face: Face, look: Look, rules: Rules, aids: Aids = NO_AIDS, shade: int = 0) -> Tile:
    colours, symbols = look
    if face.kind is FaceKind.OPEN:
        return _open_tile(face, look, aids, shade)
    ground = (colours.dull if aids.dull else colours.covered)[shade]
    if face.note:
        plain = symbols.no_treasure if rules.counts_treasure else NOTE
        glyph = {Note.PLAIN: plain, Note.SAFE: symbols.safe}.get(face.note, face.note.value)
        sign = _DULL if aids.dull and not colours.has_coloured_cells else ""
        # With eight colours, bold would turn black ink grey.
        return Tile(glyph + sign, ground._replace(bold=colours.bold_numbers), glyph)
    if face.kind is not FaceKind.COVERED:
        return _trap_or_mark_tile(face, look, ground, aids)
    if face.treasure:
        sign = "" if colours.has_coloured_cells else symbols.covered  # it was never dug
        return Tile(symbols.treasure + sign, colours.unfound_treasure, symbols.treasure)
    if aids.won and colours.has_coloured_cells:
        return Tile("", ground)
    if colours.is_chequered:
        # This hides bright ground's symbol, which is for screen readers, and softens dull's.
        ground = ground._replace(ink=colours.covered[shade].paper)
    if aids.dull:
        return Tile(_DULL, ground, filler=_DULL)
    return Tile(symbols.covered, ground, filler=symbols.filler)


def _trap_or_mark_tile(face: Face, look: Look, ground: Style, aids: Aids) -> Tile:
    colours, symbols = look
    glyph, style = {
        FaceKind.MARKED: (symbols.mark, colours.mark),
        FaceKind.RIGHT_MARK: (symbols.mark, colours.right_mark),
        FaceKind.WRONG_MARK: (GLYPHS[FaceKind.WRONG_MARK], colours.wrong_mark),
        FaceKind.TRAP: (symbols.trap, colours.trap),
        FaceKind.TRAP_DUG: (symbols.dug_trap, colours.dug_trap),
    }[face.kind]
    if aids.won and face.kind is not FaceKind.WRONG_MARK:
        return Tile(glyph, ground)
    if face.kind is FaceKind.MARKED:
        return Tile(glyph, style, glyph, ground=ground.paper)
    gem = symbols.treasure if face.treasure else ""
    return Tile(glyph, style, glyph, lead=gem, lead_ink=colours.badge.paper)


def _open_tile(face: Face, look: Look, aids: Aids, shade: int) -> Tile:
    colours, symbols = look
    gem = symbols.treasure
    digit = str(face.traps) if face.traps or aids.overmarked else ""
    text = digit or ("" if colours.has_coloured_cells else symbols.zero)
    if face.treasure and not digit:
        style = colours.won_treasure if aids.won else colours.found_treasure
        return Tile(gem, style, gem, buried=face.buried)
    if aids.won and face.treasure:
        return Tile(digit, colours.won_treasure, gem, lead=gem)
    if aids.won:
        return Tile(text, colours.dull[shade])

    paper = colours.open_papers[shade]
    lead = gem if face.treasure else ""
    if face.treasure:
        paper = colours.found_treasure.paper
    elif aids.miss and colours.miss_paper is None:
        lead = "~"
    elif aids.miss:
        paper = colours.miss_paper

    if aids.overmarked:
        text += "!"
        style = colours.overmarked
    elif paper is not None and not colours.has_coloured_cells:
        style = colours.found_treasure  # this theme's numbers are inked for the terminal's paper
    elif aids.finished or not digit:
        style = Style(colours.finished_inks.get(paper, colours.dark), paper)
    else:
        style = Style(colours.number_inks[face.traps - 1], paper, colours.bold_numbers)
    if digit and aids.finished and not colours.finished_inks:
        text += symbols.finished
    lead_ink = colours.found_treasure.ink if face.treasure and not aids.overmarked else None
    return Tile(text, style, digit, lead, lead_ink, face.buried)


def highlighted(tile: Tile, highlight: Highlight | None) -> Tile:
    if highlight is None:
        return tile
    if highlight.text is not None:
        first = highlight.text[0]
        # Odds get no glyph: drawn large, their first digit would look like an open cell's number.
        glyph = "" if first.isdigit() else first
        return Tile(highlight.text, highlight.style, glyph)
    if highlight.letter:
        text = tile.glyph if tile.glyph.isdigit() else tile.text.strip("·.")
        tile = tile._replace(lead=highlight.letter, text=text or "0")
    return tile._replace(style=highlight.style, lead_ink=None, filler="", ground=None)


def pieces_of(tile: Tile, look: Look, width: int) -> list[StyledText]:
    """Return what stands before a tile's text, the text and what follows, in a form that fits."""
    lead_style = tile.style if tile.lead_ink is None else tile.style._replace(ink=tile.lead_ink)
    lead = StyledText(tile.lead, lead_style)
    text = StyledText(tile.text, tile.style)
    badge = _badge(tile, look, width)
    nothing = StyledText("")
    tick = look.symbols.finished
    if width == 2 and (tile.buried or tile.glyph.isdigit()):
        # Every number keeps to the right, or neighbours would run together. One sign can precede.
        sign = text._replace(text=tile.text[1:].strip(tick))
        before = next((each for each in (badge, sign) if each.text), lead)
        return [before, text._replace(text=tile.text[:1] or " "), nothing]
    if width_of([lead, text, badge]) > width:
        text = text._replace(text=tile.text.rstrip(tick) or tile.text)
    if width_of([lead, text, badge]) > width:
        lead = nothing
    has_room = width > max(4, width_of([lead, text, badge]) + 1)
    if lead.text == look.symbols.treasure and has_room and not look.colours.has_coloured_cells:
        lead = lead._replace(text=f"{lead.text} ")  # or "◆2" would read as two treasures
    return [lead, text._replace(text=text.text[: width - len(badge.text)]), badge]


def _badge(tile: Tile, look: Look, width: int) -> StyledText:
    if not tile.buried:
        return StyledText("")
    colours, symbols = look
    text = f"{symbols.buried}{tile.buried}"
    before = tile.lead or " "  # this parts a tile's text from its neighbour's badge
    if width == 2 or len(before + tile.text + text) > width:
        text = symbols.short_badges[tile.buried - 1]
    if text.isalpha() and colours.has_coloured_cells:
        text = str(tile.buried)  # gold says more than the letter that stands in for a small digit
    return StyledText(text, tile.style if colours.badge.paper is None else colours.badge)


def tile_label(tile: Tile, look: Look, width: int, margin: int = 0) -> list[StyledText]:
    """Return one line of a tile, less a margin at each end. Numbers keep to one column."""
    pieces = pieces_of(tile, look, width)
    lead, text, _ = pieces
    spare = width - 2 * margin - width_of(pieces)
    wanted = TileSize(width, 1).text_column - len(lead.text) - max(0, len(text.text) - 1) // 2
    before = max(0, min(wanted - margin, spare))
    space = StyledText(" ", tile.style)
    rail = StyledText(tile.rail, Style(tile.edge, tile.edge)) if tile.rail and not margin else space
    left, right = ([rail, *[space] * count][:count] for count in (before, spare - before))
    return joined([*left, *pieces, *reversed(right)])


def joined(line: list[StyledText]) -> list[StyledText]:
    """Join neighbouring pieces of one style, since each piece costs a write to the terminal."""
    pieces: list[StyledText] = []
    for piece in line:
        if pieces and pieces[-1].style == piece.style:
            pieces[-1] = StyledText(pieces[-1].text + piece.text, piece.style)
        elif piece.text:
            pieces.append(piece)
    return pieces


def chip(tile: Tile, look: Look) -> list[StyledText]:
    pieces = pieces_of(tile._replace(text=tile.text or ("" if tile.buried else "0")), look, 99)
    space = StyledText(" ", tile.style)
    return [piece._replace(unbreakable=True) for piece in joined([space, *pieces, space])]


def face_chip(face: Face, look: Look, rules: Rules, aids: Aids = NO_AIDS) -> list[StyledText]:
    return chip(face_tile(face, look, rules, aids), look)


def face_label(
    face: Face, look: Look, rules: Rules, width: int, aids: Aids = NO_AIDS, shade: int = 0
) -> list[StyledText]:
    return tile_label(face_tile(face, look, rules, aids, shade), look, width)


def total_style(total: int, look: Look) -> Style:
    if total:
        return look.colours.badge
    return look.colours.dim if look.colours.has_coloured_cells else PLAIN


def total_chip(total: int, look: Look) -> list[StyledText]:
    return chip(Tile(f"{look.symbols.buried}{total}", total_style(total, look)), look)
