"""Reading one line of text as a move.

There are two steps. `move_words` strips what people type around a move and returns its words,
so that "3. Dig at row 4, col 7." gives ["dig", "4", "7"]. `move_from` turns those into a `Move`.

A *comment* begins with `#` or `//`. A *remark* is prose after a move, as in "dig 4 7 - it is safe".
A line's *prefix* is a prompt, a list marker or both, as in "> 3. dig 4 7".

Add a new word for an action to `USAGE` in model/move.py or, if the word needs a cell beside it, to
move_spellings.py. Add a new way to begin a remark to move_remark.py. Add a new way to decorate a
move to `PROMPT`, `LIST_MARKER`, `_NOISE`, `_PUNCTUATION` or `_FILLER_WORDS` here.
"""

import re
from collections.abc import Iterable

from game.formats.move_remark import is_remark, remark_splits
from game.formats.move_spellings import ACTION_BY_ANY_NAME, ACTION_BY_NAME_WITH_CELL
from game.formats.source import UNDECODED
from game.model.errors import InputError, quoted, suggestion
from game.model.grid import Cell
from game.model.move import (
    ACTION_BY_WORD,
    CELL_ACTIONS,
    DIRECTIONS,
    NOTHING,
    USAGE,
    Action,
    Move,
    Note,
)

# Patterns that few lines need are left as text: compiling them all would slow every start.

# A line that needs no tidying, as nearly all are: one word in lower case, then any numbers.
# The word is not "at", which is a filler.
_PLAIN_MOVE = re.compile(r"(?!at\b)[a-z]+(?: [0-9]+)*")

# What stands before a move that was copied from a terminal or an email: "> dig", "$ dig" or ":dig".
PROMPT = r"^\s*(?:>[> ]*|\$ |:(?=[a-z]))"

# What may stand before a move in a list.
LIST_MARKER = r"""(?ix) ^\s* (?:
      [-*+\u2022\u2013\ufffd] \s+                             # a bullet
    | \(? \d+ [.):] \s* (?=[a-z(])                            # 1.dig    (1) dig    1) (4, 7) dig
    | \d+ [.):] \s+                                           # 1. 4 7 dig
    | (?:move|step|turn) \s* \d+ \s* [.):-] \s+ (?=.*[a-z])   # Step 1: dig
)"""

# What is deleted from a move, once its prefix, its comment and its remark are gone. For speed,
# an alternative may match its first character and only then look behind it, as `! (?<=\d!)` does.
_NOISE = r"""(?ix)
      \. (?<=\d\.) 0+ \b (?!\.\d)   # the .0 of 4.0, which pandas writes in a column that has gaps
    | \. \s* $                      # a full stop at the end
    | ! (?<=[\d)]!) !* \s* $        # dig 4 7!
    | ` | \*\*                      # Markdown's code and bold
    | : (?<=[a-z]:) (?= [ ] \(? \d+ [, ]+ \d )                                      # dig: 4 7
    | [ ] (?:on|cell|square|tile) (?= (?:[ ][a-z]+)? [ ] \(? \d+ [, ]+ \d )         # dig cell 4 7
    | ^ \s* (?:first|then|next|now|finally) ,? [ ] (?= [a-z -]+ \(? \d+ [, ]+ \d )  # Then dig 4 7
"""

_PUNCTUATION = str.maketrans(dict.fromkeys(",;|()[]{}\"'", " "))
_FILLER_WORDS = ("at",)

# Two labelled numbers, as in "row 4 col 7", "c=7 r=4" or "cell r4c7".
_LABELLED_CELL = r"""(?x) \b (?:at[ ]|cell[ ])?
    (r|row|c|col|column) [ =:]* (-?\d+) [ ]?
    (r|row|c|col|column) [ =:]* (-?\d+) \b
"""

# A byte that is not UTF-8 arrives as `UNDECODED` (U+FFFD). In a move it is most likely a bullet or
# a no-break space in Windows-1252, so it counts as a space.
_UNDECODED_SPACE = r"""(?x)
    (?<!\#)                   # but not in a spreadsheet's error, which _LOST_VALUE finds
    (?! (?<=[ ]) \ufffd \d )  # nor where it could be a minus sign
    \ufffd
"""

# What a spreadsheet shows in place of a value. Each begins with #, as a comment does.
_LOST_VALUE = r"""(?x) \# (?:
      [\u00a1\u00bf\ufffd]? [A-Z/0]+ [!?]   # REF!, DIV/0! or NAME?, and the same in Spanish
    | N/A | N/D | NV                        # "not available", in several languages
    | \#\#+                                 # a column too narrow for its value
    | \d+                                   # a number after the #, as in #4
) (?= [\s,;|"] | $ )"""

