"""The expedition's map: a trail of tiles that winds to and fro across five lands.

A hunt that is still to be won is covered ground with its number. One that is won is open ground
with its stars, and is gold once it has them all.
"""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine.expedition import CHAPTERS, HUNT_NUMBERS, HUNTS_PER_CHAPTER, chapter_index
from game.engine.stars import MOST_STARS
from game.model.grid import Cell
from game.view.screen.frame import Size, Style
from game.view.screen.layout import Box
from game.view.screen.poster import Poster
from game.view.screen.theme import Look


class _Land(NamedTuple):
    tuft: str  # is scattered over its ground
    landmark: str  # rows of pixels, each a letter from `_PAINTS` or a dot for none


_LANDS = (
    _Land('"', "..ggg.. .gGggg. .gggGg. ..ggg.. ...b... ...b..."),  # a tree
    _Land("~", "...b... .b.b... .b.g.b. .g.g.b. .g.g.g. wwwwwww"),  # reeds
    _Land(".", "......y ....... ...s... ..ssS.. .sssSS. ssssSSS"),  # a pyramid
    _Land("'", "....... ..i.... .iiI.i. .iiIiiI iiIIiII iiIIIII"),  # peaks of ice
    _Land("^", ".r.y.r. ...r... ..krk.. .kkrkk. .kkkrk. kkkkrkk"),  # a volcano
)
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
_TUFT_SPACING = 17
_TUFT_SHIFT = 7  # from one row to the next, so that the tufts make no columns


class Scale(NamedTuple):
    """The measures of the map at one size, in characters."""

    width: int
    land_height: int
    tile: Size
    left: int  # the column of the first tile
    step: int  # from one tile to the next
    drops: tuple[int, ...]  # for each column of tiles, the rows between it and the top of its land
    landmark_zoom: int  # 0 where there is no room beside the trail

    @property
    def height(self) -> int:
        return len(CHAPTERS) * self.land_height


_LARGE = Scale(120, 7, (2, 7), 13, 9, (3, 2, 2, 3, 4, 3, 2, 2, 3, 3), landmark_zoom=2)
_WAVY = Scale(76, 5, (1, 5), 9, 6, (2, 1, 1, 2, 3, 3, 2, 1, 2, 2), landmark_zoom=1)
_MEDIUM = Scale(76, 3, (1, 5), 9, 6, (1,) * HUNTS_PER_CHAPTER, landmark_zoom=1)
_SMALL = Scale(39, 2, (1, 3), 0, 4, (1,) * HUNTS_PER_CHAPTER, landmark_zoom=0)


def scale_for(height: int, width: int) -> Scale:
    """Return the largest scale that fits this room, or else the smallest."""
    fitting = (
        scale
        for scale in (_LARGE, _WAVY, _MEDIUM)
        if scale.height <= height and scale.width <= width
    )
    return next(fitting, _SMALL)


def cell_of(number: int) -> Cell:
    """Return a hunt's land and column. In every other land the trail runs from right to left."""
    land, steps = divmod(number - 1, HUNTS_PER_CHAPTER)
    return land, (HUNTS_PER_CHAPTER - 1 - steps if land % 2 else steps)


def tile_box(number: int, scale: Scale) -> Box:
    """Return where a hunt's text is on the map."""
    land, column = cell_of(number)
    y = land * scale.land_height + scale.drops[column]
    return Box(y, scale.left + column * scale.step, *scale.tile)


def star_text(stars: int, look: Look) -> str:
    return look.symbols.full_star * stars + look.symbols.empty_star * (MOST_STARS - stars)


