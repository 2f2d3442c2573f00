"""Writing and reading a record: a whole game as text. The store keeps its three parts apart.

    trapsweeper record 1
    deal fixed                  the header: one "key value" a line
    ...
    moves 1

    [board]
    2 2                         the board, as in a board file; its code, if it was given as one
    x o
    o $

    [moves]
    dig 1 1 @ 2.500             each move, with the clock's reading in seconds

Every game is saved through this module, so it loads the readers of boards only when it needs them.
"""

import re
from collections.abc import Sequence
from datetime import date

from game.engine.origin import LoggedMove, Origin, Record
from game.formats.source import MIB, NumberedLines, Source
from game.model.board import Board
from game.model.errors import InputError, quoted
from game.model.grid import Grid
from game.model.move import Note
from game.model.progress import allow_cancel
from game.model.setup import LOGICS, Deal, Grade, Rules, Setup, make_setup, parse_choice
from game.model.words import cell_text

SIGNATURE = "trapsweeper record"
RECORD_VERSION = 3

_SECONDS = r"[0-9]{1,12}(?:\.[0-9]{1,9})?"

# What the value of each line of the header must match.
_REQUIRED = {
    "deal": "|".join(Deal),
    "first-dig": "player|given",
    "assisted": "yes|no",
    "seconds": _SECONDS,
    "cursor": r"[0-9]{1,3} [0-9]{1,3}",
    "moves": r"[0-9]{1,9}",
}
_HEADER = _REQUIRED | {
    "rules": "|".join(Rules),
    "fallback": Deal.SAFE,
    "logic": "|".join(LOGICS),
    "grade": "|".join(Grade),
    "seed": r"-?[0-9]{1,4000}",  # int() refuses more than 4,300 digits
    "daily": r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
    "name": r"[a-z0-9-]{1,40}",
    "secret": "yes",  # in the store only: the board is to be taken for a code's
    "undealt": r"[0-9]{1,3}x[0-9]{1,3} [0-9]{1,5} traps [0-9]{1,5} treasures",
}


def format_record(record: Record) -> str:
    record = record._replace(origin=record.origin.dealt())  # if no dig has dealt it yet
    has_note_kinds = any(move.note is not Note.PLAIN for move, _seconds in record.log)
    header = format_header(record, has_note_kinds=has_note_kinds)
    return header + format_layout(record.origin.board) + format_moves(record.log)


def format_header(record: Record, *, has_note_kinds: bool = False) -> str:
    """Return the header, in the oldest format that holds the game, so that older releases read it.

    The store has a version of its own, so a save need not search the log for kinds of note.
    """
    origin = record.origin
    setup = origin.setup
    if setup.rules.has_lines or has_note_kinds or (origin.board and origin.board.from_code):
        version = 3
    else:
        version = 2 if setup.rules.counts_treasure else 1
    counts = f"{setup.grid} {setup.traps} traps {setup.treasures} treasures"
    fields = {
        SIGNATURE: version,
        "rules": setup.rules if setup.rules.counts_treasure else None,
        "deal": origin.deal,
        "fallback": None if setup.deal else Deal.SAFE,  # the player left the deal to the default
        "logic": setup.logic,
        "grade": origin.grade,
        "seed": origin.seed,
        "daily": origin.daily,
        "name": origin.name,
        "undealt": None if origin.board else counts,
        "first-dig": "given" if origin.pre_opened else "player",
        "assisted": "yes" if record.assisted else "no",
        "seconds": f"{record.seconds:.3f}",
        "cursor": cell_text(record.cursor),
        "moves": len(record.log),
    }
    return "".join(f"{key} {value}\n" for key, value in fields.items() if value is not None)


def format_layout(board: Board | None) -> str:
    """Return the part between the header and the moves, with both of its headings."""
    if board is None:
        text = ""
    elif board.from_code:
        from game.formats.board_code import board_code

        text = board_code(board) + "\n"
    elif Rules(board.rules).has_lines:
        text = str(board)
    else:
        text = str(board.under(Rules.CLASSIC))  # format 2 has its rules in the header alone
    return f"\n[board]\n{text}\n[moves]\n"


def format_moves(log: Sequence[LoggedMove]) -> str:
    return "".join(f"{move} @ {seconds:.3f}\n" for move, seconds in log)


def is_record(source: Source) -> bool:
    return source.peek_line().strip().lower().startswith(SIGNATURE)


def read_record(source: Source) -> Record:
    record, _line_numbers = read_numbered_record(source)
    return record


