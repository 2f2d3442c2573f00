"""Everything that the game screen shows, apart from the cursor and the clock."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.model.position import Position, Status
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledLine, StyledText
from game.view.screen.theme import Look
from game.view.screen.tiles import Highlight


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
    goals: StyledLine = ()  # shown above a message that is beside the board, if there is room
    footnote: str = ""  # shown at the right of the title bar, if there is room


def game_figures(position: Position, look: Look) -> list[Figure]:
    """Return the figures of a game: any score and, until it is won, what is left to do."""
    colours = look.colours
    found, buried, marked, unmarked = look.symbols.pips
    figures = []
    if position.treasures:
        stake = position.points_at_stake
        note = f"+{stake} if marks hold" if stake else ""
        figures.append(Figure("Score", str(position.score), note))
    if position.status is Status.WON:
        return figures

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
    return [*figures, Figure("Traps", str(position.traps_left), pips=trap_pips)]
