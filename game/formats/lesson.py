"""Reading a lesson's text, which is kept in the comments under the title of its board file.

Each line is one sentence. A line of just `/` ends a stage: the sentences that are shown together.
A sentence names cells in braces, each by its row and column:

    {number 1 1}          the number of traps that an open cell shows
    {gold 1 1}            the number of treasures that it shows, under rules that count them
    {cells 2 0 or 2 1}    a group of cells, joined by "or" or by "and"
    {trap 2 0}            cells proved to be traps, which the player then marks
    {safe 2 1}            cells proved safe, which the player then digs
    {treasure 2 1}        cells proved to hold treasure, which the player then digs
"""

import re
from collections.abc import Iterable

from game.model.position import Position
from game.solver.proof.sentences import HintStep, Phrasing, Role, treasure_number

LessonStage = list[HintStep]

_PLACEHOLDER = r"\{(?P<kind>\w+) (?P<cells>.*?)\}"  # such as "{cells 2 0 or 2 1}"
_CELL = r"(\d+) (\d+)"  # a row and a column
_PROVED_ROLES = {"trap": Role.TRAP, "safe": Role.SAFE, "treasure": Role.TREASURE}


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
    """Return one sentence of the lesson as a step, with the cells that it names and proves."""
    phrasing = Phrasing(position.grid)
    proved: dict[int, Role] = {}

    def words_for(placeholder: re.Match[str]) -> str:
        """Return what replaces a placeholder, and add any cells that it proves to `proved`."""
        kind = placeholder["kind"]
        cells = re.findall(_CELL, placeholder["cells"])
        indexes = [position.grid.index((int(row), int(col))) for row, col in cells]
        first = indexes[0]
        if kind == "number":
            return phrasing.number(first, position.face(first).traps)
        if kind == "gold":
            return phrasing.number(first, treasure_number(position.face(first).buried))
        if kind in _PROVED_ROLES:
            role = _PROVED_ROLES[kind]
            proved.update(dict.fromkeys(indexes, role))
        else:
            role = Role.GROUP
        conjunction = "or" if " or " in placeholder["cells"] else "and"
        return phrasing.cells(indexes, role, conjunction)

    # `Phrasing.step` adds the full stop itself.
    sentence = re.sub(_PLACEHOLDER, words_for, line.removesuffix("."))
    return phrasing.step(sentence, proved)
