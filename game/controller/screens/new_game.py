"""The choices for a new game. The menu has the common ones, and `CustomGameScreen` the rest.

The *deal* is how the board is made: a *fair* one can be won with no guess. The *logic* is how hard
a fair board's reasoning is to be. A `Setup` holds all the choices, once they have been checked.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.controller.game_manager import GameManager
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.list_screen import Choice, ListScreen, MenuRow
from game.engine.origin import fresh_origin
from game.model.errors import InputError, as_sentence
from game.model.grid import MAX_SIDE
from game.model.setup import PRESETS, Deal, Depth, Preset, Rules, Setup, make_setup
from game.model.words import counted
from game.view.figures import GRADE_NEEDS

_NO_TREASURES = "minesweeper"
_ANY_LOGIC = "any"
_CUSTOM_SIZE = "custom"

# Each option of a row, with what it means.
_GAMES = {
    Rules.CLASSIC.value: "Dig up every treasure, and step on no trap.",
    Rules.HUNT.value: "A second number counts the treasures nearby. Find them by logic.",
    _NO_TREASURES: "No treasures: open every safe cell.",
}
_LOGICS = {
    _ANY_LOGIC: "Easy or medium, as it comes.",
    **{grade.value: f"{needs.capitalize()}." for grade, needs in GRADE_NEEDS.items()},
    Depth.DEEP.value: "One clue at a time runs out again and again. Always found on 8x8.",
}
_DEALS = {
    Deal.FAIR.value: "No guess is ever needed.",
    Deal.SAFE.value: "Only the first dig is sure to be safe.",
    Deal.RANDOM.value: "Pure chance, from the first dig.",
}

# The standard boards are named here by size, such as "8x8". Their own names would confuse, since
# "classic" is also an option of Game, and "medium" of Logic.
_SIZES = {f"{preset.rows}x{preset.cols}": preset for preset in PRESETS.values()}


class _Number(NamedTuple):
    """One of the four numbers that describe a board."""

    label: str
    field: str  # its name in a `Preset`
    options: range


_ROWS = _Number("Rows", "rows", range(1, MAX_SIDE + 1))
_COLUMNS = _Number("Columns", "cols", range(1, MAX_SIDE + 1))
_TRAPS = _Number("Traps", "traps", range(MAX_SIDE * MAX_SIDE))
_TREASURES = _Number("Treasures", "treasures", range(MAX_SIDE * MAX_SIDE))


class NewGameForm:
    """Holds the choices, and makes the menu rows that change them. Enter on any row plays."""

    def __init__(self, manager: GameManager) -> None:
        self._manager = manager
        setup = _setup_to_offer(manager)
        self._game = setup.rules.value if setup.treasures else _NO_TREASURES
        self._logic: str = setup.logic or _ANY_LOGIC
        self._deal: str = setup.deal or Deal.FAIR
        # Keep a count of treasures even for minesweeper, in case the player changes the Game row.
        treasures = setup.treasures or setup.traps
        self._numbers = Preset(setup.grid.rows, setup.grid.cols, setup.traps, treasures)
        if self._size in _SIZES:  # a standard size has its own count of treasures
            self._numbers = _SIZES[self._size]

    # The rows.

    def common_rows(self) -> list[MenuRow]:
        meaning = "The board's rows and columns. Traps and treasures go with it."
        # This offers "custom" only while it is the current size.
        sizes = dict.fromkeys([*_SIZES, self._size], meaning)
        return [
            self._option_row("Game", _GAMES, self._game, self._choose_game),
            self._option_row("Size", sizes, self._size, self._choose_size),
            self._option_row("Logic", _LOGICS, self._logic, self._choose_logic),
        ]

    def rare_rows(self) -> list[MenuRow]:
        rows = [self._number_row(number) for number in (_ROWS, _COLUMNS, _TRAPS)]
        if self._game != _NO_TREASURES:
            rows.append(self._number_row(_TREASURES))
        return [*rows, self._option_row("Deal", _DEALS, self._deal, self._choose_deal)]

    def _option_row(
        self, label: str, meanings: dict[str, str], chosen: str, choose: Callable[[str], None]
    ) -> MenuRow:
        options = list(meanings)
        choice = Choice(options, options.index(chosen), lambda index: choose(options[index]))
        return MenuRow(f"  {label}", open=self.play, choice=choice, meaning=meanings[chosen])

    def _number_row(self, number: _Number) -> MenuRow:
        def choose(index: int) -> None:
            self._numbers = self._numbers._replace(**{number.field: number.options[index]})

        value = getattr(self._numbers, number.field)
        choice = Choice(number.options, number.options.index(value), choose)
        meaning = "Type a number, or step to it."
        return MenuRow(f"  {number.label}", open=self.play, choice=choice, meaning=meaning)

    # The choices.

    @property
    def _size(self) -> str:
        """The name of the standard size that the chosen numbers match, or else "custom"."""
        rows, cols, traps, treasures = self._numbers
        for name, preset in _SIZES.items():
            treasures_match = self._game == _NO_TREASURES or treasures == preset.treasures
            if (rows, cols, traps) == (preset.rows, preset.cols, preset.traps) and treasures_match:
                return name
        return _CUSTOM_SIZE

    def _choose_game(self, game: str) -> None:
        self._game = game

    def _choose_size(self, size: str) -> None:
        if size != _CUSTOM_SIZE:
            self._numbers = _SIZES[size]

    # Only a fair board has a logic, so each of these two choices resets the other if they clash.

    def _choose_logic(self, logic: str) -> None:
        self._logic = logic
        if logic != _ANY_LOGIC:
            self._deal = Deal.FAIR

    def _choose_deal(self, deal: str) -> None:
        self._deal = deal
        if deal != Deal.FAIR:
            self._logic = _ANY_LOGIC

    # The game that they describe.

    def _setup(self) -> Setup:
        """Return the chosen setup. Raise `InputError` if it is impossible."""
        rows, cols, traps, treasures = self._numbers
        has_treasures = self._game != _NO_TREASURES
        return make_setup(
            size=(rows, cols),
            traps=traps,
            treasures=treasures if has_treasures else 0,
            # None means fair if possible. Passing FAIR would refuse a board too dense to be fair.
            deal=None if self._deal == Deal.FAIR else self._deal,
            logic=None if self._logic == _ANY_LOGIC else self._logic,
            rules=self._game if has_treasures else None,
        )

    def description(self) -> str:
        """Return the size and counts of the chosen game, or briefly why it is impossible."""
        try:
            setup = self._setup()
        except InputError as error:
            cause, _, _advice = as_sentence(error).partition(":")  # it reads "cause: advice"
            return cause
        parts = [str(setup.grid), counted(setup.traps, "trap")]
        if setup.treasures:
            parts.append(counted(setup.treasures, "treasure"))
        if self._deal != Deal.FAIR:
            parts.append(f"{self._deal} deal")
        return ", ".join(parts)

    def play_row(self) -> MenuRow:
        meaning = _GAMES[self._game]
        return MenuRow("New game", self.description(), self.play, meaning=meaning)

    def play(self) -> Navigation:
        """Start the chosen game, and store the choices. Raise `InputError` if it is impossible."""
        origin = fresh_origin(self._setup())
        try:
            origin.check_dealable()
        except InputError:
            if self._logic != Depth.DEEP:
                raise
            advice = "choose the size 8x8, where there always is one, or another logic"
            raise InputError(f"no deep board of {origin.setup} was found: {advice}") from None
        self._manager.start(origin)
        self._manager.store.remember_choice(origin.setup)
        return Leave.TO_GAME


def _setup_to_offer(manager: GameManager) -> Setup:
    """Return the current game's setup or, for a daily or a fixed board, the last one chosen."""
    origin = manager.session.origin
    if origin.setup.deal is Deal.FIXED or origin.daily:
        return manager.store.last_choice() or make_setup(logic=manager.store.starting_logic())
    return origin.setup


class CustomGameScreen(ListScreen):
    """The rare choices: a board's own size and counts, and the deal."""

    title = "Custom game"
    verb = "play"

    def __init__(self, context: ScreenContext, form: NewGameForm) -> None:
        super().__init__(context)
        self._form = form
        self.selected = 1  # "Rows", which comes after "New game"

    def rows(self) -> list[MenuRow]:
        return [self._form.play_row(), *self._form.rare_rows()]
