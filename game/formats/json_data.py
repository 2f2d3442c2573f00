"""Building the dicts that --json prints and the API returns.

docs/scripting.md describes their keys. Programs rely on them: add keys, but never change one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from game.dicts import (
    AnalysisDict,
    Chances,
    CheckDict,
    EventDict,
    HintDict,
    HintStepDict,
    HuntStateKeys,
    StateDict,
)
from game.engine.effort import needed_digs
from game.engine.event import Event, Result
from game.engine.origin import Origin
from game.engine.review import Judgement, Verdict
from game.engine.session import Session
from game.model.grid import Cell
from game.model.move import Action
from game.model.position import IS_OPEN, Face, FaceKind, Position
from game.model.setup import Rules
from game.solver.proof.sentences import SAFE_ROLES, HintStep, Role

if TYPE_CHECKING:
    from game.engine.check import BoardCheck
    from game.engine.drill import Drill
    from game.engine.standings import Scores, Standing
    from game.solver.analysis import Analysis
    from game.solver.hint import Hint
    from game.solver.odds import Odds

FORMAT = 1  # the version of the state's keys, which it gives as "format"

Data = dict[str, Any]

# The text in "grid" for a cell that is not open. Even after the game, an undug trap is "#".
_CELL_TEXTS = {
    FaceKind.COVERED: "#",
    FaceKind.TRAP: "#",
    FaceKind.MARKED: "F",
    FaceKind.RIGHT_MARK: "F",
    FaceKind.WRONG_MARK: "F",
    FaceKind.TRAP_DUG: "X",
}


@cache
def _cell_text(face: Face) -> str:
    if face.kind in _CELL_TEXTS:
        return _CELL_TEXTS[face.kind]
    return f"${face.traps}" if face.treasure else str(face.traps)


def grid_data(position: Position) -> list[list[str]]:
    return [list(map(_cell_text, row)) for row in position.faces()]


def state_data(session: Session, events: list[EventDict]) -> StateDict:
    """Return the state of a game. Nothing in it gives a hidden cell away before the end."""
    position = session.position
    notes = sorted(index for index in position.notes if not IS_OPEN[position.cells[index]])
    return {
        "format": FORMAT,
        "rows": position.grid.rows,
        "cols": position.grid.cols,
        "status": position.status.value,
        "deal": session.origin.deal.value,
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
        "grid": grid_data(position),
        "layout": position.revealed.layout if position.revealed else None,
        "seed": session.origin.seed if position.is_over else None,
        "rules": position.rules.value,
        "notes": cells_data(position, notes),
        "note_kinds": [position.notes[index].value for index in notes],
        "bv": len(needed_digs(position.revealed)) if position.revealed else None,
        **_hunt_state_keys(position),
        "events": events,
    }


def _hunt_state_keys(position: Position) -> HuntStateKeys:
    if not position.rules.counts_treasure:
        return {}
    buried = [
        [face.buried if face.kind is FaceKind.OPEN else None for face in row]
        for row in position.faces()
    ]
    keys: HuntStateKeys = {"misses": len(position.misses), "buried": buried}
    if position.rules.has_lines:
        totals = position.line_totals
        keys["row_totals"] = [totals.get(("row", row)) for row in range(position.grid.rows)]
        keys["col_totals"] = [totals.get(("col", col)) for col in range(position.grid.cols)]
    return keys


def cells_data(position: Position, indexes: Iterable[int]) -> list[list[int]]:
    return [list(position.grid.cell(index)) for index in sorted(indexes)]


def _as_lists(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def event_data(line: int, event: Event) -> EventDict:
    return {
        "line": line,
        "move": str(event.move),
        "result": event.result.value,
        "message": event.message,
    }


def odds_grid(
    position: Position, weights: Mapping[int, int], total: int
) -> list[list[Fraction | None]]:
    @cache  # many cells share a weight, and reducing a huge fraction is slow
    def chance(weight: int | None) -> Fraction | None:
        return None if weight is None else Fraction(weight, total)

    grid = position.grid
    return [[chance(weights.get(index)) for index in grid.row(row)] for row in range(grid.rows)]


def hint_data(hint: Hint) -> HintDict:
    return {
        "move": str(hint.move),
        "certain": hint.certain,
        "because": _as_lists(hint.because),
        "lines": [list(line) for line in hint.lines],
        "uses_total": hint.uses_total,
        "text": hint.text,
        "pattern": hint.pattern.value if hint.pattern else None,
        "steps": [_step_data(step) for step in hint.steps],
    }


def _step_data(step: HintStep) -> HintStepDict:
    data: HintStepDict = {
        "text": step.text,
        "clues": _as_lists(step.clues),
        "lines": [list(line) for line in step.lines],
        "traps": _as_lists(step.proves(Role.TRAP)),
        "safe": _as_lists(step.proves(*SAFE_ROLES)),
    }
    treasures = step.proves(Role.TREASURE)
    if treasures:
        data["treasures"] = _as_lists(treasures)
    return data


def odds_data(position: Position, odds: Odds) -> Data:
    data: Data = {"exact": odds.exact, "odds": _fraction_texts(position, odds.weights, odds.total)}
    if odds.treasure_weights is not None:
        data["treasure_odds"] = _fraction_texts(position, odds.treasure_weights, odds.total)
    return data


def _fraction_texts(position: Position, weights: Mapping[int, int], total: int) -> Chances:
    return [list(map(fraction_text, row)) for row in odds_grid(position, weights, total)]


def advice_data(position: Position, odds: Odds, hint: Hint | None) -> Data:
    return odds_data(position, odds) | {"hint": hint_data(hint) if hint else None}


def analysis_data(analysis: Analysis) -> AnalysisDict:
    position = analysis.position
    odds = analysis.odds
    has_count = position.traps_are_counted
    return {
        "grid": grid_data(position),
        "traps": position.traps if has_count else None,
        "open": list(analysis.open_sides),
        "exact": odds.exact,
        "safe": cells_data(position, odds.safe()),
        "trapped": cells_data(position, odds.traps()),
        "wrong_marks": cells_data(position, analysis.wrong_marks),
        "odds": _fraction_texts(position, odds.weights, odds.total) if has_count else None,
        "hint": hint_data(analysis.hint) if analysis.hint else None,
    }


def check_data(check: BoardCheck) -> CheckDict:
    data: CheckDict = {
        "start": list(check.start) if check.start else None,
        "no_guess": check.logic is not None,
        "logic": check.logic.value if check.logic else None,
        "stuck": grid_data(check.stuck) if check.stuck else None,
        "good_starts": _as_lists(check.good_starts),
        "bv": check.bv,
        "snags": check.snags,
    }
    if not check.exact:
        data["exact"] = False
    if check.rules.counts_treasure:
        data["needs_traps"] = check.needs_traps
        data["perfect"] = check.perfect
    if check.rules.has_lines:
        data["needs_lines"] = check.needs_lines
    return data


def answer_data(session: Session, event: Event) -> Data:
    """Return the keys that a bot's `hint` or `odds` event gains."""
    if event.result is Result.ANSWERED and event.move.action is Action.HINT:
        return {"hint": hint_data(session.hint())}
    if event.result is Result.ANSWERED and event.move.action is Action.ODDS:
        return odds_data(session.position, session.odds())
    return {}


