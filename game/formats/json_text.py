"""A file that holds one JSON object or list."""

import json
import re
from typing import Any

from game.formats.source import Numbered, Source

_BEGINNING = re.compile(r'\s*(\{\s*("|$)|\[\s*(["\[]|$))')


def is_json(lines: Numbered) -> bool:
    return bool(lines and _BEGINNING.match(lines[0][1]))


def read_json(source: Source, lines: Numbered) -> Any:
    try:
        return json.loads("\n".join(text for _, text in lines))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            cause = "more follows the first JSON value: keep one in a file"
        else:
            cause = f"this is not valid JSON: {error.msg.lower()}, at character {error.colno}"
        raise source.error(lines[error.lineno - 1][0], cause) from None
    except (ValueError, RecursionError):
        raise source.error(lines[0][0], "this JSON is too deep, or a number too long") from None
