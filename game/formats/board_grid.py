"""Reading a board that is written as a grid, with its start, its rules and its surveyed lines."""

import re

from game.formats.cells import BOMBS, DIGITS, SQUARES, Alphabet, Line, split_lines
from game.formats.grid import SPACE_IS_NO_CELL, find_rows, numbers_in
from game.formats.margins import Count, take_counts
from game.formats.source import NumberedLines, Source
from game.model import grid
from game.model.board import Board
from game.model.errors import InputError, quoted, suggestion
from game.model.setup import Rules, rules_named
from game.model.words import counted

_EMPTY = (*"o.-_", *SQUARES, "empty", "false")
# Each way to write a cell, and its symbol in a layout. Among these, a digit is an empty cell that
# shows its count of traps.
_CELLS = {
    **dict.fromkeys((*"x*m", *BOMBS, "trap", "mine", "true"), "x"),
    **dict.fromkeys((*"$💎💰", "treasure"), "$"),
    **dict.fromkeys((*_EMPTY, *DIGITS, ""), "o"),
}
_DIGIT_CODES = {"": "o", "0": "o", "1": "x", "2": "$"}  # in a board of digits alone

_LEGEND = "write x for a trap, o for empty, $ for treasure"
_BLANKS = frozenset((*_EMPTY, *"0O", "Empty", "EMPTY", "False", "FALSE"))
_ALPHABET = Alphabet(frozenset(_CELLS) - {""}, _BLANKS, _LEGEND)

# The lines that say something about the board. "Start here" and "Rules of play" are titles.
_FACT_LINE = r"""(?ix)
    ( start (?= [ :=]* [-(\[\d] )
    | rules (?= [ :=]+ \w+ \.? $ )
    | surveyed (?= [ :=]+ (?:row|col|\d) | $ )
    ) [ :=]* (.*)
"""
_LIKE_A_VALUE = rf"^\W*(?:{'|'.join(Rules)})\W*$|\d \d|\b(?:row|col)[a-z]* \d"
_SURVEYED = r"(?i)(?:rows?((?: [0-9]{1,3})*) ?)?(?:col(?:umn)?s?((?: [0-9]{1,3})*))?"
_DEALT_HUNT = r"\s*#.*--rules hunt\b"  # release 1.2 gave the rules only in a first comment


def read_board(source: Source, texts: NumberedLines) -> Board:
    counts, lines = take_counts(split_lines(source, texts, _ALPHABET))
    facts, lines = _take_facts(source, lines)
    rows, heading, closing = find_rows(source, lines, _ALPHABET)
    _refuse_mistyped_facts(source, lines)
    if not heading and all(set(row.cells) == {"*"} for row in rows):
        for row in rows:
            if " " in row.text and row.text != " ".join(row.cells):
                raise source.error(row.number, f"{SPACE_IS_NO_CELL}: {_LEGEND}")
    board = _board_of(source, rows)

    if heading and numbers_in(heading)[2:] not in ([], [board.traps]):
        says = f"the size line says {board.grid} with {counted(numbers_in(heading)[2], 'trap')}"
        raise source.error(heading.number, f"{says}, but the board has {board.traps}")
    _check_stated_counts(source, counts, board, rows[0].number)

    if closing and closing.words != "0 0":
        if "start" in facts:
            raise source.error(closing.number, "a second start line: keep one")
        facts["start"] = (closing.number, closing.words)
    if re.match(_DEALT_HUNT, texts[0][1]):
        facts.setdefault("rules", (texts[0][0], Rules.HUNT))
    for key, apply in _FACTS.items():
        if key in facts:
            number, value = facts[key]
            try:
                board = apply(board, value)
            except InputError as error:
                raise source.error(number, str(error)) from None
    return board


def _check_stated_counts(source: Source, counts: list[Count], board: Board, top: int) -> None:
    """Take a wrong count above line `top` for a title, as "Two Mines" is, and refuse one below."""
    for line, traps, *_ in counts:
        if traps != board.traps and line.number > top:
            cause = f"this line says {counted(traps, 'trap')}, but there are {board.traps}"
            raise source.error(line.number, cause)
        if traps != board.traps:
            source.passed_over[line.number] = line.text


