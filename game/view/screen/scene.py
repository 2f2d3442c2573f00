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

    pieces: StyledLine  # its whole text, in pieces that each have one style
    optional: bool = False  # left out if there is no room


class Figure(NamedTuple):
    """A named value beside the board or above it, such as the score."""

    name: str
    value: str
    note: str = ""  # dim words that follow the value
    pips: StyledLine = ()  # a row of symbols that shows the value, where there is room


class OddsOverlay(NamedTuple):
    """Each covered cell's chance of a trap, or of a treasure."""

    percentages: Mapping[int, int]  # by the cell's index in the board's flat array
    of_treasure: bool = False


class Scene(NamedTuple):
    """What a controller asks the game screen to show."""

    position: Position
    tags: Sequence[str]  # what kind of game this is, most important first
    figures: Sequence[Figure]
    message: Sequence[Paragraph]
    keys: Sequence[KeyHint]
    next_page_key: KeyHint  # shown only with a message that is too long for one page
    page: int = 0  # of the message
    results: Sequence[Figure] = ()  # of a finished game
    prompt: str | None = None  # the move that is being typed
    highlights: Mapping[int, Highlight] = {}  # by the cell's index in the board's flat array
    odds_overlay: OddsOverlay | None = None
    animation: Callable[[int], Highlight | None] | None = None  # gives a highlight, by index
    # Each chapter of the expedition (a series of boards) colours covered cells in its own way.
    chapter_index: int | None = None
    goals: StyledLine = ()  # what earns each star; shown only if there is room beside the board
    footnote: str = ""  # shown at the right of the title bar, if there is room


def game_figures(position: Position, look: Look) -> list[Figure]:
    """Return the score, if the game has treasures, and what is left to do, unless it is won."""
    colours = look.colours
    pips = look.symbols.pips
    figures = []
    if position.treasures:
        # A mark (a flag on a trap) scores only at the end, and only if it turns out to be right.
        mark_points = position.points_at_stake
        note = f"+{mark_points} if marks hold" if mark_points else ""
        figures.append(Figure("Score", str(position.score), note))
    if position.status is Status.WON:
        return figures

    if position.treasures:
        treasure_pips = [
            StyledText(pips.found_treasure * len(position.found), colours.gold),
            StyledText(pips.buried_treasure * position.treasures_left, colours.dim),
        ]
        figures.append(Figure("Treasures", str(position.treasures_left), pips=treasure_pips))
    else:
        figures.append(Figure("To open", str(position.safe_left)))
    trap_pips = [
        StyledText(pips.marked_trap * len(position.marks), colours.bad),
        StyledText(pips.unmarked_trap * position.traps_left, colours.dim),
    ]
    return [*figures, Figure("Traps", str(position.traps_left), pips=trap_pips)]
