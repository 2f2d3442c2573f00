"""The printed answers of the `analyse` and `check` commands."""

from collections.abc import Iterable, Iterator, Sequence

from game.engine.check import BoardCheck
from game.model.grid import Cell
from game.model.position import Position
from game.model.words import cell_text, counted, listed, listed_at_most
from game.solver.analysis import Analysis, more_if_whole
from game.view.figures import GRADE_NEEDS, printed
from game.view.reports import odds_table
from game.view.text import board_text, heading_line, label_and_cell_widths

# ANSI colour codes. The lists of cells say the same in words, so nothing rests on colour.
_SAFE_COLOUR = "30;42"  # black on green
_TRAP_COLOUR = "97;41"  # white on red
_WRONG_MARK_COLOUR = "30;43"  # black on yellow
_HINT_COLOUR = "1;4;30;42"  # as a safe cell, but bold and underlined
_DIM = "2"
# The other cells are coloured by their last character: 1 is blue, 2 green, 3 red and F yellow.
_SYMBOL_COLOURS = {"#": _DIM, "0": _DIM, "1": "94", "2": "32", "3": "91", "F": "1;33"}
_HIGH_NUMBER_COLOUR = "35"


def analysis_lines(
    analysis: Analysis, *, colour: bool, sides_are_assumed: bool = False
) -> Iterator[str]:
    position = analysis.position
    odds = analysis.odds
    traps = counted(position.traps, "trap") if position.traps_are_counted else "no count of traps"
    yield f"Read as {position.grid}, with {traps} (# is covered, F is marked):"
    yield _coloured_board(position, _cell_colours(analysis)) if colour else board_text(position)
    may_be_whole = sides_are_assumed and bool(analysis.open_sides)
    if may_be_whole:
        yield "This may be part of a board, so no edge was taken for a wall."
    elif analysis.open_sides:
        yield f"The board goes on, unseen, at the {listed(analysis.open_sides)}."

    yield from _proved_lines(analysis, colour)

    if position.traps_are_counted:
        if odds.weights:  # it has an entry for each covered cell
            yield odds_table(position, odds)
    else:
        if not odds.exact:
            yield "This one is too hard to work out in full."
        if not analysis.open_sides:
            yield "For the odds, and the best guess, give the count of traps: --traps N."

    if analysis.hint:
        yield f"{analysis.hint.text}\nNext move: {analysis.hint.move}"
    elif analysis.open_sides:
        yield "No dig is proved in this part. Type more of the board, or all of it for the odds."
    elif len(odds.traps()) == len(odds.weights):
        yield "Nothing is left to dig."
    if may_be_whole:
        yield from _if_whole_lines(analysis)


def _proved_lines(analysis: Analysis, colour: bool) -> Iterator[str]:
    position = analysis.position
    traps = set(analysis.odds.traps())
    if_no_traps = "no more proved" if traps else "none proved"
    for name, code, indexes, if_none in (
        ("Safe", _SAFE_COLOUR, analysis.odds.safe(), "none proved"),
        ("Traps", _TRAP_COLOUR, traps - position.marks, if_no_traps),
        ("Wrong marks", _WRONG_MARK_COLOUR, analysis.wrong_marks, ""),
    ):
        if indexes or if_none:
            heading = _coloured(name, code) if colour else name
            yield f"{heading}: {_named(position, indexes) or if_none}."


def _if_whole_lines(analysis: Analysis) -> Iterator[str]:
    position = analysis.position
    safe, traps = more_if_whole(analysis)
    traps -= position.marks
    if safe or traps:
        yield "\nOnly if this is the whole board (then give --open none, or --traps N):"
    if safe:
        yield f"  also safe: {_named(position, safe)}."
    if traps:
        yield f"  also traps: {_named(position, traps)}."


def check_lines(check: BoardCheck) -> Iterator[str]:
    risk = "guess or miss" if check.rules.miss_points else "guess"
    if check.start and check.logic:
        yield f"No {risk} is needed from {cell_text(check.start)}."
        yield f"Logic: {check.logic} ({GRADE_NEEDS[check.logic]})."
        yield from _difficulty_lines(check)
    elif not check.exact:
        yield f"This board is too hard to count, so it may not need a {risk}. Logic ends here:"
    elif check.start:
        yield f"A {risk} is needed from {cell_text(check.start)}. Logic ends here:"
    elif check.stuck:
        yield f"A {risk} is needed from every 0. From the best of them, logic ends here:"
    else:
        yield "This board has no 0 to start from: name a safe cell with --start R C."
    if check.stuck:
        yield board_text(check.stuck)
    yield f"Good starts: {_cell_list(check.good_starts) or 'none'}."
    yield f"3BV: {check.bv}."


def _difficulty_lines(check: BoardCheck) -> Iterator[str]:
    if check.snags is not None:
        yield f"Snags: {check.snags} (times that no number proves a dig on its own)."
    for name, answer, if_yes, if_no in (
        ("Needs the traps", check.needs_traps, "treasure numbers cannot", "treasure numbers can"),
        ("Needs the lines", check.needs_lines, "the cells alone cannot", "the cells alone can"),
    ):
        if answer is not None:
            yield f"{name}: yes ({if_yes} win it)." if answer else f"{name}: no ({if_no} win it)."
    if check.perfect is not None:
        answer_text = "yes (every" if check.perfect else "no (not every"
        yield f"Perfect: {answer_text} trap can be proved with no miss)."


def _named(position: Position, indexes: Iterable[int]) -> str:
    return _cell_list([position.grid.cell(index) for index in sorted(indexes)])


def _cell_list(cells: Sequence[Cell]) -> str:
    return listed_at_most([cell_text(cell) for cell in cells], 40)


def _cell_colours(analysis: Analysis) -> dict[int, str]:
    colours = dict.fromkeys(analysis.odds.safe(), _SAFE_COLOUR)
    colours |= dict.fromkeys(analysis.odds.traps(), _TRAP_COLOUR)
    colours |= dict.fromkeys(analysis.wrong_marks, _WRONG_MARK_COLOUR)
    hint = analysis.hint
    if hint and hint.certain and not analysis.wrong_marks:
        colours[analysis.position.grid.index(hint.cell)] = _HINT_COLOUR
    return colours


def _coloured(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m"


def _coloured_board(position: Position, cell_colours: dict[int, str]) -> str:
    """Return the board as `board_text` lays it out, in colour."""
    grid = position.grid
    label_width, cell_width = label_and_cell_widths(position)
    lines = [_coloured(heading_line(position), _DIM)]
    for row, faces in enumerate(position.faces()):
        line = _coloured(str(row).rjust(label_width), _DIM) + " "
        for index, face in zip(grid.row(row), faces, strict=True):
            text = printed(face)
            code = cell_colours.get(index) or _SYMBOL_COLOURS.get(text[-1], _HIGH_NUMBER_COLOUR)
            line += " " * (cell_width - 2) + _coloured(text.rjust(2), code)
        lines.append(line)
    return "\n".join(lines)
