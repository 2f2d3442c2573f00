"""The pages on which a board is picked from a picture: a campaign's map, and the calendar."""

from datetime import date, timedelta
from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.pages import PageScreen, clamp, index_after
from game.engine.campaigns import Campaign, Stage
from game.engine.origin import hours_and_minutes_until_tomorrow, local_today, time_until_tomorrow
from game.engine.standings import stars_won
from game.model.position import MOST_STARS, Status
from game.model.setup import Rules
from game.model.words import TextEnum, counted
from game.storage.catalog import ShippedBoard
from game.storage.store import Store
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.campaign_map import CampaignMap, place_of, star_text
from game.view.screen.frame import BOLD, Frame, Point, Size, StyledLine, StyledText, width_of
from game.view.screen.poster import Days, draw_month

_CAPTION_HEIGHT = 4  # below the map
_FIRST_DAY = date(2000, 1, 1)
_TEXT_HEIGHT = 6  # above and below the month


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


class DayState(TextEnum):
    TO_PLAY = "to play"
    BEGUN = "begun"
    WON = "won"
    PLAYED = "played"  # but it does not count as won


_TODAY_CAPTIONS = {
    DayState.TO_PLAY: "Today's board is the same for everyone. Your first try counts.",
    DayState.BEGUN: "Go on with today's board.",
    DayState.WON: "You won today's board. See your result.",
    DayState.PLAYED: "You have played today's board. See your result.",
}


def state_of_day(store: Store, day: date, rules: Rules) -> DayState:
    """Return how the first try at a daily stands."""
    first_try = store.first_daily(str(day), rules)
    if not first_try.game:
        return DayState.TO_PLAY
    if first_try.is_unfinished:
        return DayState.BEGUN
    return DayState.WON if str(day) in store.days_won(rules) else DayState.PLAYED


class DailyScreen(PageScreen):
    title = "Daily"

    def __init__(self, context: ScreenContext, rules: Rules = Rules.CLASSIC) -> None:
        super().__init__(context)
        self.selected = self._today = date.fromisoformat(local_today())
        self._load(rules)
        self.handlers |= {
            Command.DIG: self._play,
            Command.LEFT: partial(self._move, -1),
            Command.RIGHT: partial(self._move, 1),
            Command.PAGE_UP: self._previous_month,
            Command.PAGE_DOWN: self._next_month,
            Command.HOME: lambda: self._select(self._today),
            Command.END: lambda: self._select(self._today),
            Command.NEXT: lambda: self._load(self._rules_after(1)),
            Command.PREVIOUS: lambda: self._load(self._rules_after(-1)),
        }

    def _load(self, rules: Rules) -> None:
        store = self.manager.store
        self.rules = rules
        self._streak = store.daily_standing(str(self._today), rules).streak
        # A player who flies west can have begun the daily of a day that is still to come.
        tomorrow = self._today + timedelta(1)
        last = tomorrow if state_of_day(store, tomorrow, rules) is DayState.BEGUN else self._today
        self._days = Days(last, store.days_won(rules), store.days_tried(rules))
        self._select(self.selected)

    def _follow_the_date(self) -> None:
        today = date.fromisoformat(local_today())
        if today != self._today:
            if self.selected == self._today and self._state is not DayState.BEGUN:
                self.selected = today
            self._today = today
            self._load(self.rules)

    def seconds_until_redraw(self) -> float:
        return time_until_tomorrow() % 60 or 60  # when the countdown shows another minute

    def _select(self, day: date) -> None:
        self.selected = max(_FIRST_DAY, min(day, self._days.last))
        self._state = state_of_day(self.manager.store, self.selected, self.rules)

    def _move(self, days: int) -> None:
        self._select(self.selected + timedelta(days))

    def scroll(self, steps: int) -> None:
        self._move(7 * steps)

    def _previous_month(self) -> None:
        self._move(-self.selected.day)

    def _next_month(self) -> None:
        in_next_month = self.selected.replace(day=1) + timedelta(31)
        self._select(in_next_month.replace(day=1))

    def _rules_after(self, steps: int) -> Rules:
        all_rules = list(Rules)
        return all_rules[index_after(all_rules.index(self.rules), steps, len(all_rules))]

    def _click(self, day: date) -> Navigation:
        self.complaint = ""
        if day == self.selected:
            return self._play()
        self._select(day)
        return None

    def _play(self) -> Navigation:
        self._follow_the_date()
        self.manager.start_daily(self.rules, str(self.selected))
        return Leave.TO_GAME

    def _heading(self, width: int) -> list[StyledLine]:
        """Return the choice of rules and the month's name, on one line if they fit."""
        dim = self.look.colours.dim
        arrows = self.look.symbols.arrows
        month = [
            StyledText(f"{arrows.left} ", dim, self._previous_month),
            StyledText(f"{self.selected:%B %Y}", BOLD),
            StyledText(f" {arrows.right}", dim, self._next_month),
        ]
        options = [
            page.option(rules, self.look, partial(self._load, rules), is_chosen=rules is self.rules)
            for rules in Rules
        ]
        gap = width - width_of(month) - width_of(options)
        if width < 45:
            return [options, month]
        return [[*month, StyledText(" " * gap), *options], []]

    def lines(self, width: int) -> list[StyledLine]:
        """Return the caption."""
        colours = self.look.colours
        hours, minutes = hours_and_minutes_until_tomorrow()
        figures = [
            StyledText(f"Streak {counted(self._streak, 'day')}", colours.gold),
            StyledText(f"   Next in {hours} h {minutes} min", colours.dim),
        ]
        day = self.selected
        if day == self._today:
            text = _TODAY_CAPTIONS[self._state]
        elif self._state is DayState.BEGUN:
            text = f"{day.day} {day:%B}: begun. Go on with it."
        else:
            outcome = "played" if str(day) in self._days.tried else "missed"
            if self._state is DayState.WON:
                outcome = "won"
            text = f"{day.day} {day:%B}: {outcome}. It opens as practice."
        return [figures, *(self.complaint_lines(width) or page.paragraph(text, width))]

    def own_keys(self) -> list[KeyHint]:
        if self._state is DayState.BEGUN:
            verb = "go on"
        elif self.selected != self._today:
            verb = "practise"
        else:
            verb = "play" if self._state is DayState.TO_PLAY else "see result"
        switch = self.key_hint(Command.NEXT, self._rules_after(1))
        return [self.enter_hint(verb), switch, self.choose_hint()]

    def compose(self, size: Size) -> Frame:
        self._follow_the_date()
        room = page.body_box(size, picture_width=size[1] - 2)
        room = room._replace(height=room.height - _TEXT_HEIGHT)
        poster = draw_month(self.selected, self._days, self.look, room, self._click)
        body = page.body_box(size, poster.height + _TEXT_HEIGHT, poster.width)
        margin = max(0, body.width - poster.width) // 2
        body = body._replace(x=body.x + margin, width=body.width - 2 * margin)
        month, caret = poster.excerpt(room.height, body.width)
        heading = self._heading(poster.width)
        lines = [*heading, *month, [], *self.lines(body.width)]
        return self.draw(size, body, lines, Point(len(heading) + caret.y, caret.x))
