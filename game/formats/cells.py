"""Splitting lines into cells, however a person, a spreadsheet, a chat or a program wrote them.

    x o $        x;;$        > `xo$`        0 | x o $        [x][ ][$]        [['x', None, '$']]

Each of these has three cells. Which lines are rows is for grid.py to say, and what a cell means is
for board_grid.py or position.py.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.formats.source import UNDECODED, NumberedLines, Source

# A square means covered in one game and open in another, so the readers treat all squares alike.
SQUARES = "■□▢▪▫◻◼◽◾☐█░▒▓⬛⬜🔲🔳🟦🟧🟨🟩🟪🟫"
BOMBS = "💣💥❌"
DIGITS = frozenset("012345678")

# How a line's cells are kept apart, if not by one of the DELIMITERS.
PACKED = ""
SPACED = " "
LISTED = "[]"
DELIMITERS = ("|", ";", ",", "\t")  # the first that a line holds is its own

_MOST_LINES = 2_000  # enough for the tallest board with a rule and a comment for each row
_TOO_MANY_LINES = "too many lines: the limit is 256 cells a side"

# Letters that a slip can put into a row: they look like x and o.
_LOOK_ALIKES = "\N{CYRILLIC SMALL LETTER HA}\N{CYRILLIC SMALL LETTER O}"

# The names that Discord, Slack and GitHub write between colons, where Unicode's are different.
_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COLOURS = ("blue", "brown", "green", "orange", "purple", "yellow")
_CHAT_NAMES = {
    **{name: str(number) for number, name in enumerate(_NUMBER_NAMES)},
    **{f"{name}_square": unicodedata.lookup(f"large {name} square") for name in _COLOURS},
    **dict.fromkeys(("flag", "triangular_flag"), "🚩"),
    **dict.fromkeys(("boom", "collision"), "💥"),
    "question": "❓",
    "grey_question": "❔",
    "x": "❌",
    "gem": "💎",
    "moneybag": "💰",
}

# Keycaps and wide letters become plain ones, and the walls of a drawn box become bars.
_PLAIN_CHARACTERS = {
    **str.maketrans("│┃║", "|||", "`\\\ufe0e\ufe0f\u20e3"),
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
}
_BETWEEN_WORDS = str.maketrans(dict.fromkeys("|;,\"'", " "))

_NO_VALUE = ("None", "null", "nan", "NaN", "NA")  # as programs write an empty field

_DISCORD_SPOILER = r"\|\|([^|]+)\|\|"
_BRACKETED_CELL = r"[\[(]([^\[\]()]{0,3})[\])]"
_BRACKETED_CELLS = rf"(?:{_BRACKETED_CELL},? *){{2,}}"

# A row's label, if something sets it off from the cells.
_LABEL = r"""(?ix) \s* (?:row[ ])? (\d{1,3}|[a-z]) (?:
      [:)] | \.[ ]                      # A: x o       1) x o      1. x o
    | [ ]*\| (?= [^|]*$ | .*\|\s*$ )    # 0 | x o      0 | x | o |
    | [ ]* (?=\[)                       # 0 [x][o]
    | [ ]+ (?= [^\s|;,]+ \s*$ )         # 0 xo
)"""

_BEFORE_A_LIST = r"""(?x)
    (?: [\w\[\] .:]{1,60} = )? \s* (?: [\w.]{1,20} \( )?   # board = np.array(
    (?= [\[({] \s* (?: [\[({"'] | $ ) )
"""
_LIST_TOKEN = r""""[^"]*"|'[^']*'|[\[\](){}]|[^\s,\[\](){}]+"""


class Line(NamedTuple):
    number: int
    text: str  # as it stands in the file
    words: str  # the text without decorations, and with one space for each run of separators
    cells: list[str]  # "" is an empty field
    separator: str
    label: str = ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def indent(self) -> int:
        """How many empty fields come first."""
        return next((index for index, cell in enumerate(self.cells) if cell), 0)

    @property
    def unpadded(self) -> list[str]:
        """The cells up to the last that is filled."""
        ends = (index + 1 for index, cell in enumerate(self.cells) if cell)
        return self.cells[: max(ends, default=0)]

    @property
    def has_digits(self) -> bool:
        return not DIGITS.isdisjoint(self.cells)


class Alphabet(NamedTuple):
    """The cells of a board, or of a position."""

    symbols: frozenset[str]  # in lower case
    blanks: frozenset[str]  # those symbols that are written in place of an empty field
    legend: str  # tells a user how to write cells
    is_position: bool = False

    def knows(self, cell: str) -> bool:
        return cell.lower() in self.symbols

    def other_letters(self, word: str) -> set[str]:
        letters = set(filter(str.isalpha, set(word.lower())))
        return letters - self.symbols - set(_LOOK_ALIKES)

    def finds_word(self, text: str) -> bool:
        """Return whether text has a real word. One wrong letter among cells is only a slip."""
        words = set(re.findall(r"\w{2,}", text))
        return any(len(self.other_letters(word)) > 1 for word in words)


def split_lines(source: Source, texts: NumberedLines, alphabet: Alphabet) -> list[Line]:
    """Return the lines as cells. A program's list gives a `Line` for each of its rows."""
    barred = (text for _, text in texts[:_MOST_LINES] if "|" in text)
    # In a table, `||x||` is x between empty fields. It is a spoiler if all bars are like that.
    has_spoilers = not any("|" in re.sub(_DISCORD_SPOILER, "", text) for text in barred)
    if texts and texts[0][1].startswith(">>>"):  # at Python's prompt, `...` is no row
        texts = [(number, text.removeprefix("...") or ">") for number, text in texts]
    if any(text.strip() == "```" for _, text in texts[1:_MOST_LINES]):  # Markdown, as in ```txt
        texts = [line for line in texts if not _names_language(line[1], alphabet)]
    plain_lines = (
        (number, text, _without_comment(undecorated(text, has_spoilers), alphabet))
        for number, text in texts
    )
    lines: list[Line] = []
    has_list = False
    for number, text, plain in plain_lines:
        before = re.match(_BEFORE_A_LIST, plain.lstrip())
        if before:
            first = (number, text, plain.lstrip()[before.end() :])
            rows = _list_rows(source, first, plain_lines, alphabet)
            if has_list and len(rows) > 1:
                raise source.error(number, "a second list begins here: keep one in a file")
            has_list |= len(rows) > 1
            lines += rows
        else:
            lines.append(_split_line(number, text, plain, alphabet))
        if len(lines) > _MOST_LINES:
            raise source.error(number, _TOO_MANY_LINES)
    return lines


def _names_language(text: str, alphabet: Alphabet) -> bool:
    return text.startswith("```") and text[3:].isalpha() and bool(alphabet.other_letters(text))


def undecorated(text: str, has_spoilers: bool = True) -> str:
    """Return text without what chats, emails and Markdown put around cells."""
    if has_spoilers and "||" in text:
        text = re.sub(_DISCORD_SPOILER, r"\1", text)
    if ">" in text:
        text = re.sub(r">!([^<>]+)!<", r"\1", text)  # Reddit's spoiler
        text = re.sub(r"^ *(?:> ?)+", "", text)  # quoted in a reply
    if "\\u" in text:  # as JSON writes a square
        text = re.sub(r"(?:\\u[0-9a-fA-F]{4})+", lambda codes: json.loads(f'"{codes[0]}"'), text)
    if UNDECODED in text and re.fullmatch(r"(?:[!-~]\ufffd+)+[!-~]?", text):
        text = text.replace(UNDECODED, " ")  # no-break spaces in Windows-1252
    if ":" in text:
        text = re.sub(r":([a-z]\w{0,40}):", _emoji_named, text)
    return text.translate(_PLAIN_CHARACTERS)


def _emoji_named(name: re.Match[str]) -> str:
    try:
        return _CHAT_NAMES.get(name[1]) or unicodedata.lookup(name[1].replace("_", " "))
    except (KeyError, UnicodeError):
        return ":"  # still one cell, though an unknown one


def _without_comment(text: str, alphabet: Alphabet) -> str:
    """Drop a comment from the end of a line. It must have a word, since `#` may be a cell."""
    row, _, comment = text.rpartition("#")
    is_comment = row.strip() and row[-1].isspace() and alphabet.finds_word(comment)
    return row if is_comment else text


def _split_line(number: int, text: str, plain: str, alphabet: Alphabet) -> Line:
    words = " ".join(plain.translate(_BETWEEN_WORDS).split())
    if text.isspace() and "\t" not in text:
        return Line(number, text, words, list(text), PACKED)
    label = re.match(_LABEL, plain)
    if label:
        cells, separator = split_cells(plain[label.end() :], alphabet)
        if len(cells) > 1 and not alphabet.knows("".join(cells)):
            return Line(number, text, words, cells, separator, label[1])
    cells, separator = split_cells(plain, alphabet)
    if "" in cells:
        words = " ".join(word for word in words.split() if word not in _NO_VALUE)
    return Line(number, text, words, cells, separator)


def split_cells(text: str, alphabet: Alphabet) -> tuple[list[str], str]:
    """Return the cells in undecorated text, and their separator."""
    bare = text.strip()
    if bare.startswith(("[", "(")):
        if re.fullmatch(_BRACKETED_CELLS, bare):
            return [cell.strip() for cell in re.findall(_BRACKETED_CELL, bare)], LISTED
        row = re.fullmatch(r"\[([^\[\]]+)\],?", bare)
        if row and ("," in row[1] or not alphabet.finds_word(row[1])):  # not "[Board 1]"
            return _listed_cells(re.findall(_LIST_TOKEN, row[1]), alphabet), LISTED

    delimiter = next((each for each in DELIMITERS if each in text), None)
    if delimiter:
        if delimiter == "|":
            text = bare.removeprefix("|").removesuffix("|")  # borders
        fields = list(map(cell_of, text.split(delimiter)))
        filled = [field for field in fields if field]
        if len(filled) != 1 or len(filled[0]) == 1 or alphabet.knows(filled[0]):
            return fields, delimiter
        bare = filled[0]  # a title, or a whole row, in one field

    words = bare.split()
    if len(words) != 1:
        return list(map(cell_of, words)), SPACED
    word = bare.strip("\"'")
    is_one_cell = word.isalpha() and alphabet.knows(word)
    return ([word] if is_one_cell else list(word)), PACKED


def _list_rows(
    source: Source,
    first: tuple[int, str, str],
    following: Iterator[tuple[int, str, str]],
    alphabet: Alphabet,
) -> list[Line]:
    """Read a list as Python, NumPy, JSON or C writes it, over as many lines as it takes.

    Each line comes as its number, its text and its undecorated text.
    """
    rows: list[Line] = []
    outer: list[tuple[int, str]] = []  # the line number and text of items that are in no row
    inner: list[str] = []
    depth = 0
    number, text, plain = first
    while True:
        for token in () if plain.lstrip().startswith("#") else re.finditer(_LIST_TOKEN, plain):
            if token[0] in "[({":
                depth += 1
            elif token[0] not in "])}" and depth == 2:
                inner.append(token[0])
            elif token[0] not in "])}":
                outer.append((number, token[0]))
            elif depth == 2:
                rows.append(Line(number, text, "", _listed_cells(inner, alphabet), LISTED))
                inner = []
                depth = 1
            else:
                is_end = re.fullmatch(r"[,;) ]*(dtype.*)?", plain[token.end() :].strip())
                if is_end and not (rows and outer):
                    return rows or _flat_list_rows(outer, text, alphabet)
                depth = 0
            if not 0 < depth <= 2:
                raise source.error(number, "this is no list of rows, as [[1, 0], [0, 2]] is")
            if len(rows) > _MOST_LINES:
                raise source.error(number, _TOO_MANY_LINES)
        line = next(following, None)
        if line is None:
            raise source.error(number, "this list is cut short: a closing bracket is missing")
        number, text, plain = line


def _flat_list_rows(items: list[tuple[int, str]], text: str, alphabet: Alphabet) -> list[Line]:
    """Return the one row of ['x', 'o'], or the two rows of ['xo', 'o$']."""
    cells = [cell_of(item) for _, item in items]
    if any(len(cell) < 2 or alphabet.knows(cell) for cell in cells):
        return [Line(items[0][0], text, "", cells, LISTED)]
    return [
        Line(number, text, "", split_cells(row, alphabet)[0], LISTED)
        for (number, _), row in zip(items[: _MOST_LINES + 1], cells, strict=False)
    ]


def _listed_cells(items: list[str], alphabet: Alphabet) -> list[str]:
    cells = [cell_of(item) for item in items]
    if len(cells) == 1 and len(cells[0]) > 1 and not alphabet.knows(cells[0]):
        return split_cells(cells[0].lstrip("[("), alphabet)[0]  # [xo$]
    return cells


@lru_cache
def cell_of(item: str) -> str:
    """Return the cell for a field, a word or an item of a list, such as 'x', None or 1.0."""
    item = item.strip()
    if item in _NO_VALUE:
        return ""
    whole = "." in item and re.fullmatch(r"(-?[0-9]+)\.0*(?:e\+00)?", item)
    return whole[1] if whole else item.strip("\"' ")


def read_json_object(source: Source, texts: NumberedLines) -> dict[str, object] | None:
    """Return None unless the lines begin as one."""
    text = "\n".join(text for _, text in texts)
    if not re.match(r'\s*\{\s*"[^"]*"\s*:', text):
        return None
    try:
        return dict(json.loads(text))
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.lower()} (character {error.colno})"
        if error.msg == "Extra data":
            cause = "more follows the first JSON value: keep one in a file"
        raise source.error(texts[error.lineno - 1][0], cause) from None
    except (ValueError, RecursionError):
        raise source.error(texts[0][0], "this JSON is too deep, or a number too long") from None
