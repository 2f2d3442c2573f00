"""The language of moves. A move prints as the text that parses back to it."""

from __future__ import annotations

from collections.abc import Iterable

from game.model.errors import InputError, quoted, suggestion
from game.model.grid import Cell

# Every move: its name, what may follow it, its other names, and what it does.
MOVES = (
    ("dig", "[R C]", ("d", "step"), "dig a covered cell"),
    ("mark", "[R C]", ("m", "flag", "f"), "mark a covered cell as a trap"),
    ("unmark", "[R C]", ("unflag",), "take a mark away"),
    ("chord", "[R C]", (), "dig around a number whose traps are all marked"),
    ("up", "[N]", (), "move the cursor up"),
    ("down", "[N]", (), "move the cursor down"),
    ("left", "[N]", (), "move the cursor left"),
    ("right", "[N]", (), "move the cursor right"),
    ("undo", "", (), "take back the last move that changed the board"),
    ("redo", "", (), "play an undone move again"),
    ("hint", "", (), "name the best next move, and say why"),
    ("odds", "", (), "give the chance of a trap in the covered cells"),
    ("help", "", ("?",), "list the moves"),
    ("resign", "", (), "give the game up"),
    ("quit", "", ("q", "exit"), "stop, and leave the game unfinished"),
)

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
CELL_ACTIONS = frozenset(name for name, follows, _, _ in MOVES if follows == "[R C]")
ACTION_BY_WORD = {word: name for name, _, others, _ in MOVES for word in (name, *others)}

_PUNCTUATION = str.maketrans(dict.fromkeys(",;|()[]{}\"'", " "))
_MOST_DIGITS = 100


class Move:
    __slots__ = ("action", "cell", "steps")

    def __init__(self, action: str, cell: Cell | None = None, steps: int = 1) -> None:
        self.action = action
        self.cell = cell  # None stands for the cursor
        self.steps = steps

    def __str__(self) -> str:
        if self.cell is not None:
            return f"{self.action} {self.cell[0]} {self.cell[1]}"
        return self.action if self.steps == 1 else f"{self.action} {self.steps}"


def words_of(line: str) -> list[str]:
    """A line's words in lower case, without its comment and punctuation."""
    return line.partition("#")[0].translate(_PUNCTUATION).lower().split()


def whole_numbers(words: list[str]) -> list[int] | None:
    """The words as numbers, or None unless each is written in plain digits."""
    for word in words:
        digits = word.removeprefix("-")
        if not (digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS):
            return None
    return [int(word) for word in words]


def cell_from(words: list[str]) -> Cell | None:
    """The cell that the words name, if they are a row and a column and nothing else."""
    numbers = whole_numbers(words) if len(words) == 2 else None
    return (numbers[0], numbers[1]) if numbers else None


def parse_move(line: str) -> Move:
    return move_from(words_of(line))


def move_from(words: list[str], other_commands: Iterable[str] = ()) -> Move:
    """The move that the words name. A mistyped one may be taken for one of `other_commands`."""
    if not words:
        raise InputError("no move given: write one such as 'dig 0 3'")
    if cell_from(words):
        where = " ".join(words)
        raise InputError(f"'{where}' has no action: write 'dig {where}' or 'mark {where}'")
    if len(words) == 3 and cell_from(words[:2]):
        words = [words[2], *words[:2]]
    word, *rest = words
    action = ACTION_BY_WORD.get(word)
    if action is None:
        names = [name for name in (*ACTION_BY_WORD, *other_commands) if len(name) > 1]
        advice = suggestion(word, names) or ": write one such as 'dig 0 3', or 'help'"
        raise InputError(f"{quoted(word)} is not a move{advice}")
    if not rest:
        return Move(action)
    if action in CELL_ACTIONS:
        if cell := cell_from(rest):
            return Move(action, cell)
        wanted = f"a row and a column, as in '{action} 0 3'"
    elif action in DIRECTIONS:
        steps = whole_numbers(rest)
        if steps and len(steps) == 1 and steps[0] >= 0:
            return Move(action, steps=steps[0])
        wanted = f"a number of cells, as in '{action} 3'"
    else:
        wanted = "nothing after it"
    raise InputError(f"'{action}' takes {wanted}, not {quoted(' '.join(rest))}")
