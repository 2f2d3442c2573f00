"""The menu, which starts a game of any kind and leads to the other pages, and the lesson list."""

from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.coach import CoachScreen
from game.controller.screens.history import HistoryScreen
from game.controller.screens.list_screen import GAP, Choice, ListScreen, MenuRow
from game.controller.screens.scores import ScoresScreen
from game.controller.screens.settings import SettingsScreen
from game.engine.origin import fresh_origin, local_today
from game.model.errors import InputError, as_sentence
from game.model.grid import MAX_SIDE
from game.model.setup import PRESETS, Deal, Rules, Setup, make_setup
from game.model.words import counted
from game.storage.catalog import ShippedBoard, lessons
from game.view.figures import GRADE_NEEDS
from game.view.screen import page
from game.view.screen.frame import StyledLine

_NO_TREASURES = "minesweeper"
_CUSTOM_SIZE = "custom"
_ANY_LOGIC = "any"

# The rows that offer words, by their labels. Each option has the text shown while it is chosen.
_OPTIONS: dict[str, dict[str, str]] = {
    "Game": {
        Rules.CLASSIC.value: "Dig up every treasure, and step on no trap.",
        Rules.HUNT.value: "A second number counts the treasures nearby. Find them by logic.",
        _NO_TREASURES: "No treasures: open every safe cell.",
    },
    "Size": {
        **dict.fromkeys(PRESETS, ""),
        _CUSTOM_SIZE: "Type each number, or step to it.",
    },
    "Deal": {
        Deal.FAIR: "No guess is ever needed.",
        Deal.SAFE: "Only the first dig is sure to be safe.",
        Deal.RANDOM: "Pure chance, from the first dig.",
    },
    "Logic": {
        _ANY_LOGIC: "Easy or medium, as it comes.",
        **{grade: f"{needs.capitalize()}." for grade, needs in GRADE_NEEDS.items()},
    },
}

# The rows of a custom size, by their labels, with the numbers that each offers.
_RANGES = {
    "Rows": range(1, MAX_SIDE + 1),
    "Columns": range(1, MAX_SIDE + 1),
    "Traps": range(MAX_SIDE * MAX_SIDE),
    "Treasures": range(MAX_SIDE * MAX_SIDE),
}


