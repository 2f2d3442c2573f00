"""The odds, as highlights on the covered cells."""

from game.model.position import COVERED, FaceKind, Position
from game.view.legend import GLYPHS, NO_TREASURE
from game.view.screen.frame import Style
from game.view.screen.scene import OddsOverlay
from game.view.screen.theme import Look
from game.view.screen.tiles import NARROWEST, Highlight


def odds_highlight(
    overlay: OddsOverlay, position: Position, index: int, look: Look, ground: Style, width: int
) -> Highlight | None:
    """Return the highlight that shows a covered cell's chance. `ground` is the cell's own style."""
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
    if any(position.cells[index + step] < COVERED for step in position.grid.offsets):
        scale = colours.riches if overlay.of_treasure else colours.heat
        return Highlight(scale[percentage * len(scale) // 100], text)
    # Cells away from the numbers all have the same chance. In colour, it would drown the rest.
    return Highlight(ground, text) if width > NARROWEST else None


def _chance_text(percentage: int, width: int) -> str:
    """Return a chance, written so that it does not run into that of the next tile."""
    if width == NARROWEST:
        tenths = min(9, (percentage + 5) // 10)
        return f".{tenths}"
    return f"{percentage}%"[: width - 1]
