"""Everything that the game screen shows, apart from the cursor and the clock."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.model.position import Position
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledLine, StyledText
from game.view.screen.theme import Look
from game.view.screen.tiles import Highlight
from game.view.variants import variant_of


class Paragraph(NamedTuple):
    """A paragraph of the message, not yet wrapped."""

    line: StyledLine
    optional: bool = False  # left out if there is no room


class Figure(NamedTuple):
    """A named value in the side panel, such as the score."""

    name: str
    value: str
    note: str = ""
    pips: StyledLine = ()  # a row of symbols that shows the value, where there is room


class OddsOverlay(NamedTuple):
    """Each covered cell's chance of a trap, or of a treasure."""

    percentages: Mapping[int, int]  # by index
    of_treasure: bool = False


class Scene(NamedTuple):
    """What a controller asks the game screen to show."""

    position: Position
    tags: Sequence[str]  # what kind of game this is, most important first
    figures: Sequence[Figure]
    message: Sequence[Paragraph]
    keys: Sequence[KeyHint]
    more: KeyHint  # turns the pages of a message that is too long for its lines
    page: int = 0  # of the message
    results: Sequence[Figure] = ()  # of a finished game
    prompt: str | None = None  # the move that is being typed
    highlights: Mapping[int, Highlight] = {}  # by index
    odds_overlay: OddsOverlay | None = None
    flash: Callable[[int], Highlight | None] | None = None  # an effect's highlights, by index
    scenery: int | None = None  # the chapter, 0 to 4, whose colours the covered ground takes


def game_figures(position: Position, look: Look) -> list[Figure]:
    """Return the figures of a game: its score, and what is left to find and to mark."""
    colours = look.colours
    found, buried, marked, unmarked = look.symbols.pips
    stake = position.points_at_stake
    figures = [Figure("Score", str(position.score), f"+{stake} if marks hold" if stake else "")]
    if position.treasures:
        treasure_pips = [
            StyledText(found * len(position.found), colours.gold),
            StyledText(buried * position.treasures_left, colours.dim),
        ]
        figures.append(Figure("Treasures", str(position.treasures_left), pips=treasure_pips))
    else:
        figures.append(Figure("To open", str(position.safe_left)))
    trap_pips = [
        StyledText(marked * len(position.marks), colours.bad),
        StyledText(unmarked * position.traps_left, colours.dim),
    ]
    figures.append(Figure("Traps", str(position.traps_left), pips=trap_pips))
    if variant_of(position.rules).counts_misses:
        figures.append(Figure("Misses", str(len(position.misses))))
    return figures
