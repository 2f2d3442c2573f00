"""Writing a whole game as text: a record, and the parts of one that the store keeps."""

from __future__ import annotations

from collections.abc import Sequence

from game.engine.origin import Origin
from game.engine.session import Session
from game.model.board import Board
from game.model.move import Move
from game.model.setup import SAFE

SIGNATURE = "trapsweeper record"
VERSION = 1


def format_record(session: Session) -> str:
    """The whole game, with its layout even if no dig has dealt one yet."""
    origin = session.origin.copy()
    board = origin.deal_from()
    return format_header(session, origin) + format_layout(board) + format_moves(session.log)


def format_header(session: Session, origin: Origin) -> str:
    setup, dealt = origin.setup, origin.board is not None
    fields = {
        "deal": origin.deal,
        "fallback": SAFE if setup.deal is None else None,
        "logic": setup.logic,
        "grade": origin.grade,
        "seed": origin.seed,
        "daily": origin.daily,
        "name": origin.name,
        "undealt": None
        if dealt
        else f"{setup.grid} {setup.traps} traps {setup.treasures} treasures",
        "first-dig": "given" if origin.pre_opened else "player",
        "assisted": "yes" if session.assisted else "no",
        "seconds": f"{session.clock.seconds:.3f}",
        "cursor": f"{session.cursor[0]} {session.cursor[1]}",
        "moves": len(session.log),
    }
    lines = "".join(f"{key} {value}\n" for key, value in fields.items() if value is not None)
    return f"{SIGNATURE} {VERSION}\n{lines}"


def format_layout(board: Board | None) -> str:
    return f"\n[board]\n{board or ''}\n[moves]\n"


def format_moves(log: Sequence[tuple[Move, float]]) -> str:
    return "".join(f"{move} @ {seconds:.3f}\n" for move, seconds in log)
