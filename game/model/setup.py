"""The kind of game that is asked for: its size, counts, deal and rules."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from game.model.errors import (
    InputError,
    OptionError,
    integer,
    integer_pair,
    quoted,
    suggestion,
    wrong_type,
)
from game.model.grid import MAX_SIDE, Grid
from game.model.words import TextEnum, counted, listed


class Preset(NamedTuple):
    rows: int
    cols: int
    traps: int
    treasures: int


PRESETS = {
    "classic": Preset(8, 8, traps=10, treasures=10),
    "medium": Preset(16, 16, traps=40, treasures=40),
    "expert": Preset(16, 30, traps=99, treasures=50),
}

_CLASSIC_DENSITY = 10 / 64  # of traps, and of treasures
_MAX_SURVEY_SIDE = 10  # lines tie the whole board together, so exact odds soon grow slow

_Choice = TypeVar("_Choice", bound=str)


class Deal(TextEnum):
    FAIR = "fair"
    SAFE = "safe"  # at random, but the first dig is not a trap
    RANDOM = "random"
    FIXED = "fixed"  # the layout was given, not dealt

    @property
    def spares_first_dig(self) -> bool:
        return self in (Deal.FAIR, Deal.SAFE)


class Grade(TextEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Depth(TextEnum):
    """A kind of fair board to ask for in place of a grade. The board dealt is still graded."""

    DEEP = "deep"


# What the `logic` option can ask of a fair board.
Logic = Grade | Depth


class Rules(TextEnum):
    """Other code asks the properties below, and never which member it has."""

    CLASSIC = "classic"
    HUNT = "hunt"
    SURVEY = "survey"

    @property
    def counts_treasure(self) -> bool:
        """Whether an open cell also shows the treasures still buried around it."""
        return self is not Rules.CLASSIC

    @property
    def has_lines(self) -> bool:
        """Whether some rows and columns show the treasures still buried in them."""
        return self is Rules.SURVEY

    @property
    def miss_points(self) -> int:
        return 5 if self.counts_treasure else 0

    @property
    def allows_chord(self) -> bool:
        return not self.counts_treasure

    @property
    def max_side(self) -> int:
        return _MAX_SURVEY_SIDE if self.has_lines else MAX_SIDE

    def check(self, treasures: int, grid: Grid) -> None:
        """Raise if such a board cannot be played by these rules."""
        if self.counts_treasure and not treasures:
            raise InputError(f"a {self} needs treasures, and this board has none")
        if max(grid.rows, grid.cols) > self.max_side:
            raise InputError(
                f"{grid} is too large for a {self}: the limit is {self.max_side} cells a side"
            )


DEALS = (Deal.FAIR, Deal.SAFE, Deal.RANDOM)  # the deals that a user can ask for
GRADES = tuple(Grade)
LOGICS: tuple[Logic, ...] = (*Grade, *Depth)


class Setup(NamedTuple):
    grid: Grid
    traps: int
    treasures: int
    deal: Deal | None = None  # None means fair if a fair board is found, and safe if not
    logic: Logic | None = None  # if this is given, `make_setup` makes the deal FAIR
    rules: Rules = Rules.CLASSIC

    @property
    def preset(self) -> str | None:
        wanted = Preset(self.grid.rows, self.grid.cols, self.traps, self.treasures)
        return next((name for name, preset in PRESETS.items() if preset == wanted), None)

    @property
    def is_always_dealable(self) -> bool:
        """Whether a fair board of this kind is known to be found for every seed and first dig."""
        if self.logic is Depth.DEEP:
            return self.preset == "classic"
        return self.preset is not None

    @property
    def has_room_to_be_fair(self) -> bool:
        """Whether the traps and treasures fit in the cells that a fair first dig can leave covered.

        The first dig of a fair board shows 0, so it opens its neighbours too.
        """
        if self.traps:
            fewest_opened = min(2, self.grid.rows) * min(2, self.grid.cols)  # a dig in a corner
        else:
            fewest_opened = self.grid.area  # every cell shows 0
        return self.traps + self.treasures <= self.grid.area - fewest_opened

    def __str__(self) -> str:
        traps = counted(self.traps, "trap")
        treasures = counted(self.treasures, "treasure")
        return f"{self.grid} with {traps} and {treasures}"


def make_setup(
    preset: str | None = None,
    size: tuple[int, int] | None = None,
    traps: int | None = None,
    treasures: int | None = None,
    deal: str | None = None,
    logic: str | None = None,
    rules: str | None = None,
) -> Setup:
    """Return the setup that a user's options ask for, with defaults for those left out.

    Raise InputError if an option is wrong, or contradicts another.
    """
    preset = parse_choice("preset", preset, tuple(PRESETS))
    chosen_deal = parse_choice("deal", deal, DEALS)
    chosen_logic = parse_choice("logic", logic, LOGICS)
    if preset and size is not None:
        raise OptionError("`preset` and `size` both set the size: give one of them")
    if chosen_logic:
        if chosen_deal not in (None, Deal.FAIR):
            raise OptionError(f"`logic` asks for a fair board, so it cannot go with `deal` {deal}")
        chosen_deal = Deal.FAIR

    if size is None:
        rows, cols, usual_traps, usual_treasures = PRESETS[preset or "classic"]
        grid = Grid(rows, cols)
    else:
        grid = Grid(*integer_pair("size", size))
        usual_traps = usual_treasures = round(grid.area * _CLASSIC_DENSITY)
    traps = usual_traps if traps is None else integer("traps", traps)
    treasures = usual_treasures if treasures is None else integer("treasures", treasures)
    _check_counts(grid, traps, treasures)

    chosen_rules = rules_named(rules)
    chosen_rules.check(treasures, grid)
    return Setup(grid, traps, treasures, chosen_deal, chosen_logic, chosen_rules)


def _check_counts(grid: Grid, traps: int, treasures: int) -> None:
    if traps < 0 or treasures < 0:
        raise InputError("the counts of traps and treasures must be 0 or more")
    if traps >= grid.area:
        raise InputError(
            f"no room for {counted(traps, 'trap')} on a board of {grid}: "
            f"one cell must be safe, so the most is {grid.area - 1}"
        )
    if traps + treasures > grid.area:
        raise OptionError(
            f"no room for {counted(traps, 'trap')} and {counted(treasures, 'treasure')} in the "
            f"{counted(grid.area, 'cell')} of {grid}: lower `traps` or `treasures`"
        )


def rules_named(name: str | None) -> Rules:
    return parse_choice("rule set", name, tuple(Rules)) or Rules.CLASSIC


def parse_choice(kind: str, name: str | None, choices: Sequence[_Choice]) -> _Choice | None:
    """Return the member of `choices` that equals `name`, or None if `name` is None.

    Raise InputError for any other name. `kind` is what the message calls a choice, such as "deal".
    """
    if name is None:
        return None
    if not isinstance(name, str):
        raise wrong_type(kind, listed([f"'{choice}'" for choice in choices], "or"), name)
    if name not in choices:
        advice = suggestion(name, choices) or f": choose {listed(choices, 'or')}"
        raise InputError(f"{quoted(name)} is not a {kind}{advice}")
    return choices[choices.index(name)]  # not `name` itself: the choice may be an enum's member
