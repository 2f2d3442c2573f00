"""Writing and reading a record: a whole game as text, such as --record writes.

A record has three parts: a header, a board and the moves. Each has its own `format_` function,
since the store of saved games keeps them in three tables. In memory a record is a `Record`, whose
`Origin` says how the game began. The text looks like this:

trapsweeper record 1
deal fixed                  the header: one "key value" a line, as `_HEADER` lists them
...
moves 1

[board]
2 2                         the board, as in a board file
x o
o $

[moves]
dig 1 1 @ 2.500             each move, with the clock's reading in seconds
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.origin import LoggedMove, Origin, Record
from game.formats.board.reader import read_board
from game.formats.move_text import parse_move
from game.formats.source import MIB, Source
from game.model.board import Board
from game.model.errors import InputError, quoted
from game.model.grid import Grid
from game.model.progress import allow_cancel
from game.model.setup import (
    LOGICS,
    Deal,
    Grade,
    Rules,
    Setup,
    make_setup,
    parse_choice,
    rules_named,
)
from game.model.words import cell_text

SIGNATURE = "trapsweeper record"
# The newest format, which only a hunt needs. (In a hunt, open cells count treasures as well as
# traps.) A classic game is written as version 1, which older releases can read too.
RECORD_VERSION = 2

_MAX_BYTES = 16 * MIB
_VERSION = r"[1-9][0-9]{0,8}"
_SEED = r"-?[0-9]{1,4000}"  # int() refuses more than 4,300 digits
_CELL = r"[0-9]{1,3} [0-9]{1,3}"
_SECONDS = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,9})?")


class _Field(NamedTuple):
    """One line of the header."""

    pattern: str  # what its value must match when it is read
    value: Callable[[Record], object]  # gives the value to write, or None to leave the line out
    required: bool = False


def _rules_unless_classic(record: Record) -> Rules | None:
    rules = record.origin.setup.rules
    return None if rules is Rules.CLASSIC else rules


def _fallback(record: Record) -> Deal | None:
    """Return the value of the "fallback" line, which is written only if the player chose no deal.

    The game then tries for a fair board, which needs no guess. Failing that, it deals a safe board,
    which only keeps traps off the first dig. The "deal" line says which kind was dealt.
    """
    return None if record.origin.setup.deal else Deal.SAFE


def _undealt(record: Record) -> str | None:
    """Return the size and counts of a game that has no board yet."""
    if record.origin.board:
        return None
    setup = record.origin.setup
    return f"{setup.grid} {setup.traps} traps {setup.treasures} treasures"


def _first_dig(record: Record) -> str:
    """Return "given" if the start cell was dug before play began, or else "player"."""
    return "given" if record.origin.pre_opened else "player"


_HEADER = {
    "rules": _Field("|".join(Rules), _rules_unless_classic),
    "deal": _Field("|".join(Deal), lambda record: record.origin.deal, required=True),
    "fallback": _Field(Deal.SAFE, _fallback),
    "logic": _Field("|".join(LOGICS), lambda record: record.origin.setup.logic),
    "grade": _Field("|".join(Grade), lambda record: record.origin.grade),
    "seed": _Field(_SEED, lambda record: record.origin.seed),
    "daily": _Field(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", lambda record: record.origin.daily),
    "name": _Field(r"[a-z0-9-]{1,40}", lambda record: record.origin.name),
    "undealt": _Field(r"[0-9]{1,3}x[0-9]{1,3} [0-9]{1,5} traps [0-9]{1,5} treasures", _undealt),
    "first-dig": _Field("player|given", _first_dig, required=True),
    "assisted": _Field("yes|no", lambda record: "yes" if record.assisted else "no", required=True),
    "seconds": _Field(_SECONDS.pattern, lambda record: f"{record.seconds:.3f}", required=True),
    "cursor": _Field(_CELL, lambda record: cell_text(record.cursor), required=True),
    "moves": _Field(r"[0-9]{1,9}", lambda record: len(record.log), required=True),
}


def format_record(record: Record) -> str:
    """Return the text of a record file. If no dig has dealt the board yet, it is dealt now."""
    record = record._replace(origin=record.origin.dealt())
    return format_header(record) + format_layout(record.origin.board) + format_moves(record.log)


def format_header(record: Record) -> str:
    version = 1 if record.origin.setup.rules is Rules.CLASSIC else RECORD_VERSION
    text = f"{SIGNATURE} {version}\n"
    for key, field in _HEADER.items():
        value = field.value(record)
        if value is not None:
            text += f"{key} {value}\n"
    return text


def format_layout(board: Board | None) -> str:
    """Return the part between the header and the moves, with both of its headings."""
    return f"\n[board]\n{board or ''}\n[moves]\n"


def format_moves(log: Sequence[LoggedMove]) -> str:
    return "".join(f"{move} @ {seconds:.3f}\n" for move, seconds in log)


def is_record(source: Source) -> bool:
    """Return whether the first line is a record's, without using that line up."""
    return source.peek_line().strip().lower().startswith(SIGNATURE)


def read_record(source: Source) -> Record:
    record, _ = read_numbered_record(source)
    return record


