"""Telling a title or a comment from a mistyped row.

The grid reader passes over a line only if `could_be_row` says no. Dropping a row would shift
every cell below it, so a doubtful line counts as a row, and the file is refused.

A title is any text above the rows, and a comment begins with `#`. These come from grid_line.py:

- A `Line` is split into tokens at its `separator`, such as a comma. A SPACED line is split at
  spaces, and a PACKED one, such as `xoo`, into single characters.
- Its `width` is how many tokens it has, and `filled` lists those that are not empty fields.
  It has an *inner gap* if it is like `x,,o`.
- It is *shaped like* another line if both have the same width and separator.
- The `Alphabet` says which tokens are cells, and which are *near misses*: not cells, but often
  typed for one. In the examples here, `x`, `o` and `m` are cells.

UNDECODED stands for a byte that could not be decoded. It may have been a dash or a letter.
"""

import re
from itertools import takewhile

from game.formats.grid_line import (
    DIGITS,
    PACKED,
    SPACED,
    Alphabet,
    Line,
    LineKind,
    split_packed,
)
from game.formats.source import UNDECODED

_SHORTEST_WORD = 3
_FEWEST_TOKENS_TO_COMPARE = 3  # a line with fewer tokens may resemble a row by chance
_SHORTEST_LONG_RUN = 4  # of single characters, for `_is_long_run_of_cells`
_MOST_CELLS_IN_A_WORD = 4  # how many of a word's letters may be cell symbols by chance
_MOST_STAND_INS = 2  # how many different symbols someone may invent for cells, as B and G
_SEPARATOR_CHARACTERS = frozenset(" \t,;|\"'")

# What autocorrect, or a Cyrillic or Greek keyboard, makes of cell symbols.
_LOOK_ALIKES = str.maketrans({
    "\u00d7": "x", "\u0445": "x", "\u03c7": "x", "\u043e": "o", "\u03bf": "o",
    "\u00b7": ".", "\u2022": ".", "\u2026": "...", "\u2013": "-", "\u2014": "--",
})  # fmt: skip

# Lines that may belong to a title even though they are all cell symbols.
_ORNAMENT = r"""(?x)
    ([-*_.])\1\1+                    # an underline
    | [12][0-9]{3}                   # a year
    | [0-9]+ ([-./]) [0-9]+ \2 [0-9]+  # a date
"""

# Characters that people draw lines with, from `=` and `~` to dashes, bullets and box drawing.
_STROKES = rf"[=~+^<>/\\\u00af\u00b7\u2010-\u203e\u2500-\u259f{UNDECODED}]+"

# A line that only gives an exercise's number, a day or a size.
_NUMBERING = r"""(?x)
    [(\[]? [0-9]{1,2} [)\]:]        # (1), [1], 1) or 1:
    | [0-9]{1,2} / [0-9]{1,2}       # 12/25
    | [0-9]{1,3} x [0-9]{1,3} :     # 8x8:
"""

_LOWER_CASE_NAME = r"[a-z]{3,}[-_]?[0-9]*"  # a word, perhaps numbered
_LETTERS = rf"(?:[^\W\d_]|{UNDECODED}){{{_SHORTEST_WORD},}}"  # enough in a row for a word
_CAPITALISED_WORD = r"[A-Z][a-z]{2}"  # only its first three letters
_WORD_SPELT_IN_CELLS = r".o{1,2}m"  # Tom, Room or Boom: all cells but for the first letter
_YEAR_OR_SIZE = r"[0-9]{1,4}|[0-9]+x[0-9]+"


def is_ornament(line: Line) -> bool:
    """Return whether a line is an underline, a year or a date."""
    return bool(re.fullmatch(_ORNAMENT, line.text.strip()))


def is_dashes(line: Line) -> bool:
    """Return whether a line is dashes or underscores, and so either a row or a drawn line."""
    return is_ornament(line) and line.tokens[0] in ("-", "_")


def is_drawn(line: Line) -> bool:
    """Return whether a line is only strokes, such as `=====` or `~ ~ ~`."""
    return bool(re.fullmatch(_STROKES, "".join(line.tokens)))


