"""What help says on the screen and in line mode alike, leaving out what this game does not have.

A *hunt* is a game whose open cells count the treasures around them, as well as the traps.
"""

from game.controller.rules_profile import PROFILES
from game.model.move import USAGE, Action, usage_table
from game.model.position import Face, FaceKind, Position
from game.view.legend import MEANINGS
from game.view.variants import scoring

_NOTED = Face(FaceKind.COVERED, noted=True)


def rewards(position: Position) -> str:
    """Return line mode's paragraph on how the game is lost, and what a good one earns."""
    return f"A trap loses the game. {scoring(position)}"


def moves(position: Position) -> list[tuple[str, str]]:
    """Return how each move that the rules allow is typed, and what it does.

    Some moves do more for a person than for a file of moves, so they are described afresh here.
    """
    unavailable = PROFILES[position.rules].unavailable_actions
    descriptions = {
        Action.MARK: "mark a trap; on a number, mark all around it if all are traps",
        Action.HINT: "say where to look, and then, each time, a step of the proof",
    }
    if position.rules.counts_treasure:
        descriptions[Action.NOTE] = "note that a covered cell has no treasure, or take the note off"
    usages = {
        action: usage._replace(does=descriptions.get(action, usage.does))
        for action, usage in USAGE.items()
        if action not in unavailable
    }
    return usage_table(usages)


def meanings(position: Position) -> dict[Face, str]:
    """Return the meaning of each face (what the player sees of a cell) that this game can show."""
    is_hunt = position.rules.counts_treasure
    # `buried` is a hunt's count of the treasures around a cell; `treasure` is for the cell itself.
    possible = {
        face: meaning
        for face, meaning in MEANINGS.items()
        if (is_hunt or not face.buried) and (position.treasures or not face.treasure)
    }
    possible[_NOTED] = "your note: no treasure here" if is_hunt else "your pencil note"
    return possible
