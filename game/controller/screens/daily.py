"""The calendar page, from which today's daily is played, or an earlier one as practice.

A *daily* is the board of the day, the same for everyone. There is one for each of the two `Rules`,
classic and hunt. The *streak* is the number of days won in a row, and practice does not change it.
"""

from datetime import date, timedelta
from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.pages import PageScreen
from game.engine.origin import hours_and_minutes_until_tomorrow, local_today, time_until_tomorrow
from game.model.setup import Rules
from game.model.words import TextEnum, counted
from game.storage.store import Store
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, Frame, Point, Size, StyledLine, StyledText, width_of
from game.view.screen.month import WEEKDAYS, Days, draw_month, poster_size, tile_size_for
from game.view.screen.page import PageLayout

_FIRST_DAY = date(2000, 1, 1)  # the calendar goes back no further
_TEXT_HEIGHT = 5  # lines kept for the heading above the month and the caption below it
_SECONDS_PER_MINUTE = 60
_MONTHS_PER_YEAR = 12


class TodayState(TextEnum):
    """The state of the first try at today's daily, in the menu's words."""

    TO_PLAY = "to play"
    BEGUN = "begun"
    WON = "won"
    PLAYED = "played"  # it is over, and does not count as won


_TODAY_CAPTIONS = {
    TodayState.TO_PLAY: "Today's board is the same for everyone. Your first try counts.",
    TodayState.BEGUN: "Go on with today's board.",
    TodayState.WON: "You won today's board. See your result.",
    TodayState.PLAYED: "You have played today's board. See your result.",
}


def state_of_today(store: Store, rules: Rules) -> TodayState:
    game_id, is_unfinished = store.first_daily(local_today(), rules)
    if not game_id:
        return TodayState.TO_PLAY
    if is_unfinished:
        return TodayState.BEGUN
    return TodayState.WON if local_today() in store.days_won(rules) else TodayState.PLAYED


