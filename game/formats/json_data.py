"""A game as data for JSON. Programs rely on these keys: add to them, never change them."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from typing import Any

from game.engine.review import Judgement
from game.engine.session import Event, Session
from game.model.position import Position
from game.solver.hint import Hint
from game.solver.odds import Odds

FORMAT = 1

Data = dict[str, Any]

_CELL_TEXT = "012345678#FX"


def state_data(session: Session, events: list[Data]) -> Data:
    position, grid = session.position, session.position.grid
    rows = [
        [_CELL_TEXT[position.cells[index]] for index in grid.row(row)] for row in range(grid.rows)
    ]
    for row, col in map(grid.cell, position.found):
        rows[row][col] = "$" + rows[row][col]
    return {
        "format": FORMAT,
        "rows": grid.rows,
        "cols": grid.cols,
        "status": position.status,
        "deal": session.origin.deal,
        "assisted": session.assisted,
        "score": position.score,
        "treasures": position.treasures,
        "treasures_found": len(position.found),
        "treasures_left": position.treasures_left,
        "traps": position.traps,
        "marks": len(position.marks),
        "traps_left": position.traps_left,
        "correct_marks": position.correct_marks,
        "cursor": list(session.cursor),
        "grid": rows,
        "layout": position.revealed.layout if position.revealed else None,
        "seed": session.origin.seed if position.over else None,
        "events": events,
    }


def event_data(line: int, event: Event) -> Data:
    return {"line": line, "move": str(event.move), "result": event.result, "message": event.message}


def odds_grid(position: Position, odds: Odds) -> list[list[Fraction | None]]:
    @cache
    def chance(weight: int | None) -> Fraction | None:
        return None if weight is None else Fraction(weight, odds.total)

    grid = position.grid
    return [
        [chance(odds.weights.get(index)) for index in grid.row(row)] for row in range(grid.rows)
    ]


def hint_data(hint: Hint) -> Data:
    return {
        "move": str(hint.move),
        "certain": hint.certain,
        "because": [list(cell) for cell in hint.because],
        "uses_total": hint.uses_total,
        "text": hint.text,
    }


def advice_data(position: Position, odds: Odds, hint: Hint | None) -> Data:
    rows = [[fraction_text(chance) for chance in row] for row in odds_grid(position, odds)]
    return {"exact": odds.exact, "odds": rows, "hint": hint_data(hint) if hint else None}


def judgement_data(judgement: Judgement) -> Data:
    data: Data = {
        "move": str(judgement.move),
        "risk": fraction_text(judgement.risk),
        "verdict": judgement.verdict,
    }
    return data if judgement.exact else data | {"exact": False}


def fraction_text(chance: Fraction | None) -> str | None:
    return None if chance is None else f"{chance.numerator}/{chance.denominator}"
