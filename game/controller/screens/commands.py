"""The keys of the game screen. Help, the key bar and the manual all come from this table."""

from __future__ import annotations

from collections.abc import Iterable

from game.view.screen.frame import KeyHint
from game.view.screen.game import MORE_KEY


class Binding:
    """`action` names the method of a mode that these keys call."""

    def __init__(self, keys: str, action: str, shown: str, does: str, brief: str = "") -> None:
        self.keys = keys.split()
        self.action = action
        self.shown = shown
        self.does = does
        self.hint: KeyHint = (shown.partition(",")[0], brief or does)


ARROWS = {"h": "left", "j": "down", "k": "up", "l": "right"}

QUIT = Binding("q", "quit", "q", "quit; the game is saved", "quit")
MORE = Binding(MORE_KEY, "more", MORE_KEY, "show more of a long message")

PLAY_KEYS = (
    Binding("up down left right h j k l", "move", "Arrows, h j k l", "move the cursor", "move"),
    Binding("space enter d", "dig", "Space, Enter, d", "dig; on an open number, chord", "dig"),
    Binding("m f", "mark", "m, f", "mark or unmark a trap", "mark"),
    Binding("tab back-tab", "seek", "Tab", "go to the next covered cell beside a number", "next"),
    Binding("home end page-up page-down", "jump", "Home, End, PgUp, PgDn", "move far"),
    Binding(":", "type_move", ":", "type a move, such as 'dig 3 4' or 'resign'", "type"),
    Binding("i", "hint", "i", "hint: first the clues light up, then comes the answer", "hint"),
    Binding("o", "odds", "o", "show or hide the chance of a trap in each cell", "odds"),
    Binding("u", "undo", "u", "undo"),
    Binding("y", "redo", "y", "redo"),
    Binding("p", "pause", "p", "pause, and hide the board", "pause"),
    Binding("n", "new", "n", "new game: a size and logic, the daily or a lesson", "new"),
    Binding("r", "retry", "r", "retry this board", "retry"),
    Binding("c", "go_on", "c", "continue a saved game, or go to the next lesson", "continue"),
    Binding("v", "review", "v", "review your digs, once the game is over", "review"),
    Binding("s", "scores", "s", "scores"),
    MORE,
    Binding("? f1", "help", "?, F1", "help and rules", "help"),
    QUIT,
)

CLICKS = (("Left click", "dig or chord"), ("Right click", "mark or unmark"))


def key_table() -> list[tuple[str, str]]:
    return [*((binding.shown, binding.does) for binding in PLAY_KEYS), *CLICKS]


def hints(bindings: Iterable[Binding], actions: str) -> list[KeyHint]:
    """The key bar for these actions, in this order."""
    by_action = {binding.action: binding.hint for binding in bindings}
    return [by_action[action] for action in actions.split()]
