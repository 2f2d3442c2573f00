"""Reading one line of text as a move.

`move_words` strips what people type around a move, so that "3. Dig at row 4, col 7 - it is safe"
gives ["dig", "4", "7"].

A *remark* is prose after a whole move. It is dropped, so it must not hold another move.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from game.formats.source import UNDECODED
from game.model.errors import InputError, quoted, suggestion
from game.model.grid import Cell
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, DIRECTIONS, Action, Move, Note

# Other games' names need a cell beside them: alone, "r" could mean right, redo or resign.
ACTION_BY_NAME = {
    **ACTION_BY_WORD,
    **dict.fromkeys(("r", "click", "tap", "uncover", "left-click"), Action.DIG),
    "right-click": Action.MARK,
}

# The patterns that few lines need are left as text, since compiling them would slow a start.
_PLAIN_MOVE = re.compile(r"(?:[0-9]+\. )?([A-Za-z]+(?:[ ,][0-9]+)*)")

_PREFIX = re.compile(r"""(?ix) \s*
    (?: >[> ]* | \$[ ] | :(?=[a-z]) )?                            # a prompt
    (?: [-*+\u2022\u2013] \s+                                     # a bullet
      | \(? \d+ [.):] (?: [\s\ufffd]+ | (?=[a-z(]) )              # 1. dig    (1) dig
      | (?:move|step|turn) \s* \d+ \s* [.):-] \s+ (?=.*[a-z])     # Step 1: dig
    )?
