"""Teaches: what a lesson says next and which moves it stops, and what a move does in a drill.

A lesson's text is the comments under the title of its board file. Each line is one sentence. A line
of just `/` ends a *stage*, which is shown until the player has dug or marked what it proves.
A sentence names cells in braces, each by its row and column:

    {number 1 1}          the number of traps that an open cell shows
    {gold 1 1}            the number of treasures that it shows
    {row 2}, {col 4}      a surveyed line
    {cells 2 0 or 2 1}    a group of cells, joined by "or" or by "and"
    {trap 2 0}            cells proved to be traps, which the player then marks
    {mark 2 0}            the same, but drawn as the covered cells that they still are
    {safe 2 1}            cells proved safe, which the player then digs
    {treasure 2 1}        cells proved to hold treasure, which the player then digs
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from game.controller.commentary import lesson_of
from game.engine.session import Session
from game.model import digging
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import COVERED, FaceKind, Position
from game.model.words import listed, percent
from game.solver.odds import find_odds, risk_of_any
from game.solver.proof.sentences import HintStep, Phrasing, Role, treasure_number

if TYPE_CHECKING:
    from game.engine.drill import DrillRun
    from game.storage.store import Store

LessonStage = list[HintStep]

_PROVED_ROLES = {"trap": Role.TRAP, "mark": Role.TRAP, "safe": Role.SAFE, "treasure": Role.TREASURE}


def _read_stages(lines: Iterable[str], position: Position) -> list[LessonStage]:
    stages: list[LessonStage] = [[]]
    for line in lines:
        if line == "/":
            stages.append([])
        else:
            stages[-1].append(_read_step(line, position))
    return stages


def _read_step(line: str, position: Position) -> HintStep:
    phrasing = Phrasing(position.grid)
    proved: dict[int, Role] = {}

    def words_for(placeholder: re.Match[str]) -> str:
        kind, where = placeholder.groups()
        if kind in ("row", "col"):
            return phrasing.line((kind, int(where)))
        cells = re.findall(r"(\d+) (\d+)", where)
        indexes = [position.grid.index((int(row), int(col))) for row, col in cells]
        first = indexes[0]
        if kind == "number":
            return phrasing.number(first, position.face(first).traps)
        if kind == "gold":
            return phrasing.number(first, treasure_number(position.face(first).buried))
        if kind in _PROVED_ROLES:
            proved.update(dict.fromkeys(indexes, _PROVED_ROLES[kind]))
        role = Role.GROUP if kind in ("cells", "mark") else _PROVED_ROLES[kind]
        conjunction = "or" if " or " in where else "and"
        return phrasing.cells(indexes, role, conjunction)

    sentence = re.sub(r"\{(\w+) (.*?)\}", words_for, line)
    return phrasing.step(sentence.removesuffix("."), proved)


def current_stage(session: Session) -> LessonStage:
    """It is empty outside a lesson, and once the game is over."""
    lesson = lesson_of(session)
    position = session.position
    if not lesson or position.is_over:
        return []
    current: LessonStage = []
    for stage in reversed(_read_stages(lesson.lesson_text, position)):
        if not _is_done(stage, position):
            current = stage
        elif any(step.proves(Role.SAFE, Role.TREASURE) for step in stage):
            break  # the lesson does not go back for marks that were skipped before a dig
    return _remaining_tasks(current, position) if _is_overtaken(current, position) else current


def _is_done(stage: LessonStage, position: Position) -> bool:
    """A stage that proves nothing, as the last one may, is never done."""
    proved = [(cell, role) for step in stage for cell, role in step.proved.items()]
    return bool(proved) and all(
        position.face_at(cell).kind is (FaceKind.MARKED if role is Role.TRAP else FaceKind.OPEN)
        for cell, role in proved
    )


def _is_overtaken(stage: LessonStage, position: Position) -> bool:
    """Return whether the player has opened a cell that the stage describes as covered."""
    mentions = [mention for step in stage for mention in step.mentions]
    cells = [cell for mention in mentions if mention.role is Role.GROUP for cell in mention.cells]
    return any(position.face_at(cell).kind is FaceKind.OPEN for cell in cells)


def _remaining_tasks(stage: LessonStage, position: Position) -> LessonStage:
    say = Phrasing(position.grid)
    proved = {
        position.grid.index(cell): role for step in stage for cell, role in step.proved.items()
    }
    tasks = [
        f"{'mark' if role is Role.TRAP else 'dig'} {say.cells([index], role)}"
        for index, role in proved.items()
        if position.face(index).kind is FaceKind.COVERED
    ]
    return [say.step(f"you are ahead of the lesson: {listed(tasks or ['go on'])}", proved)]


def objection_to(session: Session, move: Move) -> HintStep | None:
    """Return why a lesson stops this move, if it does. It rests on the open numbers alone."""
    position = session.position
    cell = move.cell or session.cursor
    say = Phrasing(position.grid)
    if move.action is Action.MARK:
        fault = _fault_in_marking(position, position.grid.index(cell), say)
    else:
        targets = digging.targets(position, move._replace(cell=cell))
        fault = _fault_in_digging(position, targets, say) if targets else None
    return say.step(f"stopped: {fault}") if fault else None


def _fault_in_marking(position: Position, index: int, say: Phrasing) -> str | None:
    # Marking around an open number needs no check, since every mark in a lesson is proved.
    if position.face(index).kind is not FaceKind.COVERED:
        return None
    odds = find_odds(position)
    if index in odds.traps():
        return None
    if index in odds.safe():
        return f"the numbers prove that {say.cells([index], Role.SAFE)} is no trap"
    return f"nothing proves a trap at {say.cells([index])} yet, and a wrong mark misleads"


def _fault_in_digging(position: Position, targets: list[int], say: Phrasing) -> str | None:
    odds = find_odds(position)
    traps = set(odds.traps()).intersection(targets)
    if traps:
        return f"the numbers prove a trap at {say.cells(traps, Role.TRAP)}"
    risky = [index for index in targets if odds.weights[index]]
    if risky and odds.safe():
        risk = percent(*risk_of_any(position, odds, targets))
        return f"nothing proves {say.cells(risky)} safe yet: its risk is {risk}%"
    treasures = odds.treasures()
    if treasures and targets[0] not in treasures:
        return f"{say.cells(targets)} is safe, but may hold no treasure, and a miss costs stars"
    return None


# Drills.


class Right(NamedTuple):
    seconds: float


class Wrong(NamedTuple):
    explanation: list[HintStep]


class Marked(NamedTuple):
    cells: list[Cell]  # or unmarked, if the move was that


class Refused(NamedTuple):
    reason: str


_DRILL_REFUSALS = {
    Action.DIG: digging.dig_refusal,
    Action.MARK: digging.mark_refusal,
    Action.UNMARK: digging.unmark_refusal,
}


def play_in_drill(drills: DrillRun, move: Move, store: Store) -> Right | Wrong | Marked | Refused:
    """A dig answers the drill, and a hint gives up. The caller goes on to the next."""
    if move.action is Action.HINT:
        return _answer(drills, None, store)
    if move.cell is None or move.action not in _DRILL_REFUSALS:
        return Refused("In a drill you can only dig a cell, mark one, or give up with a hint.")
    position = drills.drill.position
    position.grid.check(move.cell)
    index = position.grid.index(move.cell)
    if digging.number_to_mark_around(position, move, move.cell) is None:
        refusal = _DRILL_REFUSALS[move.action](position, index)
        cells = [move.cell]
    else:
        refusal = digging.mark_around_refusal(position, index)
        cells = list(map(position.grid.cell, position.neighbours_in_state(index, COVERED)))
    if refusal:
        return Refused(refusal)
    if move.action is Action.DIG:
        return _answer(drills, move.cell, store)
    for cell in cells:
        drills.toggle_mark(cell)
    return Marked(cells)


def _answer(drills: DrillRun, cell: Cell | None, store: Store) -> Right | Wrong:
    explanation = drills.answer(cell)
    attempt = drills.attempts[-1]
    store.add_drill(attempt)
    return Right(attempt.seconds) if attempt.solved else Wrong(explanation)
