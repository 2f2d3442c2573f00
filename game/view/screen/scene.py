"""What a controller asks the game screen to show, apart from the cursor and the clock."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from game.engine.campaigns import Stage
from game.model.position import Position, Status
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledLine, StyledText
from game.view.screen.theme import Look
from game.view.screen.tiles import Highlight, Highlights


class Paragraph(NamedTuple):
    pieces: StyledLine  # not yet wrapped
    optional: bool = False  # left out if there is no room


class Figure(NamedTuple):
    """A named value in the panel, such as the score."""

    name: str
    value: str
    note: str = ""  # dim words that follow the value
    pips: StyledLine = ()  # a row of symbols that shows the value, where there is room


class OddsOverlay(NamedTuple):
    percentages: Mapping[int, int]  # each covered cell's chance of a trap, by index
    of_treasure: bool = False


class Scene(NamedTuple):
    position: Position
    tags: Sequence[str]  # what kind of game this is, most important first
    figures: Sequence[Figure]
    message: Sequence[Paragraph]
    keys: Sequence[KeyHint]
    next_page_key: KeyHint  # shown only with a message that is too long for one page
    page: int = 0
    results: Sequence[Figure] = ()  # of a finished game
    prompt: str | None = None  # the move that is being typed
    prompt_caret: int | None = None  # an index into it, or None for its end
    highlights: Highlights = MappingProxyType({})
    odds_overlay: OddsOverlay | None = None
    animation: Callable[[int], Highlight | None] | None = None  # is given a cell's index
    stage: Stage | None = None  # its chapter colours the ground
    goals: Sequence[StyledLine] = ()  # each a star and what earns it; shown only beside the board
    code: str | None = None  # of a finished board


def game_figures(position: Position, look: Look, *, with_score: bool = True) -> list[Figure]:
    """Return the score, if the game has treasures, and what is left to do, unless it is won."""
    colours = look.colours
    found, buried, marked, unmarked = list(look.symbols.pips)
    figures = []
    if position.treasures and with_score:
        at_stake = position.points_at_stake
        note = f"+{at_stake} if marks hold" if at_stake else ""
        figures.append(Figure("Score", str(position.score), note))
    if position.status is Status.WON:
        return figures

    if position.treasures:
        pips = [
            StyledText(found * len(position.found), colours.gold),
            StyledText(buried * position.treasures_left, colours.dim),
        ]
        figures.append(Figure("Treasures", str(position.treasures_left), pips=pips))
    else:
        figures.append(Figure("To open", str(position.safe_left)))
    pips = [
        StyledText(marked * len(position.marks), colours.bad),
        StyledText(unmarked * position.traps_left, colours.dim),
    ]
    return [*figures, Figure("Traps", str(position.traps_left), pips=pips)]
