"""Leading a player through a lesson, on screen and in line mode alike."""

from game.engine.session import Session
from game.formats.lesson import LessonStage, read_stages
from game.model import digging
from game.model.move import Action, Move
from game.model.position import FaceKind, Position
from game.model.words import listed, percent
from game.solver.odds import find_odds, risk_of_any
from game.solver.proof.sentences import HintStep, Phrasing, Role
from game.storage.catalog import ShippedBoard, lesson_named


def lesson_of(session: Session) -> ShippedBoard | None:
    lesson = lesson_named(session.origin.name or "")
    return lesson if lesson and lesson.rules is session.position.rules else None


def current_stage(session: Session) -> LessonStage:
    """What the lesson says now: the stage after the last one that has been carried out."""
    lesson, position = lesson_of(session), session.position
    if not lesson or position.is_over:
        return []
    stages = read_stages(lesson.script, position)
    # A player may dig what a later stage proves without marking what an earlier one does.
    undone = [number for number, stage in enumerate(stages) if not _is_done(stage, position)]
    dug_ahead = [
        number for number, stage in enumerate(stages) if number not in undone and _digs(stage)
    ]
    stage = next((stages[number] for number in undone if number > max(dug_ahead, default=-1)), [])
    return _what_is_left(stage, position) if _is_overtaken(stage, position) else stage


def _is_overtaken(stage: LessonStage, position: Position) -> bool:
    """Whether the player has dug a cell of which the stage still speaks as covered."""
    mentions = (mention for step in stage for mention in step.mentions)
    cells = (cell for each in mentions if each.role is Role.GROUP for cell in each.cells)
    return any(position.face_at(cell).kind is FaceKind.OPEN for cell in cells)


def _what_is_left(stage: LessonStage, position: Position) -> LessonStage:
    say = Phrasing(position.grid)
    claims = {position.grid.index(c): role for step in stage for c, role in step.proved.items()}
    tasks = [
        f"{'mark' if role is Role.TRAP else 'dig'} {say.cells([index], role)}"
        for index, role in claims.items()
        if position.face(index).kind is FaceKind.COVERED
    ]
    return [say.step(f"you are ahead of the lesson: {listed(tasks) or 'go on'}", claims)]


def _digs(stage: LessonStage) -> bool:
    return any(step.proves(Role.SAFE, Role.TREASURE) for step in stage)


def _is_done(stage: LessonStage, position: Position) -> bool:
    """A stage that claims nothing, as the last one may, stays to the end."""
    claims = [claim for step in stage for claim in step.proved.items()]
    return bool(claims) and all(
        position.face_at(cell).kind is (FaceKind.MARKED if role is Role.TRAP else FaceKind.OPEN)
        for cell, role in claims
    )


def stop_gamble(session: Session, move: Move) -> list[HintStep]:
    """In a lesson, why a dig or a mark is not allowed. It says nothing that the numbers do not."""
    if not lesson_of(session):
        return []
    position, cell = session.position, move.cell or session.cursor
    say = Phrasing(position.grid)
    if move.action is Action.MARK:
        fault = _fault_in_marking(position, position.grid.index(cell), say)
    else:
        fault = _fault_in_digging(
            position, digging.targets(position, move._replace(cell=cell)), say
        )
    return [say.step(f"stopped: {fault}")] if fault else []


def _fault_in_marking(position: Position, index: int, say: Phrasing) -> str:
    if position.is_over or position.face(index).kind is not FaceKind.COVERED:
        return ""
    odds = find_odds(position)
    if odds.weights[index] == odds.total:
        return ""
    if odds.weights[index]:
        return f"nothing proves a trap at {say.cells([index])} yet, and a wrong mark misleads"
    return f"the numbers prove that {say.cells([index])} is no trap"


def _fault_in_digging(position: Position, cells: list[int], say: Phrasing) -> str:
    if not cells:
        return ""
    odds = find_odds(position)
    risk = percent(*risk_of_any(position, odds, cells))
    where = say.cells([cell for cell in cells if odds.weights[cell]] or cells)
    if risk == 100:
        return f"the numbers prove a trap at {where}"
    if risk and odds.safe():
        return (
            f"nothing proves {where} safe yet, and the risk is {risk}%, while another cell is sure"
        )
    if odds.treasures() and cells[0] not in odds.treasures():
        return f"{where} is safe, but nothing proves a treasure there, and a miss costs points"
    return ""
