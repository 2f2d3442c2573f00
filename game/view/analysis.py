"""The printed answers of the `analyse` and `check` commands.

`analyse` advises on a half-played position. `check` says whether a board needs a guess.
A position may be only part of a board: its *open sides* are those beyond which the board goes on.
"""

from collections.abc import Iterator, Sequence

from game.engine.check import BoardCheck
from game.formats.source import NumberedLines
from game.model.errors import quoted
from game.model.grid import Cell
from game.model.position import Position
from game.model.setup import Rules
from game.model.words import cell_text, counted, listed, listed_at_most
from game.solver.analysis import Analysis
from game.view.figures import GRADE_NEEDS
from game.view.legend import printed
from game.view.reports import odds_table
from game.view.text import board_text, heading_line, label_and_cell_widths

_MOST_LISTED = 40  # cells or line numbers in one sentence
_MOST_QUOTED_LINES = 3

# ANSI colour codes. The lists of cells say the same in words, so nothing rests on colour.
_SAFE_COLOUR = "30;42"  # black on green
_TRAP_COLOUR = "97;41"  # white on red
_WRONG_MARK_COLOUR = "30;43"  # black on yellow
_HINT_COLOUR = "1;4;30;42"  # as a safe cell, but bold and underlined
_DIM = "2"
# The other cells are coloured by their last character: 1 is blue, 2 green, 3 red and F yellow.
_SYMBOL_COLOURS = {"#": _DIM, "0": _DIM, "1": "94", "2": "32", "3": "91", "F": "1;33"}
_HIGH_NUMBER_COLOUR = "35"  # for 4 and above

_COLOURED_WIDTH = 2  # the characters of each cell that are coloured; those between cells are not


def passed_over_lines(passed_over: NumberedLines) -> list[str]:
    """Return sentences that name the lines of the input which were not read as rows."""
    if len(passed_over) > _MOST_QUOTED_LINES:
        return [f"Passed over lines {_shortened([str(number) for number, _ in passed_over])}."]
    return [f"Passed over line {number}: {quoted(text.strip())}." for number, text in passed_over]


def analysis_lines(analysis: Analysis, *, colour: bool) -> Iterator[str]:
    """Yield the position as it was read, what is proved in it, the odds and the hint."""
    position = analysis.position
    odds = analysis.odds
    traps = counted(position.traps, "trap") if position.traps_are_counted else "no count of traps"
    yield f"Read as {position.grid}, with {traps} (# is covered, F is marked):"
    yield _coloured_board(position, _cell_colours(analysis)) if colour else board_text(position)
    yield _edges_line(analysis.open_sides)

    # Each list of cells has a heading, a colour code and the cells' indexes.
    cell_lists = [("Safe", _SAFE_COLOUR, odds.safe()), ("Traps", _TRAP_COLOUR, odds.traps())]
    if analysis.wrong_marks:
        cell_lists.append(("Wrong marks", _WRONG_MARK_COLOUR, list(analysis.wrong_marks)))
    for name, code, indexes in cell_lists:
        heading = _coloured(name, code) if colour else name
        cells = [position.grid.cell(index) for index in sorted(indexes)]
        yield f"{heading}: {_cell_list(cells) or 'none proved'}."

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
    elif len(odds.traps()) == len(odds.weights):  # every covered cell is a trap
        yield "Nothing is left to dig."


def check_lines(check: BoardCheck, rules: Rules) -> Iterator[str]:
    """Yield whether a board can be won by logic alone, and where logic ends if it cannot."""
    # Under the hunt's rules a miss, which is a safe dig that finds no treasure, costs points.
    risk = "guess or miss" if rules.miss_points else "guess"
    if check.start and check.logic:
        yield f"No {risk} is needed from {cell_text(check.start)}."
        yield f"Logic: {check.logic} ({GRADE_NEEDS[check.logic]})."
        yield from _difficulty_lines(check)
    elif check.start:
        yield f"A {risk} is needed from {cell_text(check.start)}. Logic ends here:"
    elif check.stuck:  # the position in which logic ends
        yield f"A {risk} is needed from every 0. From the best of them, logic ends here:"
    else:
        yield "This board has no 0 to start from: name a safe cell with --start R C."
    if check.stuck:
        yield board_text(check.stuck)
    yield f"Good starts: {_cell_list(check.good_starts) or 'none'}."
    yield f"3BV: {check.bv}."  # the fewest digs that open every safe cell


def _difficulty_lines(check: BoardCheck) -> Iterator[str]:
    """Yield a sentence for each measure of a board's difficulty that could be worked out."""
    if check.snags is not None:
        yield f"Snags: {check.snags} (times that no number proves a dig on its own)."
    if check.needs_traps is not None:
        answer = _yes_or_no(check.needs_traps)
        verb = "cannot" if check.needs_traps else "can"
        yield f"Needs the traps: {answer} (treasure numbers {verb} win it)."
    if check.perfect is not None:
        which = "every" if check.perfect else "not every"
        yield f"Perfect: {_yes_or_no(check.perfect)} ({which} trap can be proved with no miss)."


def _yes_or_no(answer: bool) -> str:
    return "yes" if answer else "no"


def _edges_line(open_sides: Sequence[str]) -> str:
    """Return a sentence that says what was taken to lie beyond the position's edges."""
    if not open_sides:
        return "The edges were taken for the board's. If it goes on, say where: --open SIDES."
    return f"The board goes on, unseen, at the {listed(open_sides)}."


def _cell_list(cells: Sequence[Cell]) -> str:
    return _shortened([cell_text(cell) for cell in cells])


def _shortened(items: list[str]) -> str:
    return listed_at_most(items, _MOST_LISTED)


def _cell_colours(analysis: Analysis) -> dict[int, str]:
    """Return the colour code for the index of each cell that something is proved about."""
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
            line += " " * (cell_width - _COLOURED_WIDTH)
            line += _coloured(text.rjust(_COLOURED_WIDTH), code)
        lines.append(line)
    return "\n".join(lines)
