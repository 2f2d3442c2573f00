"""The new-game menu."""

from collections.abc import Callable
from functools import partial

from game.controller.screens.base import Context, Leave, Outcome
from game.controller.screens.commands import Command
from game.controller.screens.pages import PageScreen
from game.engine.origin import fresh_origin, today
from game.model.errors import InputError, as_sentence
from game.model.setup import GRADES, PRESETS, Deal, Rules, Setup, make_setup
from game.storage.catalog import lessons
from game.view.screen import page
from game.view.screen.frame import BAD, LIT, PLAIN, Frame, KeyHint, Size

_LOGICS = (None, *GRADES)
_LOGIC_NOTES = ("no guess needed", "one clue at a time", "two clues together", "three or more")
_LINES_ABOVE_CHOICES = 2


class MenuScreen(PageScreen):
    title = "New game"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._keeper = keeper = context.keeper
        self.handlers |= {
            Command.DIG: self._start,
            Command.UP: lambda: self._choose(self._chosen - 1),
            Command.DOWN: lambda: self._choose(self._chosen + 1),
            Command.HOME: partial(self._choose, 0),
            Command.END: partial(self._choose, -1),
            Command.LEFT: partial(self._change_logic, -1),
            Command.RIGHT: partial(self._change_logic, 1),
        }
        origin = keeper.session.origin
        current = origin.setup
        self._logic = current.logic
        # Someone who asked for a safe or random deal gets it again, unless they pick a logic.
        self._deal = None if current.deal in (Deal.FAIR, Deal.FIXED) else current.deal
        setups = [make_setup(name) for name in PRESETS]
        if not current.preset and current.deal is not Deal.FIXED:
            setups.append(current)
        self._choices: list[tuple[str, Callable[[], None]]] = [
            (_describe(setup), partial(self._start_dealt, setup)) for setup in setups
        ]
        self._choices.append((f"Daily    {today()}", keeper.start_daily))
        names = [*(setup.preset for setup in setups), "daily"]
        won = keeper.store.boards_won()
        for lesson in lessons(Rules.CLASSIC):
            label = f"{lesson.title} (won)" if lesson.name in won else lesson.title
            self._choices.append((label, partial(keeper.start, lesson.origin())))
            names.append(lesson.name)
        self._chosen: int = next(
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

    def keys(self) -> list[KeyHint]:
        return [
            ("Enter", "start"),
            ("Up/Down", "choose"),
            ("Left/Right", "logic"),
            *super().keys()[1:],
        ]

    def _choose(self, number: int) -> None:
        self._chosen = number % len(self._choices)

    def _change_logic(self, step: int) -> None:
        self._logic = _LOGICS[(_LOGICS.index(self._logic) + step) % len(_LOGICS)]

    def _start(self) -> Outcome:
        try:
            self._choices[self._chosen][1]()
        except (InputError, OSError) as error:
            self._trouble = as_sentence(error)
            return None
        return Leave.CLOSE

    def _start_dealt(self, like: Setup) -> None:
        deal = Deal.FAIR if self._logic else self._deal
        origin = fresh_origin(like._replace(deal=deal, logic=self._logic))
        origin.check_dealable()
        self._keeper.start(origin)


def _describe(setup: Setup) -> str:
    name = (setup.preset or "custom").capitalize()
    return f"{name:9}{setup.grid}, {setup.traps} traps, {setup.treasures} $"
