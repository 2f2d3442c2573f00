"""The message on the game screen. If it is too long for its box, it is split into pages."""

from collections.abc import Sequence

from game.view.screen.frame import (
    BOLD,
    Canvas,
    Point,
    StyledLine,
    StyledText,
    clipped,
    width_of,
    wrap,
)
from game.view.screen.layout import Box
from game.view.screen.scene import Paragraph, Scene
from game.view.screen.theme import Look

_MIN_HEIGHT_FOR_SPACING = 6  # lines that a box needs before its paragraphs are spaced apart
_MIN_HEIGHT_FOR_FOOTER = 3  # lines that a box needs to give the next-page key its own line


def draw_message(canvas: Canvas, box: Box, look: Look, scene: Scene) -> Point | None:
    """Draw any move that is being typed, and then the message.

    Return the point just after the typed text, or None if nothing is being typed.
    """
    y, x, height, width = box
    caret = None
    if scene.prompt is not None:
        room = max(1, width - 1)  # the caret needs a column too
        visible_end = f":{scene.prompt}"[-room:]
        caret = Point(y, canvas.put(y, x, [StyledText(visible_end, BOLD)]))
        y += 1
        height -= 1
    if height <= 0:
        return caret
    lines = _fitted(scene.message, height, width)
    if len(lines) > height:
        more = [StyledText(" "), *scene.next_page_key.styled(look)]
        pages = _pages(scene.message, height, width, width_of(more))
        lines = pages[scene.page % len(pages)]
        canvas.put(y + height - 1, x + max(0, width - width_of(more)), more)
    for line_y, line in enumerate(lines, y):
        canvas.put(line_y, x, clipped(line, width))
    return caret


def _fitted(message: Sequence[Paragraph], height: int, width: int) -> list[StyledLine]:
    """Wrap the message, leaving out optional paragraphs, from the top, until it fits.

    If there is room to spare, blank lines are put between the paragraphs.
    """
    blocks = [wrap(paragraph.pieces, width) for paragraph in message]
    excess = sum(map(len, blocks)) - height
    spaced: list[StyledLine] = []
    for paragraph, block in zip(message, blocks, strict=True):
        if paragraph.optional and excess > 0:
            excess -= len(block)
        else:
            spaced += [*block, []]
    spaced = spaced[:-1]  # no blank line follows the last paragraph
    if height >= max(len(spaced), _MIN_HEIGHT_FOR_SPACING):
        return spaced
    return [line for line in spaced if line]


def _pages(
    message: Sequence[Paragraph], height: int, width: int, key_width: int
) -> list[list[StyledLine]]:
    """Split the required paragraphs into pages, leaving room on each for the next-page key."""
    if height >= _MIN_HEIGHT_FOR_FOOTER:
        height -= 1
    else:
        width = max(1, width - key_width)
    required = [paragraph for paragraph in message if not paragraph.optional]
    lines = [line for paragraph in required for line in wrap(paragraph.pieces, width)]
    return [lines[start : start + height] for start in range(0, len(lines), height)]
