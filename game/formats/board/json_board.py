"""Reading a board in JSON: a line of `deal --json`, a finished game's state or a list of rows."""

from game.formats.json_text import read_json
from game.formats.source import NumberedLines, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Cell


def read_json_board(source: Source, lines: NumberedLines) -> Board:
    data = read_json(source, lines)
    if not isinstance(data, dict):
        data = {"layout": data}
    try:
        layout = _checked_layout(data.get("layout"))
        numbers = data.get("surveyed") or {}
        surveyed = [(kind, n) for kind in ("row", "col") for n in numbers.get(f"{kind}s", [])]
        rules = data.get("rules", "classic")
        return Board.from_layout(layout, _start(data.get("start")), rules, surveyed)
    except InputError as error:
        first_line_number, _ = lines[0]
        raise source.error(first_line_number, str(error)) from None


def _checked_layout(layout: object) -> list[str]:
    """Return the layout if it is equally long rows of x (trap), o (empty) and $ (treasure)."""
    if layout is None:  # it is missing, or null as in the state of an unfinished game
        raise InputError("this JSON has no \"layout\", as a line of 'deal --json' has")
    if not (isinstance(layout, list) and layout and all(isinstance(row, str) for row in layout)):
        raise InputError('a layout must be a list with a string for each row, as in ["xo", "o$"]')
    if any(len(row) != len(layout[0]) or not set(row) <= set("xo$") for row in layout):
        raise InputError('the rows of "layout" must be equally long, and of x, o and $')
    return layout


def _start(start: object) -> Cell | None:
    match start:
        case None:
            return None
        case [row, col] if type(row) is int and type(col) is int:  # a bool will not do
            return row, col
    raise InputError('"start" must be a row and a column, as in [0, 2]')
