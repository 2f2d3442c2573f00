"""Reading a file that holds one JSON object or list."""

import json
import re
from typing import Any

from game.formats.grid_decorations import has_bracketed_rows
from game.formats.grid_list import find_row_list
from game.formats.source import NumberedLines, Source

_JSON_BEGINNING = r"""(?x)
    \s* \{ \s* ("|$)         # an object: a key follows, or the line ends
    | \s* \[ \s* (["\[]|$)   # a list: a string or a list follows, or the line ends
"""


def is_json(lines: NumberedLines) -> bool:
    """Return whether the lines should be read as JSON. They must begin as JSON does.

    A plain list of rows is left to grid_reader.py, which also takes Python's and NumPy's spellings.
    That module cannot read a string's escapes, so a list with a backslash counts as JSON.
    """
    if not lines:
        return False
    _, first_line = lines[0]
    if not re.match(_JSON_BEGINNING, first_line):
        return False
    has_escapes = any("\\" in text for _, text in lines)
    if first_line.lstrip().startswith("{") or has_escapes:
        return True
    return not has_bracketed_rows(lines) and find_row_list(lines) is None


def read_json(source: Source, lines: NumberedLines) -> Any:
    """Return the JSON value in the lines. An error names the line of the source that is wrong."""
    try:
        return json.loads("\n".join(text for _, text in lines))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            cause = "more follows the first JSON value: keep one in a file"
        else:
            cause = f"this is not valid JSON: {error.msg.lower()}, at character {error.colno}"
        line_number, _ = lines[error.lineno - 1]
        raise source.error(line_number, cause) from None
    except (ValueError, RecursionError):
        first_line_number, _ = lines[0]
        raise source.error(
            first_line_number, "this JSON is too deep, or a number too long"
        ) from None
