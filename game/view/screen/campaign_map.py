"""Draws a campaign's map: a land for each chapter, and on it a trail with a tile for each board.

A board that is still to be won looks like a covered cell, and shows its number. One that is won
looks like an open cell, and shows its stars. With all three it is gold.
"""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from game.engine.campaigns import Campaign, Stage
from game.model.position import MOST_STARS
from game.view.screen.frame import Box, Point, Style, drawings
from game.view.screen.poster import Poster
from game.view.screen.theme import Look, scenery_of

# By scenery: a tree, reeds, a pyramid, ice, a volcano; a palm, a light, coral, a fern, a storm.
_LANDMARKS = drawings("""
..ggg.. ...b... ......y ....... .o.y.o.  .gg.gg. y.kyk.y ....... ...g... ..KKK..
.grggg. .b.b... ....... ..i.... ...o...  g.ggg.g ..rrr.. D..D..D g..g..g KKKKKKK
.gggrg. .b.g.b. ...s... .iia.i. ..kok..  ...b... ..iii.. D..D.D. .g.g.g. .KKyKK.
..ggg.. .g.g.b. ..ssS.. .iiaiia .kkokk.  ...b... ..rrr.. .D.DD.. ..ggg.. ..yy...
...b... .g.g.g. .sssSS. iiaaiia .kkkok.  ..b.... ..iii.. ..DD... ggggggg ...yy..
...b... wwwwwww ssssSSS iiaaaaa kkkkokk  ..b.... .KKKKK. ...D... ...g... ...y...
""")
_TUFTS = '"~.\'^.,o"^'  # scattered over each scenery
_LANDMARK_WIDTH = 7

_SEA = Style(ink=74, paper=24)
_BEACH = 223
_ISLAND_PLACES = (0, 1, 0.2, 0.9, 0.1)  # from the left of the sea to its right


class _Scale(NamedTuple):
    """The measures of the map at one size, in characters."""

    width: int
    land_height: int
    tile_width: int
    tile_height: int
    gap: int  # between tiles
    drops: tuple[int, ...]  # for each column of tiles, the rows between it and the top of its land
    zoom: int  # of a landmark, or 0 if there is no room for one


_SMALL = _Scale(39, land_height=2, tile_width=3, tile_height=1, gap=1, drops=(1,) * 10, zoom=0)
_MEDIUM = _SMALL._replace(width=76, land_height=3, tile_width=5, zoom=1)
_WAVY = _MEDIUM._replace(land_height=5, drops=(2, 1, 1, 2, 3, 3, 2, 1, 2, 2))
_LARGE = _Scale(
    120,
    land_height=7,
    tile_width=7,
    tile_height=2,
    gap=2,
    drops=(3, 2, 2, 3, 4, 3, 2, 2, 3, 3),
    zoom=2,
)


def star_text(stars: int, look: Look) -> str:
    return look.symbols.full_star * stars + look.symbols.empty_star * (MOST_STARS - stars)


def tile_style(stage: Stage, stars: int, look: Look, shade: int = 0) -> Style:
    colours = look.at(stage).colours
    if stars == MOST_STARS:
        return colours.title
    return colours.text_on_open(shade) if stars else colours.covered[shade]


def is_at_sea(campaign: Campaign) -> bool:
    return campaign.chapter_noun == "island"


def place_of(stage: Stage) -> tuple[int, int]:
    """Return a tile's row and column. Over land the trail winds, so every other row runs back."""
    row = stage.chapter_index
    if row % 2 and not is_at_sea(stage.campaign):
        return row, stage.campaign.chapter_size - stage.number_in_chapter
    return row, stage.number_in_chapter - 1