def judgement_data(judgement: Judgement) -> Data:
    data: Data = {
        "move": str(judgement.move),
        "risk": fraction_text(judgement.risk),
        "verdict": judgement.verdict.value,
    }
    if not judgement.exact:
        data["exact"] = False
    if judgement.verdict is Verdict.GAMBLE and judgement.better:
        data["missed"] = judgement.better.pattern  # the name of a proof that was overlooked
    if judgement.miss:
        data["miss"] = True
        data["avoidable"] = judgement.needless_miss
    return data


def drill_data(drill: Drill) -> Data:
    position = drill.position
    return {
        "pattern": drill.pattern,
        "grid": grid_data(position),
        "traps": position.traps,
        "safe": cells_data(position, drill.odds.safe()),
        "trapped": cells_data(position, drill.odds.traps()),
    }


def fraction_text(chance: Fraction | None) -> str | None:
    """Return a chance as "2/7". Unlike str(), this writes 0 and 1 as "0/1" and "1/1"."""
    return None if chance is None else f"{chance.numerator}/{chance.denominator}"


def board_data(origin: Origin) -> Data:
    board = origin.dealt_board()
    data = {"seed": origin.seed, "start": board.start, "layout": board.layout, "rules": board.rules}
    return data | {"surveyed": board.surveyed_numbers()} if board.surveyed else data


def scores_data(scores: Scores) -> Data:
    index_of_category = {
        standing.category: index for index, standing in enumerate(scores.standings)
    }
    games = [
        {
            "status": game.status,
            "score": game.score,
            "seconds": game.seconds,
            "assisted": game.assisted,
            "kind": index_of_category[game.category],
            "ended": int(game.when),
        }
        for game in scores.finished
    ]
    records = [_standing_data(standing) for standing in scores.standings]
    data: Data = {"games": games, "records": records}
    for rules, daily in scores.daily.items():
        prefix = "" if rules is Rules.CLASSIC else f"{rules}_"
        data[f"{prefix}daily_streak"] = daily.streak
    return data


def _standing_data(standing: Standing) -> Data:
    return {
        **standing.category._asdict(),
        "played": len(standing.games),
        "won": standing.won,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "best_times": standing.best_times,
        "best_scores": standing.best_scores,
    }
