"""Everything that the game screen shows, apart from the cursor and the clock."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from game.model.position import Position
from game.view.screen.frame import PLAIN, KeyHint


class Scene(NamedTuple):
    position: Position
    tags: Sequence[str]  # what kind of game this is, most important first
    message: str
    keys: Sequence[KeyHint]
    tone: str = PLAIN
    page: int = 0  # of a message that is too long for its lines
    prompt: str | None = None
    risks: Mapping[int, int] | None = None  # percentages, by cell index
    spotlight: Collection[int] = ()
    proved_traps: Collection[int] = ()
    safe_cell: int | None = None  # in a review, the one that could have been dug
    flash: Collection[int] = ()
    sparkle: int = 0  # a step in the celebration of a win; 0 when there is none
