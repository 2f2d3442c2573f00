"""What kind of game is asked for."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from game.model.errors import InputError, integer, integer_pair, quoted, suggestion, wrong_type
from game.model.grid import Grid
from game.model.words import TextEnum, counted, listed

# Rows, columns, traps, treasures.
PRESETS = {"classic": (8, 8, 10, 10), "medium": (16, 16, 40, 40), "expert": (16, 30, 99, 50)}

_CLASSIC_DENSITY = 10 / 64

_Choice = TypeVar("_Choice", bound=str)


class Deal(TextEnum):
    FAIR = "fair"
    SAFE = "safe"
    RANDOM = "random"
    FIXED = "fixed"

    @property
    def spares_first_dig(self) -> bool:
        return self in (Deal.FAIR, Deal.SAFE)


class Grade(TextEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Rules(TextEnum):
    """Ask the rules for what differs, not for their name."""

    CLASSIC = "classic"
    HUNT = "hunt"

    @property
    def counts_treasure(self) -> bool:
        """An open cell also shows the treasures still buried around it."""
        return self is Rules.HUNT

    @property
    def miss_points(self) -> int:
        """What a safe dig costs if it uncovers no treasure."""
        return 5 if self is Rules.HUNT else 0

    @property
    def allows_chord(self) -> bool:
        return self is Rules.CLASSIC

    def check(self, treasures: int) -> None:
        if self.counts_treasure and not treasures:
            raise InputError("a hunt needs treasures, and this board has none")


DEALS = (Deal.FAIR, Deal.SAFE, Deal.RANDOM)  # those that can be asked for
GRADES = tuple(Grade)


class Setup(NamedTuple):
    """The size and counts of a board, and how to deal it."""

    grid: Grid
    traps: int
    treasures: int
    deal: Deal | None = None  # None is fair where that can be done, and safe elsewhere
    logic: Grade | None = None
    rules: Rules = Rules.CLASSIC

    @property
    def preset(self) -> str | None:
        numbers = (self.grid.rows, self.grid.cols, self.traps, self.treasures)
        return next((name for name, preset in PRESETS.items() if preset == numbers), None)

    @property
    def has_room_to_be_fair(self) -> bool:
        """A fair first dig, even in a corner, opens cells that hold nothing."""
        opened = min(2, self.grid.rows) * min(2, self.grid.cols) if self.traps else self.grid.area
        return self.traps + self.treasures <= self.grid.area - opened

    def __str__(self) -> str:
        traps, treasures = counted(self.traps, "trap"), counted(self.treasures, "treasure")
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
    """Fill in what a user left out, and refuse what cannot be."""
    preset = choose("preset", preset, tuple(PRESETS))
    kind, grade = choose("deal", deal, DEALS), choose("logic", logic, GRADES)
    if preset and size is not None:
        raise InputError("--preset and --size both set the size: give one of them")
    if grade and kind not in (None, Deal.FAIR):
        raise InputError(f"--logic asks for a fair board, so it cannot go with --deal {deal}")
    if size is not None:
        grid = Grid(*integer_pair("size", size))
        usual_traps = usual_treasures = round(grid.area * _CLASSIC_DENSITY)
    else:
        rows, cols, usual_traps, usual_treasures = PRESETS[preset or "classic"]
        grid = Grid(rows, cols)
    traps = usual_traps if traps is None else integer("traps", traps)
    treasures = usual_treasures if treasures is None else integer("treasures", treasures)
    if traps < 0 or treasures < 0:
        raise InputError("the counts of traps and treasures must be 0 or more")
    if traps >= grid.area:
        raise InputError(
            f"no room for {counted(traps, 'trap')} on a board of {grid}: "
            f"one cell must be safe, so the most is {grid.area - 1}"
        )
    if traps + treasures > grid.area:
        raise InputError(
            f"no room for {counted(traps, 'trap')} and {counted(treasures, 'treasure')} in the "
            f"{counted(grid.area, 'cell')} of {grid}: lower --traps or --treasures"
        )
    (chosen := rules_named(rules)).check(treasures)
    return Setup(grid, traps, treasures, Deal.FAIR if grade else kind, grade, chosen)


def rules_named(name: str | None) -> Rules:
    return choose("rule set", name, tuple(Rules)) or Rules.CLASSIC


def choose(kind: str, name: str | None, choices: Sequence[_Choice]) -> _Choice | None:
    """The choice of that name, if a name was given."""
    if name is None:
        return None
    if not isinstance(name, str):
        raise wrong_type(kind, listed([f"'{choice}'" for choice in choices], "or"), name)
    if name not in choices:
        advice = suggestion(name, choices) or f": choose {listed(choices, 'or')}"
        raise InputError(f"{quoted(name)} is not a {kind}{advice}")
    return choices[choices.index(name)]