class ExpeditionMap:
    """Draws the map for a player's best stars, which are given by the numbers of the hunts."""

    def __init__(self, stars: Mapping[int, int], look: Look, scale: Scale) -> None:
        self._stars = stars
        self._look = look
        self._scale = scale
        # Where there is room, half blocks make a tile higher than its text.
        self._rim = 1 if look.has_seams and scale is not _SMALL else 0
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
        if self._look.colours.tiled:  # without colour they would only be noise
            for land in range(len(CHAPTERS)):
                self._scatter_tufts(land)
        return self._poster

    def _land_box(self, land: int) -> Box:
        return Box(land * self._scale.land_height, 0, self._scale.land_height, self._scale.width)

    def _draw_land(self, land: int) -> None:
        box = self._land_box(land)
        ground = self._look.in_scenery(land).colours.dull[0]
        self._poster.paint(box, ground.paper)
        name = CHAPTERS[land].name
        lettering = ground._replace(bold=True)
        if self._scale is _SMALL:
            self._poster.write(box.y, (box.width - len(name)) // 2, name, lettering)
            return
        if len(name) + 2 > self._scale.left:
            name = name.removeprefix("The ")
        self._poster.write(box.y + box.height // 2, 1, name, lettering)
        if self._look.has_seams and self._look.colours.sceneries:
            self._draw_landmark(_LANDS[land].landmark.split(), box)

    def _draw_landmark(self, rows: list[str], land: Box) -> None:
        zoom = self._scale.landmark_zoom
        top = 2 * land.bottom - zoom * len(rows)
        left = land.width - zoom * _LANDMARK_WIDTH - (zoom - 1)
        for y, row in enumerate(rows):
            for x, paint in enumerate(row):
                if paint in _PAINTS:
                    pixel = Box(top + zoom * y, left + zoom * x, zoom, zoom)
                    self._poster.paint_pixels(pixel, _PAINTS[paint])

    def _scatter_tufts(self, land: int) -> None:
        colours = self._look.in_scenery(land).colours
        style = Style(colours.covered[0].paper, colours.dull[0].paper)
        box = self._land_box(land)
        for y in range(box.y, box.bottom):
            for x in range(_TUFT_SHIFT * y % _TUFT_SPACING + 1, box.width - 1, _TUFT_SPACING):
                if all(self._poster.is_bare(y, x + side, style.paper) for side in (-1, 0, 1)):
                    self._poster.write(y, x, _LANDS[land].tuft, style)

    def _draw_path(self, number: int, following: int) -> None:
        """Join a hunt to the next. The path is open ground once the first of them is won."""
        start = tile_box(number, self._scale)
        end = tile_box(following, self._scale)
        across, upright, *_corners = self._look.symbols.box
        if start.x == end.x:  # down to the next land
            path = Box(start.bottom, start.x + start.width // 2, end.y - start.bottom, 1)
            line = upright
        else:
            gap = self._scale.step - start.width
            path = Box(max(start.y, end.y), max(start.x, end.x) - gap, 1, gap)
            line = across
            if self._scale is _SMALL and not self._look.colours.tiled:
                return  # nothing but this gap parts one hunt's stars from the next

        colours = self._look.in_scenery(chapter_index(number)).colours
        colour = colours.ground[1] if number in self._stars else colours.covered[1].paper
        if self._rim and line == across:
            half_way = start.y + end.y + start.height - 1  # in pixels
            self._poster.paint_pixels(path._replace(y=half_way, height=2), colour)
        elif self._rim:
            self._poster.paint(path, colour)
        else:
            for y in range(path.y, path.bottom):
                land = self._look.in_scenery(y // self._scale.land_height).colours
                self._poster.write(y, path.x, line * path.width, Style(colour, land.dull[0].paper))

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
            if box.width > len(text) and not colours.tiled:
                self._poster.enclose(y, box, "[]", style)
        if is_selected and self._scale is not _SMALL:
            _up, _down, left, right = self._look.symbols.arrows
            self._poster.enclose(box.y, box, right + left, style)

    def _tile_style(self, number: int) -> Style:
        colours = self._look.in_scenery(chapter_index(number)).colours
        stars = self._stars.get(number, 0)
        if stars == MOST_STARS:
            return colours.title
        if stars:
            return Style(colours.title.ink, colours.ground[0])
        return colours.covered[0]