def read_numbered_record(
    source: Source, *, report_progress: bool = False
) -> tuple[Record, list[int]]:
    """Return the record, and the line on which each of its moves stands.

    With `report_progress`, `allow_cancel` is called for each move, so a signal can stop the work.
    That is off by default: saving a game at exit also reads records, and must not be stopped.
    """
    source.set_limit(_MAX_BYTES, "a record")
    check_version(source)
    fields = _read_header(source, _lines_until("[board]", source))
    board_lines = _lines_until("[moves]", source)
    board = None if "undealt" in fields else read_board(source, board_lines)
    row, col = map(int, fields["cursor"].split())
    try:
        origin = _origin(fields, board)
        origin.setup.grid.check((row, col))
    except InputError as error:
        raise source.error(None, f"the header is wrong: {error}") from None

    log, line_numbers = _read_log(source, origin.setup.grid, report_progress)
    if len(log) != int(fields["moves"]):
        cause = f"it has {len(log)} moves where its header says {fields['moves']}"
        raise source.error(None, f"{cause}: it was cut short, or edited without that line")
    seconds = float(fields["seconds"])
    assisted = fields["assisted"] == "yes"
    return Record(origin, log, seconds, cursor=(row, col), assisted=assisted), line_numbers


def check_version(source: Source) -> None:
    """Read the first line. Raise unless it begins a record in a format that this release knows."""
    if not is_record(source):
        raise source.error(1, "this is not a record: write one with --record FILE")
    number, first_line = next(source)
    version = first_line.strip().lower().removeprefix(SIGNATURE).strip()
    if not re.fullmatch(_VERSION, version):
        raise source.error(number, f"the first line must be '{SIGNATURE}' and a version")
    if int(version) > RECORD_VERSION:
        cause = f"this record has format version {version}, from a newer Trapsweeper"
        raise source.error(number, f"{cause}: upgrade to read it")


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _lines_until(heading: str, source: Source) -> list[tuple[int, str]]:
    """Read up to and including a heading. Return the lines before it, less blanks and comments."""
    lines: list[tuple[int, str]] = []
    for number, line in source:
        if line.strip().lower() == heading:
            return lines
        if _without_comment(line):
            lines.append((number, line))
    raise source.error(None, f"the record is cut short: its {heading} line is missing")


def _read_header(source: Source, lines: list[tuple[int, str]]) -> dict[str, str]:
    """Return the header's values by key. Each has been checked against its pattern."""
    fields: dict[str, str] = {}
    for number, line in lines:
        key, *words = _without_comment(line).lower().split()
        value = " ".join(words)
        if key not in _HEADER or key in fields or not re.fullmatch(_HEADER[key].pattern, value):
            raise source.error(number, f"{quoted(line.strip())} is not a line of a record's header")
        fields[key] = value
    for key, field in _HEADER.items():
        if field.required and key not in fields:
            raise source.error(None, f"the record's header has no '{key}' line")
    return fields


def _origin(fields: dict[str, str], board: Board | None) -> Origin:
    """Return how the game began, from its header's values and its board, if it has one."""
    return Origin(
        _setup(fields, board),
        Deal(fields["deal"]),
        seed=int(fields["seed"]) if "seed" in fields else None,
        # A record does not say what the help was, so assume that the player saw the layout.
        layout_known=fields["assisted"] == "yes",
        board=board,
        grade=Grade(fields["grade"]) if "grade" in fields else None,
        pre_opened=fields["first-dig"] == "given",
        name=fields.get("name"),
        daily=fields.get("daily"),
    )


def _setup(fields: dict[str, str], board: Board | None) -> Setup:
    """Return what the player asked for: the size, the counts, the kind of deal and the rules."""
    asked_deal = None if "fallback" in fields else Deal(fields["deal"])
    logic = parse_choice("logic", fields.get("logic"), LOGICS)
    rules = rules_named(fields.get("rules"))
    if board:
        rules.check(board.treasures)
        return Setup(board.grid, board.traps, board.treasures, asked_deal, logic, rules)
    if "seed" not in fields:
        raise InputError("it has neither a board nor a seed")
    rows, cols, traps, treasures = map(int, re.findall("[0-9]+", fields["undealt"]))
    return make_setup(
        size=(rows, cols),
        traps=traps,
        treasures=treasures,
        deal=asked_deal,
        logic=logic,
        rules=rules,
    )


def _read_log(
    source: Source, grid: Grid, report_progress: bool
) -> tuple[list[LoggedMove], list[int]]:
    """Read the rest of the file as moves. Return them, and the number of each one's line."""
    log = []
    line_numbers = []
    for number, line in source:
        if report_progress:
            allow_cancel()
        text = _without_comment(line)
        if not text:
            continue
        try:
            log.append(_logged_move(text, grid))
        except InputError as error:
            raise source.error(number, str(error)) from None
        line_numbers.append(number)
    return log, line_numbers


def _logged_move(text: str, grid: Grid) -> LoggedMove:
    move_text, _, seconds = text.partition("@")
    move = parse_move(move_text.strip())
    if move.cell:
        grid.check(move.cell)
    if not _SECONDS.fullmatch(seconds.strip()):
        raise InputError(f"a move in a record needs its time, as in '{move} @ 1.5'")
    return LoggedMove(move, float(seconds))