class CampaignMap:
    """The map at the largest scale that fits some room. `stars` is by the name of a board."""

    def __init__(
        self, campaign: Campaign, stars: Mapping[str, int], look: Look, height: int, width: int
    ) -> None:
        lands = len(campaign.chapters)
        fitting = (
            scale
            for scale in (_LARGE, _WAVY, _MEDIUM)
            if lands * scale.land_height <= height and scale.width <= width
        )
        self._scale = next(fitting, _SMALL)
        self._campaign = campaign
        self._stars = stars
        self._look = look
        self._has_sea = is_at_sea(campaign) and bool(look.colours.sceneries)
        self._has_pixels = look.can_draw_pixels and self._scale is not _SMALL
        article = "The " if self._scale in (_MEDIUM, _WAVY) else ""
        self._names = [chapter.name.removeprefix(article) for chapter in campaign.chapters]
        self._shore = 2 + self._scale.zoom if self._has_sea else 0  # at each end of an island
        self._trail_start = self._shore  # from the left of a land
        if self._scale is not _SMALL:  # there the name stands above the trail
            self._trail_start += max(map(len, self._names)) + 2
        self._poster = Poster(lands * self._scale.land_height, self._scale.width)

    def draw(self, selected: Stage, on_click: Callable[[Stage], Any]) -> Poster:
        poster = self._poster
        colours = self._look.colours
        stages = self._campaign.stages
        first_stages = stages[:: self._campaign.chapter_size]
        whole = Box(0, 0, poster.height, poster.width)
        if self._has_sea:
            poster.paint(whole, _SEA.paper)
        for stage in first_stages:
            self._draw_land(stage)
        for stage, following in pairwise(stages):
            if not (is_at_sea(self._campaign) and stage.ends_chapter):
                self._draw_path(stage, following)
        for stage in stages:
            box = self._draw_tile(stage, is_selected=stage == selected)
            poster.link(box, partial(on_click, stage))
        if self._has_sea:
            poster.scatter(whole, "~", _SEA)
        if colours.has_coloured_cells:  # without colour, tufts would only be noise
            for stage in first_stages:
                ink = self._look.at(stage).colours.covered[0].paper
                style = Style(ink, self._ground(stage).paper)
                poster.scatter(self._land_box(stage), _TUFTS[scenery_of(stage)], style)
        return poster

    def _land_box(self, stage: Stage) -> Box:
        """Return a band across the map or, at sea, as much of it as the island needs."""
        scale = self._scale
        band = Box(stage.chapter_index * scale.land_height, 0, scale.land_height, scale.width)
        if not is_at_sea(self._campaign):
            return band
        trail = self._campaign.chapter_size * (scale.tile_width + scale.gap)
        width = self._trail_start + trail + scale.zoom * _LANDMARK_WIDTH + self._shore
        x = 1 + round((scale.width - 2 - width) * _ISLAND_PLACES[stage.chapter_index])
        return band._replace(x=x, width=width)

    def _tile_box(self, stage: Stage) -> Box:
        scale = self._scale
        land = self._land_box(stage)
        _, column = place_of(stage)
        drop = scale.drops[column]
        if self._has_sea:  # the trail keeps off the beach
            drop = (scale.land_height - scale.tile_height + 1) // 2
        x = land.x + self._trail_start + column * (scale.tile_width + scale.gap)
        return Box(land.y + drop, x, scale.tile_height, scale.tile_width)

    def _ground(self, stage: Stage) -> Style:
        colours = self._look.colours
        return colours.sceneries[scenery_of(stage)].land if colours.sceneries else colours.dull[0]

    def _draw_land(self, stage: Stage) -> None:
        poster = self._poster
        scale = self._scale
        box = self._land_box(stage)
        ground = self._ground(stage)
        has_landmark = self._has_pixels and bool(self._look.colours.sceneries)
        if self._has_sea and self._has_pixels:
            self._paint_island(box, ground.paper)
        else:
            poster.paint(box, ground.paper)

        name = self._names[stage.chapter_index]
        lettering = ground._replace(bold=True)
        if scale is _SMALL:
            poster.write(box.y, box.x + (box.width - len(name)) // 2, name, lettering)
        else:
            poster.write(box.y + box.height // 2, box.x + self._shore + 1, name, lettering)
        if has_landmark:
            landmark = _LANDMARKS[scenery_of(stage)]
            lift = 2 if self._has_sea and scale is not _MEDIUM else 0  # off the beach
            top = 2 * box.bottom - scale.zoom * len(landmark) - lift
            left = (
                box.x + box.width - scale.zoom * _LANDMARK_WIDTH - (self._shore or scale.zoom - 1)
            )
            poster.stamp(landmark, top, left, scale.zoom)

    def _paint_island(self, box: Box, colour: int | None) -> None:
        """Paint it a column at a time. Its top pixel stays sea, to part it from the one before."""
        height = 2 * box.height - 1
        is_roomy = box.height > _MEDIUM.land_height  # for coves, and for a beach at the top
        for x in range(box.x, box.x + box.width):
            from_middle = abs(2 * (x - box.x) + 1 - box.width) / box.width
            inset = int(height / 2 * from_middle**20)
            above, below = (is_roomy and (x + box.y + shift) % 23 < 7 for shift in (0, 10))
            top = 2 * box.y + 1 + max(inset, above)
            bottom = 2 * box.bottom - max(inset, below)
            self._poster.paint_pixels(Box(top, x, bottom - top, 1), _BEACH)
            if box.x + 1 < x < box.x + box.width - 2:
                top += is_roomy
                self._poster.paint_pixels(Box(top, x, bottom - top - 1, 1), colour)

    def _draw_path(self, stage: Stage, following: Stage) -> None:
        """The path looks dug once the first of the two boards is won."""
        start = self._tile_box(stage)
        end = self._tile_box(following)
        colours = self._look.at(stage).colours
        colour = colours.open_papers[1] if stage.name in self._stars else colours.covered[1].paper
        lines = self._look.symbols.box
        if stage.ends_chapter:
            path = Box(start.bottom, start.x + start.width // 2, end.y - start.bottom, 1)
            self._poster.paint(path, colour)
            if not self._has_pixels:
                for y in range(path.y, path.bottom):
                    land = stage if y < self._land_box(following).y else following
                    style = Style(colour, self._ground(land).paper)
                    self._poster.write(y, path.x, lines.upright, style)
            return
        gap = self._scale.gap
        x = max(start.x, end.x) - gap
        if self._has_pixels:
            between_middles = start.y + end.y + start.height  # in pixels
            self._poster.paint_pixels(Box(between_middles - 1, x, 2, gap), colour)
        elif colours.has_coloured_cells or self._scale is not _SMALL:  # or stars would run together
            style = Style(colour, self._ground(stage).paper)
            self._poster.write(max(start.y, end.y), x, lines.across * gap, style)

    def _draw_tile(self, stage: Stage, *, is_selected: bool) -> Box:
        """Draw a board's tile, and return the box in which it can be clicked."""
        poster = self._poster
        colours = self._look.colours
        box = self._tile_box(stage)
        stars = self._stars.get(stage.name, 0)
        style = colours.cursor if is_selected else tile_style(stage, stars, self._look)
        rim = 1 if self._has_pixels else 0
        poster.paint(box, style.paper, rim)
        texts = [f"{stage.number:2} ", star_text(stars, self._look)]
        if box.height == 1:
            texts = texts[1:] if stars else texts[:1]
        for y, text in enumerate(texts, box.y):
            poster.write(y, box.x, text.center(box.width), style)
            if box.width > len(text) and not colours.has_coloured_cells:
                poster.enclose(y, box, "[]", style)
        if is_selected:
            poster.focus = Point(box.y, box.x)
            if self._scale is not _SMALL:
                arrows = self._look.symbols.arrows
                poster.enclose(box.y, box, arrows.right + arrows.left, style)
        return box._replace(y=box.y - rim, height=box.height + 2 * rim)
