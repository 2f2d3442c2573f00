"""The expedition's map page, from which any of its hunts can be started.

The expedition is a series of boards, called *hunts*, which are numbered from 1 and grouped in
chapters. A win earns up to three stars. The map has a row for each chapter, and a *trail* that
winds through the hunts in order, to the right along one row and to the left along the next.
"""

from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.pages import PageScreen, clamp
from game.engine.expedition import (
    CHAPTERS,
    HUNT_NUMBERS,
    HUNTS_PER_CHAPTER,
    chapter_index,
    next_hunt,
)
from game.engine.stars import MOST_STARS
from game.model.position import Status
from game.storage.catalog import expedition_hunt
from game.view.figures import expedition_number
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.expedition import (
    ExpeditionMap,
    row_and_column_of,
    scale_for,
    star_text,
    tile_box,
)
from game.view.screen.frame import BOLD, Frame, Point, Size, StyledLine, StyledText
from game.view.screen.page import PageLayout

_CAPTION_HEIGHT = 4  # lines kept for the text under the map
_HUNT_BY_ROW_AND_COLUMN = {row_and_column_of(number): number for number in HUNT_NUMBERS}


class ExpeditionScreen(PageScreen):
    """The map. The hunt to play next is selected to begin with, but any can be played."""

    title = "Expedition"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._stars = self.manager.store.expedition_stars()  # by the number of each hunt won
        self.selected = self._hunt_to_open_on()  # the number of a hunt
        self.handlers |= {
            Command.DIG: self._play,  # Enter, among other keys
            Command.LEFT: partial(self._move, down=0, right=-1),
            Command.RIGHT: partial(self._move, down=0, right=1),
            Command.NEXT: partial(self._follow_trail, 1),
            Command.PREVIOUS: partial(self._follow_trail, -1),
            Command.HOME: partial(self._follow_trail, -len(HUNT_NUMBERS)),
            Command.END: partial(self._follow_trail, len(HUNT_NUMBERS)),
        }

    # What keys and clicks do.

    def _hunt_to_open_on(self) -> int:
        """Return the hunt in play or, if it has been won, the one after it.

        If the current game is not part of the expedition, return the hunt that is next to be won.
        """
        session = self.manager.session
        current = expedition_number(session.origin)
        if current is None:
            return next_hunt(self._stars)
        if session.position.status is Status.WON:
            return min(current + 1, HUNT_NUMBERS[-1])
        return current

    def scroll(self, steps: int) -> None:
        """Move the selection down by some rows, or up if negative."""
        self._move(down=steps, right=0)

    def _move(self, down: int, right: int) -> None:
        row, column = row_and_column_of(self.selected)
        row = clamp(row + down, 0, len(CHAPTERS) - 1)
        column = clamp(column + right, 0, HUNTS_PER_CHAPTER - 1)
        self.selected = _HUNT_BY_ROW_AND_COLUMN[row, column]

    def _follow_trail(self, steps: int) -> None:
        self.selected = clamp(self.selected + steps, HUNT_NUMBERS[0], HUNT_NUMBERS[-1])

    def _click(self, number: int) -> Navigation:
        """Select a hunt, or play it if it was selected already."""
        if number == self.selected:
            return self._play()
        self.selected = number
        self.complaint = ""
        return None

    def _play(self) -> Navigation:
        self.manager.start_expedition(self.selected)
        return Leave.TO_GAME

    # What is shown.

    def lines(self, width: int) -> list[StyledLine]:
        """Return the caption: the selected hunt's title and stars, and what its chapter teaches."""
        colours = self.look.colours
        title = expedition_hunt(self.selected).title
        name = title.removeprefix("Expedition ")  # the page's own title says that
        stars = star_text(self._stars.get(self.selected, 0), self.look)
        heading = [StyledText(name, BOLD), StyledText(f"  {stars}", colours.gold)]
        # Once every hunt is won, `next_hunt` gives one to improve on. That is not labelled "next".
        if self.selected == next_hunt(self._stars) and self.selected not in self._stars:
            heading.append(StyledText("  next", colours.dim))
        return [heading, *page.paragraph(CHAPTERS[chapter_index(self.selected)].idea, width)]

    def own_keys(self) -> list[KeyHint]:
        return [self.enter_hint("play"), KeyHint(self.keymap.cursor_keys_label, "choose")]

    def compose(self, size: Size) -> Frame:
        _, window_width = size
        scale = scale_for(PageLayout.of(size).body.height - _CAPTION_HEIGHT, window_width)
        layout = PageLayout.of(
            size, line_count=scale.height + _CAPTION_HEIGHT, picture_width=scale.width
        )
        body = layout.body
        poster = ExpeditionMap(self._stars, self.look, scale).draw(self.selected, self._click)
        # A small window shows only the part of the map around the selected tile.
        map_height = max(1, body.height - _CAPTION_HEIGHT)
        lines, selected_box = poster.excerpt(map_height, body.width, tile_box(self.selected, scale))
        caption = self.complaint_lines(body.width) or self.lines(body.width)
        if len(lines) + len(caption) < body.height:
            lines.append([])  # a blank line above the caption
        total = f"{sum(self._stars.values())} of {MOST_STARS * len(HUNT_NUMBERS)} stars"
        frame = layout.compose(
            self.look, size, [self.title, total], lines + caption, self.key_bar(), grass_strip=False
        )
        # The terminal's own cursor goes on the selected tile, for screen readers to follow.
        return frame._replace(caret=Point(body.y + selected_box.y, body.x + selected_box.x))
