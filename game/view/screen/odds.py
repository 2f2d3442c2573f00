"""Shows each covered cell's chance of a trap or a treasure, as a colour and text on its tile."""

from game.model.position import FaceKind, Position
from game.view.legend import GLYPHS, NO_TREASURE
from game.view.screen.aids import open_neighbours
from game.view.screen.frame import Style
from game.view.screen.scene import OddsOverlay
from game.view.screen.theme import Look
from game.view.screen.tiles import NARROWEST, Highlight


def odds_highlight(
    overlay: OddsOverlay, position: Position, index: int, look: Look, own_style: Style, width: int
) -> Highlight | None:
    """Return the highlight that shows a covered cell's chance, or None to leave the cell as it is.

    `own_style` is the cell's usual style, and `width` is the width of its tile, in characters.
    """
    colours, symbols = look
    percentage = overlay.percentages[index]
    if percentage == 100 and overlay.of_treasure:
        return Highlight(colours.treasure, symbols.treasure)
    if percentage == 100:
        return Highlight(colours.known_trap, GLYPHS[FaceKind.TRAP])
    if percentage == 0 and overlay.of_treasure:
        return Highlight(colours.no_treasure, NO_TREASURE)
    if percentage == 0:
        return Highlight(colours.safe, symbols.safe)
    text = _chance_text(percentage, width)
    if open_neighbours(position, index):
        scale = colours.treasure_odds if overlay.of_treasure else colours.trap_odds
        return Highlight(scale[percentage * len(scale) // 100], text)
    # Cells away from the numbers share one chance. Colouring them all would drown the others.
    return Highlight(own_style, text) if width > NARROWEST else None


def _chance_text(percentage: int, width: int) -> str:
    """Return a chance as "25%", "25" or ".3", so that it does not run into the next tile's."""
    if width == NARROWEST:
        nearest_tenths = (percentage + 5) // 10
        tenths = max(1, min(nearest_tenths, 9))  # 0 or 10 would read as a certainty
        return f".{tenths}"
    return f"{percentage}%"[: width - 1]  # a narrow tile loses the % sign
