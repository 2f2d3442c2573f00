"""A game as data for JSON. Programs rely on these keys: add to them, never change them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from game.engine.check import BoardCheck
from game.engine.drill import Drill
from game.engine.effort import needed_digs
from game.engine.event import Event, Result
from game.engine.origin import Origin
from game.engine.review import Judgement, Verdict
from game.engine.session import Session
from game.engine.standings import Scores, Standing
from game.model.move import Action
from game.model.position import Face, FaceKind, Position
from game.model.setup import Rules
from game.solver.analysis import Analysis
from game.solver.hint import Hint
from game.solver.odds import Odds
from game.solver.proof.sentences import SAFE_ROLES, HintStep, Role

FORMAT = 1

Data = dict[str, Any]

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
    return _CELL_TEXTS.get(face.kind) or f"{'$' if face.treasure else ''}{face.traps}"


def grid_data(position: Position) -> list[list[str]]:
    return [list(map(_cell_text, row)) for row in position.faces()]


def state_data(session: Session, events: list[Data]) -> Data:
    position, grid = session.position, session.position.grid
    state: Data = {
        "format": FORMAT,
        "rows": grid.rows,
        "cols": grid.cols,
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
        "notes": cells_data(
            position, (at for at in position.notes if position.face(at).kind is not FaceKind.OPEN)
        ),
        "bv": len(needed_digs(position.revealed)) if position.revealed else None,
    }
    if position.rules.counts_treasure:
        state["misses"] = len(position.misses)
        state["buried"] = [
            [face.buried if face.kind is FaceKind.OPEN else None for face in row]
            for row in position.faces()
        ]
    return state | {"events": events}


def cells_data(position: Position, indexes: Iterable[int]) -> list[list[int]]:
    """In reading order."""
    return [list(position.grid.cell(index)) for index in sorted(indexes)]


def event_data(line: int, event: Event) -> Data:
    return {
        "line": line,
        "move": str(event.move),
        "result": event.result.value,
        "message": event.message,
    }


def odds_grid(
    position: Position, weights: Mapping[int, int], total: int
) -> list[list[Fraction | None]]:
    @cache
    def chance(weight: int | None) -> Fraction | None:
        return None if weight is None else Fraction(weight, total)

    grid = position.grid
    return [[chance(weights.get(index)) for index in grid.row(row)] for row in range(grid.rows)]


def hint_data(hint: Hint) -> Data:
    return {
        "move": str(hint.move),
        "certain": hint.certain,
        "because": [list(cell) for cell in hint.because],
        "uses_total": hint.uses_total,
        "text": hint.text,
        "pattern": hint.pattern and hint.pattern.value,
        "steps": [_step_data(step) for step in hint.steps],
    }


def _step_data(step: HintStep) -> Data:
    cells = {
        "clues": step.clues,
        "traps": step.proves(Role.TRAP),
        "safe": step.proves(*SAFE_ROLES),
    }
    if treasures := step.proves(Role.TREASURE):
        cells["treasures"] = treasures
    return {"text": step.text} | {key: list(map(list, some)) for key, some in cells.items()}


def odds_data(position: Position, odds: Odds) -> Data:
    layers = {"odds": odds.weights, "treasure_odds": odds.treasure_weights}
    return {"exact": odds.exact} | {
        key: [list(map(fraction_text, row)) for row in odds_grid(position, weights, odds.total)]
        for key, weights in layers.items()
        if weights is not None
    }


def advice_data(position: Position, odds: Odds, hint: Hint | None) -> Data:
    return odds_data(position, odds) | {"hint": hint_data(hint) if hint else None}


def analysis_data(analysis: Analysis) -> Data:
    position, odds, hint = analysis
    counted = position.traps_are_counted
    return {
        "grid": grid_data(position),
        "traps": position.traps if counted else None,
        "exact": odds.exact,
        "safe": cells_data(position, odds.safe()),
        "trapped": cells_data(position, odds.traps()),
        "wrong_marks": cells_data(position, analysis.wrong_marks),
        "odds": odds_data(position, odds)["odds"] if counted else None,
        "hint": hint and hint_data(hint),
    }


def check_data(check: BoardCheck) -> Data:
    return {
        "start": check.start and list(check.start),
        "no_guess": check.logic is not None,
        "logic": check.logic and check.logic.value,
        "stuck": grid_data(check.stuck) if check.stuck else None,
        "good_starts": list(map(list, check.good_starts)),
        "bv": check.bv,
    }


def answer_data(session: Session, event: Event) -> Data:
    """What a hint or the odds came to, for a program that would rather not read the message."""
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
        data["missed"] = judgement.better.pattern
    if judgement.miss:
        data |= {"miss": True, "avoidable": judgement.needless_miss}
    return data


def drill_data(drill: Drill) -> Data:
    position, odds = drill.position, drill.odds
    return {
        "pattern": drill.pattern,
        "grid": grid_data(position),
        "traps": position.traps,
        "safe": cells_data(position, odds.safe()),
        "trapped": cells_data(position, odds.traps()),
    }


def fraction_text(chance: Fraction | None) -> str | None:
    return None if chance is None else f"{chance.numerator}/{chance.denominator}"


def board_data(origin: Origin) -> Data:
    board = origin.dealt_board()
    return {"seed": origin.seed, "start": board.start, "layout": board.layout}


def scores_data(scores: Scores) -> Data:
    kinds = {standing.category: kind for kind, standing in enumerate(scores.standings)}
    games = [
        {
            "status": game.status,
            "score": game.score,
            "seconds": game.seconds,
            "assisted": game.assisted,
            "kind": kinds[game.category],
            "ended": int(game.when),
        }
        for game in scores.finished
    ]
    records = [_standing_data(standing) for standing in scores.standings]
    return {
        "games": games,
        "records": records,
        "daily_streak": scores.daily[Rules.CLASSIC].streak,
        "hunt_daily_streak": scores.daily[Rules.HUNT].streak,
    }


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
