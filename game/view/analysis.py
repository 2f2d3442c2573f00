"""Printed answers about other people's positions and boards."""

import re
from collections.abc import Iterator, Sequence

from game.engine.check import BoardCheck
from game.model.grid import Cell
from game.model.position import Position
from game.model.setup import Rules
from game.model.words import cell_text, counted, listed
from game.solver.analysis import Analysis
from game.view.figures import GRADE_NEEDS
from game.view.reports import odds_table
from game.view.text import board_text

_MOST_NAMED = 40

# As ANSI has them. The lists say the same in words, so nothing rests on colour.
_SAFE, _TRAP, _WRONG, _HINTED = "30;42", "97;41", "30;43", "1;4;30;42"
_SYMBOL_COLOURS = {"#": "2", "0": "2", "1": "94", "2": "32", "3": "91", "F": "1;33"}


def analysis_lines(analysis: Analysis, *, colour: bool) -> Iterator[str]:
    position, odds, hint = analysis
    grid, wrong = position.grid, analysis.wrong_marks
    traps = counted(position.traps, "trap") if position.traps_are_counted else "no count of traps"
    yield f"Read as {grid}, with {traps} (# is covered, F is marked):"
    kinds = (
        ("Safe", _SAFE, odds.safe()),
        ("Traps", _TRAP, odds.traps()),
        ("Wrong marks", _WRONG, wrong),
    )
    paints = {index: paint for _, paint, indexes in kinds for index in indexes}
    if hint and hint.certain and not wrong:
        paints[grid.index(hint.cell)] = _HINTED
    yield _painted_board(position, paints) if colour else board_text(position)
    for name, paint, indexes in kinds:
        if indexes or paint != _WRONG:
            cells = _named([grid.cell(index) for index in sorted(indexes)])
            yield f"{_painted(name, paint) if colour else name}: {cells or 'none proved'}."
    if not position.traps_are_counted:
        too_hard = "" if odds.exact else " This one is too hard to work out in full."
        yield f"For the odds, and the best guess, give the count of traps: --traps N.{too_hard}"
    elif odds.weights:
        yield odds_table(position, odds)
    if hint:
        yield f"{hint.text}\nNext move: {hint.move}"
    elif len(odds.traps()) == len(odds.weights):
        yield "Nothing is left to dig."


def check_lines(check: BoardCheck, rules: Rules) -> Iterator[str]:
    risk = "guess or miss" if rules.miss_points else "guess"
    if check.start and check.logic:
        yield f"No {risk} is needed from {cell_text(check.start)}."
        yield f"Logic: {check.logic} ({GRADE_NEEDS[check.logic]})."
    elif check.start:
        yield f"A {risk} is needed from {cell_text(check.start)}. Logic ends here:"
    elif check.stuck:
        yield f"A {risk} is needed from every 0. From the best of them, logic ends here:"
    else:
        yield "This board has no 0 to start from: name a safe cell with --start R C."
    if check.stuck:
        yield board_text(check.stuck)
    yield f"Good starts: {_named(check.good_starts) or 'none'}."
    yield f"3BV: {check.bv}."


def _named(cells: Sequence[Cell]) -> str:
    more = [f"{len(cells) - _MOST_NAMED} more"] if cells[_MOST_NAMED:] else []
    return listed([*map(cell_text, cells[:_MOST_NAMED]), *more])


def _painted(text: str, paint: str | None) -> str:
    return f"\x1b[{paint}m{text}\x1b[0m" if paint else text


def _painted_board(position: Position, paints: dict[int, str]) -> str:
    header, *lines = board_text(position).splitlines()
    painted = [_painted(header, _SYMBOL_COLOURS["#"])]
    for row, line in enumerate(lines):
        label, *cells = re.findall(r" *\S+", line)
        painted.append(_painted(label, _SYMBOL_COLOURS["#"]))
        for index, cell in zip(position.grid.row(row), cells, strict=True):
            paint = paints.get(index) or _SYMBOL_COLOURS.get(cell[-1], "35")
            painted[-1] += cell[:-2] + _painted(cell[-2:], paint)
    return "\n".join(painted)