def _refuse_mistyped_facts(source: Source, lines: list[Line]) -> None:
    """Refuse a line such as `rule hunt`, which would be passed over, and so not change play."""
    for line in lines:
        if line.number in source.passed_over:
            word, _, rest = line.words.lower().partition(" ")
            if re.search(_LIKE_A_VALUE, rest) and suggestion(word, _FACTS, cutoff=0.75):
                forms = "'start R C', 'rules NAME' or 'surveyed rows R cols C'"
                cause = f"{quoted(line.text.strip())} is no row: did you mean {forms}?"
                raise source.error(line.number, cause)


def _take_facts(source: Source, lines: list[Line]) -> tuple[dict[str, tuple[int, str]], list[Line]]:
    """Return the line number and the value of each fact, by its first word, and the other lines."""
    facts = {}
    others = []
    for line in lines:
        fact = re.match(_FACT_LINE, line.words)
        if not fact:
            others.append(line)
        elif fact[1].lower() in facts:
            raise source.error(line.number, f"a second {fact[1].lower()} line: keep one")
        else:
            facts[fact[1].lower()] = (line.number, fact[2].partition("#")[0].strip(" ."))
    return facts, others


def _with_start(board: Board, text: str) -> Board:
    cell = re.fullmatch(r"[(\[]? ?(-?[0-9]{1,9}) (-?[0-9]{1,9}) ?[)\]]?", text)
    if not cell:
        raise InputError("'start' takes a row and a column, as in 'start 0 2'")
    return board.starting_at((int(cell[1]), int(cell[2])))


def _with_rules(board: Board, text: str) -> Board:
    return board.under(rules_named(text.lower()))


def _with_lines(board: Board, text: str) -> Board:
    if not board.surveyed:
        raise InputError("only a survey has surveyed lines: add the line 'rules survey'")
    halves = re.fullmatch(_SURVEYED, text)
    rows, cols = halves.groups("") if halves else ("", "")
    lines: list[grid.Line] = [("row", int(row)) for row in rows.split()]
    lines += [("col", int(col)) for col in cols.split()]
    if not lines:
        raise InputError("'surveyed' names rows and columns, as in 'surveyed rows 0 2 cols 4'")
    return Board(board.grid, board.contents, board.start, board.rules, lines)


_FACTS = {"start": _with_start, "rules": _with_rules, "surveyed": _with_lines}  # in this order


def _board_of(source: Source, rows: list[Line]) -> Board:
    used = {cell.lower() for row in rows for cell in set(row.cells)}
    is_coded = used <= DIGITS | {""}
    meanings = _DIGIT_CODES if is_coded else _CELLS
    # A square is empty only if traps have a symbol of their own, and nothing else means empty.
    squares_are_empty = len(used & {"", *_EMPTY}) == 1 and "x" in map(_CELLS.get, used)
    for row in rows:
        for cell in dict.fromkeys(row.filled):
            if is_coded and cell not in meanings:
                advice = "in a board of digits write 0 for empty, 1 for a trap, 2 for treasure"
                raise source.error(row.number, f"unknown symbol '{cell}': {advice}")
            if cell in SQUARES and not squares_are_empty:
                cause = f"{quoted(cell)} could be a trap or empty"
                raise source.error(row.number, f"{cause}: {_LEGEND}")

    board = Board.from_layout(["".join([meanings[c.lower()] for c in row.cells]) for row in rows])
    if not is_coded and used & DIGITS:
        _check_numbers(source, board, rows)
    return board


def _check_numbers(source: Source, board: Board, rows: list[Line]) -> None:
    for row, line in enumerate(rows):
        for col, cell in enumerate(line.cells):
            count = board.numbers[board.grid.index((row, col))]
            if cell in DIGITS and int(cell) != count:
                cause = f"the {cell} in column {col} is not its count of traps, which is {count}"
                raise source.error(line.number, f"{cause}: write o for an empty cell")
