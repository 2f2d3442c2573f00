"""The types of the dicts that the API returns, for annotations and editors.

The names in ``__all__`` are public. At run time each is a plain dict, with the same keys as the
command line's JSON output (see docs/scripting.md). A later release may add keys, but will not
change any.

A key that may be absent is declared in a base class with ``total=False``, because Python 3.10 has
no ``NotRequired``.
"""

from typing import TypedDict

__all__ = ["AnalysisDict", "CheckDict", "EventDict", "HintDict", "HintStepDict", "StateDict"]

Cells = list[list[int]]  # [row, col] pairs
Lines = list[list[object]]  # of a survey, as in [["row", 2], ["col", 4]]
# Row by row: "#" is covered, "F" is marked, "X" is a trap that was dug, "0" to "8" are open, and
# "$0" to "$8" are open cells in which a treasure was found.
CellTexts = list[list[str]]
Chances = list[list[str | None]]  # row by row: a fraction such as "2/7", or None for an open cell


class EventDict(TypedDict):
    """A move and what came of it, as `Game.play` returns it."""

    line: int  # the move's line in a script; from `Game.play`, its place in the game, from 1
    move: str
    result: str
    message: str


class HuntStateKeys(TypedDict, total=False):
    """The keys that a state has only in a hunt or, for the totals, only in a survey."""

    misses: int
    buried: list[list[int | None]]  # for each open cell, the treasures still buried around it
    row_totals: list[int | None]  # the treasures still buried in each surveyed row
    col_totals: list[int | None]


class StateDict(HuntStateKeys):
    """All that the player can see of a game, as `Game.state` returns it."""

    format: int  # the version of these keys
    rows: int
    cols: int
    status: str
    deal: str  # how the board was made: "fair", "safe", "random" or "fixed"
    assisted: bool  # played with help, such as a hint or a known layout
    score: int
    treasures: int
    treasures_found: int
    treasures_left: int
    traps: int
    marks: int
    traps_left: int
    correct_marks: int | None  # None until the game is over
    cursor: list[int]
    grid: CellTexts
    layout: list[str] | None  # None until the game is over
    seed: int | None  # None until the game is over, or if the board has none
    rules: str
    notes: Cells  # the cells with a pencil note
    note_kinds: list[str]  # for each of them: "plain", "safe", "a", "b" or "c"
    bv: int | None  # 3BV; None until the game is over
    events: list[EventDict]


class HuntStepKeys(TypedDict, total=False):
    """The key that a hint's step has only if it proves a treasure."""

    treasures: Cells


class HintStepDict(HuntStepKeys):
    """One sentence of a hint, with the numbers that it reads and the cells that it proves."""

    text: str
    clues: Cells
    lines: Lines
    traps: Cells
    safe: Cells


class HintDict(TypedDict):
    """The best next move and the reason for it, as `Game.hint` returns it."""

    move: str
    certain: bool  # False for a guess
    because: Cells  # the open cells whose numbers prove the move
    lines: Lines  # and the lines whose totals do
    uses_total: bool  # whether the proof needs the count of traps too
    text: str
    pattern: str | None  # such as "1-2-1"
    steps: list[HintStepDict]


class AnalysisDict(TypedDict):
    """What can be proved in a position, as `analyse` returns it."""

    grid: CellTexts
    traps: int | None
    open: list[str]  # the sides beyond which the board may go on
    exact: bool  # False if the odds are estimates
    safe: Cells
    trapped: Cells
    wrong_marks: Cells
    odds: Chances | None
    hint: HintDict | None


class HuntCheckKeys(TypedDict, total=False):
    """The keys that a check has only in a hunt or, for `needs_lines`, only in a survey."""

    needs_traps: bool | None
    perfect: bool | None
    needs_lines: bool | None
    exact: bool  # there only if false: the board was too hard to count, and may need no guess


class CheckDict(HuntCheckKeys):
    """Whether a board can be won with no guess, as `check` returns it."""

    start: list[int] | None
    no_guess: bool
    logic: str | None  # the logic needed: "easy", "medium" or "hard"; None if a guess is needed
    stuck: CellTexts | None  # the position in which logic gets stuck, if it does
    good_starts: Cells  # the 0s from which no guess is needed
    bv: int
    snags: int | None