""")
_NOISE = r"""(?x)
      (?<=\d) \.0+ \b (?!\.\d)                # pandas writes 4.0 in a column that has gaps
    | \.$ | (?<=[\d)]) !+$ | ` | \*\*
    | (?<=[a-z]) : (?= [ ] \(? \d+ [, ]+ \d )                       # dig: 4 7
    | ^ (?:first|then|next|now|finally) ,? [ ] (?= [a-z -]+ \(? \d+ [, ]+ \d )
"""
_PUNCTUATION = str.maketrans(dict.fromkeys(",;|()[]{}\"'" + UNDECODED, " "))
_FILLERS = ("at", "on", "cell", "square", "tile")  # before a cell
_ROW = r"\b(?:r|row)[ =:]*(?P<row>-?\d+)"
_COL = r"(?:c|col|column)[ =:]*(?P<col>-?\d+)"

# What a spreadsheet shows in place of a value. It begins with #, as a comment does.
_LOST_VALUE = r"""(?x) (?: ^ | [,;|\t] [ "]* )
    ( \# (?: \W?[A-Z/0]+[!?] | N/[AD] | NV | \#\#+ ) ) (?= [ "]* (?: [,;|\t] | $ ) )
"""

_REMARK_OPENER = re.compile(r"""(?ix)
      \s -+ (?![\d-]) | -+ \s | [\u2013\u2014] (?!\d) | [ ]\ufffd[ ]  # a dash, but no minus sign
    | \b (?:because|since) \b
    | [(\[] | /\* | <-+ | [-=]+> | [\u2190\u2192]
    | [,;:|\t] [ "]* (?=[a-z]) | [.!] \s+ (?=[a-z]) | [ ]{3} (?=[a-z])
""")
_LONGEST_MOVE = 60  # characters, before its remark
_CLAUSE_END = re.compile(r"""(?x)
    (?<!\d) [(),;] | [(),;] (?! \s* \d )
    | (?<! \d[ ] ) \band\b | \band\b (?! [ ]\d )  # but not "traps at 0 1 and 0 2"
    | \b (?: then | also | because | since | too | as[ ]well ) \b
""")
_NUMBER = re.compile("-?[0-9]{1,100}")
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_]{2}")
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+")
_REPEAT = re.compile(r"\b(?:twice|times|x ?\d+|\d+ ?x)\b")
_WORD_AND_CELL = r"(?<!the )\b([a-z]+) (?:at )?\d+,? \d"
_CHANCE = r"50[/-]50|\d+ ?%"
_AMOUNT = r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|row|col)\b"


class NoProse(InputError):
    """A fault in a line that no script may pass over as a title or a closing line."""


def parse_move(line: str) -> Move:
    return move_from(move_words(line))


def words_of(line: str) -> list[str]:
    """Return a line's words in lower case, without its comment and punctuation."""
    return line.partition("#")[0].translate(_PUNCTUATION).lower().split()


def whole_numbers(words: list[str]) -> list[int] | None:
    return list(map(int, words)) if all(map(_NUMBER.fullmatch, words)) else None


def cell_from(words: list[str]) -> Cell | None:
    numbers = whole_numbers(words) if len(words) == 2 else None
    return (numbers[0], numbers[1]) if numbers else None


def bare_text(line: str) -> str:
    """Return a line without its prompt, its list marker and its comment."""
    text = line.partition("//")[0].partition("#")[0].lstrip(UNDECODED)
    prefix = _PREFIX.match(text)
    return text[prefix.end() if prefix else 0 :].strip()


def move_words(line: str) -> list[str]:
    """Return the words of the move on a line. A blank line or a comment has none."""
    if words := _plain_words(line):
        return words
    if "#" in line:
        _refuse_lost_value(line)
    if UNDECODED in line and re.search(r"^\W*\ufffd\ufffd\W*$|[ ]\ufffd\d", line.partition("#")[0]):
        raise NoProse("this line is not in UTF-8: save the file as UTF-8")
    return list(_words_before_remark(bare_text(line)))


def _plain_words(text: str) -> list[str]:
    """Return the words of one word and its numbers, as most moves are, or else []."""
    plain = _PLAIN_MOVE.fullmatch(text)
    return plain[1].lower().replace(",", " ").split() if plain else []


def _refuse_lost_value(line: str) -> None:
    """Keep "dig,#REF!,4" from being read as "dig", at the cursor."""
    lost = re.search(_LOST_VALUE, line)
    if lost and line.index("#") == lost.start(1) and len(words_of(line)) < 3:
        is_comment = lost[0] == line.strip() and lost[0].startswith("##")
        if not is_comment:
            raise NoProse(f"{quoted(lost[1])} stands where a value was lost: put that back")


@lru_cache(maxsize=4096)  # a numbered script repeats its moves, though never its lines
def _words_before_remark(text: str) -> tuple[str, ...]:
    for opener in _REMARK_OPENER.finditer(text, 0, _LONGEST_MOVE):
        typed, remark = text[: opener.start()], text[opener.start() :]
        words = _whole_move(typed)
        if words and _is_remark(remark.lower(), typed, words):
            return words
    return tuple(_tidy_words(text))


@lru_cache(maxsize=4096)
def _whole_move(text: str) -> tuple[str, ...]:
    words = _plain_words(text.rstrip()) or _tidy_words(text)
    try:
        move_from(words)
    except InputError:
        return ()
    return tuple(words)


def _tidy_words(text: str) -> list[str]:
    words = words_of(re.sub(_NOISE, "", text.lower().strip()))
    words = without_cell_labels(" ".join(words)).replace("t click", "t-click").split()
    if len(words) > 2:
        words = [word for word in words if word not in _FILLERS]
    match words:
        case [number, word, *rest] if number.isdigit() and word in ACTION_BY_NAME:
            # That is the move's number, unless "3 dig" is "3 7 dig" with its column missing.
            if rest or ACTION_BY_NAME[word] not in (*CELL_ACTIONS, *DIRECTIONS):
                return [word, *rest]
    return words


def without_cell_labels(text: str) -> str:
    """Turn "col 7 row 4" or "r4c7" into "4 7"."""
    if "c" not in text or "r" not in text:
        return text
    text = re.sub(rf"{_ROW},? ?{_COL}\b", r"\g<row> \g<col>", text)
    return re.sub(rf"\b{_COL},? ?{_ROW[2:]}\b", r"\g<row> \g<col>", text)


def _is_remark(remark: str, typed: str, words: tuple[str, ...]) -> bool:
    if words[0] == "note" and re.match(r"\W*(?:safe|[abc])\b(?! \w)", remark):
        return False  # in "note 2 3, safe" it is the kind of note
    if _DIGIT.search(remark):
        remark = re.sub(_CHANCE, "chance", remark)
    if not _WORD.search(remark) or _holds_move(remark):
        return False
    is_whole = len(words) > 1 or words[0] in ("undo", "redo")
    if is_whole or re.match(r"\W*(?:because|since)\b", remark):
        return True
    # One word may begin a title ("Mark - homework"), or have its numbers to come ("up - two").
    return typed.islower() and not re.search(_AMOUNT, remark)


def _holds_move(text: str) -> bool:
    """Return whether lower-case prose may hold a move, a further cell or an order to repeat."""
    if _DIGIT.search(text):
        text = re.sub(r"\((\d+),? ?(\d+)\)", r"\1 \2", without_cell_labels(text))
        if any(name in ACTION_BY_NAME for name in re.findall(_WORD_AND_CELL, text)):
            return True
    if _REPEAT.search(text):
        return True
    for clause in filter(None, _CLAUSE_END.split(text)):
        words = _WORD_OR_NUMBER.findall(clause)
        names = [word for word in words if not word.isdigit() and word != "and"]
        if words and not names:
            return True
        is_word_and_cell = len(words) == 3 and names != ["from"]  # another game's "poke 4 7"
        if len(names) == 1 and (is_word_and_cell or actions_like(names[0])):
            return True
    return False


@lru_cache(maxsize=4096)
def actions_like(word: str) -> frozenset[Action]:
    """Return the actions that a word names, or would name but for one letter."""
    if word in ACTION_BY_NAME:
        return frozenset([ACTION_BY_NAME[word]])
    names = _names_near(word[:2], len(word))
    return frozenset([ACTION_BY_WORD[name] for name in names if _is_slip(word, name)])


@lru_cache(maxsize=4096)
def _names_near(beginning: str, length: int) -> list[str]:
    """Return the few names worth comparing: one slip spares one of the first two letters."""
    names = (name for name in ACTION_BY_WORD if len(name) > 1 and abs(len(name) - length) <= 1)
    return [name for name in names if not set(beginning).isdisjoint(name[:2])]


def _is_slip(word: str, name: str) -> bool:
    if len(set(word).difference(name)) > 1:  # the quick test
        return False
    from difflib import SequenceMatcher  # a start does not need it

    shared = sum(block.size for block in SequenceMatcher(None, word, name).get_matching_blocks())
    return shared >= max(len(word), len(name)) - 1


def move_from(words: list[str], other_commands: Iterable[str] = ()) -> Move:
    """The advice for a mistyped word may suggest one of `other_commands`."""
    if not words:
        raise InputError("no move given: write one such as 'dig 0 3'")
    if words[0] not in ACTION_BY_NAME and cell_from(words[:2]):
        if len(words) == 2:
            cell = " ".join(words)
            raise InputError(f"'{cell}' has no action: write 'dig {cell}' or 'mark {cell}'")
        words = [words[2], *words[:2], *words[3:]]
    word, *rest = words
    action = ACTION_BY_NAME.get(word)
    if action is None:
        names = [name for name in (*ACTION_BY_WORD, *other_commands) if len(name) > 1]
        advice = suggestion(word, names) or ": write one such as 'dig 0 3', or 'help'"
        raise InputError(f"{quoted(word)} is not a move{advice}")

    note = Note.PLAIN
    if word == "note" and (kinds := [kind for kind in Note if kind in rest]):
        note = kinds[0]
        rest = [word for word in rest if word not in (note, "-")]
    numbers = whole_numbers(rest)
    match numbers:
        case [] if word in ACTION_BY_WORD:
            return Move(action, note=note)
        case [row, col] if action in CELL_ACTIONS:
            return Move(action, (row, col), note=note)
        case [steps] if action in DIRECTIONS and steps >= 0:
            return Move(action, steps=steps)

    cause = f"'{word}' takes {_wanted(action, word)}"
    if rest:
        cause += f", not {quoted(' '.join(rest))}"
    if len(rest) > 2 and numbers is None:
        cause += " (write one move a line, and put '#' before a remark)"
    raise InputError(cause)


def _wanted(action: Action, word: str) -> str:
    if action is Action.NOTE:
        return f"a row and a column, as in '{word} 0 3', and then perhaps safe, a, b or c"
    if action in CELL_ACTIONS:
        return f"a row and a column, as in '{word} 0 3'"
    return f"a number of cells, as in '{action} 3'" if action in DIRECTIONS else "nothing after it"
