"""The choices for a new game. The menu has the common ones, and `CustomGameScreen` the rest."""

from collections.abc import Callable

from game.controller.game_manager import GameManager
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.pages import Choice, ListScreen, MenuRow
from game.engine.origin import fresh_origin
from game.model.errors import InputError, as_sentence
from game.model.setup import PRESETS, Deal, Depth, Preset, Rules, Setup, make_setup
from game.model.words import counted
from game.view.figures import GRADE_NEEDS
from game.view.variants import variant_of

_NO_TREASURES = "minesweeper"
_ANY_LOGIC = "any"
_CUSTOM_SIZE = "custom"

# The options of each row, with what they mean.
_GAMES = {
    **{rules.value: variant_of(rules).summary for rules in Rules},
    _NO_TREASURES: "No treasures: open every safe cell.",
}
_LOGICS = {
    _ANY_LOGIC: "As it comes. Each logic has records of its own.",
    **{grade.value: f"{needs.capitalize()}." for grade, needs in GRADE_NEEDS.items()},
    Depth.DEEP.value: "One clue at a time runs out again and again. Always found on 8x8.",
}
_DEALS = {
    Deal.FAIR.value: "No guess is ever needed.",
    Deal.SAFE.value: "Only the first dig is sure to be safe.",
    Deal.RANDOM.value: "Pure chance, from the first dig.",
}

# Their own names would confuse: "classic" is also an option of Game, and "medium" of Logic.
_SIZES = {f"{preset.rows}x{preset.cols}": preset for preset in PRESETS.values()}


class NewGameForm:
    """Holds the choices, and makes the rows that change them. Enter on any row plays."""

    def __init__(self, manager: GameManager) -> None:
        self._manager = manager
        origin = manager.session.origin
        setup = origin.setup
        if setup.deal is Deal.FIXED or origin.daily:
            setup = manager.store.last_choice() or make_setup(logic=manager.store.starting_logic())
        self._game = setup.rules.value if setup.treasures else _NO_TREASURES
        self._logic: str = setup.logic or _ANY_LOGIC
        self._deal: str = setup.deal or Deal.FAIR
        # Minesweeper keeps a count of treasures too, in case the player changes the Game row.
        treasures = setup.treasures or setup.traps
        self._chosen_numbers = Preset(setup.grid.rows, setup.grid.cols, setup.traps, treasures)
        self._choose_size(self._size)

    @property
    def _rules(self) -> Rules:
        return Rules.CLASSIC if self._game == _NO_TREASURES else Rules(self._game)

    def _fits(self, numbers: Preset) -> bool:
        return max(numbers.rows, numbers.cols) <= self._rules.max_side

    @property
    def _numbers(self) -> Preset:
        """A size that is too large for these rules is only set aside, until others are chosen."""
        return self._chosen_numbers if self._fits(self._chosen_numbers) else PRESETS["classic"]

    @property
    def _size(self) -> str:
        numbers = self._numbers
        for name, preset in _SIZES.items():
            if self._game == _NO_TREASURES:
                numbers = numbers._replace(treasures=preset.treasures)
            if numbers == preset:
                return name
        return _CUSTOM_SIZE

    def play_row(self) -> MenuRow:
        return MenuRow("New game", self._description(), self._play, meaning=_GAMES[self._game])

    def common_rows(self) -> list[MenuRow]:
        names = [name for name, preset in _SIZES.items() if self._fits(preset)]
        meaning = "The board's rows and columns. Traps and treasures go with it."
        sizes = dict.fromkeys([*names, self._size], meaning)  # "custom" only while it is chosen
        return [
            self._option_row("Game", _GAMES, self._game, self._choose_game),
            self._option_row("Size", sizes, self._size, self._choose_size),
            self._option_row("Logic", _LOGICS, self._logic, self._choose_logic),
        ]

    def rare_rows(self) -> list[MenuRow]:
        most = self._rules.max_side
        sides = range(1, most + 1)
        counts = range(max(most**2, self._numbers.traps + 1, self._numbers.treasures + 1))
        rows = [
            self._number_row("Rows", "rows", sides),
            self._number_row("Columns", "cols", sides),
            self._number_row("Traps", "traps", counts),
        ]
        if self._game != _NO_TREASURES:
            rows.append(self._number_row("Treasures", "treasures", counts))
        return [*rows, self._option_row("Deal", _DEALS, self._deal, self._choose_deal)]

    def _option_row(
        self, label: str, meanings: dict[str, str], chosen: str, choose: Callable[[str], None]
    ) -> MenuRow:
        options = list(meanings)
        choice = Choice(options, options.index(chosen), lambda index: choose(options[index]))
        return MenuRow(f"  {label}", open=self._play, choice=choice, meaning=meanings[chosen])

    def _number_row(self, label: str, field: str, options: range) -> MenuRow:
        def choose(index: int) -> None:
            self._chosen_numbers = self._numbers._replace(**{field: options[index]})

        choice = Choice(options, options.index(getattr(self._numbers, field)), choose)
        limit = f" up to {options[-1]}" if options.start else ""
        meaning = f"Type a number{limit}, or step to it."
        return MenuRow(f"  {label}", open=self._play, choice=choice, meaning=meaning)

    def _choose_game(self, game: str) -> None:
        self._game = game

    def _choose_size(self, size: str) -> None:
        self._chosen_numbers = _SIZES.get(size, self._chosen_numbers)

    # Only a fair board has a logic, so each of these two choices resets the other if they clash.

    def _choose_logic(self, logic: str) -> None:
        self._logic = logic
        if logic != _ANY_LOGIC:
            self._deal = Deal.FAIR

    def _choose_deal(self, deal: str) -> None:
        self._deal = deal
        if deal != Deal.FAIR:
            self._logic = _ANY_LOGIC

    def _setup(self) -> Setup:
        rows, cols, traps, treasures = self._numbers
        return make_setup(
            size=(rows, cols),
            traps=traps,
            treasures=0 if self._game == _NO_TREASURES else treasures,
            # None means fair if possible. Passing FAIR would refuse a board too dense to be fair.
            deal=None if self._deal == Deal.FAIR else self._deal,
            logic=None if self._logic == _ANY_LOGIC else self._logic,
            rules=self._rules,
        )

    def _description(self) -> str:
        """Return the size and counts of the chosen game, or briefly why it is impossible."""
        try:
            setup = self._setup()
        except InputError as error:
            cause, _, _advice = as_sentence(error).partition(":")
            return cause
        parts = [str(setup.grid), counted(setup.traps, "trap")]
        if setup.treasures:
            parts.append(counted(setup.treasures, "treasure"))
        if self._deal != Deal.FAIR:
            parts.append(f"{self._deal} deal")
        return ", ".join(parts)

    def _play(self) -> Navigation:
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


class CustomGameScreen(ListScreen):
    title = "Custom game"
    verb = "play"

    def __init__(self, context: ScreenContext, form: NewGameForm) -> None:
        super().__init__(context)
        self._form = form
        self.selected = 1

    def rows(self) -> list[MenuRow]:
        return [self._form.play_row(), *self._form.rare_rows()]
