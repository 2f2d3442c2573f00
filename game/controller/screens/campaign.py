"""A campaign's map, from which any of its boards can be started."""

from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.pages import PageScreen, clamp
from game.engine.campaigns import Campaign, Stage
from game.engine.standings import stars_won
from game.model.position import MOST_STARS, Status
from game.storage.catalog import ShippedBoard
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.campaign_map import CampaignMap, place_of, star_text
from game.view.screen.frame import BOLD, Frame, Size, StyledLine, StyledText

_CAPTION_HEIGHT = 4


class MapScreen(PageScreen):
    """It opens on the board in play, the one after if that is won, or else the next to win."""

    def __init__(self, context: ScreenContext, campaign: Campaign) -> None:
        super().__init__(context)
        self.title = campaign.name.title()
        self.campaign = campaign
        self._stars = self.manager.store.campaign_stars()
        self.selected = campaign.next_stage(self._stars)
        session = self.manager.session
        if session.origin.stage and session.origin.stage.campaign == campaign:
            self.selected = session.origin.stage
            if session.position.status is Status.WON:
                self._follow_trail(1)
        self.handlers |= {
            Command.DIG: self._play,
            Command.LEFT: partial(self._move, down=0, right=-1),
            Command.RIGHT: partial(self._move, down=0, right=1),
            Command.NEXT: partial(self._follow_trail, 1),
            Command.PREVIOUS: partial(self._follow_trail, -1),
            Command.HOME: partial(self._follow_trail, -len(campaign.stages)),
            Command.END: partial(self._follow_trail, len(campaign.stages)),
        }

    def scroll(self, steps: int) -> None:
        self._move(down=steps, right=0)

    def _move(self, down: int, right: int) -> None:
        campaign = self.campaign
        row, column = place_of(self.selected)
        row = clamp(row + down, 0, len(campaign.chapters) - 1)
        column = clamp(column + right, 0, campaign.chapter_size - 1)
        self.selected = next(stage for stage in campaign.stages if place_of(stage) == (row, column))

    def _follow_trail(self, steps: int) -> None:
        number = clamp(self.selected.number + steps, 1, len(self.campaign.stages))
        self.selected = Stage(self.campaign, number)

    def _click(self, stage: Stage) -> Navigation:
        if stage == self.selected:
            return self._play()
        self.selected = stage
        self.complaint = ""
        return None

    def _play(self) -> Navigation:
        self.manager.start_shipped(self.selected.name)
        return Leave.TO_GAME

    def lines(self, width: int) -> list[StyledLine]:
        """Return the caption."""
        stage = self.selected
        colours = self.look.colours
        name = ShippedBoard(stage.name).title.removeprefix(f"{self.title} ")
        stars = self._stars.get(stage.name, 0)
        heading = [
            StyledText(name, BOLD),
            StyledText(f"  {star_text(stars, self.look)}", colours.gold),
        ]
        if not stars and stage == self.campaign.next_stage(self._stars):
            heading.append(StyledText("  next", colours.dim))
        return [heading, *page.paragraph(stage.chapter.idea, width)]

    def own_keys(self) -> list[KeyHint]:
        return [self.enter_hint("play"), self.choose_hint()]

    def compose(self, size: Size) -> Frame:
        room = page.body_box(size).height - _CAPTION_HEIGHT
        chart = CampaignMap(self.campaign, self._stars, self.look, room, width=size[1])
        poster = chart.draw(self.selected, self._click)
        body = page.body_box(size, poster.height + _CAPTION_HEIGHT, poster.width)
        lines, caret = poster.excerpt(room, body.width)
        caption = self.complaint_lines(body.width) or self.lines(body.width)
        if len(lines) + len(caption) < body.height:
            lines.append([])
        stars = sum(stars_won(self.campaign, self._stars))
        total = f"{stars} of {MOST_STARS * len(self.campaign.stages)} stars"
        return self.draw(size, body, lines + caption, caret, total)
