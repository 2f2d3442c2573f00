"""The top of the menu: a card for each place to go, under the game's name if there is room."""

from collections.abc import Sequence
from typing import NamedTuple

from game.view.screen.frame import PLAIN, REVERSE, Box, OnClick, Point
from game.view.screen.poster import Poster, drawings
from game.view.screen.theme import Look, shade_at

_SHEET = """
aaaaaaaaaaaaoayaaa  aaaaaaabrraaaaaaaa  DDDDDDDDyDDDDDDDDD  cccccccccmmmmmmmmm
aiiaaaaaaaaaaoaaaa  aaaaaaabaaaaaaiiia  DDDyDDDDyDDDDyDDDD  cccccccccmmmmmmmmm
iiiiiaaaaaaavovaaa  aaaaaiabiaaaaaaaaa  ddddydddddddyddddd  ccccnncccmmkrrmmmm
aaaaaaaaaaavvovvaa  aaaaiiabiiaaaggagg  dddddddyyydddddddd  cccnnncccmmkrrrrmm
aagggaaaaavvvvovva  aaaiiiabiiiaagmmmg  ddddddyyyyyddddddd  ccccnncccmmkrrrrmm
agrgggaasavvvvovvv  aaiiiiabiiiiaaabaa  ddyydyyyyyyydyyddd  ccccnncccmmkrrmmmm
agggrgassSvvvvvvvv  aaaaaaabaaaaaaabaa  dddddyyyyyyydddMMM  ccccnncccmmkmmmmmm
mmgggmsssSSmmmmmmm  wwbbbbbbbbbbwwsssw  mmmmdyyyyyyyMMMMMM  cccnnnnccmmkkmmmmm
mmmbmmmmmmmmccccmm  wwwbbbbbbbbwwsssss  mmmmmmmmmMMMMMMMMM  cccccccccmmmmmmmmm
mmmbmccccccccmmmmm  WwwWWWWWWWWWwwWWWW  mmmmmmmmmmmmmMMMMM  cccccccccmmmmmmmmm
"""
_PICTURES = dict(zip(("Expedition", "Voyage", "Daily", "Lessons"), drawings(_SHEET), strict=True))
_PICTURE_WIDTH = 18
_PICTURE_HEIGHT = 5  # in characters

# Each # is a tile that has been dug.
_NAME = [
    "",
    "### ##   #  ##   ## #   # ### ### ##  ### ## ",
    " #  # # # # # # #   #   # #   #   # # #   # #",
    " #  ##  ### ##   #  # # # ##  ##  ##  ##  ## ",
    " #  # # # # #     # ## ## #   #   #   #   # #",
    " #  # # # # #   ##  #   # ### ### #   ### # #",
    "",
]


class Card(NamedTuple):
    name: str
    note: str  # its two parts, which a comma divides, get a line each
    is_selected: bool
    on_click: OnClick


def draw_cards(cards: Sequence[Card], look: Look, height: int, width: int) -> Poster | None:
    """Return the largest picture that fits this room, if any does."""
    has_pictures = look.can_draw_pixels and bool(look.colours.sceneries)
    for zoom, has_name in ((2, True), (2, False), (1, False)):
        top = len(_NAME) + 1 if has_name else 0
        picture_height = zoom * _PICTURE_HEIGHT if has_pictures else 0
        card_height = picture_height + (3 if has_pictures and zoom == 1 else 5)
        step = zoom * (_PICTURE_WIDTH + 1)
        poster = Poster(top + card_height, len(cards) * step - zoom)
        if poster.height > height or poster.width > width:
            continue
        if has_name:
            _draw_name(poster, look)
        for index, card in enumerate(cards):
            box = Box(top, index * step, card_height, step - zoom)
            if has_pictures:
                poster.stamp(_PICTURES[card.name], 2 * box.y, box.x, zoom)
            label = box._replace(y=top + picture_height, height=card_height - picture_height)
            _draw_label(poster, card, label, look)
            poster.link(box, card.on_click)
        return poster
    return None


def _draw_name(poster: Poster, look: Look) -> None:
    colours = look.colours
    columns = poster.width // 2
    for row, letters in enumerate(_NAME):
        for col, letter in enumerate(letters.center(columns)):
            if colours.has_coloured_cells:
                ground = colours.covered[shade_at(row, col)].paper
                paper = colours.open_papers[0] if letter == "#" else ground
                poster.paint(Box(row, 2 * col, 1, 2), paper)
            elif letter == "#":
                poster.write(row, 2 * col, "  ", REVERSE)


def _draw_label(poster: Poster, card: Card, box: Box, look: Look) -> None:
    colours = look.colours
    style = colours.text_on_open(shade=1) if colours.has_coloured_cells else PLAIN
    name = card.name
    if card.is_selected:
        style = colours.selected._replace(bold=False)
        name = f"{look.symbols.arrows.right} {name} {look.symbols.arrows.left}"
    top = box.y + (box.height - 3) // 2
    for y in range(box.y, box.bottom):
        poster.write(y, box.x, " " * box.width, style)
    poster.write(top, box.x, name.center(box.width), style._replace(bold=colours.bold_numbers))
    for y, part in enumerate(card.note.split(", "), top + 1):
        poster.write(y, box.x, part.center(box.width), style)
    if not colours.has_coloured_cells:
        lines = look.symbols.box
        across = lines.across * (box.width - 2)
        for y in range(box.y, box.bottom):
            poster.enclose(y, box, 2 * lines.upright, style)
        poster.write(box.y, box.x, lines.top_left + across + lines.top_right, style)
        poster.write(box.bottom - 1, box.x, lines.bottom_left + across + lines.bottom_right, style)
    if card.is_selected:
        poster.focus = Point(top, box.x + (box.width - len(name)) // 2)
