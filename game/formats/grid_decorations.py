"""Removing decorations: what chats, forums and other programs put around the cells of a grid.

This is done before a line is split into cells. To remove another decoration, add a line to
`_DECORATIONS`. To read another name for an emoji, add it to `_CHAT_NAMES`. What an emoji means is
decided later, in board/symbols.py or position_symbols.py.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from game.formats.source import UNDECODED, NumberedLines

# What stands for a cell that is drawn but empty, as in `[ ]` or `[' ', ' ']`. It means the same as
# an empty field, but can never be taken for a spreadsheet's padding.
BLANK_CELL = "\N{OPEN BOX}"

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# The names of emoji that Discord, Slack and GitHub write between colons, if Unicode's names differ.
_CHAT_NAMES = {
    **{name: str(number) for number, name in enumerate(_NUMBER_NAMES)},
    "blue_square": "\N{LARGE BLUE SQUARE}",
    "brown_square": "\N{LARGE BROWN SQUARE}",
    "green_square": "\N{LARGE GREEN SQUARE}",
    "orange_square": "\N{LARGE ORANGE SQUARE}",
    "purple_square": "\N{LARGE PURPLE SQUARE}",
    "yellow_square": "\N{LARGE YELLOW SQUARE}",
    "red_square": "\N{LARGE RED SQUARE}",
    "question": "\N{BLACK QUESTION MARK ORNAMENT}",
    "grey_question": "\N{WHITE QUESTION MARK ORNAMENT}",
    "flag": "\N{TRIANGULAR FLAG ON POST}",
    "triangular_flag": "\N{TRIANGULAR FLAG ON POST}",
    "boom": "\N{COLLISION SYMBOL}",
    "collision": "\N{COLLISION SYMBOL}",
    "x": "\N{CROSS MARK}",
    "gem": "\N{GEM STONE}",
    "moneybag": "\N{MONEY BAG}",
}

_Replacement = str | Callable[[re.Match[str]], str]

# The patterns are compiled only when first used: compiling them here would slow every start.

_SPOILER = r"\|\|([^|]+)\|\|"  # text that Discord hides until it is clicked: ||1||
_TWO_SPOILERS = rf"{_SPOILER} *{_SPOILER}"
_FEWEST_SPOILERS_WITHOUT_EMOJI = 3
_EMOJI = r":[a-z_]+:|[\u20e3\u25a0-\U0001faff]"  # by its name, or itself
_BRACKETED_CELL = r"[\[(]([^\[\]()]{0,3})[\])]"  # [1], (1) or [ ]
_ROW_OF_BRACKETED_CELLS = rf"""(?x)
    ^ (?P<label> \s* (?: \w{{1,3}} [ ]* )? )  # perhaps a row label
    (?: {_BRACKETED_CELL} ,? \s* ){{2,}} $    # [1][2] or (1), (2)
"""
_BRACKETED_ROW = r"^\s*\[([^\[\]]{2,})\],?\s*$"  # [1, 2]
QUOTED = r""""[^"\n]*"|'[^'\n]*'"""  # a string in double or single quotes
_MISSING_ITEM = r"(?:^|(?<=,)) *(?=,)"  # [ , , 1] has two missing items

# Python's `...` prompt, alone or before three letters. Anywhere else the dots may be cells.
_CONTINUATION_PROMPT = r"^\.\.\.(?: *$| +(?=[a-z]{3}))"

# The `>` that an email puts before a quoted line. Python's `>>>` prompt looks the same.
_QUOTE_MARKS = r"""(?x)
    ^ [ ]* (?: >[ ]? )+ (?= \s* [^>\s] )  # before some text
    | ^ (?: > | >>> ) [ ]* $              # alone on its line
"""

# The line that opens a block of code in Markdown, such as ```text. It must not be confused with
# ```xoo, where the first row follows the backticks: `m`, `o` and `x` are cells.
_FENCE_WITH_LANGUAGE = r"""(?x)
    ^ [ ]* ```
    (?: c | md | xml                          # languages whose names look like such a row
      | (?! [mox]* [a-z]? [mox]* [ ]* $ )     # anything but a row with at most one typo
        [a-z]+
    )
    [ ]* $
"""

# The backticks around code in Markdown, as in `1 2`. A fence (``` alone on its line) is kept.
_CODE_BACKTICKS = r"""(?x)
    (?<!`) `{1,3} (?=[^`\s])  # before some text
    | (?<=[^`\s]) `{1,3}      # after some text
"""

# A row label and then a wall, which is the upright line (U+2502) of a drawn box. The wall
# becomes `|`, as in `0 | x o`, which shows that what stands before it is a label and not a cell.
_WALL_AFTER_LABEL = r"""(?x)
    ^ ( [ ]* \w{1,3} [ ]* ) \u2502
    (?= (?: [ ]* [^\u2502\s] ){2} [^\u2502]* \u2502? [ ]* $ )  # cells, with no wall between them
"""

# A row of boxes with walls between them, of which some are empty and some are not.
_ROW_WITH_EMPTY_BOX = r"""(?x)
    ^ (?= .* \u2502 [ ]+ \u2502 ) (?= .* [^\u2502\s] )
    [ ]* (?: \w{1,3} [ ]* )?                              # perhaps a row label
    \u2502 (?: [ ]* (?: [^\u2502\s] [ ]* )? \u2502 ){2,} [ ]* $
"""

