"""Arguments that several commands share, and the kinds of value that they take."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date

from game.engine.origin import today
from game.model.errors import quoted
from game.model.setup import DEALS, GRADES, PRESETS


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,4000}", text.strip()):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number")
    return int(text)


def positive_number(text: str) -> int:
    if (number := whole_number(text)) < 1:
        raise ArgumentTypeError(f"it must be 1 or more, not {number}")
    return number


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,20})(?: *[xX\u00d7, ] *([0-9]{1,20}))?", text.strip())
    if not match:
        raise ArgumentTypeError(f"{quoted(text)} is not a size: write ROWSxCOLS, as in 10x20")
    return int(match[1]), int(match[2] or match[1])


def _day(text: str) -> str:
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return date.fromisoformat(text).isoformat()
    except ValueError:
        pass
    raise ArgumentTypeError(f"{quoted(text)} is not a date: write YYYY-MM-DD, as in {today()}")


def add_game_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("which game").add_argument
    add(
        "--preset",
        type=str.lower,
        metavar="|".join(PRESETS),
        help="8x8 (the default), 16x16 or 16x30",
    )
    add("--size", type=_size, metavar="ROWSxCOLS", help="a custom size, up to 256x256")
    add("--traps", type=whole_number, metavar="N", help="how many traps")
    add("--treasures", type=whole_number, metavar="N", help="how many; 0 is plain Minesweeper")
    add(
        "--deal",
        type=str.lower,
        metavar="|".join(DEALS),
        help="no guess needed (the default), only the first dig safe, or pure chance",
    )
    add(
        "--logic",
        type=str.lower,
        metavar="|".join(GRADES),
        help="a fair board that needs one, two, or three and more clues at a time",
    )
    add("--seed", type=whole_number, metavar="N", help="the same seed deals the same board")
    add(
        "--daily", nargs="?", const=today(), type=_day, metavar="YYYY-MM-DD", help="the day's board"
    )
    add("--board", metavar="FILE", help="a board file, a record, or a shipped board's name")


def add_json_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_look_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="use ASCII characters only")
    parser.add_argument("--no-color", action="store_true", help="use no colour (or set NO_COLOR)")
