"""A lesson's script: a sentence a line, with the cells that it speaks of in braces.

{number 1 1} is an open cell, and {cells 2 0 or 2 1} a group. {trap ...}, {safe ...} and
{treasure ...} are claims, which the player then marks or digs. {gold 1 1} is a hunt's second
number. A line `/` ends a stage.
"""

import re
from collections.abc import Iterable

from game.model.position import Position
from game.solver.proof.sentences import HintStep, Phrasing, Role

LessonStage = list[HintStep]

_CLAIMS = {"trap": Role.TRAP, "safe": Role.SAFE, "treasure": Role.TREASURE}


def read_stages(lines: Iterable[str], position: Position) -> list[LessonStage]:
    """Numbers are worded as the position shows them."""
    stages: list[LessonStage] = [[]]
    for line in lines:
        if line == "/":
            stages.append([])
        else:
            stages[-1].append(_read_step(line, position))
    return stages


def _read_step(line: str, position: Position) -> HintStep:
    say, proved = Phrasing(position.grid), {}

    def placeholder(match: re.Match[str]) -> str:
        kind, places = match[1], re.findall(r"(\d+) (\d+)", match[2])
        cells = [position.grid.index((int(row), int(col))) for row, col in places]
        if kind in ("number", "gold"):
            face = position.face(cells[0])
            return say.number(cells[0], face.traps if kind == "number" else f"gold {face.buried}")
        if kind in _CLAIMS:
            proved.update(dict.fromkeys(cells, _CLAIMS[kind]))
        return say.cells(
            cells, _CLAIMS.get(kind, Role.GROUP), "or" if " or " in match[2] else "and"
        )

    return say.step(re.sub(r"\{(\w+) (.*?)\}", placeholder, line.removesuffix(".")), proved)
