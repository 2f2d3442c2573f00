"""Reading a lesson's text, which is kept in the comments under the title of its board file.

Each line is one sentence. A line of just `/` ends a stage: the sentences that are shown together.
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

import re
from collections.abc import Iterable

from game.model.position import Position
from game.solver.proof.sentences import HintStep, Phrasing, Role, treasure_number

LessonStage = list[HintStep]

_PROVED_ROLES = {"trap": Role.TRAP, "mark": Role.TRAP, "safe": Role.SAFE, "treasure": Role.TREASURE}


def read_stages(lines: Iterable[str], position: Position) -> list[LessonStage]:
    """Return a lesson's stages. `{number}` and `{gold}` take their values from `position`."""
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
