"""Arguments that several commands share, and the game that they ask for."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from datetime import date
from functools import partial

from game.engine.origin import Origin, daily_origin, fresh_origin, today
from game.formats.source import STDIN
from game.model.errors import InputError, quoted
from game.model.grid import Cell
from game.model.setup import DEALS, GRADES, PRESETS, Rules, make_setup, rules_named
from game.storage.catalog import load_origin

DEAL_OPTIONS = ("preset", "size", "traps", "treasures", "deal", "logic", "seed")
GAME_OPTIONS = ("board", "daily", "rules", *DEAL_OPTIONS)
BOARD_HELP = "a board file, a record, a shipped board's name or a game ID; - is standard input"
RULES_HELP = "in a hunt, treasure is found by logic too"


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
    group = parser.add_argument_group("which game")
    add = group.add_argument
    choice = partial(add, type=str.lower)
    choice("--preset", metavar="|".join(PRESETS), help="8x8 (the default), 16x16 or 16x30")
    add("--size", type=_size, metavar="ROWSxCOLS", help="a custom size, up to 256x256")
    add("--traps", type=whole_number, metavar="N", help="how many traps")
    add("--treasures", type=whole_number, metavar="N", help="how many; 0 is plain Minesweeper")
    choice(
        "--deal",
        metavar="|".join(DEALS),
        help="no guess needed (the default), only the first dig safe, or pure chance",
    )
    choice(
        "--logic",
        metavar="|".join(GRADES),
        help="a fair board that needs one, two, or three and more clues at a time",
    )
    choice("--rules", metavar="|".join(Rules), help=RULES_HELP)
    add("--seed", type=whole_number, metavar="N", help="the same seed deals the same board")
    add(
        "--daily", nargs="?", const=today(), type=_day, metavar="YYYY-MM-DD", help="the day's board"
    )
    add("--board", metavar="FILE", help=BOARD_HELP)


def add_start_argument(parser: ArgumentParser, default: str) -> None:
    about = f"the first dig (default: {default})"
    parser.add_argument("--start", nargs=2, type=whole_number, metavar=("R", "C"), help=about)


def add_json_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_look_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="use ASCII characters only")
    parser.add_argument("--no-color", action="store_true", help="use no colour (or set NO_COLOR)")


def given(options: Namespace, *names: str) -> list[str]:
    """Those of these options that were on the command line."""
    values = vars(options)
    return [name for name in names if values.get(name) is not None and values[name] is not False]


def refuse(options: Namespace, others: Sequence[str], because: str) -> None:
    if clash := given(options, *others):
        raise InputError(f"{because}, so it cannot go with --{clash[0]}")


def wants_colour(options: Namespace) -> bool:
    return not (options.no_color or os.environ.get("NO_COLOR"))


def asked_start(options: Namespace) -> Cell | None:
    return (options.start[0], options.start[1]) if options.start else None


def board_origin(options: Namespace) -> Origin:
    rules = options.rules and rules_named(options.rules)
    return load_origin(options.board, rules, allow_stdin=True)


def asked_origin(options: Namespace) -> Origin:
    """The game that the arguments of `add_game_arguments` ask for."""
    if options.board is not None:
        refuse(options, ("daily", *DEAL_OPTIONS), "--board gives the whole layout")
        if options.board == STDIN == vars(options).get("moves"):
            raise InputError("--board and --moves cannot both read standard input: name a file")
        return board_origin(options)
    if options.daily is not None:
        refuse(options, DEAL_OPTIONS, "--daily is the same board for everyone")
        return daily_origin(options.daily, rules_named(options.rules))
    setup = make_setup(
        options.preset,
        options.size,
        options.traps,
        options.treasures,
        options.deal,
        options.logic,
        options.rules,
    )
    return fresh_origin(setup, options.seed)
