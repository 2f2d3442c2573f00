"""Telling a title above a script's moves, or a closing line below them, from a mistyped move.

A script is a file with one move a line. Its titles ("Ada, week 1") and closing lines ("I won!")
are skipped. Skipping a mistyped move would silently change the game, so no line that could be a
mistyped move is skipped. A move is an action, often with a row and a column, as in "dig 4 7". With
no cell, as in "dig" or "down", it uses the cursor.
"""

import re
from itertools import pairwise

from game.formats.move_remark import may_hold_move, remark_splits, words_and_numbers
from game.formats.move_spellings import ACTION_BY_ANY_NAME, action_meant_by
from game.formats.move_text import LIST_MARKER, PROMPT, without_prefix, words_of
from game.model.errors import suggestion
from game.model.grid import MAX_SIDE
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, DIRECTIONS, Action

# Two or more capitalised words, such as "Mark Twain", unless they begin as "Dig Here" does.
_PERSONS_NAME = r"(?!(?i:dig|open|step|flag|up|down|left|right) )[A-Z][a-z]+( [A-Z][a-z]+)+"
# One part of a name in any alphabet, such as "Bo", "O'Neil" or an initial. Either case matches.
_NAME_PART = r"[^\W\d_](?:[a-zA-Z'-]|[^\x00-\x7f\d])*"
# Actions that are one typo from a common name, such as Mary, Nate, Dawn or Wright.
_NAME_LIKE_ACTIONS = (Action.MARK, Action.NOTE, *DIRECTIONS)
_PADDING = " \t,;|\"'"  # what a spreadsheet puts around a title
_SCHOOL_CLASS = r"\d+[A-Z]+|[A-Z]+\d+|[A-Z]{2,} \d+"  # 7F, R2 or AP 3
_REMARK_ON_A_MOVE = r"\s//|\bbecause\b"  # these follow a move, and never a title
_THREE_LETTERS = r"[^\W\d_]{3}"

# A word that may be meant as a row or a column.
_NUMBER_LIKE = r"""(?x)
      \W? \d{1,3} \W?   # 4    -4    4:
    | \d+ \. \d+        # 4.5
    | [ol]              # a letter typed for 0 or 1
"""
_MISSING_SPACE = r"\b[a-z]+\d+ \d"  # as in "dig4 7"

# In a word, a byte that was not UTF-8 is most likely an accented letter.
_UNDECODED_LETTER = r"(?<=[a-zA-Z\ufffd])\ufffd(?!\d)"

_MOST_STRAY_LETTERS = 2  # any more may be a word
_TYPO_SIMILARITY = 0.7  # "hnit" and "hint" are 0.75 alike

# The parts of a title that could be taken for a cell or a move. A date such as "Mar 4 2017" needs
# a four-digit year. Otherwise "mar 4 17", a mistyped "mark 4 17", would pass for a date.
_DATE_OR_DETAIL = r"""(?ix) (?<![\w.]) (?:
      \d{4} [-/.] \d\d? [-/.] \d\d?                             # 2026-12-25
    | \d\d? [-/.] (?:\d\d?|[a-z]{3}) [-/.] (?:\d{4}|\d\d)       # 12/25/26    25-Dec-26
    | \d\d? (?:st|nd|rd|th|\.)? [ ] \w{2,9} \.? ,? [ ] \d{4}    # 25 December 2026
    | [^\W\d]{3,9} \.? [ ] \d\d? (?:st|nd|rd|th)? ,? [ ] \d{4}  # Dec 25, 2026
    | \d\d? : \d\d (?: :\d\d)? (?: [ ]? [ap]m)?                 # 10:30 am
    | (?:week|period|class|grade|year|group|homework|problem|exercise|board) :? [ ] \d+
    | (?:name|student) : [^\d]*                                 # Name: Mark
    | date :
    | score :? [ ] -? \d+ [ ]? / [ ]? \d+                       # Score 25/35
    | (?: (?:board|code) :? [ ])? ts\d+ - [a-z\d]+              # a board code
) (?!\w)"""
# A date with no year, or a score. With only single digits, as in "3/4", it may well be a cell.
_SHORT_DATE = r"(?<![\w./])(?:\d+/\d\d+|\d\d/\d)(?![\w/])"

# A closing line may name these moves to say what help was taken: "I won with no hint or undo".
_HELP_TAKEN = r"""(?ix) \b (?: no | without | with(?:out)? [ ] (?:an?|any|one) )
    [ ] (?:hint|undo|help|odds) (?: [ ] or [ ] (?:hint|undo|help|odds) )* \b
"""