# A separator, then another field of a move: a lost value, a number, nothing or an action.
_ANOTHER_FIELD = rf"""(?ix) "? [,;|\t] [ "]* (?: [\#\d,;|\t] | $ | (?:{"|".join(Action)})\b )"""

_MOST_WORDS = 3  # an action, a row and a column
_MOST_DIGITS = 100  # far more than any cell needs, and far fewer than int() refuses


def parse_move(line: str) -> Move:
    """Return the move on a line, or raise InputError."""
    return move_from(move_words(line))


def is_move(line: str) -> bool:
    """Return whether a line is a valid move."""
    try:
        parse_move(line)
    except InputError:
        return False
    return True


def words_of(line: str) -> list[str]:
    """Return a line's words in lower case, without its comment and punctuation."""
    text = _undecoded_as_spaces(line).partition("#")[0]
    return text.translate(_PUNCTUATION).lower().split()


def whole_numbers(words: list[str]) -> list[int] | None:
    """Return the words as numbers, or None unless each is ASCII digits with an optional minus."""
    numbers = []
    for word in words:
        digits = word.removeprefix("-")
        if not (digits.isascii() and digits.isdigit()) or len(digits) > _MOST_DIGITS:
            return None
        numbers.append(int(word))
    return numbers


def cell_from(words: list[str]) -> Cell | None:
    """Return the cell that the words name, or None unless they are just a row and a column."""
    if len(words) != 2:
        return None
    numbers = whole_numbers(words)
    if numbers is None:
        return None
    row, col = numbers
    return row, col


def move_words(line: str) -> list[str]:
    """Return the words of the move on a line, without what people type around it.

    A blank line or a comment has none.
    """
    if _PLAIN_MOVE.fullmatch(line):
        return line.split()
    text = _without_prefix_or_comment(line)
    words = _tidy_words(text)
    may_have_remark = not all(word.isdigit() or word in ACTION_BY_ANY_NAME for word in words)
    if may_have_remark:
        return _tidy_words(_without_remark(text))
    return words


def is_blank_or_comment(line: str) -> bool:
    """Return whether a line holds at most a prefix, a comment and fillers such as "at"."""
    words = words_of(_without_noise(_without_prefix_or_comment(line)))
    return all(word in _FILLER_WORDS for word in words)


def _without_prefix_or_comment(line: str) -> str:
    """Return what is left of a line. Raise if part of its move was lost, or cannot be decoded."""
    before_slashes = line.partition("//")[0]
    unprefixed = without_prefix(_undecoded_as_spaces(before_slashes))
    text, hash_mark, comment = unprefixed.partition("#")
    if comment:
        _refuse_lost_value(words_of(_without_noise(text)), hash_mark + comment)
    if UNDECODED in before_slashes and not words_of(text):
        _refuse_undecoded_word(before_slashes)
    return text


def without_prefix(line: str) -> str:
    """Return a line without the prompt and the list marker that it may begin with."""
    return re.sub(LIST_MARKER, "", re.sub(PROMPT, "", line))


def _without_remark(text: str) -> str:
    """Turn "dig 4 7 - it is safe" into "dig 4 7". Only a valid move can have a remark."""
    for move_text, remark in remark_splits(text):
        try:
            move = move_from(_tidy_words(move_text))
        except InputError:
            continue
        if is_remark(remark, move, move_text):
            return move_text
    return text


def _tidy_words(text: str) -> list[str]:
    """Return a move's words, without `_NOISE`, fillers, labels such as "row" or a move number."""
    words = words_of(_without_noise(text))
    words = _without_labels(words)
    words = _without_move_number(words)
    return [word for word in words if word not in _FILLER_WORDS]


def _without_noise(text: str) -> str:
    return re.sub(_NOISE, "", text)


def _undecoded_as_spaces(line: str) -> str:
    return re.sub(_UNDECODED_SPACE, " ", line) if UNDECODED in line else line


def _refuse_undecoded_word(line: str) -> None:
    """Raise if a line that seems blank holds a whole word in some other encoding."""
    if UNDECODED * 2 in line.partition("#")[0]:
        raise InputError("this line is not in UTF-8: save the file as UTF-8")


