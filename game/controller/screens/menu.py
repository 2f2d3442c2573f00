"""The menu, and the list of lessons."""

from collections.abc import Callable
from datetime import date
from functools import partial

from game.controller.commentary import lesson_of
from game.controller.next_game import NextGame
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.campaign import MapScreen
from game.controller.screens.daily import DailyScreen, state_of_day
from game.controller.screens.new_game import CustomGameScreen, NewGameForm
from game.controller.screens.pages import GAP, ListScreen, MenuRow, index_after
from game.controller.screens.settings import SettingsScreen
from game.engine.campaigns import CAMPAIGNS, Campaign
from game.engine.origin import local_today, time_until_tomorrow
from game.engine.standings import stars_won
from game.model.setup import Rules
from game.model.words import counted
from game.storage.catalog import ShippedBoard, lessons
from game.view.screen import page
from game.view.screen.cards import Card, draw_cards
from game.view.screen.frame import Frame, Point, Size, StyledText

_LIST_HEIGHT = 12  # what the cards must leave for the other rows


class MenuScreen(ListScreen):
    """The first rows are places to go, which are drawn as cards if there is room."""

    title = "Menu"
    verb = "go"
    label_width = 13

    def __init__(self, context: ScreenContext, suggestion: NextGame | None = None) -> None:
        super().__init__(context)
        self._suggestion = suggestion
        self._form = NewGameForm(self.manager)
        self._read_places()
        self._card_count = 0  # when last drawn
        self._last_card = 0
        session = self.manager.session
        if session.origin.stage:
            self.selected = CAMPAIGNS.index(session.origin.stage.campaign)
        elif lesson_of(session):
            self.selected = len(self._places) - 1
        else:
            self.selected = len(self._places) + 1  # the suggestion, or else the new game

    def _read_places(self) -> None:
        self._today = local_today()
        self._places = [*map(self._campaign_row, CAMPAIGNS), self._daily_row(), self._lessons_row()]

    def seconds_until_redraw(self) -> float:
        return min(super().seconds_until_redraw(), time_until_tomorrow())

    def rows(self) -> list[MenuRow]:
        if self._today != local_today():
            self._read_places()
        rows = [*self._places, GAP]
        if self._suggestion and self._suggestion.start:
            start = partial(_start_and_leave, self._suggestion.start)
            meaning = "A good next step for you."
            rows.append(MenuRow("Try", self._suggestion.label, start, meaning=meaning))
        return [
            *rows,
            self._form.play_row(),
            *self._form.common_rows(),
            MenuRow(
                "  Custom",
                "size and deal",
                partial(CustomGameScreen, self.context, self._form),
                meaning="Set the rows, columns, traps and treasures yourself, or the deal.",
            ),
            GAP,
            MenuRow(
                "Progress",
                open=self._open_progress,
                meaning="Your records, your past games to replay, and a coach with drills.",
            ),
            MenuRow(
                "Settings",
                open=partial(SettingsScreen, self.context),
                meaning="The theme, the keys, the mouse and the clock.",
            ),
        ]

    def _open_progress(self) -> Navigation:
        from game.controller.screens.progress import ProgressScreen  # it loads the whole solver

        return ProgressScreen(self.context)

    def _campaign_row(self, campaign: Campaign) -> MenuRow:
        stages = campaign.stages
        stars = stars_won(campaign, self.manager.store.campaign_stars())
        note = f"{len(stars)} of {len(stages)} won"
        if stars:
            note += f", {counted(sum(stars), 'star')}"
        lands = counted(len(campaign.chapters), campaign.chapter_noun)
        meaning = f"{counted(len(stages), campaign.rules)} across {lands}, from gentle to fiendish."
        open_map = partial(MapScreen, self.context, campaign)
        return MenuRow(campaign.name.title(), note, open_map, meaning=meaning)

    def _daily_row(self) -> MenuRow:
        """Return the row of the daily that has the longest streak."""
        store = self.manager.store
        streaks = {rules: store.daily_standing(self._today, rules).streak for rules in Rules}
        rules = max(Rules, key=lambda each: streaks[each])
        day = date.fromisoformat(self._today)
        note = f"{day.day} {day:%b}: {state_of_day(store, day, rules)}"
        if streaks[rules]:
            note += f", streak {counted(streaks[rules], 'day')}"
        meaning = "A new board for each set of rules every day, the same for everyone."
        return MenuRow("Daily", note, partial(DailyScreen, self.context, rules), meaning=meaning)

    def _lessons_row(self) -> MenuRow:
        names = {lesson.name for rules in Rules for lesson in lessons(rules)}
        note = f"{len(names & self.manager.store.boards_won())} of {len(names)} won"
        meaning = "Learn the game on small boards, one idea at a time."
        return MenuRow("Lessons", note, partial(LessonsScreen, self.context), meaning=meaning)

    # The cards are one row to Up and Down, and Left and Right choose among them.

    def scroll(self, steps: int) -> None:
        if abs(steps) > 1 or not self._card_count:
            self.step_row(steps)
            return
        if self.selected < self._card_count:
            self._last_card = self.selected
            self.selected = self._card_count - 1 if steps > 0 else 0
        self.step_row(steps)
        if self.selected < self._card_count:
            self.selected = self._last_card

    def step_sideways(self, steps: int) -> None:
        if self.selected < self._card_count:
            self.selected = index_after(self.selected, steps, self._card_count)
        else:
            super().step_sideways(steps)

    def compose(self, size: Size) -> Frame:
        cards = [
            Card(row.label, row.note, index == self.selected, partial(self.click, index, row.open))
            for index, row in enumerate(self.rows()[: len(self._places)])
        ]
        room = page.body_box(size)
        poster = draw_cards(cards, self.look, room.height - _LIST_HEIGHT, size[1] - 2)
        self._card_count = len(cards) if poster else 0
        if not poster:
            return super().compose(size)
        body = page.body_box(size, poster.height + _LIST_HEIGHT, poster.width)
        picture, caret = poster.excerpt(poster.height, poster.width)
        indent = max(0, body.width - room.width) * 2 // 3  # the rows are shorter than the text
        rows, selected = self.listed(body.height - poster.height, room.width, first=len(cards))
        if self.selected >= len(cards):
            caret = Point(poster.height + selected.y, indent)
        lines = picture + [[StyledText(" " * indent), *row] for row in rows]
        return self.draw(size, body, lines, caret)


class LessonsScreen(ListScreen):
    title = "Lessons"
    verb = "start"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        won = self.manager.store.boards_won()
        self._rows: list[MenuRow] = []
        for rules in Rules:
            if self._rows:
                self._rows.append(GAP)
            for lesson in lessons(rules):
                note = "won" if lesson.name in won else ""
                self._rows.append(MenuRow(lesson.title, note, partial(self._start, lesson)))
        not_won = (index for index, row in enumerate(self._rows) if row.open and not row.note)
        self.selected = next(not_won, 0)

    def rows(self) -> list[MenuRow]:
        return self._rows

    def compose(self, size: Size) -> Frame:
        longest = max(len(f"> {row.label} ") for row in self._rows)
        self.label_width = min(longest, page.body_box(size).width - len(" won"))
        return super().compose(size)

    def _start(self, lesson: ShippedBoard) -> Navigation:
        self.manager.start(lesson.origin())
        return Leave.TO_GAME


def _start_and_leave(start: Callable[[], None]) -> Navigation:
    start()
    return Leave.TO_GAME
