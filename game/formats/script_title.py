"""Telling a title above a script, such as a name or a date, from a mistyped first move.

A title is skipped. Skipping a mistyped move would silently change the game, so a line that could
be either is not a title.
"""

import re

from game.formats.move_text import LIST_MARKER, words_of
from game.model.errors import suggestion
from game.model.grid import MAX_SIDE
from game.model.move import ACTION_BY_WORD, Action

# Two or more capitalised words. "Mark Twain" is a name, but "Dig Here" is not.
_PERSONS_NAME = r"(?!(?i:dig|open|step|flag|up|down|left|right) )[A-Z][a-z]+( [A-Z][a-z]+)+"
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

_TYPO_SIMILARITY = 0.7  # "hnit" and "hint" are 0.75 alike


def is_title(line: str) -> bool:
    """Return whether a line that is not a valid move is plainly not meant as one."""
    line = re.sub(_UNDECODED_LETTER, "\N{LATIN CAPITAL LETTER E WITH ACUTE}", line)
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
    first_word = re.sub(r"\d", "", words[0])
    if first_word in ACTION_BY_WORD or words[-1] in ACTION_BY_WORD:
        return False

    if len(words) > 2:
        return True
    if suggestion(first_word, map(str, Action), cutoff=_TYPO_SIMILARITY):
        return False
    is_one_lower_case_word = len(words) == 1 and text[0].islower()
    return not is_one_lower_case_word


def _may_name_a_cell(words: list[str]) -> bool:
    coordinates = [word for word in words if _may_be_a_coordinate(word)]
    return len(coordinates) >= 2 or re.search(_MISSING_SPACE, " ".join(words)) is not None


def _may_be_a_coordinate(word: str) -> bool:
    if not re.fullmatch(_NUMBER_LIKE, word):
        return False
    return not word.isdigit() or int(word) < MAX_SIDE
