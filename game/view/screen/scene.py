"""Everything that the game screen shows, apart from the cursor and the clock."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.model.position import Position
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledLine, StyledText
from game.view.screen.theme import Look
from game.view.screen.tiles import Highlight


class Paragraph(NamedTuple):
    line: StyledLine
    optional: bool = False  # left out if there is no room


class Figure(NamedTuple):
    name: str
    value: str
    note: str = ""
    pips: StyledLine = ()  # a picture of it, where there is room


class OddsOverlay(NamedTuple):
    percentages: Mapping[int, int]  # by cell
    of_treasure: bool = False


class Scene(NamedTuple):
    position: Position
    tags: Sequence[str]  # what kind of game this is, most important first
    figures: Sequence[Figure]
    message: Sequence[Paragraph]
    keys: Sequence[KeyHint]
    more: KeyHint  # turns the pages of a message that is too long for its lines
    page: int = 0
    results: Sequence[Figure] = ()  # of a finished game
    prompt: str | None = None
    highlights: Mapping[int, Highlight] = {}
    odds_overlay: OddsOverlay | None = None
    flash: Callable[[int], Highlight | None] | None = None  # an effect's light on a cell just now


def game_figures(position: Position, look: Look) -> list[Figure]:
    colours, (found, buried, marked, unmarked) = look.colours, look.symbols.pips
    treasures = [
        StyledText(found * len(position.found), colours.gold),
        StyledText(buried * position.treasures_left, colours.dim),
    ]
    traps = [
        StyledText(marked * len(position.marks), colours.bad),
        StyledText(unmarked * position.traps_left, colours.dim),
    ]
    stake = position.points_at_stake
    figures = [
        Figure("Score", str(position.score), f"+{stake} if marks hold" if stake else ""),
        Figure("Treasures", str(position.treasures_left), pips=treasures)
        if position.treasures
        else Figure("To open", str(position.safe_left)),
        Figure("Traps", str(position.traps_left), pips=traps),
    ]
    misses = [Figure("Misses", str(len(position.misses)))] if position.rules.miss_points else []
    return figures + misses