# A byte that is not UTF-8 arrives as `UNDECODED` (U+FFFD), and may be a Windows-1252 no-break
# space. We take such bytes for spaces only if they stand between every two characters of a line.
_SPACED_BY_UNDECODED_BYTES = r"^\ufffd*[!-~](?:\ufffd+[!-~])+\ufffd*$"


def _undecoded_as_spaces(match: re.Match[str]) -> str:
    return match[0].replace(UNDECODED, " ")


def _emoji_named(match: re.Match[str]) -> str:
    """Return the emoji for a name such as `:bomb:`, or the name itself if there is none."""
    name = match[1]
    try:
        return _CHAT_NAMES.get(name) or unicodedata.lookup(name.replace("_", " "))
    except KeyError:
        return match[0]


def _with_usual_width(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _between_bars(match: re.Match[str]) -> str:
    """Turn `[1][2]` into `|1|2|`, and write `BLANK_CELL` for each `[ ]`."""
    cells = "|".join(cell.strip() or BLANK_CELL for cell in re.findall(_BRACKETED_CELL, match[0]))
    return f"{match['label']}|{cells}|"


def _walls_as_bars(match: re.Match[str]) -> str:
    return match[0].replace("\u2502", "|")


# The pattern of each decoration, and what replaces it. They are applied in this order.
_DECORATIONS: tuple[tuple[str, _Replacement], ...] = (
    (r">!([^<>]+)!<", r"\1"),  # Reddit's spoiler: >!1!<
    (_SPACED_BY_UNDECODED_BYTES, _undecoded_as_spaces),
    (_QUOTE_MARKS, ""),
    (_FENCE_WITH_LANGUAGE, "```"),
    (_CODE_BACKTICKS, ""),
    (r"\\([*#_.-])", r"\1"),  # Markdown's escapes: \*
    (r":([a-z_]+):", _emoji_named),
    ("[\ufe0e\ufe0f\u20e3]", ""),  # suffixes that draw a character as text, an emoji or a keycap
    ("[\uff01-\uff5e]", _with_usual_width),  # the wide characters of East Asian keyboards
    (_ROW_OF_BRACKETED_CELLS, _between_bars),
    (_ROW_WITH_EMPTY_BOX, _walls_as_bars),  # as spaces, the walls would hide the empty box
    (_WALL_AFTER_LABEL, r"\1|"),
    ("\u2502", " "),  # any other wall of a drawn box
)


@cache  # they are applied to every line, and a look-up in `re`'s own cache is slower
def _compiled_decorations() -> list[tuple[re.Pattern[str], _Replacement]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in _DECORATIONS]


def undecorated(text: str) -> str:
    """Return one line, or one cell, without decorations. `undecorated_lines` finds more kinds."""
    if not text.strip():
        return text
    for decoration, replacement in _compiled_decorations():
        text = decoration.sub(replacement, text)
    return text


def undecorated_lines(lines: NumberedLines) -> NumberedLines:
    """Return the lines without decorations, even those that take several lines to recognise."""
    plain = [(number, undecorated(text)) for number, text in _without_spoiler_bars(lines)]
    if has_bracketed_rows(plain):
        return [(number, _without_row_brackets(text)) for number, text in plain]
    return plain


def _without_row_brackets(text: str) -> str:
    # Among bracketed rows, `...` is no row, but the prompt of the loop that printed them.
    text = re.sub(_CONTINUATION_PROMPT, "", text)
    row = re.match(_BRACKETED_ROW, text)
    if row is None:
        return text
    items = re.sub(QUOTED, _blank_cell_if_empty, row[1])
    return re.sub(_MISSING_ITEM, BLANK_CELL, items)


def _blank_cell_if_empty(string: re.Match[str]) -> str:
    between_quotes = string[0][1:-1]
    return string[0] if between_quotes.strip() else BLANK_CELL


def has_bracketed_rows(lines: NumberedLines) -> bool:
    """Return whether several lines are each a list of cells, as `print(row)` leaves them."""
    bracketed = [text for _, text in lines if re.match(_BRACKETED_ROW, text)]
    return len(bracketed) > 1  # a single one may be a title


def _without_spoiler_bars(lines: NumberedLines) -> NumberedLines:
    """Return the lines without the `||` of spoilers, if every bar in them belongs to a spoiler.

    `||x||||x||` may also be a table's row with some empty fields. So the bars are removed only if
    they hide an emoji, or if there are several spoilers and two of them stand side by side.
    """
    barred = [text for _, text in lines if "|" in text]
    if any("|" in re.sub(_SPOILER, "", text) for text in barred):
        return lines
    hidden = [cell for text in barred for cell in re.findall(_SPOILER, text)]
    hides_emoji = any(re.search(_EMOJI, cell) for cell in hidden)
    has_neighbours = any(re.search(_TWO_SPOILERS, text) for text in barred)
    if hides_emoji or (has_neighbours and len(hidden) >= _FEWEST_SPOILERS_WITHOUT_EMOJI):
        return [(number, re.sub(_SPOILER, r"\1", text)) for number, text in lines]
    return lines
