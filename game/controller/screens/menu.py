"""Two pages: the menu, which starts a new game or leads to other pages, and the list of lessons.

The *expedition* is a fixed series of boards, called hunts, on each of which a win earns stars. The
*daily* is the board of the day, and there is one for each of the `Rules`: classic and hunt.
"""

from collections.abc import Callable
from datetime import date
from functools import partial

from game.controller.next_game import NextGame
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.daily import DailyScreen, state_of_today
from game.controller.screens.expedition import ExpeditionScreen
from game.controller.screens.list_screen import GAP, ListScreen, MenuRow
from game.controller.screens.new_game import CustomGameScreen, NewGameForm
from game.controller.screens.progress import ProgressScreen
from game.controller.screens.settings import SettingsScreen
from game.controller.tutor import lesson_of
from game.engine.expedition import HUNT_NUMBERS, hunt_number
from game.engine.origin import local_today, time_until_tomorrow
from game.model.setup import Rules
from game.model.words import counted
from game.storage.catalog import ShippedBoard, lessons


class MenuScreen(ListScreen):
    """The menu. If the game screen has made a `suggestion`, that is its first row."""

    title = "Menu"
    verb = "go"

    def __init__(self, context: ScreenContext, suggestion: NextGame | None = None) -> None:
        super().__init__(context)
        self._suggestion = suggestion
        self._form = NewGameForm(self.manager)
        self._refresh_progress_rows()
        self.selected = 0 if suggestion else self.rows().index(self._row_of_current_game())

    def _row_of_current_game(self) -> MenuRow:
        """Return the row that leads to more of what is being played."""
        session = self.manager.session
        if hunt_number(session.origin.name):
            return self._expedition
        return self._lessons if lesson_of(session) else self._form.play_row()

    def _refresh_progress_rows(self) -> None:
        """Make the rows that read the saved games. `rows` reuses them until the date changes."""
        self._today = local_today()  # as YYYY-MM-DD
        self._expedition = self._expedition_row()
        self._daily = self._daily_row()
        self._lessons = self._lessons_row()

    def seconds_until_redraw(self) -> float:
        return min(super().seconds_until_redraw(), time_until_tomorrow())

    def rows(self) -> list[MenuRow]:
        """Return the menu's rows. If the date has changed, read the player's progress again."""
        if self._today != local_today():
            self._refresh_progress_rows()
        return [
            *self._suggestion_rows(),
            self._expedition,
            GAP,
            self._form.play_row(),
            *self._form.common_rows(),
            MenuRow(
                "  Custom",  # indented, as one of the new game's choices
                "size and deal",
                open=partial(CustomGameScreen, self.context, self._form),
                meaning="Set the rows, columns, traps and treasures yourself, or the deal.",
            ),
            GAP,
            self._daily,
            self._lessons,
            GAP,
            MenuRow(
                "Progress",
                open=partial(ProgressScreen, self.context),
                meaning="Your records, your past games to replay, and a coach with drills.",
            ),
            MenuRow(
                "Settings",
                open=partial(SettingsScreen, self.context),
                meaning="The theme, the keys, the mouse and the clock.",
            ),
        ]

    def _suggestion_rows(self) -> list[MenuRow]:
        if self._suggestion is None or self._suggestion.start is None:
            return []
        start = partial(_start_and_leave, self._suggestion.start)
        return [MenuRow("Try", self._suggestion.label, start, meaning="A good next step for you.")]

    def _expedition_row(self) -> MenuRow:
        stars_by_hunt_won = self.manager.store.expedition_stars()
        note = f"{len(stars_by_hunt_won)} of {len(HUNT_NUMBERS)} won"
        if stars_by_hunt_won:
            note += f", {counted(sum(stars_by_hunt_won.values()), 'star')}"
        meaning = "Treasure hunts across five lands, from gentle to fiendish."
        return MenuRow("Expedition", note, partial(ExpeditionScreen, self.context), meaning=meaning)

    def _daily_row(self) -> MenuRow:
        """Return the row for the classic daily or the hunt, whichever has the longer streak."""
        store = self.manager.store
        streaks = {rules: store.daily_standing(self._today, rules).streak for rules in Rules}
        rules = max(Rules, key=lambda each: streaks[each])
        day = date.fromisoformat(self._today)
        note = f"{day.day} {day:%B}: {state_of_today(store, rules)}"
        if streaks[rules]:
            note += f", streak {counted(streaks[rules], 'day')}"
        meaning = "A classic board and a hunt each day, the same for everyone."
        return MenuRow("Daily", note, partial(DailyScreen, self.context, rules), meaning=meaning)

    def _lessons_row(self) -> MenuRow:
        course = _all_lessons()
        boards_won = self.manager.store.boards_won()
        lessons_won = [lesson for lesson in course if lesson.name in boards_won]
        note = f"{len(lessons_won)} of {len(course)} won"
        meaning = "Learn the game on small boards, one idea at a time."
        return MenuRow("Lessons", note, partial(LessonsScreen, self.context), meaning=meaning)


class LessonsScreen(ListScreen):
    """Lists the lessons. The first that has not been won is selected to begin with."""

    title = "Lessons"
    verb = "start"
    label_width = 34

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        course = _all_lessons()
        won = self.manager.store.boards_won()
        self._rows = [
            MenuRow(lesson.title, "won" if lesson.name in won else "", partial(self._start, lesson))
            for lesson in course
        ]
        not_won = (index for index, lesson in enumerate(course) if lesson.name not in won)
        self.selected = next(not_won, 0)

    def rows(self) -> list[MenuRow]:
        return self._rows

    def _start(self, lesson: ShippedBoard) -> Navigation:
        self.manager.start(lesson.origin())
        return Leave.TO_GAME


def _start_and_leave(start: Callable[[], None]) -> Navigation:
    start()
    return Leave.TO_GAME


def _all_lessons() -> list[ShippedBoard]:
    return [lesson for rules in Rules for lesson in lessons(rules)]
