"""Files of moves."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.formats.source import MIB, Source
from game.model.errors import InputError
from game.model.grid import Grid
from game.model.move import ACTION_BY_WORD, Action, Move, move_from, words_of

MAX_BYTES = 16 * MIB
MAX_MOVES = 200_000

_ROW_HEADINGS = frozenset(("row", "rows", "r", "i"))
_COLUMN_HEADINGS = frozenset(("col", "cols", "column", "columns", "c", "j"))
_HEADING_TAIL = re.compile(r"(_.*|index|idx|number|num|no)?\.?$")
_OTHER_HEADINGS = frozenset(("action", "move", "moves", "command", "cmd", "type", "op", "verb"))


class ScriptedMove(NamedTuple):
    line: int
    move: Move


class MoveReader:
    """Turns lines into moves, one at a time, minding a CSV header if one comes first."""

    def __init__(self, other_commands: Iterable[str] = ()) -> None:
        self._other_commands = other_commands
        self._header_allowed = True
        self._column_first = False

    def read(self, line: str) -> Move | None:
        words = words_of(line)
        if not words or (self._header_allowed and self._read_header(words)):
            return None
        self._header_allowed = False
        move = move_from(words, self._other_commands)
        if self._column_first and move.cell:
            return move._replace(cell=(move.cell[1], move.cell[0]))
        return move

    def _read_header(self, words: list[str]) -> bool:
        if len(words) == 1 and words[0].startswith("sep="):  # Excel's note of its separator
            return True
        letters = "".join(words).replace("_", "").replace(".", "")
        if not letters.isalpha() or not ACTION_BY_WORD.keys().isdisjoint(words):
            return False
        if {"x", "y"} <= set(words):
            raise InputError("x and y could go either way round: name those columns row and col")
        stems = [_HEADING_TAIL.sub("", word) for word in words]
        axes = [stem in _ROW_HEADINGS for stem in stems if stem in _ROW_HEADINGS | _COLUMN_HEADINGS]
        if sorted(axes) != [False, True] and not _OTHER_HEADINGS.issuperset(words):
            return False
        self._column_first = axes == [False, True]
        self._header_allowed = False
        return True


def read_script(source: Source, grid: Grid) -> list[ScriptedMove]:
    """Every move up to the end or a `quit`, each checked against the board's size."""
    script: list[ScriptedMove] = []
    for scripted in _moves(source, grid):
        if len(script) == MAX_MOVES:
            raise source.error(scripted.line, f"too many moves: the limit is {MAX_MOVES:,}")
        script.append(scripted)
        if scripted.move.action is Action.QUIT:
            break
    return script


def _moves(source: Source, grid: Grid) -> Iterator[ScriptedMove]:
    reader = MoveReader()
    for number, line in source:
        if line.startswith("#"):
            continue  # the reader would pass over it too, but far more slowly
        try:
            move = reader.read(line)
            if move and move.cell:
                grid.check(move.cell)
        except InputError as error:
            raise source.error(number, str(error)) from None
        if move:
            yield ScriptedMove(number, move)