# A closing line of one or two words may be an unknown move, unless it has one of these words.
_CLOSING_WORDS = frozenset(
    (
        *("won", "win", "lost", "victory", "solved", "score", "points", "time"),
        *("done", "finished", "complete", "end", "over", "all"),
        *("thanks", "thank", "bye", "gg", "yay"),
    )
)
_FEWEST_WORDS_IN_SENTENCE = 3


def is_title(line: str) -> bool:
    """Return whether a line above the moves, which failed to parse, is plainly a title."""
    line = _with_letters_restored(line)
    if _begins_with_mistyped_move(line):
        return False
    if _is_plain_title(line):
        return True
    rest = _without_details(line)
    if not words_and_numbers(rest):
        return rest != line  # True if the line was only a date, or the like
    return _is_plain_title(rest) or _is_plain_name(rest)


def may_be_name(line: str) -> bool:
    """Return whether a line is written as a person's name.

    Such a line has no cell, but may still be a mistyped move that uses the cursor: "Dawn" may be
    meant as "down". The caller must decide which it is.
    """
    line = _with_letters_restored(line)
    name = re.sub(_DATE_OR_DETAIL, "", line)
    return _is_written_as_name(name) and not _begins_with_mistyped_move(line)


def is_name_and_move(line: str) -> bool:
    """Return whether a line is both a person's name and a move that is spelt right."""
    return line.strip(_PADDING) == "Mark"


def may_be_prose(line: str) -> bool:
    """Return whether a refused line may have been meant as a title or a remark."""
    return line.lstrip(_PADDING)[:1].isupper() or not _begins_with_mistyped_move(line)


def is_closing(line: str, *, is_first: bool) -> bool:
    """Return whether a line below the moves, which failed to parse, is plainly a closing line.

    The first closing line (`is_first`) must be a sentence or a full name, or have one of the
    `_CLOSING_WORDS`. A later one may be as short as a signature.
    """
    text = re.sub(_HELP_TAKEN, "", _without_details(line))
    tokens = words_and_numbers(without_prefix(text))
    if not tokens:
        return text != line  # True if the line was only a date, or the like
    words = [token for token in tokens if not token.isdigit()]
    if (
        not words
        or _has_col_or_coordinate_pair(text)
        or may_hold_move(tokens)
        or _begins_with_mistyped_move(text)
    ):
        return False
    if action_meant_by(words[0]) or words[-1] in ACTION_BY_ANY_NAME:
        return False
    if _CLOSING_WORDS.intersection(words) or re.fullmatch(_PERSONS_NAME, text.strip()):
        return True
    if is_first:
        return len(words) >= _FEWEST_WORDS_IN_SENTENCE and _is_plain_title(text)
    return _is_plain_title(text) or _is_plain_name(text)


def _with_letters_restored(line: str) -> str:
    """Return a line with a letter in place of each byte in a word that could not be decoded."""
    # Any accented letter would do: it only has to keep the word in one piece.
    return re.sub(_UNDECODED_LETTER, "\N{LATIN CAPITAL LETTER E WITH ACUTE}", line)


def _without_details(line: str) -> str:
    return re.sub(_SHORT_DATE, "", re.sub(_DATE_OR_DETAIL, "", line))


def _name_parts(text: str) -> list[str]:
    """Turn "Smith, D." into "Smith" and "D"."""
    return re.findall(r"[^\s,.]+", text.strip(_PADDING))


def _is_written_as_name(text: str) -> bool:
    """Return whether text is capitalised words and initials that are not surely a move.

    "Ada M.", "Mark O'Neil" and "Dawn" pass. "Dig Here" and "Hunt" (a typo for "hint") do not.
    """
    parts = _name_parts(text)
    if any(part[0].islower() or not re.fullmatch(_NAME_PART, part) for part in parts):
        return False
    words = [part.lower() for part in parts]
    if any(word in ACTION_BY_ANY_NAME for word in words if len(word) > 1 and word != "mark"):
        return False
    letters = "".join(words)
    if len(letters) < 2 or _may_name_a_cell(words):
        return False
    return action_meant_by(letters) in (None, *_NAME_LIKE_ACTIONS)


def _is_plain_name(text: str) -> bool:
    """Return whether text is a name that resembles no move, such as "Bo" or "D. Smith"."""
    if not _is_written_as_name(text) or text.isupper():  # "RR" may mean right, twice
        return False
    parts = [part.lower() for part in _name_parts(text)]
    if action_meant_by("".join(parts)):
        return False
    words = [part for part in parts if len(part) > 1]
    return not any(_resembles_action(word) or _abbreviates_action(word) for word in words)


