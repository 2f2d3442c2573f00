"""Telling a remark after a move, as in "dig 4 7 - it is safe", from more of the move.

A remark is dropped. Dropping part of a move, or a second move, would silently change the game, so
text that could be either is not a remark.
"""

import re
from collections.abc import Iterator

from game.formats.move_spellings import ACTION_BY_ANY_NAME, action_meant_by
from game.model.move import Action, Move

# These two are parts of verbose patterns, in which spaces are ignored.
_DASH = r"(?: \s -+ (?![\d-]) | -+ \s | [\u2013\u2014] (?!\d) )"  # a dash, but not a minus sign
_BECAUSE = r"\b (?:because|since) \b"

# What may begin a remark.
_REMARK_OPENER = rf"""(?ix)
      {_DASH}
    | {_BECAUSE}
    | [(\[] | /\*                   # (safe)    /* safe */
    | <-+ | [-=]+> | [\u2190\u2192] # an arrow
    | [,;:|\t] [ "]* (?=[a-z])      # another field, unless it is a number
    | [ ]{{3}} (?=[a-z])            # three spaces, as " - " becomes if its dash is not UTF-8
    | [.!] \s+ (?=[a-z])            # another sentence
"""
_LONGEST_MOVE = 80  # a remark must begin within this many characters

_WORD_OR_NUMBER = r"[^\W\d_]+(?:'[a-z]+)?|\d+"  # a word may have an apostrophe: it's
_REPEAT = r"(?ix) \b (?: twice | x\ ?\d+ | \d+\ ?x | times ) \b"  # as in "twice", "x2" or "2x"
_NUMBER = r"(?ix) \d | \b (?:zero|one|two|three|four|five|six|seven|eight|nine|ten) \b"
_JOINING_WORDS = ("and", "then", "also")

_CELL = r"\d+ \W+ (?: (?:r|row|c|col|column) \W* )? \d+ \b | r\d+c\d+ \b"  # 2 0, 2 col 0 or r2c0
# A cell that is tacked on for the same action, as in "dig 0 3, then 2 0".
_FURTHER_CELL = rf"""(?ix)
    (?: \b (?: then | also | next | plus | finally | afterwards | after[ ]that | followed[ ]by )
      | (?<! [\d)][ ] ) (?<! [\d)],[ ] ) (?: \band | & )    # but not "traps at 0 1 and 0 2"
      | (?<=[a-z]) [);]                                     # (safe), 2 0
    )
    \W* (?: (?:at|on|cell|r|row|c|col|column) \W* )* (?:{_CELL})
    (?! \)? [ ] (?! {_BECAUSE} | and\b | then\b ) [a-z] )   # but not "then 2 0 is safe"
  | \d \W+ \d+ \W+ (?: too | as[ ]well ) \b                 # 2 0 as well
"""
_WORDS_BEFORE_A_CELL = (
    "at",
    "on",
    "cell",
    "row",
    "col",
    "column",
    "from",
    "by",
    "near",
    "see",
    "beside",
)


def remark_splits(text: str) -> Iterator[tuple[str, str]]:
    """Yield each way to split a text into what may be a move and what may be a remark on it."""
    for opener in re.finditer(_REMARK_OPENER, text[:_LONGEST_MOVE]):
        yield text[: opener.start()], text[opener.start() :]


def is_remark(remark: str, move: Move, move_text: str) -> bool:
    """Return whether the text that follows a move, which was typed as `move_text`, is a remark."""
    words = words_and_numbers(remark)
    if not any(map(_is_prose, words)) or may_hold_move(words):
        return False
    if re.search(_REPEAT, remark) or re.search(_FURTHER_CELL, remark):
        return False
    # A move that has its numbers, or is undo or redo, is unlikely to begin a title or longer move.
    is_complete = re.search(r"\d", move_text) or move.action in (Action.UNDO, Action.REDO)
    if is_complete or re.match(rf"(?ix) \W* {_BECAUSE}", remark):
        return True
    # A bare word may begin a title ("Mark - homework"), or its cell may follow ("dig (four, two)").
    # So it takes a remark only in lower case, with a dash and no number: "mark - it is a trap".
    follows_dash = re.match(rf"(?x) {_DASH}", remark) is not None
    return follows_dash and move_text.islower() and not re.search(_NUMBER, remark)


def _is_prose(word: str) -> bool:
    return len(word) > 1 and not word.isdigit() and word not in _JOINING_WORDS


def words_and_numbers(text: str) -> list[str]:
    """Return a text's words, in lower case, and its numbers. "Dig4" gives "dig" and "4"."""
    return re.findall(_WORD_OR_NUMBER, text.lower())


def may_hold_move(words: list[str]) -> bool:
    """Return whether the words of a sentence may hold a move, even a mistyped one."""
    clauses: list[list[str]] = [[]]
    for word in words:
        if word in _JOINING_WORDS:
            clauses.append([])
        else:
            clauses[-1].append(word)
    return any(map(_clause_may_be_move, clauses)) or _has_action_and_cell(words)


def _clause_may_be_move(clause: list[str]) -> bool:
    """Return whether a clause is only the names of moves, or is any one word and a cell."""
    numbers = [word for word in clause if word.isdigit()]
    names = [word for word in clause if not word.isdigit() and word not in _WORDS_BEFORE_A_CELL]
    if not names:
        return False
    if len(names) > 1:
        return all(name in ACTION_BY_ANY_NAME for name in names)
    is_word_and_cell = len(numbers) == 2 and len(clause) == 3  # such as another game's "poke 4 7"
    return is_word_and_cell or action_meant_by(names[0]) is not None


def _has_action_and_cell(words: list[str]) -> bool:
    """Return whether the words hold a move such as "dig 4 7" anywhere."""
    triples = zip(words, words[1:], words[2:], strict=False)
    return any(
        word in ACTION_BY_ANY_NAME and row.isdigit() and col.isdigit() for word, row, col in triples
    )
