"""Reading records, from files and from the store."""

from __future__ import annotations

import re

from game.engine.origin import Origin
from game.engine.session import Session, replay_of
from game.formats.board.reader import read_board
from game.formats.record_writer import SIGNATURE, VERSION
from game.formats.script import MAX_BYTES, ScriptedMove
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import InputError, quoted
from game.model.grid import Cell, Grid
from game.model.move import parse_move
from game.model.setup import DEALS, FIXED, GRADES, SAFE, Setup, make_setup

_SECONDS = r"[0-9]{1,12}(?:\.[0-9]{1,9})?"

# Each line that a header may have, and the form of its value.
_FIELDS = {
    "deal": "|".join((*DEALS, FIXED)),
    "fallback": SAFE,
    "logic": "|".join(GRADES),
    "grade": "|".join(GRADES),
    "seed": r"-?[0-9]{1,4000}",
    "daily": r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
    "name": r"[a-z0-9-]{1,40}",
    "undealt": r"[0-9]{1,3}x[0-9]{1,3} [0-9]{1,5} traps [0-9]{1,5} treasures",
    "first-dig": "player|given",
    "assisted": "yes|no",
    "seconds": _SECONDS,
    "cursor": r"[0-9]{1,3} [0-9]{1,3}",
    "moves": r"[0-9]{1,9}",
}
_REQUIRED = ("deal", "first-dig", "assisted", "seconds", "cursor", "moves")


class Record:
    def __init__(
        self, origin: Origin, moves: list[ScriptedMove], seconds: float, cursor: Cell
    ) -> None:
        self.origin = origin
        self.moves = moves
        self.seconds = seconds
        self.cursor = cursor

    def restore(self) -> Session:
        """The game as it was left, with its clock stopped."""
        session = replay_of(self.origin)
        for scripted in self.moves:
            session.replay(scripted.move, scripted.seconds or 0)
        self.finish(session)
        return session

    def finish(self, session: Session) -> None:
        """Put back what changed after the last move."""
        session.clock.set(self.seconds)
        session.cursor = self.cursor


def is_record(source: Source) -> bool:
    return source.first_line().strip().lower().startswith(SIGNATURE)


def read_record(source: Source) -> Record:
    source.set_limit(MAX_BYTES, "a record")
    _check_version(source)
    fields = _read_fields(source, _section(source, "[board]"))
    board_lines = _section(source, "[moves]")
    board = None if "undealt" in fields else read_board(source, board_lines)
    try:
        origin = _origin(fields, board)
        row, col = map(int, fields["cursor"].split())
        origin.setup.grid.check((row, col))
    except InputError as error:
        raise source.error(None, f"the header is wrong: {error}") from None
    moves = [
        _read_move(source, number, line, origin.setup.grid)
        for number, line in source
        if line.partition("#")[0].strip()
    ]
    if len(moves) != int(fields["moves"]):
        cause = f"it has {len(moves)} moves where its header says {fields['moves']}"
        raise source.error(None, f"{cause}: it was cut short, or edited without that line")
    return Record(origin, moves, float(fields["seconds"]), (row, col))


def refuse_newer_record(path: str) -> None:
    """Raise if the file is a record that this version could not write again."""
    with Source.open(path) as source:
        try:
            holds_record = is_record(source)
        except InputError:
            return
        if holds_record:
            _check_version(source)


def _check_version(source: Source) -> None:
    if not is_record(source):
        raise source.error(1, "this is not a record: write one with --record FILE")
    version = next(source)[1].strip()[len(SIGNATURE) :].strip()
    if not re.fullmatch(r"[1-9][0-9]{0,8}", version):
        raise source.error(1, f"the first line must be '{SIGNATURE} {VERSION}'")
    if int(version) > VERSION:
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
        if key not in _FIELDS or key in fields or not re.fullmatch(_FIELDS[key], value):
            raise source.error(number, f"{quoted(line.strip())} is not a line of a record's header")
        fields[key] = value
    for key in _REQUIRED:
        if key not in fields:
            raise source.error(None, f"the record's header has no '{key}' line")
    return fields


def _origin(fields: dict[str, str], board: Board | None) -> Origin:
    deal = None if "fallback" in fields else fields["deal"]
    seed = int(fields["seed"]) if "seed" in fields else None
    if board:
        setup = Setup(board.grid, board.traps, board.treasures, deal, fields.get("logic"))
    elif seed is None:
        raise InputError("it has neither a board nor a seed")
    else:
        rows, cols, traps, treasures = map(int, re.findall("[0-9]+", fields["undealt"]))
        setup = make_setup(None, (rows, cols), traps, treasures, deal, fields.get("logic"))
    origin = Origin(setup, seed, known=fields["assisted"] == "yes")
    origin.board, origin.deal, origin.grade = board, fields["deal"], fields.get("grade")
    origin.name, origin.daily = fields.get("name"), fields.get("daily")
    origin.pre_opened = fields["first-dig"] == "given"
    return origin


def _read_move(source: Source, number: int, line: str, grid: Grid) -> ScriptedMove:
    text, _, seconds = line.partition("#")[0].partition("@")
    try:
        move = parse_move(text)
        if move.cell:
            grid.check(move.cell)
        if not re.fullmatch(_SECONDS, seconds.strip()):
            raise InputError(f"a move in a record needs its time, as in '{move} @ 1.5'")
    except InputError as error:
        raise source.error(number, str(error)) from None
    return ScriptedMove(number, move, float(seconds))
