"""Leading a player through a lesson, on screen and in line mode alike."""

from game.engine.session import Session
from game.formats.lesson import Stage, read_stages
from game.model import digging
from game.model.move import Move
from game.model.position import Kind, Position
from game.model.words import percent
from game.solver.odds import find_odds, risk_of_any
from game.solver.proof.sentences import HintStep, Phrasing, Role
from game.storage.catalog import ShippedBoard, lesson_named


def lesson_of(session: Session) -> ShippedBoard | None:
    lesson = lesson_named(session.origin.name or "")
    return lesson if lesson and lesson.rules is session.position.rules else None


def current_stage(session: Session) -> Stage:
    """What the lesson says now: the stage after the last one that has been carried out."""
    lesson, position = lesson_of(session), session.position
    if not lesson or position.over:
        return []
    stages = read_stages(lesson.script, position)
    # A player may dig what a later stage proves without marking what an earlier one does.
    undone = [number for number, stage in enumerate(stages) if not _is_done(stage, position)]
    dug_ahead = [
        number for number, stage in enumerate(stages) if number not in undone and _digs(stage)
    ]
    return next((stages[number] for number in undone if number > max(dug_ahead, default=-1)), [])


def _digs(stage: Stage) -> bool:
    return any(step.proves(Role.SAFE, Role.TREASURE) for step in stage)


def _is_done(stage: Stage, position: Position) -> bool:
    """A stage that claims nothing, as the last one may, stays to the end."""
    claims = [claim for step in stage for claim in step.proved.items()]
    return bool(claims) and all(
        position.face(position.grid.index(cell)).kind
        is (Kind.MARKED if role is Role.TRAP else Kind.OPEN)
        for cell, role in claims
    )


def stop_gamble(session: Session, move: Move) -> list[HintStep]:
    """In a lesson, why a dig is not allowed. It says nothing that the numbers do not."""
    position = session.position
    cells = digging.targets(position, move._replace(cell=move.cell or session.cursor))
    if not cells or not lesson_of(session):
        return []
    odds, say = find_odds(position), Phrasing(position.grid)
    risk = percent(*risk_of_any(position, odds, cells))
    where = say.cells([cell for cell in cells if odds.weights[cell]] or cells)
    if risk == 100:
        fault = f"the numbers prove a trap at {where}"
    elif risk and odds.safe():
        fault = f"nothing proves {where} safe yet, and the risk is {risk}%"
    elif odds.treasures() and cells[0] not in odds.treasures():
        fault = f"{where} is safe, but nothing proves a treasure there, and a miss costs points"
    else:
        return []
    return [say.step(f"stopped: {fault}"), say.step("there is a sure move, so no need to guess")]
