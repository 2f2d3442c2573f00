"""The message, fitted or paged into the lines that there are for it."""

from collections.abc import Sequence

from game.view.screen.frame import BOLD, Canvas, StyledLine, StyledText, clipped, width_of, wrap
from game.view.screen.layout import Box
from game.view.screen.scene import Paragraph, Scene
from game.view.screen.theme import Look


def draw_message(canvas: Canvas, box: Box, look: Look, scene: Scene) -> tuple[int, int] | None:
    """Returns where the caret goes, if a move is being typed."""
    (y, x, height, width), message, caret = box, scene.message, None
    if scene.prompt is not None:
        caret = (y, canvas.put(y, x, [StyledText(f":{scene.prompt}"[min(-1, 1 - width) :], BOLD)]))
        y, height = y + 1, height - 1
    lines = _fitted(message, height, width)
    if len(lines) > height > 0:
        more = [StyledText(" "), *scene.more.runs(look)]
        pages = _pages(message, height, width, width_of(more))
        lines = pages[scene.page % len(pages)]
        canvas.put(y + height - 1, x + max(0, width - width_of(more)), more)
    for line in lines[: max(0, height)]:
        canvas.put(y, x, clipped(line, width))
        y += 1
    return caret


def _fitted(message: Sequence[Paragraph], height: int, width: int) -> list[StyledLine]:
    """With blank lines between paragraphs if there is room, and less what is optional if not."""
    blocks = [(wrap(paragraph.line, width), paragraph.optional) for paragraph in message]
    for spare in [block for block in blocks if block[1]]:
        if sum(len(block) for block, _ in blocks) > height:
            blocks.remove(spare)
    spaced: list[StyledLine] = [line for block, _ in blocks for line in (*block, [])][:-1]
    return spaced if len(spaced) <= height and height > 5 else [line for line in spaced if line]


def _pages(
    message: Sequence[Paragraph], height: int, width: int, reserved: int
) -> list[list[StyledLine]]:
    """Each leaves room to say that there is more: a line if it has several, else a margin."""
    per_page, width = (height - 1, width) if height > 2 else (height, max(1, width - reserved))
    lines: list[StyledLine] = [
        line for each in message if not each.optional for line in wrap(each.line, width)
    ]
    return [lines[at : at + per_page] for at in range(0, len(lines), per_page)]
