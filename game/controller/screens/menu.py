"""The menu: a new game of any kind, and the way to everything else."""

from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.coach import CoachScreen
from game.controller.screens.history import HistoryScreen
from game.controller.screens.pages import Choice, ListScreen, MenuRow
from game.controller.screens.scores import ScoresScreen
from game.controller.screens.settings import SettingsScreen
from game.engine.origin import fresh_origin, today
from game.model.errors import InputError, as_sentence
from game.model.grid import MAX_SIDE
from game.model.setup import PRESETS, Deal, Rules, Setup, make_setup
from game.model.words import counted
from game.storage.catalog import ShippedBoard, lessons
from game.view.figures import GRADE_NEEDS
from game.view.screen import page
from game.view.screen.frame import StyledLine

_PLAIN, _CUSTOM, _ANY = "minesweeper", "custom", "any"

# Each row's options, with what is said of each.
_OPTIONS: dict[str, dict[str, str]] = {
    "Game": {
        Rules.CLASSIC.value: "Dig up every treasure, and step on no trap.",
        Rules.HUNT.value: "A second number counts the treasures nearby. Find them by logic.",
        _PLAIN: "No treasures: open every safe cell.",
    },
    "Size": dict.fromkeys(PRESETS, "") | {_CUSTOM: "Type each number, or step to it."},
    "Deal": {
        Deal.FAIR: "No guess is ever needed.",
        Deal.SAFE: "Only the first dig is sure to be safe.",
        Deal.RANDOM: "Pure chance, from the first dig.",
    },
    "Logic": {
        _ANY: "Easy or medium, as it comes.",
        **{grade: f"{needs.capitalize()}." for grade, needs in GRADE_NEEDS.items()},
    },
}


class MenuScreen(ListScreen):
    title = "Menu"
    verb = "go"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        origin, store = self.manager.session.origin, self.manager.store
        like = origin.setup
        if like.deal is Deal.FIXED or origin.daily:
            like = store.last_choice() or make_setup()
        sizes = [
            name
            for name, (*shape, _) in PRESETS.items()
            if like.preset == name
            or (not like.treasures and shape == [like.grid.rows, like.grid.cols, like.traps])
        ]
        self._chosen: dict[str, str] = {
            "Game": like.rules.value if like.treasures else _PLAIN,
            "Size": sizes[0] if sizes else _CUSTOM,
            "Deal": like.deal or Deal.FAIR,
            "Logic": like.logic or _ANY,
        }
        self._numbers = {
            "Rows": like.grid.rows,
            "Columns": like.grid.cols,
            "Traps": like.traps,
            "Treasures": like.treasures or like.traps,
        }
        self._daily_notes = {rules: self._daily_note(rules) for rules in Rules}
        self._won = store.boards_won()

    def rows(self) -> list[MenuRow]:
        options = [self._option_row(name) for name in _OPTIONS]
        if self._chosen["Deal"] != Deal.FAIR:
            del options[-1]
        if self._chosen["Size"] == _CUSTOM:
            options[2:2] = [
                self._number_row(name)
                for name in self._numbers
                if name != "Treasures" or self._chosen["Game"] != _PLAIN
            ]
        course = [lesson for rules in Rules for lesson in lessons(rules)]
        won = sum(lesson.name in self._won for lesson in course)
        return [
            MenuRow("Play", self._description(), self._play),
            *options,
            MenuRow(""),
            MenuRow("Daily", self._daily_notes[Rules.CLASSIC], partial(self._daily, Rules.CLASSIC)),
            MenuRow("Daily hunt", self._daily_notes[Rules.HUNT], partial(self._daily, Rules.HUNT)),
            MenuRow(""),
            MenuRow("Lessons", f"{won} of {len(course)} won", partial(LessonsScreen, self.context)),
            MenuRow("Drills", "and your coach", partial(CoachScreen, self.context)),
            MenuRow("History", "replay any game", partial(HistoryScreen, self.context)),
            MenuRow("Scores", "records and streaks", partial(ScoresScreen, self.context)),
            MenuRow("Settings", "theme and keys", partial(SettingsScreen, self.context)),
        ]

    def lines(self, width: int) -> list[StyledLine]:
        name = self.rows()[self.selected].label.strip()
        note = _OPTIONS[name][self._chosen[name]] if name in _OPTIONS else ""
        return page.paragraph(note, width) if note else []

    def _option_row(self, name: str) -> MenuRow:
        options = list(_OPTIONS[name])

        def choose(place: int) -> None:
            self._chosen[name] = options[place]

        return MenuRow(
            f"  {name}", "", self._play, Choice(options, options.index(self._chosen[name]), choose)
        )

    def _number_row(self, name: str) -> MenuRow:
        is_side = name in ("Rows", "Columns")
        numbers = range(1, MAX_SIDE + 1) if is_side else range(MAX_SIDE * MAX_SIDE)

        def choose(place: int) -> None:
            self._numbers[name] = numbers[place]

        return MenuRow(
            f"  {name}", "", self._play, Choice(numbers, numbers.index(self._numbers[name]), choose)
        )

    def _setup(self) -> Setup:
        game, size, deal, logic = self._chosen.values()
        rows, cols, traps, treasures = PRESETS.get(size) or self._numbers.values()
        is_fair = deal == Deal.FAIR  # which is left to the default, so that it can fall back
        return make_setup(
            size=(rows, cols),
            traps=traps,
            treasures=0 if game == _PLAIN else treasures,
            deal=None if is_fair else deal,
            logic=logic if is_fair and logic != _ANY else None,
            rules=None if game == _PLAIN else game,
        )

    def _description(self) -> str:
        try:
            setup = self._setup()
        except InputError as error:
            return as_sentence(error).partition(":")[0]
        treasures = f", {counted(setup.treasures, 'treasure')}" if setup.treasures else ""
        return f"{setup.grid}, {counted(setup.traps, 'trap')}{treasures}"

    def _play(self) -> Navigation:
        origin = fresh_origin(self._setup())
        origin.check_dealable()
        self.manager.start(origin)
        self.manager.store.remember_choice(origin.setup)
        return Leave.TO_GAME

    def _daily_note(self, rules: Rules) -> str:
        store = self.manager.store
        (game, is_unfinished), streak = (
            store.first_daily(today(), rules),
            store.daily_standing(today(), rules).streak,
        )
        state = "begun" if is_unfinished else "done" if game else today()
        return f"{state}, streak {counted(streak, 'day')}" if streak else state

    def _daily(self, rules: Rules) -> Navigation:
        self.manager.start_daily(rules)
        return Leave.TO_GAME


class LessonsScreen(ListScreen):
    title = "Lessons"
    verb = "start"
    label_width = 34

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        won = self.manager.store.boards_won()
        self._rows = [
            MenuRow(lesson.title, "won" if lesson.name in won else "", partial(self._start, lesson))
            for rules in Rules
            for lesson in lessons(rules)
        ]
        self.selected = next((number for number, row in enumerate(self._rows) if not row.note), 0)

    def rows(self) -> list[MenuRow]:
        return self._rows

    def _start(self, lesson: ShippedBoard) -> Navigation:
        self.manager.start(lesson.origin())
        return Leave.TO_GAME
