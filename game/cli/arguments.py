"""Arguments that several commands share, and the game that they ask for."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from game.engine.origin import Origin, daily_origin, fresh_origin, local_today, utc_today
from game.formats.source import STDIN
from game.model.errors import InputError, quoted
from game.model.grid import Cell
from game.model.setup import DEALS, LOGICS, PRESETS, Rules, make_setup, rules_named
from game.storage.catalog import load_origin

# DEAL_OPTIONS describe a random board to make (to "deal"). GAME_OPTIONS are all that choose a game.
DEAL_OPTIONS = ("preset", "size", "traps", "treasures", "deal", "logic", "seed")
GAME_OPTIONS = ("board", "daily", "rules", *DEAL_OPTIONS)

BOARD_HELP = "a board's file, code or name, a record or a game ID; - is standard input"
RULES_HELP = "in a hunt, treasure is found by logic too"

_TODAY = object()  # the value of --daily with no date; `_asked_day` gives today's date for it

_WHOLE_NUMBER = r"[-+]?[0-9]{1,4000}"  # int() refuses more than 4,300 digits
_SIZE = r"(?P<rows>[0-9]{1,20})( *[xX\u00d7, ] *(?P<cols>[0-9]{1,20}))?"  # 10x20, 10 20 or 10
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"


def whole_number(text: str) -> int:
    if not re.fullmatch(_WHOLE_NUMBER, text.strip()):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number")
    return int(text)


def positive_number(text: str) -> int:
    number = whole_number(text)
    if number < 1:
        raise ArgumentTypeError(f"it must be 1 or more, not {number}")
    return number


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(_SIZE, text.strip())
    if not match:
        raise ArgumentTypeError(f"{quoted(text)} is not a size: write ROWSxCOLS, as in 10x20")
    return int(match["rows"]), int(match["cols"] or match["rows"])


def _day(text: str) -> str:
    if re.fullmatch(_DATE, text):
        with suppress(ValueError):
            return date.fromisoformat(text).isoformat()
    example = local_today()
    raise ArgumentTypeError(f"{quoted(text)} is not a date: write YYYY-MM-DD, as in {example}")


def add_game_arguments(parser: ArgumentParser) -> None:
    """Add the GAME_OPTIONS. Values such as a preset's name are checked later, in model/setup.py."""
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
        metavar="|".join(LOGICS),
        help="how hard the logic is: a step takes one clue (easy), two (medium) or more (hard); "
        "on a deep board, one clue is often not enough",
    )
    add("--rules", type=str.lower, metavar="|".join(Rules), help=RULES_HELP)
    add("--seed", type=whole_number, metavar="N", help="the same seed deals the same board")
    add("--daily", nargs="?", const=_TODAY, type=_day, metavar="YYYY-MM-DD", help="the day's board")
    add("--board", metavar="FILE", help=BOARD_HELP)


def add_start_argument(parser: ArgumentParser, default: str) -> None:
    help_text = f"the first dig (default: {default})"
    parser.add_argument("--start", nargs=2, type=whole_number, metavar=("R", "C"), help=help_text)


def add_json_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_appearance_arguments(parser: ArgumentParser) -> None:
    """Add the options that every command has, which say how its output looks."""
    parser.add_argument("--ascii", action="store_true", help="use ASCII characters only")
    parser.add_argument("--no-color", action="store_true", help="use no colour (or set NO_COLOR)")


def given_options(options: Namespace, *names: str) -> list[str]:
    """Return those of the named options that were on the command line."""
    return [name for name in names if _is_given(getattr(options, name, None))]


def _is_given(value: object) -> bool:
    return value is not None and value is not False  # 0 is a value, as in --seed 0


def refuse_if_given(options: Namespace, names: Sequence[str], because: str) -> None:
    """Raise InputError if any of the named options was given. `because` begins the message."""
    clashes = given_options(options, *names)
    if clashes:
        raise InputError(f"{because}, so it cannot go with --{clashes[0]}")


def wants_colour(options: Namespace) -> bool:
    return not (options.no_color or os.environ.get("NO_COLOR"))


def asked_start(options: Namespace) -> Cell | None:
    """Return the cell given as --start, if any."""
    if options.start is None:
        return None
    row, col = options.start
    return row, col


def asked_rules(options: Namespace) -> Rules | None:
    """Return the rules given as --rules, if any. Without that option, a board may set its own."""
    return rules_named(options.rules) if options.rules else None


def _asked_day(options: Namespace, *, is_person: bool) -> str | None:
    """Return the date of --daily, or None if it is not given.

    "Today" is the local date for a person, and the date in UTC for a script or a program.
    """
    if options.daily is _TODAY:
        return local_today() if is_person else utc_today()
    return None if options.daily is None else str(options.daily)


def asked_origin(options: Namespace, *, is_person: bool = False) -> Origin:
    """Return the game's origin (how it begins), from the GAME_OPTIONS. Raise if they conflict.

    `is_person` says that a person is playing, which decides the date of a bare --daily.
    """
    if options.board is not None:
        refuse_if_given(options, ("daily", *DEAL_OPTIONS), "--board gives the whole layout")
        moves = getattr(options, "moves", None)  # only some commands have --moves
        if options.board == moves == STDIN:
            raise InputError("--board and --moves cannot both read standard input: name a file")
        return load_origin(options.board, asked_rules(options), allow_stdin=True)
    day = _asked_day(options, is_person=is_person)
    if day:
        refuse_if_given(options, DEAL_OPTIONS, "--daily is the same board for everyone")
        return daily_origin(day, rules_named(options.rules))
    setup = make_setup(
        preset=options.preset,
        size=options.size,
        traps=options.traps,
        treasures=options.treasures,
        deal=options.deal,
        logic=options.logic,
        rules=options.rules,
    )
    return fresh_origin(setup, options.seed)
