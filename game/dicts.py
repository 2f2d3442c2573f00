"""The types of the dicts that the API returns, for annotations and editors.

The names in ``__all__`` are public. At run time each is a plain dict with the keys of the JSON,
which docs/scripting.md describes. Keys may be added in a later release, but none is changed.

A key that may be absent stands in a base class with ``total=False``, because Python 3.10 has no
``NotRequired``.
"""

from typing import TypedDict

__all__ = ["AnalysisDict", "CheckDict", "EventDict", "HintDict", "HintStepDict", "StateDict"]

Cells = list[list[int]]  # [row, col] pairs
CellTexts = list[list[str]]  # row by row: "#", "F", "X", "0" to "8" or "$0" to "$8"
Chances = list[list[str | None]]  # row by row: a fraction such as "2/7", or None for an open cell


class EventDict(TypedDict):
    """A move and what came of it, as `Game.play` returns it."""

    line: int
    move: str
    result: str
    message: str


class HuntStateKeys(TypedDict, total=False):
    """The keys that a state has only in a hunt."""

    misses: int
    buried: list[list[int | None]]


class StateDict(HuntStateKeys):
    """All that the player can see of a game, as `Game.state` returns it."""

    format: int
    rows: int
    cols: int
    status: str
    deal: str
    assisted: bool
    score: int
    treasures: int
    treasures_found: int
    treasures_left: int
    traps: int
    marks: int
    traps_left: int
    correct_marks: int | None
    cursor: list[int]
    grid: CellTexts
    layout: list[str] | None
    seed: int | None
    rules: str
    notes: Cells
    bv: int | None
    events: list[EventDict]


class HuntStepKeys(TypedDict, total=False):
    """The key that a hint's step has only if it proves a treasure."""

    treasures: Cells


class HintStepDict(HuntStepKeys):
    """One sentence of a hint, with the numbers that it reads and the cells that it proves."""

    text: str
    clues: Cells
    traps: Cells
    safe: Cells


class HintDict(TypedDict):
    """The best next move and the reason for it, as `Game.hint` returns it."""

    move: str
    certain: bool
    because: Cells
    uses_total: bool
    text: str
    pattern: str | None
    steps: list[HintStepDict]


class AnalysisDict(TypedDict):
    """What can be proved in a position, as `analyse` returns it."""

    grid: CellTexts
    traps: int | None
    exact: bool
    safe: Cells
    trapped: Cells
    wrong_marks: Cells
    odds: Chances | None
    hint: HintDict | None


class HuntCheckKeys(TypedDict, total=False):
    """The keys that a check has only under the rules of the hunt."""

    needs_traps: bool | None
    perfect: bool | None


class CheckDict(HuntCheckKeys):
    """Whether a board can be won with no guess, as `check` returns it."""

    start: list[int] | None
    no_guess: bool
    logic: str | None
    stuck: CellTexts | None
    good_starts: Cells
    bv: int
    snags: int | None
