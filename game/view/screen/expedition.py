"""Draws the expedition's map: a trail of tiles that winds to and fro across five lands.

The expedition is a series of boards, called *hunts*, numbered from 1. Each has a tile, and each
chapter of ten has a *land*: a band across the map. A hunt that is still to be won looks like a
covered cell, and shows its number. A hunt that is won looks like an open cell and shows its stars.
With all three stars, its tile is gold.

The map is a `Poster`, whose background has two *pixels* to a character, one above the other.
The two can differ only if `look.can_draw_pixels`, which needs colour and half-block characters.
A style's *paper* is its background colour.
"""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine.expedition import CHAPTERS, HUNT_NUMBERS, HUNTS_PER_CHAPTER, chapter_index
from game.engine.stars import MOST_STARS
from game.view.screen.frame import Style
from game.view.screen.layout import Box
from game.view.screen.pixels import PIXELS_PER_ROW
from game.view.screen.poster import Poster
from game.view.screen.theme import Look
from game.view.screen.tiles import TileSize


class _Land(NamedTuple):
    tuft: str  # a character that is scattered over the land, as decoration
    landmark: str  # rows of pixels, parted by spaces; a pixel is a key of `_PAINTS`, or "." if none


_LANDS = (
    _Land('"', "..ggg.. .gGggg. .gggGg. ..ggg.. ...b... ...b..."),  # a tree
    _Land("~", "...b... .b.b... .b.g.b. .g.g.b. .g.g.g. wwwwwww"),  # reeds
    _Land(".", "......y ....... ...s... ..ssS.. .sssSS. ssssSSS"),  # a pyramid
    _Land("'", "....... ..i.... .iiI.i. .iiIiiI iiIIiII iiIIIII"),  # peaks of ice
    _Land("^", ".r.y.r. ...r... ..krk.. .kkrkk. .kkkrk. kkkkrkk"),  # a volcano
)

# The colours of the landmarks, as numbers in the terminal's palette of 256.
_PAINTS = {
    "g": 113,  # leaves
    "G": 203,  # apples
    "b": 94,  # bark
    "w": 74,  # water
    "s": 223,  # sand in the sun
    "S": 137,  # sand in the shade
    "y": 220,  # the sun, and sparks
    "i": 231,  # ice in the sun
    "I": 153,  # ice in the shade
    "r": 202,  # lava
    "k": 233,  # rock
}
_LANDMARK_WIDTH = 7
_TUFT_SPACING = 17  # columns from one tuft to the next
_TUFT_SHIFT = 7  # from one row to the next, so that the tufts do not line up


class Scale(NamedTuple):
    """The measures of the map at one size, in characters."""

    width: int
    land_height: int
    tile: TileSize
    left: int  # the column of the first tile
    step: int  # the columns from the start of one tile to the start of the next
    drops: tuple[int, ...]  # for each column of tiles, the rows between it and the top of its land
    landmark_zoom: int  # how many times a landmark is magnified, or 0 if there is no room for it

    @property
    def height(self) -> int:
        return len(CHAPTERS) * self.land_height


_LEVEL = (1,) * HUNTS_PER_CHAPTER  # the drops of a trail that runs straight
_SMALL = Scale(
    width=39,
    land_height=2,
    tile=TileSize(width=3, height=1),
    left=0,
    step=4,
    drops=_LEVEL,
    landmark_zoom=0,
)
_MEDIUM = Scale(
    width=76,
    land_height=3,
    tile=TileSize(width=5, height=1),
    left=9,
    step=6,
    drops=_LEVEL,
    landmark_zoom=1,
)
_WAVY = _MEDIUM._replace(land_height=5, drops=(2, 1, 1, 2, 3, 3, 2, 1, 2, 2))
_LARGE = Scale(
    width=120,
    land_height=7,
    tile=TileSize(width=7, height=2),
    left=13,
    step=9,
    drops=(3, 2, 2, 3, 4, 3, 2, 2, 3, 3),
    landmark_zoom=2,
)