def _resembles_action(word: str) -> bool:
    return bool(suggestion(word, map(str, Action), cutoff=_TYPO_SIMILARITY))


def _abbreviates_action(word: str) -> bool:
    """Return whether a word is two letters of an action, as "dn" is of "down"."""
    return len(word) == 2 and any(name[0] == word[0] and word[1] in name[1:] for name in Action)


def _has_col_or_coordinate_pair(text: str) -> bool:
    """Return whether text names a column, or has what may be a row and a column side by side."""
    words = words_of(text)
    if "col" in words or "column" in words:
        return True
    pairs = pairwise(words)
    return any(_may_be_a_coordinate(row) and _may_be_a_coordinate(col) for row, col in pairs)


def _begins_with_mistyped_move(line: str) -> bool:
    """Return whether a line, less its prompt and any remark, looks like a mistyped move."""
    text = re.sub(PROMPT, "", line).partition("//")[0].strip()
    if re.fullmatch(_PERSONS_NAME, text):
        return False
    beginnings = [move_text for move_text, _ in remark_splits(text)]
    has_prompt_or_remark = bool(re.match(PROMPT, line) or re.search(_REMARK_ON_A_MOVE, line))
    return any(
        _is_mistyped_move(part, has_prompt_or_remark=has_prompt_or_remark)
        for part in [*beginnings, text]
    )


def _is_mistyped_move(text: str, *, has_prompt_or_remark: bool) -> bool:
    """Return whether text looks like a move. With a prompt or a remark, it is never a name."""
    tokens = words_and_numbers(text)
    words = [token for token in tokens if not token.isdigit()]
    if not words or re.fullmatch(_SCHOOL_CLASS, text.strip()):
        return False
    has_number = len(words) < len(tokens)
    begins_with_action = words[0] in ACTION_BY_ANY_NAME and text.split()[0].lower() == words[0]
    if has_number and begins_with_action:
        return True
    letters = "".join(words)  # so that a stray space, as in "un do", does not count as a typo
    has_one_letter_move = any(letter in ACTION_BY_ANY_NAME for letter in letters)
    if has_number and has_one_letter_move and len(letters) <= _MOST_STRAY_LETTERS:
        return True  # as in "2 x r", where "r" is a move

    action = action_meant_by(letters)
    if has_prompt_or_remark:
        return bool(action or action_meant_by(words[0]))
    if action is None:
        return False
    if text.islower():
        return True
    # With a capital it may be a name: Mary, Stef and Dawn are each one typo from a move.
    if sorted(letters) == sorted(action):
        return True  # the letters are only out of order, as in "Mrak"
    if not has_number:
        return False
    # "Dawn 2" may be the whole move "down 2", whereas "Mary 2" as "mark 2" would lack a column.
    is_spelt_right = any(word in ACTION_BY_ANY_NAME for word in words)
    return is_spelt_right or action not in CELL_ACTIONS


def _is_plain_title(line: str) -> bool:
    """Return whether a line is a full name, or has no cell and no action at either end."""
    text = line.strip(_PADDING)
    if re.fullmatch(_PERSONS_NAME, text):
        return True
    if re.match(LIST_MARKER, line) or not re.search(_THREE_LETTERS, text):
        return False

    all_words = words_of(line)
    if _may_name_a_cell(all_words):
        return False
    words = [word.strip(".:") for word in all_words if not re.fullmatch(_NUMBER_LIKE, word)]
    if not words:
        return False
    first_word = re.sub(r"\d", "", words[0])  # "dig4" gives "dig"
    if first_word in ACTION_BY_WORD or words[-1] in ACTION_BY_WORD:
        return False

    if len(words) >= _FEWEST_WORDS_IN_SENTENCE:
        return True
    is_one_lower_case_word = len(words) == 1 and text[0].islower()
    return not (_resembles_action(first_word) or is_one_lower_case_word)


def _may_name_a_cell(words: list[str]) -> bool:
    """Return whether the words have two coordinates anywhere, or a move such as "dig4 7"."""
    coordinates = [word for word in words if _may_be_a_coordinate(word)]
    return len(coordinates) >= 2 or re.search(_MISSING_SPACE, " ".join(words)) is not None


def _may_be_a_coordinate(word: str) -> bool:
    if not re.fullmatch(_NUMBER_LIKE, word):
        return False
    return not word.isdigit() or int(word) < MAX_SIDE
