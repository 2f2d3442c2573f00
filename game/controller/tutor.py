"""Leads a player through a lesson: what to say next, and which moves to stop.

A lesson is a board that comes with the game, and has a script. The script is a list of stages, and
each stage is a few sentences (steps) that prove some cells. A stage is done once the player has dug
or marked those cells. A sentence's *mentions* are the cells that it points at, each with a `Role`.
"""

from game.engine.session import Session
from game.formats.lesson import LessonStage, read_stages
from game.model import digging
from game.model.move import Action, Move
from game.model.position import FaceKind, Position
from game.model.words import listed, percent
from game.solver.odds import find_odds, risk_of_any
from game.solver.proof.sentences import HintStep, Phrasing, Role
from game.storage.catalog import ShippedBoard, lesson_named

_CERTAIN_PERCENT = 100


def lesson_of(session: Session) -> ShippedBoard | None:
    """Return the lesson being played. A lesson's board under other rules is no lesson."""
    lesson = lesson_named(session.origin.name or "")
    if lesson and lesson.rules is session.position.rules:
        return lesson
    return None


def current_stage(session: Session) -> LessonStage:
    """Return what the lesson says now. It is empty outside a lesson, and once the game is over."""
    lesson = lesson_of(session)
    position = session.position
    if not lesson or position.is_over:
        return []

    stages = _stages_after_last_dig(read_stages(lesson.lesson_text, position), position)
    current = next((stage for stage in stages if not _is_done(stage, position)), [])
    if _is_out_of_date(current, position):
        return _remaining_tasks(current, position)
    return current


def _stages_after_last_dig(stages: list[LessonStage], position: Position) -> list[LessonStage]:
    """Return the stages after the last one that asks for a dig and is done, or else all of them.

    A player may skip the marks of one stage and make the digs of a later one. The lesson does not
    then go back.
    """
    for index in reversed(range(len(stages))):
        if _asks_for_a_dig(stages[index]) and _is_done(stages[index], position):
            return stages[index + 1 :]
    return stages


def _is_done(stage: LessonStage, position: Position) -> bool:
    """Return whether each trap that the stage proves is marked, and each other cell is open.

    A stage that proves nothing, as the last one may, is never done.
    """
    proved = [(cell, role) for step in stage for cell, role in step.proved.items()]
    for cell, role in proved:
        wanted = FaceKind.MARKED if role is Role.TRAP else FaceKind.OPEN
        if position.face_at(cell).kind is not wanted:
            return False
    return bool(proved)


def _asks_for_a_dig(stage: LessonStage) -> bool:
    return any(step.proves(Role.SAFE, Role.TREASURE) for step in stage)


def _is_out_of_date(stage: LessonStage, position: Position) -> bool:
    """Return whether the player has opened a cell that the stage describes as covered."""
    mentions = [mention for step in stage for mention in step.mentions]
    # A group is some covered cells that a sentence speaks of together.
    groups = [mention.cells for mention in mentions if mention.role is Role.GROUP]
    return any(position.face_at(cell).kind is FaceKind.OPEN for group in groups for cell in group)


def _remaining_tasks(stage: LessonStage, position: Position) -> LessonStage:
    """Return a stand-in for `stage`, which only lists the digs and marks that are left to make."""
    grid = position.grid
    phrasing = Phrasing(grid)
    proved = {grid.index(cell): role for step in stage for cell, role in step.proved.items()}
    tasks = []
    for index, role in proved.items():
        if position.face(index).kind is FaceKind.COVERED:
            verb = "mark" if role is Role.TRAP else "dig"
            tasks.append(f"{verb} {phrasing.cells([index], role)}")
    advice = listed(tasks) if tasks else "go on"
    return [phrasing.step(f"you are ahead of the lesson: {advice}", proved)]


def objection_to(session: Session, move: Move) -> HintStep | None:
    """Return why a lesson stops this move, or None if the move is allowed or this is no lesson.

    The objection rests on the open numbers alone, so it gives nothing of the layout away.
    """
    if not lesson_of(session):
        return None
    position = session.position
    cell = move.cell or session.cursor
    phrasing = Phrasing(position.grid)
    if move.action is Action.MARK:
        fault = _fault_in_marking(position, position.grid.index(cell), phrasing)
    else:
        targets = digging.targets(position, move._replace(cell=cell))
        fault = _fault_in_digging(position, targets, phrasing)
    return phrasing.step(f"stopped: {fault}") if fault else None


def _fault_in_marking(position: Position, index: int, phrasing: Phrasing) -> str | None:
    """Return why this cell should not be marked, or None if it may be."""
    if position.face(index).kind is not FaceKind.COVERED:
        return None
    odds = find_odds(position)
    if index in odds.traps():
        return None
    where = phrasing.cells([index])
    if index in odds.safe():
        return f"the numbers prove that {where} is no trap"
    return f"nothing proves a trap at {where} yet, and a wrong mark misleads"


def _fault_in_digging(position: Position, targets: list[int], phrasing: Phrasing) -> str | None:
    """Return why the cells at these indexes should not be dug, or None if they may be."""
    if not targets:
        return None
    odds = find_odds(position)
    risk = percent(*risk_of_any(position, odds, targets))  # it is 0 or 100 only if certain
    risky = [index for index in targets if odds.weights[index] > 0]  # these may be traps
    where = phrasing.cells(risky or targets)
    if risk == _CERTAIN_PERCENT:
        return f"the numbers prove a trap at {where}"
    if risk and odds.safe():
        return (
            f"nothing proves {where} safe yet, and the risk is {risk}%, while another cell is sure"
        )
    proved_treasures = odds.treasures()  # only a hunt has any, and there a move digs one cell
    if proved_treasures and targets[0] not in proved_treasures:
        return f"{where} is safe, but nothing proves a treasure there, and a miss costs points"
    return None