def has_word(line: Line, alphabet: Alphabet) -> bool:
    """Return whether a line holds a word: three or more letters, not all alike or all cells."""
    if all(token.startswith(":") and token.endswith(":") for token in line.filled):
        return False  # they are the names of emoji
    for letters in re.findall(_LETTERS, line.text):
        distinct = set(letters.lower())
        if len(distinct) > 1 and not alphabet.symbols.issuperset(distinct):
            return True
    return False


def is_sentence(line: Line, alphabet: Alphabet) -> bool:
    """Return whether a line is several different words, none of them a cell. Numbers may occur."""
    if line.separator != SPACED or not has_word(line, alphabet):
        return False
    words = [token.lower() for token in line.tokens if not token.lstrip("-").isdigit()]
    has_cell = any(alphabet.is_cell(word) or word in alphabet.near_misses for word in words)
    return not has_cell and len(set(words)) == len(words) > 1


def could_be_row(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a title or comment might be a mistyped row of the grid that `row` is in."""
    if line.has_only_separators:
        return False
    if line.kind is LineKind.COMMENT and not alphabet.is_cell("#"):
        # A row would not begin with `#` here, so only a close likeness counts.
        return _is_mostly_cells(line, row, alphabet) and not _is_plainly_comment(line, row)
    # Both lists of tests are at the end of the file.
    if any(test(line, row, alphabet) for test in _SURE_ROW_TESTS):
        return True
    if _begins_like_a_title(line, alphabet):
        return False
    return any(test(line, row, alphabet) for test in _LIKELY_ROW_TESTS)


def _is_plainly_comment(line: Line, row: Line) -> bool:
    """Return whether a comment has a word (`# Week 3`), or digits spaced unlike the rows."""
    if line.separator != SPACED:
        return False
    if any(len(token) >= _SHORTEST_WORD and token.isalpha() for token in line.tokens):
        return True
    return line.has_digits and row.separator != SPACED


def _begins_like_a_title(line: Line, alphabet: Alphabet) -> bool:
    """Return whether a line begins with a capitalised word, and not with cells as `Txoo` does."""
    first_word = line.text.split()[0]
    if not re.match(_CAPITALISED_WORD, first_word):
        return False
    if re.fullmatch(_WORD_SPELT_IN_CELLS, first_word):
        return True
    return not alphabet.symbols.issuperset(first_word[1:])


def _count_cells(line: Line, alphabet: Alphabet) -> int:
    """Count the tokens that are cells, or `#`, which many games use for one."""
    return sum(1 for token in line.filled if alphabet.is_cell(token) or token == "#")


def _is_about_as_wide(line: Line, row: Line) -> bool:
    return abs(line.width - row.width) <= 1


# The tests for a mistyped row. Each takes the doubtful line, a true row of the grid and the
# alphabet, whether or not it needs all three.


def _is_mostly_cells(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line is as wide as a row, and mostly cells or empty fields: `x q o`."""
    cells = _count_cells(line, alphabet)
    empty_fields = line.tokens.count("")
    return line.width == row.width and cells > 0 and cells + empty_fields > row.width / 2


def _is_laid_out_as_row(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line has a field for each cell: `a q z`, `bomb,,,gold`, `x bomb o gold`."""
    if line.width != row.width or line.separator == PACKED:
        return False
    if line.has_inner_gap or all(len(token) == 1 for token in line.filled):
        return True
    # Digits say little, since titles such as `Game 2` have them too.
    cells = [token for token in line.filled if alphabet.is_cell(token) and token not in DIGITS]
    return line.separator == row.separator and len(cells) >= len(line.filled) / 2


def _repeats_words_as_cells(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line's fields are words used as cells: `Bomb,Bomb,Gold`, `mine,empty`."""
    if line.separator == PACKED or line.separator != row.separator or len(line.filled) < 2:
        return False
    unknown = [token.lower() for token in alphabet.unknown_tokens(line)]
    if line.width == row.width and _repeats_few_symbols(unknown):
        return True
    if line.separator == SPACED and _begins_like_a_title(line, alphabet):
        return False  # such as `Treasure mine`
    return alphabet.near_misses.issuperset(unknown)


def _repeats_letters_as_cells(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line is shaped like a row, and repeats an unknown symbol: `BBoB`."""
    unknown = alphabet.unknown_tokens(line)
    return line.is_shaped_like(row) and _repeats_few_symbols(unknown)


def _repeats_few_symbols(tokens: list[str]) -> bool:
    """Return whether at most two different tokens occur, and some token occurs twice."""
    distinct = len(set(tokens))
    return distinct <= _MOST_STAND_INS and distinct < len(tokens)


def _is_row_of_unknown_symbols(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line has no word, and is about as wide as a row: `///`, or emoji."""
    is_lone_symbol = len(line.filled) == 1 and row.width > 1
    if has_word(line, alphabet) or _is_ornament_or_numbering(line) or is_lone_symbol:
        return False
    if is_drawn(line):  # `=====` is an underline, unless it has a stroke for each cell
        return line.is_shaped_like(row)
    if line.width == row.width and line.separator == PACKED:
        return True  # such as `@%@` above `x o o`
    if any(character.isalpha() for character in "".join(alphabet.unknown_tokens(line))):
        return False  # such as `No. 5`
    is_alike = line.separator == row.separator or line.width >= _FEWEST_TOKENS_TO_COMPARE
    return is_alike and _is_about_as_wide(line, row)


def _is_ornament_or_numbering(line: Line) -> bool:
    return is_ornament(line) or bool(re.fullmatch(_NUMBERING, line.text.strip()))


def _is_row_with_a_cell_more_or_less(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line is about as wide as a row, and mostly cells: `Txoo` above `xoo`."""
    is_alike = line.separator == row.separator and _is_about_as_wide(line, row)
    return is_alike and _count_cells(line, alphabet) > len(line.filled) / 2


def _is_only_near_misses(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether each character is a cell, a near miss or a separator: `ssxo`, `xo o o`."""
    allowed = alphabet.symbols | alphabet.near_misses | _SEPARATOR_CHARACTERS
    return allowed.issuperset(_without_look_alikes(line))


def _begins_with_whole_row(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line begins with a whole row of cells: `xoo top`, `x o o top`."""
    words = re.split(r"[\s,;|]+", _without_look_alikes(line))
    leading = list(takewhile(alphabet.symbols.issuperset, words))
    if len(leading) == 1 and re.fullmatch(_YEAR_OR_SIZE, leading[0]):
        return False  # such as `2026 class` or `8x8, easy`
    return row.width > 1 and len("".join(leading)) == row.width


def _is_row_with_one_typo(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line, less its spaces, is a row with at most one typo: `xo qo`."""
    characters = split_packed("".join(_without_look_alikes(line).split()), alphabet)
    if len(characters) != row.width or row.width < _FEWEST_TOKENS_TO_COMPARE:
        return False
    # Rows of a board are all letters or all digits, whereas `room 1` has both.
    for symbols in (alphabet.symbols - DIGITS, DIGITS):
        typos = [character for character in characters if character not in symbols]
        if len(typos) <= 1:
            return True
    return False


def _is_long_run_of_cells(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line of any width is several single characters, mostly cells: `1q?0/2`."""
    if line.separator != row.separator or _is_ornament_or_numbering(line):
        return False
    if len(line.filled) < _SHORTEST_LONG_RUN or any(len(token) > 1 for token in line.filled):
        return False
    cells = _count_cells(line, alphabet)
    typos = len(line.filled) - cells
    if re.fullmatch(_LOWER_CASE_NAME, line.text.strip()):
        # Words such as `rooms` and `room_1` are mostly cells by chance, so a line that looks like
        # a word needs more cells. `xooxoq` has enough, with five cells and one typo.
        return not line.has_digits and cells > _MOST_CELLS_IN_A_WORD and cells > 2 * typos
    return cells > typos


def _without_look_alikes(line: Line) -> str:
    """Return a line's text in lower case, with each of the `_LOOK_ALIKES` replaced."""
    text = line.text.strip().lower()
    if len(set(text)) == 1 and not text.isalpha():
        return text  # or an underline of long dashes would become a row of `-` cells
    return text.translate(_LOOK_ALIKES)


_SURE_ROW_TESTS = (_is_mostly_cells, _is_laid_out_as_row, _repeats_words_as_cells)

# These count only if the line does not begin with a capitalised word.
_LIKELY_ROW_TESTS = (
    _repeats_letters_as_cells,
    _is_row_of_unknown_symbols,
    _is_row_with_a_cell_more_or_less,
    _is_only_near_misses,
    _begins_with_whole_row,
    _is_row_with_one_typo,
    _is_long_run_of_cells,
)