class DailyScreen(PageScreen):
    """A month of dailies under one set of rules. Today is selected to begin with."""

    title = "Daily"

    def __init__(self, context: ScreenContext, rules: Rules = Rules.CLASSIC) -> None:
        super().__init__(context)
        self._load_days(rules)
        self.selected = self.days.today
        self.handlers |= {
            Command.DIG: self._play,  # Enter, among other keys
            Command.LEFT: partial(self._move_by_days, -1),
            Command.RIGHT: partial(self._move_by_days, 1),
            Command.PAGE_UP: self._previous_month,
            Command.PAGE_DOWN: self._next_month,
            Command.HOME: self._select_today,
            Command.END: self._select_today,
            Command.NEXT: self._switch_rules,
            Command.PREVIOUS: self._switch_rules,
        }

    def _load_days(self, rules: Rules) -> None:
        """Switch to these rules, and read from the store which of their dailies were played."""
        store = self.manager.store
        self.rules = rules
        today = date.fromisoformat(local_today())
        self.days = Days(today, store.days_won(rules), store.days_tried(rules))
        self._state_of_today = state_of_today(store, rules)
        self._streak = store.daily_standing(str(today), rules).streak

    def _reload_if_date_changed(self) -> None:
        """If the date has changed, reload. If the old today was selected, select the new one."""
        if str(self.days.today) != local_today():
            was_on_today = self.selected == self.days.today
            self._load_days(self.rules)
            self._select(self.days.today if was_on_today else self.selected)

    def seconds_until_redraw(self) -> float:
        """Return the seconds until the countdown to the next daily shows another minute."""
        seconds = time_until_tomorrow() % _SECONDS_PER_MINUTE
        return seconds if seconds > 0 else _SECONDS_PER_MINUTE

    # What keys and clicks do.

    def _select(self, day: date) -> None:
        """Select this day, or the nearest one between `_FIRST_DAY` and today."""
        self.selected = max(_FIRST_DAY, min(day, self.days.today))

    def _select_today(self) -> None:
        self._select(self.days.today)

    def _move_by_days(self, days: int) -> None:
        self._select(self.selected + timedelta(days))

    def scroll(self, steps: int) -> None:
        """Move the selection down by some weeks, or up if negative."""
        self._move_by_days(steps * len(WEEKDAYS))

    def _previous_month(self) -> None:
        """Select the last day of the month before."""
        self._move_by_days(-self.selected.day)

    def _next_month(self) -> None:
        """Select the first day of the month after, or today if that month has not begun."""
        if self.selected.month == _MONTHS_PER_YEAR:
            self._select(date(self.selected.year + 1, 1, 1))
        else:
            self._select(date(self.selected.year, self.selected.month + 1, 1))

    def _other_rules(self) -> Rules:
        return next(rules for rules in Rules if rules is not self.rules)

    def _switch_rules(self) -> None:
        self._load_days(self._other_rules())

    def _click(self, day: date) -> Navigation:
        """Select a day, or play it if it was selected already."""
        self.complaint = ""
        if day == self.selected:
            return self._play()
        if day > self.days.today:
            self.complain(f"The daily of {day.day} {day:%B} is still to come.")
        else:
            self.selected = day
        return None

    def _play(self) -> Navigation:
        self._reload_if_date_changed()
        self.manager.start_daily(self.rules, str(self.selected))
        return Leave.TO_GAME

    # What is shown.

    def _heading(self, width: int) -> StyledLine:
        """Return the month's name between arrows, and at the right the choice of rules."""
        colours = self.look.colours
        arrows = self.look.symbols.arrows
        month = [
            StyledText(f"{arrows.left} ", colours.dim, self._previous_month),
            StyledText(f"{self.selected:%B %Y}", BOLD),
            StyledText(f" {arrows.right}", colours.dim, self._next_month),
        ]
        options = [
            self.option_text(rules, rules is self.rules, partial(self._load_days, rules))
            for rules in Rules
        ]
        gap = StyledText(" " * (width - width_of(month) - width_of(options)))
        return [*month, gap, *options]

    def lines(self, width: int) -> list[StyledLine]:
        """Return the caption: the streak and the countdown, then a complaint or the day's state."""
        colours = self.look.colours
        hours, minutes = hours_and_minutes_until_tomorrow()
        figures = [
            StyledText(f"Streak {counted(self._streak, 'day')}", colours.gold),
            StyledText(f"   Next in {hours} h {minutes} min", colours.dim),
        ]
        message = self.complaint_lines(width) or page.paragraph(self._describe_day(), width)
        return [figures, *message]

    def _describe_day(self) -> str:
        day = self.selected
        if day == self.days.today:
            return _TODAY_CAPTIONS[self._state_of_today]
        if str(day) in self.days.won:
            state = "won"
        elif str(day) in self.days.tried:
            state = "played"
        else:
            state = "missed"
        return f"{day.day} {day:%B}: {state}. It opens as practice."

    def _word_for_enter(self) -> str:
        if self.selected != self.days.today:
            return "practise"
        is_over = self._state_of_today in (TodayState.WON, TodayState.PLAYED)
        return "see result" if is_over else "play"

    def own_keys(self) -> list[KeyHint]:
        return [
            self.enter_hint(self._word_for_enter()),
            self.key_hint(Command.NEXT, self._other_rules()),
            KeyHint(self.keymap.cursor_keys_label, "choose"),
        ]

    def compose(self, size: Size) -> Frame:
        self._reload_if_date_changed()
        room = PageLayout.of(size).body
        tile_size = tile_size_for(room.height - _TEXT_HEIGHT, room.width)
        month_height, month_width = poster_size(tile_size)
        layout = PageLayout.of(size, line_count=month_height + _TEXT_HEIGHT)
        body = layout.body
        poster, day_box = draw_month(self.selected, self.days, self.look, tile_size, self._click)
        # A small window shows only the part of the month around the selected day.
        month = poster.excerpt(max(1, body.height - _TEXT_HEIGHT), body.width, focus=day_box)
        above: list[StyledLine] = [self._heading(month_width), []]
        lines = [*above, *month.lines, *self.lines(body.width)]
        frame = layout.compose(self.look, size, [self.title], lines, self.key_bar())
        # The terminal's own cursor goes on the selected day, for screen readers to follow.
        caret = Point(body.y + len(above) + month.focus.y, body.x + month.focus.x)
        return frame._replace(caret=caret)
