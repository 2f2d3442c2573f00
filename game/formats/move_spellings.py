"""The names that other games give to moves, and telling which move a mistyped word was meant as."""

from game.model.move import ACTION_BY_WORD, Action

# Other games' names, which count only if a row and a column go with them. Alone, "r" could just as
# well mean right, redo or resign. Our own names are in `ACTION_BY_WORD`.
ACTION_BY_NAME_WITH_CELL = {
    "r": Action.DIG,
    "click": Action.DIG,
    "tap": Action.DIG,
    "uncover": Action.DIG,
    "left click": Action.DIG,
    "left-click": Action.DIG,
    "right click": Action.MARK,
    "right-click": Action.MARK,
}

ACTION_BY_ANY_NAME = ACTION_BY_WORD | ACTION_BY_NAME_WITH_CELL

_SHORTEST_MISTYPED_NAME = 2  # otherwise any single letter would pass for a mistyped "d"


def action_meant_by(word: str) -> Action | None:
    """Return the action that a word in lower case names, or would name but for one typo."""
    if word in ACTION_BY_ANY_NAME:
        return ACTION_BY_ANY_NAME[word]
    for name, action in ACTION_BY_ANY_NAME.items():
        if len(name) >= _SHORTEST_MISTYPED_NAME and _is_one_typo_apart(word, name):
            return action
    return None


def _is_one_typo_apart(typed: str, meant: str) -> bool:
    """Return whether one letter was changed, added, left out, or swapped with the next."""
    while typed and typed[:1] == meant[:1]:  # drop what they share, to bring the typo to the front
        typed = typed[1:]
        meant = meant[1:]
    is_changed = typed[1:] == meant[1:]
    is_added = typed[1:] == meant
    is_left_out = typed == meant[1:]
    is_swapped = typed[:2] == meant[:2][::-1] and typed[2:] == meant[2:]
    return is_changed or is_added or is_left_out or is_swapped
