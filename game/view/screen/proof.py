"""Steps of a proof, drawn: chips that stand both in the sentences and on the board.

Hints, lessons, drills and the review all show their steps through this.
"""

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import COVERED, FaceKind, Position
from game.solver.proof.sentences import HintStep, Mention, Role
from game.view.legend import GLYPHS
from game.view.screen.frame import PLAIN, Style, StyledText
from game.view.screen.scene import Paragraph
from game.view.screen.theme import Look
from game.view.screen.tiles import WIDE_ENOUGH_FOR_GOLD, Highlight, chip, lit, tile_of

_MOST_LEADING_UP = 3


class Drawing(NamedTuple):
    highlights: dict[int, Highlight]
    paragraphs: list[Paragraph]


def draw_step(steps: Sequence[HintStep], number: int, position: Position, look: Look) -> Drawing:
    """One step, after those that lead up to it, on a board that shows all proved so far."""
    first = number
    while 0 < first > number - _MOST_LEADING_UP and _leads_up(
        steps[first - 1], steps[first : number + 1]
    ):
        first -= 1
    artist = _Artist(position, look, steps[first : number + 1])
    for step in steps[:number]:
        artist.show_known(step)
    earlier = [
        Paragraph(artist.sentence(step, look.colours.dim), optional=True)
        for step in steps[first:number]
    ]
    return Drawing(artist.highlights, [*earlier, Paragraph(artist.sentence(steps[number], PLAIN))])


def draw_together(steps: Sequence[HintStep], position: Position, look: Look) -> Drawing:
    artist = _Artist(position, look, steps)
    runs = [run for step in steps for run in (*artist.sentence(step, PLAIN), StyledText(" "))]
    return Drawing(artist.highlights, [Paragraph(runs)] if runs else [])


def _leads_up(step: HintStep, later: Sequence[HintStep]) -> bool:
    """Whether it concludes nothing itself, and its chips can stand beside those of later steps."""
    theirs = [each for other in later for each in other.mentions]
    clash = any(
        mine.cells != other.cells and not set(mine.cells).isdisjoint(other.cells)
        for mine in step.mentions
        for other in theirs
    )
    is_claim = any(each.role not in (Role.NUMBER, Role.GROUP) for each in step.mentions[-1:])
    return (
        not clash
        and not (is_claim and len(later) > 1)
        and not (step.supposed and not later[0].supposed)
    )


class _Artist:
    def __init__(self, position: Position, look: Look, steps: Sequence[HintStep]) -> None:
        self.position, self.look = position, look
        self.highlights: dict[int, Highlight] = {}
        mentions = [each for step in steps for each in step.mentions]
        self._numbers = list(
            dict.fromkeys(each.cells for each in mentions if each.role is Role.NUMBER)
        )
        self._groups = list(
            dict.fromkeys(each.cells for each in mentions if each.role is Role.GROUP)
        )
        self._last = steps[-1] if steps else None
        if self._last:
            self._show_reach(self._last)
            for cell, role in self._last.supposed.items():
                self._light(cell, self._claim_light(role, cell, is_new=False))

    def show_known(self, step: HintStep) -> None:
        for cell, role in step.proved.items():
            self._light(cell, self._claim_light(role, cell, is_new=False))

    def sentence(self, step: HintStep, style: Style) -> list[StyledText]:
        """Its mentions are lit as it is written."""
        runs = []
        for part in step.sentence:
            runs += (
                self._chip(part, step) if isinstance(part, Mention) else [StyledText(part, style)]
            )
        return runs

    def _chip(self, mention: Mention, step: HintStep) -> list[StyledText]:
        colours, cells = self.look.colours, mention.cells
        if mention.role is Role.NUMBER:
            place = self._numbers.index(cells)
            # Without colours enough to tell the numbers apart, letters do it.
            needs_letter = not colours.tiled or len(self._numbers) > len(colours.clues)
            letter = ascii_uppercase[place % 26] if needs_letter else ""
            highlights = [Highlight(colours.clues[place % len(colours.clues)], letter=letter)]
        elif mention.role is Role.GROUP:
            place = self._groups.index(cells)
            light = Highlight(
                colours.groups[place % len(colours.groups)], ascii_lowercase[place % 26]
            )
            highlights = [light] * len(cells)
        else:
            is_new = cells[0] in step.proved or mention is step.mentions[-1]
            highlights = [self._claim_light(mention.role, cell, is_new) for cell in cells]
        for cell, light in zip(cells, highlights, strict=True):
            self._light(cell, light)
        # Of cells that the player has partly dealt with, the chip is like those still to do.
        faces = [self.position.face_at(cell) for cell in cells]
        sample = next((n for n, face in enumerate(faces) if face.kind is FaceKind.COVERED), 0)
        hunt = self.position.rules.counts_treasure
        return chip(
            lit(
                tile_of(faces[sample], self.look, WIDE_ENOUGH_FOR_GOLD, hunt=hunt),
                highlights[sample],
            )
        )

    def _claim_light(self, role: Role, cell: Cell, is_new: bool) -> Highlight:
        colours, symbols = self.look
        if role is Role.TRAP and self.position.grid.index(cell) in self.position.marks:
            return Highlight(colours.mark, GLYPHS[FaceKind.MARKED])
        style, text = {
            Role.TRAP: (
                colours.proved_trap if is_new else colours.known_trap,
                GLYPHS[FaceKind.TRAP],
            ),
            Role.SAFE: (colours.safe, symbols.safe),
            Role.TREASURE: (colours.treasure, "$"),
        }.get(role, (colours.no_treasure, "-"))
        is_supposed = self._last and cell in self._last.supposed
        return Highlight(style, f"{text}?" if is_supposed else text)

    def _light(self, cell: Cell, light: Highlight) -> None:
        index = self.position.grid.index(cell)
        if light.text is None or self.position.face(index).kind is not FaceKind.OPEN:
            self.highlights[index] = light

    def _show_reach(self, step: HintStep) -> None:
        if style := self.look.colours.reach:
            for index in map(self.position.grid.index, step.clues):
                self.highlights |= dict.fromkeys(
                    self.position.neighbours_in_state(index, COVERED), Highlight(style)
                )
