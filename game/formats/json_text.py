"""Reading a file that holds one JSON object or list."""

import json
import re
from typing import Any

from game.formats.grid_decorations import is_row_by_row
from game.formats.grid_list import find_row_list
from game.formats.source import Numbered, Source

_JSON_BEGINNING = re.compile(
    r"""
    \s* \{ \s* ("|$)         # an object: a key follows, or the line ends
    | \s* \[ \s* (["\[]|$)   # a list: a string or a list follows, or the line ends
    """,
    re.VERBOSE,
)


def is_json(lines: Numbered) -> bool:
    """Return whether the lines begin as JSON does, and are not for the grid reader.

    That reads a whole list of rows in any language's spelling, but knows none of JSON's escapes.
    """
    if not (lines and _JSON_BEGINNING.match(lines[0][1])):
        return False
    _, first_line = lines[0]
    has_escapes = any("\\" in text for _, text in lines)
    if first_line.lstrip().startswith("{") or has_escapes:
        return True
    return not is_row_by_row(lines) and find_row_list(lines) is None


def read_json(source: Source, lines: Numbered) -> Any:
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
        raise source.error(lines[0][0], "this JSON is too deep, or a number too long") from None