def read_numbered_record(source: Source, *, cancellable: bool = False) -> tuple[Record, list[int]]:
    """Return the record, and the line on which each of its moves stands.

    It is not `cancellable` by default, since the save on the way out after a signal reads records.
    """
    source.set_limit(16 * MIB, "a record")
    check_version(source)
    fields = _read_header(source, _lines_until("[board]", source))
    board_lines = _lines_until("[moves]", source)
    board = None if "undealt" in fields else _read_board(source, board_lines)
    row, col = map(int, fields["cursor"].split())
    try:
        origin = _origin(fields, board)
        origin.setup.grid.check((row, col))
    except ValueError as error:  # an InputError, or a day that no calendar has
        raise source.error(None, f"the header is wrong: {error}") from None

    log = _read_log(source, origin.setup.grid, cancellable)
    if len(log) != int(fields["moves"]):
        cause = f"it has {len(log)} moves where its header says {fields['moves']}"
        raise source.error(None, f"{cause}: it was cut short, or edited without that line")
    seconds = float(fields["seconds"])
    assisted = fields["assisted"] == "yes"
    return Record(origin, list(log.values()), seconds, (row, col), assisted), list(log)


def check_version(source: Source) -> None:
    """Read the first line. Raise unless it begins a record in a format that this release knows."""
    if not is_record(source):
        raise source.error(1, "this is not a record: write one with --record FILE")
    number, first_line = next(source)
    version = first_line.strip().lower().removeprefix(SIGNATURE).strip()
    if not re.fullmatch(r"[1-9][0-9]{0,8}", version):
        raise source.error(number, f"the first line must be '{SIGNATURE}' and a version")
    if int(version) > RECORD_VERSION:
        cause = f"this record has format version {version}, from a newer Trapsweeper"
        raise source.error(number, f"{cause}: upgrade to read it")


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _lines_until(heading: str, source: Source) -> NumberedLines:
    """Read up to and including a heading. Return the lines before it, less blanks and comments."""
    lines: list[tuple[int, str]] = []
    for number, line in source:
        if line.strip().lower() == heading:
            return lines
        if _without_comment(line):
            lines.append((number, line))
    raise source.error(None, f"the record is cut short: its {heading} line is missing")


def _read_header(source: Source, lines: NumberedLines) -> dict[str, str]:
    fields: dict[str, str] = {}
    for number, line in lines:
        key, *words = _without_comment(line).lower().split()
        value = " ".join(words)
        if key not in _HEADER or key in fields or not re.fullmatch(_HEADER[key], value):
            raise source.error(number, f"{quoted(line.strip())} is not a line of a record's header")
        fields[key] = value
    for key in _REQUIRED:
        if key not in fields:
            raise source.error(None, f"the record's header has no '{key}' line")
    return fields


def _read_board(source: Source, lines: NumberedLines) -> Board:
    from game.formats.board_code import board_of_code, is_board_code

    code = "".join(_without_comment(line) for _number, line in lines)
    if is_board_code(code):
        try:
            return board_of_code(code)
        except InputError as error:
            raise source.error(lines[0][0], str(error)) from None

    from game.formats.board_grid import read_board

    return read_board(source, lines)


def _origin(fields: dict[str, str], board: Board | None) -> Origin:
    deal = Deal(fields["deal"])
    asked_deal = None if "fallback" in fields else deal
    logic = parse_choice("logic", fields.get("logic"), LOGICS)
    rules = Rules(fields.get("rules", Rules.CLASSIC))
    if board:
        board.from_code |= "secret" in fields
        board = board.under(rules)
        setup = Setup(board.grid, board.traps, board.treasures, asked_deal, logic, rules)
    elif "seed" in fields:
        rows, cols, traps, treasures = map(int, re.findall("[0-9]+", fields["undealt"]))
        setup = make_setup(None, (rows, cols), traps, treasures, asked_deal, logic, rules)
    else:
        raise InputError("it has neither a board nor a seed")
    return Origin(
        setup,
        deal,
        seed=int(fields["seed"]) if "seed" in fields else None,
        # A record does not say what the help was, so assume that the player saw the layout.
        layout_known=fields["assisted"] == "yes",
        board=board,
        grade=Grade(fields["grade"]) if "grade" in fields else None,
        pre_opened=fields["first-dig"] == "given",
        name=fields.get("name"),
        daily=date.fromisoformat(fields["daily"]).isoformat() if "daily" in fields else None,
    )


def _read_log(source: Source, grid: Grid, cancellable: bool) -> dict[int, LoggedMove]:
    """Read the rest of the file. Return each move by the number of its line."""
    from game.formats.move_text import parse_move

    is_seconds = re.compile(_SECONDS).fullmatch
    log = {}
    for number, line in source:
        if cancellable:
            allow_cancel()
        text = _without_comment(line)
        if not text:
            continue
        move_text, _, seconds = map(str.strip, text.partition("@"))
        try:
            move = parse_move(move_text)
            if move.cell:
                grid.check(move.cell)
        except InputError as error:
            raise source.error(number, str(error)) from None
        if not is_seconds(seconds):
            raise source.error(number, f"a move in a record needs its time, as in '{move} @ 1.5'")
        log[number] = LoggedMove(move, float(seconds))
    return log
