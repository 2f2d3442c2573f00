"""Removing what chats, forums and other programs put around cells, before a line is split.

To read a new decoration, add a line to `_DECORATIONS`. To read a new name for an emoji, add it to
`_CHAT_NAMES`. What an emoji means is for the board's or the position's table of symbols to say.
"""

import re
import unicodedata
from collections.abc import Callable

from game.formats.source import Numbered

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# The names that Discord, Slack and GitHub write between colons, where they are not Unicode's own.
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

_SPOILER = re.compile(r"\|\|([^|]+)\|\|")  # Discord's, as in ||1||
_TWO_SPOILERS = re.compile(rf"{_SPOILER.pattern} *{_SPOILER.pattern}")
_FEWEST_PLAIN_SPOILERS = 3
_EMOJI = re.compile(r":[a-z_]+:|[\u20e3\u25a0-\U0001faff]")  # by its name, or itself
_BRACKETED_CELL = re.compile(r"[\[(]([^\[\]()]{0,3})[\])]")
_ROW_OF_BRACKETED_CELLS = re.compile(  # [1][2] or (1)(2), perhaps after a label
    rf"^(?P<label>\s*(?:\w{{1,3}} *)?)(?:{_BRACKETED_CELL.pattern},?\s*){{2,}}$"
)
_BRACKETED_ROW = re.compile(r"^\s*\[([^\[\]]{2,})\],?\s*$")  # [1, 2]
_SECOND_PROMPT = re.compile(r"^\.\.\.(?: *$| +(?=[a-z]{3}))")
_QUOTE_MARKS = re.compile(
    r"""
    ^ [ ]* (?: >[ ]? )+ (?= \s* [^>\s] )  # before some text; Python's prompt looks the same
    | ^ (?: > | >>> ) [ ]* $              # or before none
    """,
    re.VERBOSE,
)
_FENCE_WITH_LANGUAGE = re.compile(
    r"""
    ^ [ ]* ```
    (?: c | md | xml | (?! [mox]* [a-z]? [mox]* [ ]* $ ) [a-z]+ )  # but not a row, as `xoq` may be
    [ ]* $
    """,
    re.VERBOSE,
)
_WALL_AFTER_LABEL = re.compile(
    r"""
    ^ ( [ ]* \w{1,3} [ ]* ) \u2502
    (?= (?: [ ]* [^\u2502\s] ){2} [^\u2502]* \u2502? [ ]* $ )  # cells, with no wall between them
    """,
    re.VERBOSE,
)
# A no-break space saved in Windows-1252 arrives as U+FFFD. Only between all cells is it surely one.
_SPACED_BY_UNDECODED_BYTES = re.compile(r"^\ufffd*[!-~](?:\ufffd+[!-~])+\ufffd*$")


def _with_spaces(match: re.Match[str]) -> str:
    return match[0].replace("\ufffd", " ")


def _emoji_named(match: re.Match[str]) -> str:
    """Return the emoji for a name such as `:bomb:`, or the name itself if there is none."""
    name = match[1]
    try:
        return _CHAT_NAMES.get(name) or unicodedata.lookup(name.replace("_", " "))
    except KeyError:
        return match[0]


def _usual_width(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _between_bars(match: re.Match[str]) -> str:
    """Turn `[1][ ]` into `|1| |`, which keeps an empty cell as an empty field."""
    return f"{match['label']}|{'|'.join(_BRACKETED_CELL.findall(match[0]))}|"


# What people write around cells, and what replaces it. They are applied in this order.
_DECORATIONS: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    (re.compile(r">!([^<>]+)!<"), r"\1"),  # Reddit's spoiler: >!1!<
    (_SPACED_BY_UNDECODED_BYTES, _with_spaces),
    (_QUOTE_MARKS, ""),
    (_FENCE_WITH_LANGUAGE, "```"),
    (re.compile(r"(?<!`)`{1,3}(?=[^`\s])|(?<=[^`\s])`{1,3}"), ""),  # Markdown's code: `1 2`
    (re.compile(r"\\([*#_.-])"), r"\1"),  # Markdown's escapes: \*
    (re.compile(r":([a-z_]+):"), _emoji_named),
    (re.compile("[\ufe0e\ufe0f\u20e3]"), ""),  # what makes an emoji or a keycap of a character
    (re.compile("[\uff01-\uff5e]"), _usual_width),  # the wide digits of East Asian keyboards
    (_ROW_OF_BRACKETED_CELLS, _between_bars),
    (_WALL_AFTER_LABEL, r"\1|"),
    (re.compile("\u2502"), " "),  # any other wall of a drawn box
)


def undecorated(text: str) -> str:
    """Return one line, or one cell, without the decorations that it alone shows to be such."""
    if not text.strip():
        return text
    for decoration, replacement in _DECORATIONS:
        text = decoration.sub(replacement, text)
    return text


def undecorated_lines(lines: Numbered) -> Numbered:
    """Return the lines without any decorations. Some can be told only from all the lines."""
    plain = [(number, undecorated(text)) for number, text in _without_spoiler_bars(lines)]
    if is_row_by_row(plain):
        return [(number, _without_row_brackets(text)) for number, text in plain]
    return plain


def _without_row_brackets(text: str) -> str:
    # Among bracketed rows, `...` is no row, but the prompt of the loop that printed them.
    return _BRACKETED_ROW.sub(r"\1", _SECOND_PROMPT.sub("", text))


def is_row_by_row(lines: Numbered) -> bool:
    """Return whether several lines are each a list of cells, as `print(row)` leaves them."""
    return sum(1 for _, text in lines if _BRACKETED_ROW.match(text)) > 1  # one may be a title


def _without_spoiler_bars(lines: Numbered) -> Numbered:
    """Return the lines without the bars of spoilers, if that is what all their bars are.

    One line cannot tell, since `||x||||x||` is also a table's row with some empty fields.
    """
    barred = [text for _, text in lines if "|" in text]
    if any("|" in _SPOILER.sub("", text) for text in barred):
        return lines
    hidden = [cell for text in barred for cell in _SPOILER.findall(text)]
    are_many = len(hidden) >= _FEWEST_PLAIN_SPOILERS and any(map(_TWO_SPOILERS.search, barred))
    if are_many or any(map(_EMOJI.search, hidden)):
        return [(number, _SPOILER.sub(r"\1", text)) for number, text in lines]
    return lines