def scale_for(height: int, width: int) -> Scale:
    """Return the largest scale that fits this room, or else the smallest."""
    fitting = (
        scale
        for scale in (_LARGE, _WAVY, _MEDIUM)
        if scale.height <= height and scale.width <= width
    )
    return next(fitting, _SMALL)


def row_and_column_of(number: int) -> tuple[int, int]:
    """Return the index of a hunt's land, and its column among that land's tiles."""
    land, steps = divmod(number - 1, HUNTS_PER_CHAPTER)
    runs_leftwards = land % 2 == 1
    column = HUNTS_PER_CHAPTER - 1 - steps if runs_leftwards else steps
    return land, column


def tile_box(number: int, scale: Scale) -> Box:
    """Return the box of a hunt's tile on the map, in whole characters."""
    land, column = row_and_column_of(number)
    y = land * scale.land_height + scale.drops[column]
    return Box(y, scale.left + column * scale.step, scale.tile.height, scale.tile.width)


def star_text(stars: int, look: Look) -> str:
    return look.symbols.full_star * stars + look.symbols.empty_star * (MOST_STARS - stars)


class ExpeditionMap:
    """Draws the map. `stars` maps the number of each hunt won to the most stars earned in it."""

    def __init__(self, stars: Mapping[int, int], look: Look, scale: Scale) -> None:
        self._stars = stars
        self._look = look
        self._scale = scale
        # The pixels by which a tile's colour reaches above and below its box.
        self._rim = 1 if look.can_draw_pixels and scale is not _SMALL else 0
        self._poster = Poster(scale.height, scale.width)

    def draw(self, selected: int, on_click: Callable[[int], Any]) -> Poster:
        """Return the map. `on_click` is given the number of a hunt that is clicked."""
        for land in range(len(CHAPTERS)):
            self._draw_land(land)
        for number, following in pairwise(HUNT_NUMBERS):
            self._draw_path(number, following)
        for number in HUNT_NUMBERS:
            self._draw_tile(number, is_selected=number == selected)
            box = tile_box(number, self._scale)
            with_rims = box._replace(y=box.y - self._rim, height=box.height + 2 * self._rim)
            self._poster.link(with_rims, partial(on_click, number))
        if self._look.colours.has_coloured_cells:  # without colour, tufts would only be noise
            for land in range(len(CHAPTERS)):
                self._scatter_tufts(land)
        return self._poster

    def _land_box(self, land: int) -> Box:
        return Box(land * self._scale.land_height, 0, self._scale.land_height, self._scale.width)

    def _ground_style(self, land: int) -> Style:
        """Return the style of a land's background, or of dull ground in a theme with no scenery."""
        colours = self._look.colours
        return colours.sceneries[land].land if colours.sceneries else colours.dull[0]

    def _draw_land(self, land: int) -> None:
        """Draw a land's background and name and, where it can be shown, its landmark."""
        box = self._land_box(land)
        ground = self._ground_style(land)
        self._poster.paint(box, ground.paper)
        name = CHAPTERS[land].name
        lettering = ground._replace(bold=True)
        if self._scale is _SMALL:
            self._poster.write(box.y, (box.width - len(name)) // 2, name, lettering)
            return
        if len(f" {name} ") > self._scale.left:  # it must fit to the left of the first tile
            name = name.removeprefix("The ")
        self._poster.write(box.y + box.height // 2, 1, name, lettering)
        lands_have_own_colours = bool(self._look.colours.sceneries)
        if self._look.can_draw_pixels and lands_have_own_colours:
            self._draw_landmark(_LANDS[land].landmark.split(), box)

    def _draw_landmark(self, rows: list[str], land: Box) -> None:
        """Draw a landmark in the bottom right corner of a land."""
        zoom = self._scale.landmark_zoom
        top = PIXELS_PER_ROW * land.bottom - zoom * len(rows)  # in pixels
        right_margin = zoom - 1
        left = land.width - zoom * _LANDMARK_WIDTH - right_margin
        for y, row in enumerate(rows):
            for x, paint in enumerate(row):
                if paint in _PAINTS:
                    pixel = Box(top + zoom * y, left + zoom * x, zoom, zoom)
                    self._poster.paint_pixels(pixel, _PAINTS[paint])

    def _scatter_tufts(self, land: int) -> None:
        """Put tufts on a land, but only where there is bare ground under and beside them."""
        colours = self._look.in_scenery(land).colours
        style = Style(ink=colours.covered[0].paper, paper=self._ground_style(land).paper)
        box = self._land_box(land)
        for y in range(box.y, box.bottom):
            first_x = 1 + (_TUFT_SHIFT * y) % _TUFT_SPACING
            for x in range(first_x, box.width - 1, _TUFT_SPACING):
                if all(self._poster.is_bare(y, x + side, style.paper) for side in (-1, 0, 1)):
                    self._poster.write(y, x, _LANDS[land].tuft, style)

    def _draw_path(self, number: int, following: int) -> None:
        """Join a hunt to the next. The path has an open cell's colour once `number` is won."""
        start = tile_box(number, self._scale)
        end = tile_box(following, self._scale)
        goes_down = start.x == end.x  # to the next land
        if goes_down:
            path = Box(start.bottom, start.x + start.width // 2, end.y - start.bottom, 1)
            line = self._look.symbols.box.upright
        else:
            gap = self._scale.step - start.width
            path = Box(max(start.y, end.y), max(start.x, end.x) - gap, 1, gap)
            line = self._look.symbols.box.across
            if self._scale is _SMALL and not self._look.colours.has_coloured_cells:
                return  # leave the gap blank, or one hunt's stars would run into the next's

        colours = self._look.in_scenery(chapter_index(number)).colours
        colour = colours.open_papers[1] if number in self._stars else colours.covered[1].paper
        if self._rim and not goes_down:
            # Centre the path, which is two pixels thick, between the middles of the two tiles.
            start_middle = PIXELS_PER_ROW * start.y + start.height  # in pixels
            end_middle = PIXELS_PER_ROW * end.y + end.height
            top = (start_middle + end_middle) // 2 - 1
            self._poster.paint_pixels(path._replace(y=top, height=2), colour)
        elif self._rim:
            self._poster.paint(path, colour)
        else:  # draw it with line characters
            for y in range(path.y, path.bottom):
                ground = self._ground_style(land=y // self._scale.land_height)
                self._poster.write(y, path.x, line * path.width, Style(colour, ground.paper))

    def _draw_tile(self, number: int, *, is_selected: bool) -> None:
        colours = self._look.colours
        box = tile_box(number, self._scale)
        style = colours.cursor if is_selected else self._tile_style(number)
        self._poster.paint(box, style.paper, self._rim)
        stars = self._stars.get(number, 0)
        if box.height > 1:
            texts = [f"{number:2} ", star_text(stars, self._look)]
        elif stars:
            texts = [star_text(stars, self._look)]
        else:
            texts = [f"{number:2} "]
        for y, text in enumerate(texts, box.y):
            self._poster.write(y, box.x, text.center(box.width), style)
            if box.width > len(text) and not colours.has_coloured_cells:
                self._poster.enclose(y, box, "[]", style)  # to show the tile's edges
        if is_selected and self._scale is not _SMALL:
            arrows = self._look.symbols.arrows
            self._poster.enclose(box.y, box, arrows.right + arrows.left, style)  # pointing inwards

    def _tile_style(self, number: int) -> Style:
        colours = self._look.in_scenery(chapter_index(number)).colours
        stars = self._stars.get(number, 0)
        if stars == MOST_STARS:
            return colours.text_on_gold()
        if stars:
            return colours.text_on_open()
        return colours.covered[0]
