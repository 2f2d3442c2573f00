"""What the tokens of a half-played position mean.

A token is the text of one cell, and its `Face` is what the cell shows the player.

Other programs disagree: `.`, `-`, `x` and `#` each mean covered in one and something else in
another. So one symbol is chosen to mean covered, and the rest keep the meanings in `_FACES`.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.formats import emoji
from game.formats.grid_line import Alphabet, GridError, Line, LineKind
from game.model.errors import quoted
from game.model.position import Face, FaceKind

COVERED = Face(FaceKind.COVERED)
MARKED = Face(FaceKind.MARKED)

_NUMBERS = range(9)

_ZERO = Face(FaceKind.OPEN, 0)

# The symbols that may mean covered. If a position uses several, the earliest in this tuple wins.
_COVERED_SYMBOLS = (*"?HhUu", *emoji.QUESTION_MARKS, *emoji.SQUARES, *"#x_-.", "-1")

# What each token means, unless it is the one chosen to mean covered.
_FACES = {
    **{str(traps): Face(FaceKind.OPEN, traps) for traps in _NUMBERS},
    **dict.fromkeys(".-_\u00b7", _ZERO),
    **dict.fromkeys("FfMmXx*!#" + emoji.FLAGS + emoji.BOMBS, MARKED),
    # Trapsweeper prints `$` before a treasure, whether dug up, missed or wrongly marked.
    **{f"${traps}": Face(FaceKind.OPEN, traps, treasure=True) for traps in _NUMBERS},
    "$#": COVERED,
    "$!": MARKED,
}


class Dialect(NamedTuple):
    """One program's way to write a position, for when a file shows which program wrote it."""

    faces: Mapping[str, Face]  # the tokens that it adds, or gives another meaning
    covered: str | None = None  # its symbol for a covered cell, if that is always the same
    has_labels: bool = False  # whether it always prints row and column labels


ANY_PROGRAM = Dialect({})
# A `.mine` file, which begins with WIDTHxHEIGHTxMINES.
MINE_FILE = Dialect(dict.fromkeys("?OI", MARKED), covered="H")
# An array from our Gymnasium environment, in which -1 is covered and 9 is the trap that was dug.
OBSERVATION = Dialect({"9": MARKED})
# The board as Trapsweeper prints it.
PRINTED_BOARD = Dialect(
    {
        # A covered cell on which the player has put a question mark.
        "?": COVERED,
        "$?": COVERED,
        # Under the hunt's rules, `1+3` counts traps and then treasures. Only the first is used.
        **{
            f"{dollar}{traps}+{buried}": _FACES[f"{dollar}{traps}"]
            for dollar in ("", "$")
            for traps in _NUMBERS
            for buried in _NUMBERS
        },
    },
    covered="#",
    has_labels=True,
)


def dialect_of_list(lines: list[Line]) -> Dialect:
    """Return OBSERVATION if the lines hold a list such as [[1, -1]] with a -1, or ANY_PROGRAM."""
    has_minus_one = any("-1" in line.tokens for line in lines if line.kind is LineKind.LISTED)
    return OBSERVATION if has_minus_one else ANY_PROGRAM


def alphabet_of(dialect: Dialect, user_symbol: str | None) -> Alphabet:
    """Return which tokens are a position's cells. `user_symbol` means covered, if it is given."""
    covered_symbols = _COVERED_SYMBOLS
    if user_symbol is not None:
        covered_symbols = (user_symbol.strip(), user_symbol.strip().swapcase())
    symbols = {*_FACES, *dialect.faces, *_COVERED_SYMBOLS, *covered_symbols}
    return Alphabet(
        name="position",
        symbols=frozenset(symbol.lower() for symbol in symbols if symbol),
        blank_symbols=frozenset(symbol for symbol in covered_symbols if symbol),
        near_misses=frozenset("9"),
        explain_symbol=_explain_symbol,
        no_grid_message="there is no position in it: write digits, and ? for covered",
        lone_number_is_count=True,
        doubts_blank_lines=True,  # many games leave a 0 blank
        allows_text_below=True,
        prefers_labels=True,
        expects_labels=dialect.has_labels,
    )


def _covered_symbol(used: set[str], dialect: Dialect, user_symbol: str | None) -> str:
    """Return the symbol that means covered among the `used` tokens, or "" for an empty field."""
    if user_symbol is not None:
        return user_symbol.strip()
    if dialect.covered:
        return dialect.covered
    return next((symbol for symbol in _COVERED_SYMBOLS if symbol in used), "")


def faces_of(rows: list[Line], dialect: Dialect, user_symbol: str | None) -> list[list[Face]]:
    """Return the face that each token stands for. `user_symbol` means covered, if it is given."""
    used = {token for row in rows for token in row.tokens}
    covered = _covered_symbol(used, dialect, user_symbol)
    faces = {**_FACES, **dialect.faces}
    faces[covered] = COVERED
    faces.setdefault(covered.swapcase(), COVERED)  # `h` for `H`, unless it has its own meaning
    # If the user named the covered symbol, and just one other square is in use, that square is a 0.
    other_squares = used.intersection(emoji.SQUARES) - {covered}
    if covered in used and user_symbol is not None and len(other_squares) == 1:
        faces[other_squares.pop()] = _ZERO
    for row in rows:
        for token in row.tokens:
            if token not in faces:
                raise GridError(row, _explain_symbol(token, covered))
    return [[faces[token] for token in row.tokens] for row in rows]


def _explain_symbol(token: str, covered: str = "") -> str:
    """Return the message for a token that has no face. `covered` is the chosen symbol, if known."""
    if not token:
        return f"an empty field could be a 0 or covered: write 0 or {quoted(covered)} there"
    if covered and token in _COVERED_SYMBOLS:
        advice = "use one of them"
        if token in emoji.SQUARES:
            advice += ", or name the covered one with --covered, and the other is a 0"
        return f"both {quoted(covered)} and {quoted(token)} could mean covered: {advice}"
    return (
        f"unknown symbol {quoted(token)}: write 0 to 8, ? for covered and F for a mark, "
        "or name the covered symbol with --covered"
    )
