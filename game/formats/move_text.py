"""Reading one line of text as a move."""

import re
from collections.abc import Iterable

from game.model.errors import InputError, quoted, suggestion
from game.model.grid import Cell
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, DIRECTIONS, USAGE, Action, Move

_PUNCTUATION = str.maketrans(dict.fromkeys(",;|()[]{}\"'", " "))
_MOST_DIGITS = 100

# A Windows-1252 bullet, dash or no-break space is decoded as U+FFFD. It counts as a space, except
# where it could be a minus sign: after a space, and just before a digit.
_UNDECODED_SPACE = re.compile(r"(?<![ #])\ufffd|(?<!#)\ufffd(?!\d)")

_PLAIN_MOVE = re.compile(r"(?!at\b)[a-z]+( [0-9]+)*")
LIST_MARKER = re.compile(
    r"\s*(?:[-*+\u2022\u2013\ufffd]\s+|\(?\d+[.):]\s*(?=[a-z(])|\d+[.):]\s+"
    r"|(?:move|step|turn)\s*\d+\s*[.):-]\s+(?=.*[a-z]))",
    re.I,
)
_LABELLED_CELL = re.compile(
    r"\b(?:at |cell )?(r|row|c|col|column)[ =:]*(-?\d+) ?(r|row|c|col|column)[ =:]*(-?\d+)\b"
)
_ZERO_FRACTION = re.compile(r"(?<=\d)\.0+\b(?!\.\d)")  # as pandas writes a column that has gaps
# What a spreadsheet shows in place of a value, such as #REF!, #N/A or ###.
_LOST_VALUE = re.compile(
    r"#(?:[\u00a1\u00bf\ufffd]?[A-Z/0]+[!?]|N/A|N/D|NV|##+|\d+)(?=[\s,;|\"]|$)"
)

_MORE_FIELDS = re.compile(rf'"?[,;|\t][ "]*(?:[#\d,;|\t]|$|(?:{"|".join(Action)})\b)', re.I)


def words_of(line: str) -> list[str]:
    """A line's words in lower case, without its comment and punctuation."""
    return _UNDECODED_SPACE.sub(" ", line).partition("#")[0].translate(_PUNCTUATION).lower().split()


def whole_numbers(words: list[str]) -> list[int] | None:
    """The words as numbers, or None unless each is written in plain digits."""
    for word in words:
        digits = word.removeprefix("-")
        if not (digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS):
            return None
    return [int(word) for word in words]


def cell_from(words: list[str]) -> Cell | None:
    """The cell that the words name, if they are a row and a column and nothing else."""
    numbers = whole_numbers(words) if len(words) == 2 else None
    return (numbers[0], numbers[1]) if numbers else None


def move_words(line: str) -> list[str]:
    """A line's words, less what people put around a move: a bullet, labels, a full stop."""
    if _PLAIN_MOVE.fullmatch(line):
        return line.split()  # as nearly all are
    line = _UNDECODED_SPACE.sub(" ", line)
    marker = LIST_MARKER.match(line)
    text, hash_mark, comment = line[marker.end() if marker else 0 :].partition("#")
    words = words_of(_ZERO_FRACTION.sub("", text).rstrip().removesuffix("."))
    if hash_mark and (lost := _LOST_VALUE.match(hash_mark + comment)):
        in_a_field = _MORE_FIELDS.match(comment, lost.end() - 1)
        takes_more = len(words) < 3 and any(USAGE[action].follows for action in _actions_in(words))
        if (takes_more and len(words) == 1) or (in_a_field and (takes_more or not words)):
            raise InputError(f"{quoted(lost[0])} stands where a value was lost: put that back")
    if labelled := _LABELLED_CELL.search(text := " ".join(words)):
        cell = {labelled[1][0]: labelled[2], labelled[3][0]: labelled[4]}
        if len(cell) == 2:
            words = text.replace(labelled[0], f"{cell['r']} {cell['c']}").split()
    if len(words) > 1 and words[0].isdigit() and (action := ACTION_BY_WORD.get(words[1])):
        is_whole = len(words) > 2 or not USAGE[action].follows
        words = words[1:] if is_whole else words  # a numbered line
    return [word for word in words if word != "at"]


def _actions_in(words: list[str]) -> list[Action]:
    return [ACTION_BY_WORD[word] for word in words if word in ACTION_BY_WORD]


def parse_move(line: str) -> Move:
    return move_from(move_words(line))


def move_from(words: list[str], other_commands: Iterable[str] = ()) -> Move:
    """The move that the words name. A mistyped one may be taken for one of `other_commands`."""
    if not words:
        raise InputError("no move given: write one such as 'dig 0 3'")
    if cell_from(words):
        where = " ".join(words)
        raise InputError(f"'{where}' has no action: write 'dig {where}' or 'mark {where}'")
    if cell_from(words[:2]):
        words = [words[2], *words[:2], *words[3:]]
    word, *rest = words
    action = ACTION_BY_WORD.get(word)
    if action is None:
        names = [name for name in (*ACTION_BY_WORD, *other_commands) if len(name) > 1]
        advice = suggestion(word, names) or ": write one such as 'dig 0 3', or 'help'"
        raise InputError(f"{quoted(word)} is not a move{advice}")
    if not rest:
        return Move(action)
    if action in CELL_ACTIONS:
        if cell := cell_from(rest):
            return Move(action, cell)
        wanted = f"a row and a column, as in '{word} 0 3'"
    elif action in DIRECTIONS:
        steps = whole_numbers(rest)
        if steps and len(steps) == 1 and steps[0] >= 0:
            return Move(action, steps=steps[0])
        wanted = f"a number of cells, as in '{action} 3'"
    else:
        wanted = "nothing after it"
    raise InputError(f"'{word}' takes {wanted}, not {quoted(' '.join(rest))}")
