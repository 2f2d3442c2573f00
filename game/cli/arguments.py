"""Arguments that several commands share, and the game that they ask for."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

from game.engine.origin import Origin, daily_origin, fresh_origin, local_today, utc_today
from game.formats.source import STDIN
from game.model.errors import InputError, quoted
from game.model.grid import Cell
from game.model.setup import DEALS, LOGICS, PRESETS, Deal, Rules, make_setup, rules_named
from game.storage.catalog import load_origin

DEAL_OPTIONS = ("preset", "size", "traps", "treasures", "deal", "logic", "seed")
GAME_OPTIONS = ("board", "daily", "rules", *DEAL_OPTIONS)

BOARD_HELP = "a board's file, code or name, a record or a game ID; - is standard input"
OWN_START = "--start own"

_TODAY = object()  # the value of --daily with no date


def warn(text: str) -> None:
    if text:
        print(text, file=sys.stderr)


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,4000}", text.strip()):  # int() refuses over 4,300 digits
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number")
    return int(text.strip())


def positive_number(text: str) -> int:
    number = whole_number(text)
    if number < 1:
        raise ArgumentTypeError(f"it must be 1 or more, not {number}")
    return number


def _size(text: str) -> tuple[int, int]:
    """Read 10x20, "10 20", or 10 for a square."""
    match = re.fullmatch(r"([0-9]{1,20})(?: *[xX\u00d7, ] *([0-9]{1,20}))?", text.strip())
    if not match:
        raise ArgumentTypeError(f"{quoted(text)} is not a size: write ROWSxCOLS, as in 10x20")
    rows, cols = match.groups()
    return int(rows), int(cols or rows)


def _day(text: str) -> str:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text).isoformat()
    example = local_today()
    raise ArgumentTypeError(f"{quoted(text)} is not a date: write YYYY-MM-DD, as in {example}")


def add_game_arguments(parser: ArgumentParser) -> None:
    """Add the GAME_OPTIONS. Names, such as a preset's, are checked in model/setup.py."""
    add = parser.add_argument_group("which game").add_argument
    add_rules_argument(add)
    presets = "8x8 (the default), 16x16 or 16x30"
    add("--preset", type=str.lower, metavar="|".join(PRESETS), help=presets)
    add("--size", type=_size, metavar="ROWSxCOLS", help="up to 256x256, or 10x10 for a survey")
    add("--traps", type=whole_number, metavar="N", help="how many traps")
    add("--treasures", type=whole_number, metavar="N", help="how many; 0 is plain Minesweeper")
    deals = "no guess needed (the default), only the first dig safe, or pure chance"
    add("--deal", type=str.lower, metavar="|".join(DEALS), help=deals)
    logics = (
        "a step takes one clue (easy), two (medium) or more (hard); "
        "on a deep board, one clue is often not enough"
    )
    add("--logic", type=str.lower, metavar="|".join(LOGICS), help=logics)
    add("--seed", type=whole_number, metavar="N", help="the same seed deals the same board")
    add("--daily", nargs="?", const=_TODAY, type=_day, metavar="YYYY-MM-DD", help="the day's board")
    add("--board", metavar="FILE", help=BOARD_HELP)


def add_rules_argument(add: Callable[..., object]) -> None:
    text = (
        "a hunt finds treasure by logic too, and a survey adds totals for rows and columns "
        "(default: the board's own, or classic)"
    )
    add("--rules", type=str.lower, metavar="|".join(Rules), help=text)


def add_start_argument(parser: ArgumentParser, default: str) -> None:
    text = f"the first dig (default: {default})"
    parser.add_argument("--start", nargs=2, type=whole_number, metavar=("R", "C"), help=text)


def add_json_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def given_options(options: Namespace, *names: str) -> list[str]:
    values = {name: getattr(options, name, None) for name in names}
    # 0 is a value, as in --seed 0.
    return [name for name, value in values.items() if value is not None and value is not False]


def refuse_if_given(options: Namespace, names: Sequence[str], because: str) -> None:
    clashes = given_options(options, *names)
    if clashes:
        raise InputError(f"{because}, so it cannot go with --{clashes[0]}")


def wants_colour(options: Namespace) -> bool:
    return not (options.no_color or os.environ.get("NO_COLOR"))


def asked_start(options: Namespace) -> Cell | None:
    if getattr(options, "deal", None) == Deal.RANDOM:
        refuse_if_given(options, ("start",), "a random deal has no safe start")
    return (options.start[0], options.start[1]) if options.start else None


def asked_rules(options: Namespace) -> Rules | None:
    return rules_named(options.rules) if options.rules else None


def asked_day(options: Namespace, today: str) -> str | None:
    if options.daily is None:
        return None
    refuse_if_given(options, ("board", *DEAL_OPTIONS), "--daily is the same board for everyone")
    return today if options.daily is _TODAY else str(options.daily)


def asked_origin(options: Namespace, notify: Callable[[str], object] = warn) -> Origin:
    day = asked_day(options, utc_today())
    if day:
        return daily_origin(day, rules_named(options.rules))
    if options.board is not None:
        refuse_if_given(options, DEAL_OPTIONS, "--board gives the whole layout")
        for other in ("moves", "names"):
            if options.board == getattr(options, other, None) == STDIN:
                raise InputError(f"--board and --{other} cannot both read standard input")
        return load_origin(options.board, asked_rules(options), allow_stdin=True, notify=notify)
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
