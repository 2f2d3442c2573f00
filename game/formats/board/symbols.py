"""What the tokens of a board file mean.

A token is the text of one cell, or "" for an empty field. Each stands for one symbol of a layout:
`x` for a trap, `o` for empty or `$` for treasure.
"""

from game.formats import emoji
from game.formats.grid_line import DIGITS, Alphabet, GridError, Line
from game.model.board import Board
from game.model.errors import quoted

# Each way to write a cell, in lower case, and its symbol in a layout.
_SYMBOLS = {
    **dict.fromkeys("x*m" + emoji.BOMBS, "x"),
    **dict.fromkeys("o.-_" + emoji.SQUARES, "o"),
    **dict.fromkeys("$" + emoji.TREASURES, "$"),
}
_WORDS = {"trap": "x", "mine": "x", "treasure": "$", "empty": "o", "true": "x", "false": "o"}

# In a board of digits alone, each digit is a code for what the cell holds.
_DIGIT_CODES = {"": "o", "0": "o", "1": "x", "2": "$"}
# In any other board, a digit is an empty cell, and shows how many traps are around it.
_CELLS = {"": "o", **dict.fromkeys(DIGITS, "o"), **_SYMBOLS, **_WORDS}

EMPTY_SYMBOLS = frozenset(symbol for symbol, meaning in _SYMBOLS.items() if meaning == "o")

_LEGEND = "write x for a trap, o for empty, $ for treasure"


def _explain_symbol(token: str) -> str:
    if token.lower() == "t":
        return f"{quoted(token)} could be a trap or a treasure: write x or $"
    if token == "#":
        return "'#' is no cell: write x for a trap, o for empty"
    return f"unknown symbol {quoted(token)}: {_LEGEND}"


# What the grid reader takes for a board's cells: symbols and digits. `IN_WORDS` adds `_WORDS`.
IN_SYMBOLS = Alphabet(
    name="board",
    symbols=frozenset(_SYMBOLS) | DIGITS,
    blank_symbols=EMPTY_SYMBOLS | {"O", "0"},
    near_misses=frozenset({"#", "t", "s", *_WORDS}),
    explain_symbol=_explain_symbol,
    no_grid_message=f"there is no board in it: {_LEGEND}, one row a line",
    strokes="=~",
)
IN_WORDS = IN_SYMBOLS._replace(
    symbols=IN_SYMBOLS.symbols | set(_WORDS),
    blank_symbols=IN_SYMBOLS.blank_symbols | {"empty", "Empty", "EMPTY"},
)


def mentions_word(text: str) -> bool:
    """Return whether text holds any of the words that can stand for a cell."""
    return any(word in text.lower() for word in _WORDS)


def board_of(rows: list[Line]) -> Board:
    """Return the board that a rectangle of tokens stands for."""
    if all(DIGITS.issuperset(row.filled) for row in rows):
        return Board.from_layout([_decode_digits(row) for row in rows])
    _check_squares(rows)
    layout = ["".join([_CELLS[token.lower()] for token in row.tokens]) for row in rows]
    board = Board.from_layout(layout)
    _check_numbers(board, rows)
    return board


def _decode_digits(row: Line) -> str:
    for token in row.tokens:
        if token not in _DIGIT_CODES:
            advice = "in a board of digits write 0 for empty, 1 for a trap, 2 for treasure"
            raise GridError(row, f"unknown symbol '{token}': {advice}")
    return "".join(_DIGIT_CODES[token] for token in row.tokens)


def _check_squares(rows: list[Line]) -> None:
    """Refuse a square, such as a black or white emoji, that may be meant as a trap.

    Squares are read as empty only if traps have a symbol of their own, and all the empty cells that
    are not digits are written alike.
    """
    used = {token.lower() for row in rows for token in set(row.tokens)}
    has_trap = any(_CELLS[token] == "x" for token in used)
    spellings_of_empty = used & {"", "empty", *EMPTY_SYMBOLS}
    if has_trap and len(spellings_of_empty) == 1:
        return
    for row in rows:
        squares = [token for token in row.filled if token in emoji.SQUARES]
        if squares:
            raise GridError(row, f"{quoted(squares[0])} could be a trap or empty: {_LEGEND}")


def _check_numbers(board: Board, rows: list[Line]) -> None:
    """Refuse a digit that is not the count of the traps around its cell."""
    for row, line in enumerate(rows):
        for col, token in enumerate(line.tokens):
            if token not in DIGITS:
                continue
            count = board.numbers[board.grid.index((row, col))]
            if int(token) != count:
                cause = f"the {token} in column {col} is not its count of traps, which is {count}"
                raise GridError(line, f"{cause}: write o for an empty cell")