class MenuScreen(ListScreen):
    title = "Menu"
    verb = "go"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        setup = self._setup_to_offer()
        self._chosen: dict[str, str] = {
            "Game": setup.rules.value if setup.treasures else _NO_TREASURES,
            "Size": _size_name(setup),
            "Deal": setup.deal or Deal.FAIR,
            "Logic": setup.logic or _ANY_LOGIC,
        }
        self._custom = {
            "Rows": setup.grid.rows,
            "Columns": setup.grid.cols,
            "Traps": setup.traps,
            "Treasures": setup.treasures or setup.traps,
        }
        # These come from the store, so they are read once and not at every frame.
        self._daily_notes = {rules: self._daily_note(rules) for rules in Rules}
        self._boards_won = self.manager.store.boards_won()

    def _setup_to_offer(self) -> Setup:
        """Return the current game's setup or, in a daily or a fixed board, the last one chosen."""
        origin = self.manager.session.origin
        if origin.setup.deal is Deal.FIXED or origin.daily:
            return self.manager.store.last_choice() or make_setup()
        return origin.setup

    def rows(self) -> list[MenuRow]:
        course = _all_lessons()
        won = len([lesson for lesson in course if lesson.name in self._boards_won])
        return [
            MenuRow("Play", self._description(), self._play),
            *self._setup_rows(),
            GAP,
            self._daily_row("Daily", Rules.CLASSIC),
            self._daily_row("Daily hunt", Rules.HUNT),
            GAP,
            MenuRow("Lessons", f"{won} of {len(course)} won", partial(LessonsScreen, self.context)),
            MenuRow("Drills", "and your coach", partial(CoachScreen, self.context)),
            MenuRow("History", "replay any game", partial(HistoryScreen, self.context)),
            MenuRow("Scores", "records and streaks", partial(ScoresScreen, self.context)),
            MenuRow("Settings", "theme and keys", partial(SettingsScreen, self.context)),
        ]

    def lines(self, width: int) -> list[StyledLine]:
        label = self.selected_row().label.strip()
        if label not in _OPTIONS:
            return []
        explanation = _OPTIONS[label][self._chosen[label]]
        return page.paragraph(explanation, width) if explanation else []

    # A new game.

    def _setup_rows(self) -> list[MenuRow]:
        """Return the rows under Play, leaving out those that the other choices make pointless."""
        rows = [self._option_row("Game"), self._option_row("Size")]
        if self._chosen["Size"] == _CUSTOM_SIZE:
            rows += [self._number_row(label) for label in ("Rows", "Columns", "Traps")]
            if self._chosen["Game"] != _NO_TREASURES:
                rows.append(self._number_row("Treasures"))
        rows.append(self._option_row("Deal"))
        if self._chosen["Deal"] == Deal.FAIR:
            rows.append(self._option_row("Logic"))
        return rows

    def _option_row(self, label: str) -> MenuRow:
        options = list(_OPTIONS[label])

        def choose(index: int) -> None:
            self._chosen[label] = options[index]

        choice = Choice(options, options.index(self._chosen[label]), choose)
        return MenuRow(f"  {label}", open=self._play, choice=choice)

    def _number_row(self, label: str) -> MenuRow:
        options = _RANGES[label]

        def choose(index: int) -> None:
            self._custom[label] = options[index]

        choice = Choice(options, options.index(self._custom[label]), choose)
        return MenuRow(f"  {label}", open=self._play, choice=choice)

    def _chosen_setup(self) -> Setup:
        """Return the setup that the rows describe. Raise `InputError` if it is impossible."""
        if self._chosen["Size"] == _CUSTOM_SIZE:
            rows, cols, traps, treasures = self._custom.values()
        else:
            rows, cols, traps, treasures = PRESETS[self._chosen["Size"]]
        has_treasures = self._chosen["Game"] != _NO_TREASURES
        is_fair = self._chosen["Deal"] == Deal.FAIR
        asks_for_logic = is_fair and self._chosen["Logic"] != _ANY_LOGIC
        return make_setup(
            size=(rows, cols),
            traps=traps,
            treasures=treasures if has_treasures else 0,
            # Fair is the default. Left unnamed, it can give way on a board too dense for it.
            deal=None if is_fair else self._chosen["Deal"],
            logic=self._chosen["Logic"] if asks_for_logic else None,
            rules=self._chosen["Game"] if has_treasures else None,
        )

    def _description(self) -> str:
        """Return the size and counts of the chosen game, or briefly why it is impossible."""
        try:
            setup = self._chosen_setup()
        except InputError as error:
            cause, _, _advice = as_sentence(error).partition(":")
            return cause
        parts = [str(setup.grid), counted(setup.traps, "trap")]
        if setup.treasures:
            parts.append(counted(setup.treasures, "treasure"))
        return ", ".join(parts)

    def _play(self) -> Navigation:
        origin = fresh_origin(self._chosen_setup())
        origin.check_dealable()
        self.manager.start(origin)
        self.manager.store.remember_choice(origin.setup)
        return Leave.TO_GAME

    # The daily games.

    def _daily_row(self, label: str, rules: Rules) -> MenuRow:
        return MenuRow(label, self._daily_notes[rules], partial(self._play_daily, rules))

    def _daily_note(self, rules: Rules) -> str:
        """Return how far today's daily has got (its date, if it is not begun), and the streak."""
        game, is_unfinished = self.manager.store.first_daily(local_today(), rules)
        if is_unfinished:
            state = "begun"
        elif game:
            state = "done"
        else:
            state = local_today()
        streak = self.manager.store.daily_standing(local_today(), rules).streak
        return f"{state}, streak {counted(streak, 'day')}" if streak else state

    def _play_daily(self, rules: Rules) -> Navigation:
        self.manager.start_daily(rules)
        return Leave.TO_GAME


class LessonsScreen(ListScreen):
    """Lists the lessons. It opens on the first that has not been won."""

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


def _all_lessons() -> list[ShippedBoard]:
    return [lesson for rules in Rules for lesson in lessons(rules)]


def _size_name(setup: Setup) -> str:
    """Return the preset that a setup matches, or "custom". With no treasures, the rest decides."""
    shape = (setup.grid.rows, setup.grid.cols, setup.traps)
    for name, (rows, cols, traps, _treasures) in PRESETS.items():
        if setup.preset == name or (not setup.treasures and shape == (rows, cols, traps)):
            return name
    return _CUSTOM_SIZE
