"""Everything that the game screen shows, apart from the cursor and the clock."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from game.model.position import Position
from game.view.screen.frame import PLAIN, KeyHint


class Scene:
    """Once drawn a scene is not changed: a new one is made."""

    def __init__(
        self, position: Position, tags: Sequence[str], message: str, keys: Sequence[KeyHint]
    ) -> None:
        self.position = position
        self.tags = tags  # what kind of game this is, most important first
        self.message = message
        self.keys = keys
        self.tone = PLAIN
        self.page = 0  # of a message that is too long for its lines
        self.prompt: str | None = None
        self.risks: Mapping[int, int] | None = None  # percentages, by cell index
        self.spotlight: Collection[int] = ()
        self.proved_traps: Collection[int] = ()
        self.safe_cell: int | None = None  # in a review, the one that could have been dug
        self.flash: Collection[int] = ()
        self.sparkle = 0  # a step in the celebration of a win; 0 when there is none
