"""Telling a title above a script's moves, or a closing line below them, from a mistyped move.

A script is a file with one move a line. Its titles ("Ada, week 1") and closing lines ("I won!")
are skipped. Skipping a mistyped move would silently change the game, so a line that could be one is
neither a title nor a closing line.
"""

import re
from itertools import pairwise

from game.formats.move_remark import may_hold_move, remark_splits, words_and_numbers
from game.formats.move_spellings import ACTION_BY_ANY_NAME, action_meant_by
from game.formats.move_text import LIST_MARKER, PROMPT, without_prefix, words_of
from game.model.errors import suggestion
from game.model.grid import MAX_SIDE
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, Action

# Two or more capitalised words. "Mark Twain" is a name, but "Dig Here" is not.
_PERSONS_NAME = r"(?!(?i:dig|open|step|flag|up|down|left|right) )[A-Z][a-z]+( [A-Z][a-z]+)+"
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

# The parts of a title that could be taken for a cell or a move. A date with its month in letters
# needs a four-digit year, or "mar 4 17", a mistyped mark, would pass for one.
_DATE_OR_DETAIL = r"""(?ix) (?<![\w.]) (?:
      \d{4} [-/.] \d\d? [-/.] \d\d?                             # 2026-12-25
    | \d\d? [-/.] (?:\d\d?|[a-z]{3}) [-/.] (?:\d{4}|\d\d)       # 12/25/26    25-Dec-26
    | \d\d? (?:st|nd|rd|th|\.)? [ ] \w{2,9} \.? ,? [ ] \d{4}    # 25 December 2026
    | [^\W\d]{3,9} \.? [ ] \d\d? (?:st|nd|rd|th)? ,? [ ] \d{4}  # Dec 25, 2026
    | \d\d? : \d\d (?: :\d\d)? (?: [ ]? [ap]m)?                 # 10:30 am
    | (?:week|period|class|grade|year|group|homework|problem|exercise|board) :? [ ] \d+
    | (?:name|student) : [^\d]*                                 # Name: Mark
    | date :
) (?!\w)"""

# A closing line of one or two words must have one of these, or it may be an unknown move.
_CLOSING_WORDS = frozenset(
    (
        *("won", "win", "lost", "victory", "solved", "score", "points"),
        *("done", "finished", "complete", "end", "over", "all"),
        *("thanks", "thank", "bye", "gg", "yay"),
    )
)
_FEWEST_WORDS_IN_SENTENCE = 3


def is_title(line: str) -> bool:
    """Return whether a line above the moves, which is not a move, is plainly not meant as one."""
    # Any accented letter would do: it only has to keep the word in one piece.
    line = re.sub(_UNDECODED_LETTER, "\N{LATIN CAPITAL LETTER E WITH ACUTE}", line)
    if _begins_with_mistyped_move(line):
        return False
    if _is_plain_title(line):
        return True
    rest = re.sub(_DATE_OR_DETAIL, "", line)
    if rest == line:
        return False
    return not words_and_numbers(rest) or _is_plain_title(rest)


def is_closing(line: str, *, is_first: bool) -> bool:
    """Return whether a line below the moves, which is not a move, is plainly not meant as one.

    The first closing line (`is_first`) must be a sentence or a full name, or have one of the
    `_CLOSING_WORDS`. A later one may be as short as a signature.
    """
    text = re.sub(_DATE_OR_DETAIL, "", line)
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
    is_sentence = len(words) >= _FEWEST_WORDS_IN_SENTENCE
    return (is_sentence or not is_first) and _is_plain_title(text)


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
    letters = "".join(words)  # so that a stray space, as in "un do", is no typo
    has_one_letter_name = any(letter in ACTION_BY_ANY_NAME for letter in letters)
    if has_number and has_one_letter_name and len(letters) <= _MOST_STRAY_LETTERS:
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
        return True  # "Mrak"
    if not has_number:
        return False
    # "Dawn 2" would be a whole move, but "Mary 2" would lack a column.
    is_spelt_right = any(word in ACTION_BY_ANY_NAME for word in words)
    return is_spelt_right or action not in CELL_ACTIONS


def _is_plain_title(line: str) -> bool:
    """Return whether a line is a name, or words with no cell that do not begin or end in a move."""
    text = line.strip(" \t,;|\"'")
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
    resembles_action = bool(suggestion(first_word, map(str, Action), cutoff=_TYPO_SIMILARITY))
    is_one_lower_case_word = len(words) == 1 and text[0].islower()
    return not (resembles_action or is_one_lower_case_word)


def _may_name_a_cell(words: list[str]) -> bool:
    """Return whether the words have two coordinates anywhere, or a move such as "dig4 7"."""
    coordinates = [word for word in words if _may_be_a_coordinate(word)]
    return len(coordinates) >= 2 or re.search(_MISSING_SPACE, " ".join(words)) is not None


def _may_be_a_coordinate(word: str) -> bool:
    if not re.fullmatch(_NUMBER_LIKE, word):
        return False
    return not word.isdigit() or int(word) < MAX_SIDE
