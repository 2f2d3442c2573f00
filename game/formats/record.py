"""A whole game as text: a record file, and the parts of one that the store keeps."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.origin import Origin
from game.engine.record import LoggedMove, Record
from game.formats.board.reader import read_board
from game.formats.move_text import parse_move
from game.formats.script import MAX_SCRIPT_BYTES
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import InputError, quoted
from game.model.grid import Grid
from game.model.setup import Deal, Grade, Rules, Setup, make_setup, rules_named
from game.model.words import cell_text

SIGNATURE = "trapsweeper record"
RECORD_VERSION = 2  # which only a game that is not classic needs

_SECONDS = r"[0-9]{1,12}(?:\.[0-9]{1,9})?"


class _Field(NamedTuple):
    pattern: str
    value: Callable[[Record], object]  # None leaves the line out
    required: bool = False


def _rules(record: Record) -> Rules | None:
    rules = record.origin.setup.rules
    return None if rules is Rules.CLASSIC else rules


def _undealt(record: Record) -> str | None:
    setup = record.origin.setup
    counts = f"{setup.grid} {setup.traps} traps {setup.treasures} treasures"
    return None if record.origin.board else counts


_HEADER = {
    "rules": _Field("|".join(Rules), _rules),
    "deal": _Field("|".join(Deal), lambda game: game.origin.deal, required=True),
    "fallback": _Field(Deal.SAFE, lambda game: None if game.origin.setup.deal else Deal.SAFE),
    "logic": _Field("|".join(Grade), lambda game: game.origin.setup.logic),
    "grade": _Field("|".join(Grade), lambda game: game.origin.grade),
    "seed": _Field(r"-?[0-9]{1,4000}", lambda game: game.origin.seed),
    "daily": _Field(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", lambda game: game.origin.daily),
    "name": _Field(r"[a-z0-9-]{1,40}", lambda game: game.origin.name),
    "undealt": _Field(r"[0-9]{1,3}x[0-9]{1,3} [0-9]{1,5} traps [0-9]{1,5} treasures", _undealt),
    "first-dig": _Field(
        "player|given", lambda game: "given" if game.origin.pre_opened else "player", required=True
    ),
    "assisted": _Field("yes|no", lambda game: "yes" if game.assisted else "no", required=True),
    "seconds": _Field(_SECONDS, lambda game: f"{game.seconds:.3f}", required=True),
    "cursor": _Field(r"[0-9]{1,3} [0-9]{1,3}", lambda game: cell_text(game.cursor), required=True),
    "moves": _Field(r"[0-9]{1,9}", lambda game: len(game.log), required=True),
}


def format_record(record: Record) -> str:
    """The whole game, with its layout even if no dig has dealt one yet."""
    record = record._replace(origin=record.origin.dealt())
    return format_header(record) + format_layout(record.origin.board) + format_moves(record.log)


def format_header(record: Record) -> str:
    values = ((key, field.value(record)) for key, field in _HEADER.items())
    lines = "".join(f"{key} {value}\n" for key, value in values if value is not None)
    return f"{SIGNATURE} {RECORD_VERSION if _rules(record) else 1}\n{lines}"


def format_layout(board: Board | None) -> str:
    return f"\n[board]\n{board or ''}\n[moves]\n"


def format_moves(log: Sequence[LoggedMove]) -> str:
    return "".join(f"{move} @ {seconds:.3f}\n" for move, seconds in log)


def is_record(source: Source) -> bool:
    return source.first_line().strip().lower().startswith(SIGNATURE)


def read_record(source: Source) -> Record:
    return read_numbered_record(source)[0]


def read_numbered_record(source: Source) -> tuple[Record, list[int]]:
    """The record, and the line on which each of its moves stands."""
    source.set_limit(MAX_SCRIPT_BYTES, "a record")
    check_version(source)
    fields = _read_fields(source, _section(source, "[board]"))
    board_lines = _section(source, "[moves]")
    board = None if "undealt" in fields else read_board(source, board_lines)
    try:
        origin = _origin(fields, board)
        row, col = map(int, fields["cursor"].split())
        origin.setup.grid.check((row, col))
    except InputError as error:
        raise source.error(None, f"the header is wrong: {error}") from None
    moves = {
        number: _read_move(source, number, line, origin.setup.grid)
        for number, line in source
        if line.partition("#")[0].strip()
    }
    if len(moves) != int(fields["moves"]):
        cause = f"it has {len(moves)} moves where its header says {fields['moves']}"
        raise source.error(None, f"{cause}: it was cut short, or edited without that line")
    log = list(moves.values())
    return Record(origin, log, float(fields["seconds"]), (row, col), origin.layout_known), list(
        moves
    )


def check_version(source: Source) -> None:
    if not is_record(source):
        raise source.error(1, "this is not a record: write one with --record FILE")
    version = next(source)[1].strip()[len(SIGNATURE) :].strip()
    if not re.fullmatch(r"[1-9][0-9]{0,8}", version):
        raise source.error(1, f"the first line must be '{SIGNATURE} 1'")
    if int(version) > RECORD_VERSION:
        cause = f"this record has format version {version}, from a newer Trapsweeper"
        raise source.error(1, f"{cause}: upgrade to read it")


def _section(source: Source, next_heading: str) -> list[tuple[int, str]]:
    lines: list[tuple[int, str]] = []
    for number, line in source:
        if line.strip().lower() == next_heading:
            return lines
        if line.partition("#")[0].strip():
            lines.append((number, line))
    raise source.error(None, f"the record is cut short: its {next_heading} line is missing")


def _read_fields(source: Source, lines: list[tuple[int, str]]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for number, line in lines:
        key, _, value = " ".join(line.partition("#")[0].lower().split()).partition(" ")
        if key not in _HEADER or key in fields or not re.fullmatch(_HEADER[key].pattern, value):
            raise source.error(number, f"{quoted(line.strip())} is not a line of a record's header")
        fields[key] = value
    for key, field in _HEADER.items():
        if field.required and key not in fields:
            raise source.error(None, f"the record's header has no '{key}' line")
    return fields


def _origin(fields: dict[str, str], board: Board | None) -> Origin:
    deal = Deal(fields["deal"])
    asked = None if "fallback" in fields else deal
    logic, grade = (Grade(fields[key]) if key in fields else None for key in ("logic", "grade"))
    seed = int(fields["seed"]) if "seed" in fields else None
    rules = rules_named(fields.get("rules"))
    if board:
        rules.check(board.treasures)
        setup = Setup(board.grid, board.traps, board.treasures, asked, logic, rules)
    elif seed is None:
        raise InputError("it has neither a board nor a seed")
    else:
        rows, cols, traps, treasures = map(int, re.findall("[0-9]+", fields["undealt"]))
        setup = make_setup(None, (rows, cols), traps, treasures, asked, logic, rules)
    return Origin(
        setup,
        deal,
        seed,
        layout_known=fields["assisted"] == "yes",
        board=board,
        grade=grade,
        pre_opened=fields["first-dig"] == "given",
        name=fields.get("name"),
        daily=fields.get("daily"),
    )


def _read_move(source: Source, number: int, line: str, grid: Grid) -> LoggedMove:
    text, _, seconds = line.partition("#")[0].partition("@")
    try:
        move = parse_move(text)
        if move.cell:
            grid.check(move.cell)
        if not re.fullmatch(_SECONDS, seconds.strip()):
            raise InputError(f"a move in a record needs its time, as in '{move} @ 1.5'")
    except InputError as error:
        raise source.error(number, str(error)) from None
    return LoggedMove(move, float(seconds))