def _refuse_lost_value(words: list[str], comment: str) -> None:
    """Raise if what looks like a comment is a spreadsheet's error in place of part of the move.

    Otherwise "dig,#REF!,4" would be read as "dig", and would dig at the cursor. `words` are those
    before the comment.
    """
    lost = re.match(_LOST_VALUE, comment)
    if not lost:
        return
    actions = [ACTION_BY_WORD[word] for word in words if word in ACTION_BY_WORD]
    may_lack_numbers = any(map(_takes_numbers, actions)) and len(words) < _MOST_WORDS
    if re.match(_ANOTHER_FIELD, comment[lost.end() :]):
        is_part_of_move = may_lack_numbers or not words  # dig,#REF!,4 or #REF!,4,7
    else:
        is_part_of_move = may_lack_numbers and len(words) == 1  # dig,#REF!
    if is_part_of_move:
        raise InputError(f"{quoted(lost[0])} stands where a value was lost: put that back")


def _takes_numbers(action: Action) -> bool:
    return USAGE[action].arguments != NOTHING


def _without_labels(words: list[str]) -> list[str]:
    """Turn "dig col 7 row 4" into "dig 4 7"."""
    text = " ".join(words)
    labelled = re.search(_LABELLED_CELL, text)
    if not labelled:
        return words
    first_label, first, second_label, second = labelled.groups()
    if first_label.startswith("r") and second_label.startswith("c"):
        return text.replace(labelled[0], f"{first} {second}").split()
    if first_label.startswith("c") and second_label.startswith("r"):
        return text.replace(labelled[0], f"{second} {first}").split()
    return words


def _without_move_number(words: list[str]) -> list[str]:
    """Turn "3 dig 4 7" into "dig 4 7", and "3 undo" into "undo".

    "3 dig" is left to be refused, since it may be "3 7 dig" with its column missing.
    """
    match words:
        case [number, word, *rest] if number.isdigit() and word in ACTION_BY_WORD:
            if rest or not _takes_numbers(ACTION_BY_WORD[word]):
                return [word, *rest]
        case [number, word, *rest] if number.isdigit() and word in ACTION_BY_NAME_WITH_CELL:
            return [word, *rest]
    return words


def move_from(words: list[str], other_commands: Iterable[str] = ()) -> Move:
    """Return the move that the words name, or raise InputError with advice.

    The advice for a mistyped word may suggest one of `other_commands`.
    """
    if not words:
        raise InputError("no move given: write one such as 'dig 0 3'")
    if words[0] not in ACTION_BY_WORD:
        words = _with_action_first(words)
    word, *rest = _with_name_joined(words)
    action = ACTION_BY_ANY_NAME.get(word)
    if action is None:
        names = [name for name in (*ACTION_BY_WORD, *other_commands) if len(name) > 1]
        advice = suggestion(word, names) or ": write one such as 'dig 0 3', or 'help'"
        raise InputError(f"{quoted(word)} is not a move{advice}")
    if action is Action.NOTE and rest and rest[-1] in tuple(Note):
        return move_from([word, *rest[:-1]])._replace(note=Note(rest[-1]))
    if not rest and word in ACTION_BY_WORD:  # other games' names need a cell
        return Move(action)

    if action in CELL_ACTIONS:
        cell = cell_from(rest)
        if cell:
            return Move(action, cell)
        wanted = f"a row and a column, as in '{word} 0 3'"
    elif action in DIRECTIONS:
        numbers = whole_numbers(rest)
        if numbers and len(numbers) == 1 and numbers[0] >= 0:
            return Move(action, steps=numbers[0])
        wanted = f"a number of cells, as in '{action} 3'"
    else:
        wanted = "nothing after it"
    if not rest:
        raise InputError(f"'{word}' takes {wanted}")
    has_more_words = len(words) > _MOST_WORDS and whole_numbers(rest) is None
    advice = " (write one move a line, and put '#' before a remark)" if has_more_words else ""
    raise InputError(f"'{word}' takes {wanted}, not {quoted(' '.join(rest))}{advice}")


def _with_name_joined(words: list[str]) -> list[str]:
    """Make one item of a name that has two words, such as "right click"."""
    name = " ".join(words[:2])
    return [name, *words[2:]] if name in ACTION_BY_NAME_WITH_CELL else words


def _with_action_first(words: list[str]) -> list[str]:
    """Turn "4 7 dig" into "dig 4 7"."""
    if not cell_from(words[:2]):
        return words
    row, col, *rest = words
    if not rest:
        cell = f"{row} {col}"
        raise InputError(f"'{cell}' has no action: write 'dig {cell}' or 'mark {cell}'")
    return [rest[0], row, col, *rest[1:]]
