"""A line of `deal --json`, or the state of a finished game."""

from game.formats.json_text import read_json
from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.errors import InputError


def read_dealt(source: Source, lines: Numbered) -> Board:
    data, line = read_json(source, lines), lines[0][0]
    layout, start = map(data.get, ("layout", "start")) if isinstance(data, dict) else (data, None)
    if not (isinstance(layout, list) and layout and all(isinstance(row, str) for row in layout)):
        raise source.error(line, "this JSON has no \"layout\", as a line of 'deal --json' has")
    if any(row.strip("xo$") or len(row) != len(layout[0]) for row in layout):
        raise source.error(line, 'the rows of "layout" must be equally long, and of x, o and $')
    if start is not None and (not isinstance(start, list) or [*map(type, start)] != [int, int]):
        raise source.error(line, '"start" must be a row and a column, as in [0, 2]')
    try:
        return Board.from_layout(layout, (start[0], start[1]) if start else None)
    except InputError as error:
        raise source.error(line, str(error)) from None
