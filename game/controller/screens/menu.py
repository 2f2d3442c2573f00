"""The new-game menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from game.controller.screens.commands import ARROWS, QUIT, Binding
from game.controller.screens.pages import PageMode
from game.controller.screens.play import PlayMode
from game.engine.origin import fresh_origin, today
from game.model.errors import InputError, as_sentence
from game.model.setup import FAIR, FIXED, GRADES, PRESETS, Setup, make_setup
from game.storage.catalog import ShippedBoard, lessons
from game.storage.database import Database
from game.storage.scores import shipped_boards_won
from game.view.screen import page
from game.view.screen.frame import BAD, LIT, PLAIN, Frame, Size

_LOGICS = (None, *GRADES)
_LOGIC_NOTES = ("no guess needed", "one clue at a time", "two clues together", "three or more")
_LINES_ABOVE_CHOICES = 2


class MenuMode(PageMode):
    TITLE = "New game"
    BINDINGS = (
        Binding("enter space d", "start", "Enter", "start"),
        Binding("up down j k home end", "choose", "Up/Down", "choose"),
        Binding("left right h l", "change_logic", "Left/Right", "logic"),
        Binding("escape", "close", "Esc", "back"),
        QUIT,
    )

    def __init__(self, game: PlayMode) -> None:
        super().__init__(game)
        origin = game.session.origin
        current = origin.setup
        self._logic = current.logic
        # Someone who asked for a safe or random deal gets it again, unless they pick a logic.
        self._deal = None if current.deal in (FAIR, FIXED) else current.deal
        setups = [make_setup(name) for name in PRESETS]
        if not current.preset and current.deal != FIXED:
            setups.append(current)
        self._choices: list[tuple[str, Callable[[], None]]] = [
            (_describe(setup), partial(self._start_dealt, setup)) for setup in setups
        ]
        self._choices.append((f"Daily    {today()}", game.keeper.start_daily))
        names = [*(setup.preset for setup in setups), "daily"]
        won: set[str] = game.keeper.store.attempt(_shipped_boards_won, set())
        for lesson in lessons():
            self._choices.append(
                (
                    lesson.title + " (won)" * (lesson.name in won),
                    partial(self._start_lesson, lesson),
                )
            )
            names.append(lesson.name)
        self._chosen = next(
            (names.index(name) for name in (origin.name or "", current.preset) if name in names), 0
        )
        self._trouble = ""

    def lines(self, width: int) -> list[page.Line]:
        note = _LOGIC_NOTES[_LOGICS.index(self._logic)]
        if self._deal and not self._logic:
            note = f"{self._deal} deal"
        lines = [(f"Logic < {self._logic or 'any':^6} > {note}", PLAIN), (self._trouble, BAD)]
        for number, (label, _) in enumerate(self._choices):
            lines.append((f"> {label}", LIT) if number == self._chosen else (f"  {label}", PLAIN))
        return lines

    def compose(self, size: Size) -> Frame:
        self.top = _LINES_ABOVE_CHOICES + self._chosen + 1 - page.body_height(size)
        return super().compose(size)

    def choose(self, key: str) -> None:
        steps = {"up": self._chosen - 1, "down": self._chosen + 1, "home": 0, "end": -1}
        self._chosen = steps[ARROWS.get(key, key)] % len(self._choices)

    def change_logic(self, key: str) -> None:
        step = 1 if ARROWS.get(key, key) == "right" else -1
        self._logic = _LOGICS[(_LOGICS.index(self._logic) + step) % len(_LOGICS)]

    def start(self, key: str) -> None:
        try:
            self._choices[self._chosen][1]()
        except (InputError, OSError) as error:
            self._trouble = as_sentence(error)
            return
        self.game.begin()
        self.close(key)

    def _start_dealt(self, like: Setup) -> None:
        origin = fresh_origin(Setup(like.grid, like.traps, like.treasures, self._deal, self._logic))
        origin.check_dealable()
        self.game.keeper.start(origin)

    def _start_lesson(self, lesson: ShippedBoard) -> None:
        self.game.keeper.start(lesson.origin())


def _shipped_boards_won(database: Database) -> set[str]:
    return shipped_boards_won(database)


def _describe(setup: Setup) -> str:
    name = (setup.preset or "custom").capitalize()
    return f"{name:9}{setup.grid}, {setup.traps} traps, {setup.treasures} $"
