"""What kind of game is asked for."""

from __future__ import annotations

from game.model.errors import InputError, quoted, suggestion
from game.model.grid import Grid
from game.model.words import counted, listed

# Rows, columns, traps, treasures.
PRESETS = {"classic": (8, 8, 10, 10), "medium": (16, 16, 40, 40), "expert": (16, 30, 99, 50)}

FAIR, SAFE, RANDOM, FIXED = "fair", "safe", "random", "fixed"
DEALS = (FAIR, SAFE, RANDOM)

EASY, MEDIUM, HARD = GRADES = ("easy", "medium", "hard")

_CLASSIC_DENSITY = 10 / 64


class Setup:
    """The size and counts of a board, and how to deal it.

    With no `deal` it is fair where that can be done, and safe elsewhere.
    """

    def __init__(
        self,
        grid: Grid,
        traps: int,
        treasures: int,
        deal: str | None = None,
        logic: str | None = None,
    ) -> None:
        self.grid = grid
        self.traps = traps
        self.treasures = treasures
        self.deal = FAIR if logic else deal
        self.logic = logic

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
) -> Setup:
    """Fill in what a user left out, and refuse what cannot be."""
    _check_choice("preset", preset, tuple(PRESETS))
    _check_choice("deal", deal, DEALS)
    _check_choice("logic", logic, GRADES)
    if preset and size:
        raise InputError("--preset and --size both set the size: give one of them")
    if logic and deal not in (None, FAIR):
        raise InputError(f"--logic asks for a fair board, so it cannot go with --deal {deal}")
    if size:
        grid = Grid(*size)
        usual_traps = usual_treasures = round(grid.area * _CLASSIC_DENSITY)
    else:
        rows, cols, usual_traps, usual_treasures = PRESETS[preset or "classic"]
        grid = Grid(rows, cols)
    traps = usual_traps if traps is None else traps
    treasures = usual_treasures if treasures is None else treasures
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
    return Setup(grid, traps, treasures, deal, logic)


def _check_choice(kind: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        advice = suggestion(value, choices) or f": choose {listed(choices, 'or')}"
        raise InputError(f"{quoted(value)} is not a {kind}{advice}")
