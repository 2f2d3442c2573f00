"""Draws the steps of a proof, for hints, lessons, drills and the review.

What a sentence mentions is lit on the board, and stands in the sentence as a chip. A mention that
says what cells hold is a *claim*.
"""

from collections.abc import Sequence
from string import ascii_uppercase

from game.model.grid import Cell, Line
from game.model.position import Face, FaceKind, Position
from game.solver.proof.sentences import HintStep, Mention, Role
from game.view.screen.frame import PLAIN, Style, StyledText, width_of
from game.view.screen.scene import Paragraph
from game.view.screen.theme import Look
from game.view.screen.tiles import Highlight, Tile, aids_at, chip, face_tile, highlighted

_MOST_LEADING_UP = 3  # the most earlier steps that are shown along with a step
_CLUES = (Role.NUMBER, Role.LINE)
_BARE = Face(FaceKind.COVERED)  # with no note

Steps = Sequence[HintStep]
Drawing = tuple[dict[int | Line, Highlight], list[Paragraph]]


def draw_step(steps: Steps, shown: int, position: Position, look: Look, cast: Steps) -> Drawing:
    """Draw `steps[shown]` after the steps that lead up to it, with all that is proved so far."""
    first = shown
    earliest = max(0, shown - _MOST_LEADING_UP)
    while first > earliest and _leads_up(steps[first - 1], steps[first : shown + 1]):
        first -= 1
    drawer = _StepDrawer(position, look, steps[first : shown + 1], steps[:shown], cast)
    paragraphs = [
        Paragraph(drawer.sentence(step, look.colours.dim), optional=True)
        for step in steps[first:shown]
    ]
    paragraphs.append(Paragraph(drawer.sentence(steps[shown], PLAIN)))
    return drawer.highlights, paragraphs


def draw_together(steps: Steps, position: Position, look: Look) -> Drawing:
    if not steps:
        return {}, []
    drawer = _StepDrawer(position, look, steps, earlier=(), cast=steps)
    line = []
    for step in steps:
        line += [*drawer.sentence(step, PLAIN), StyledText(" ")]
    return drawer.highlights, [Paragraph(line)]


def _leads_up(step: HintStep, later: Steps) -> bool:
    """Say whether a step belongs on screen together with the later steps that follow it."""
    if step.supposed and not later[0].supposed:
        return False  # the later steps no longer make its supposition
    is_conclusion = bool(step.mentions) and _is_claim(step.mentions[-1])
    if is_conclusion and len(later) > 1:
        return False  # a conclusion is repeated only beside the step that directly follows it
    # A cell can have only one highlight, so groups that partly overlap cannot be shown together.
    later_mentions = [mention for later_step in later for mention in later_step.mentions]
    return not any(
        _overlap_in_part(mention, other) for mention in step.mentions for other in later_mentions
    )


def _overlap_in_part(mention: Mention, other: Mention) -> bool:
    if mention.line or other.line:
        return False
    return mention.cells != other.cells and not set(mention.cells).isdisjoint(other.cells)


def _is_claim(mention: Mention) -> bool:
    return mention.role not in (*_CLUES, Role.GROUP)


def _mentioned_as(roles: Sequence[Role], steps: Steps) -> list[tuple[Cell, ...]]:
    mentions = (mention for step in steps for mention in step.mentions)
    return list(dict.fromkeys(mention.cells for mention in mentions if mention.role in roles))


class _StepDrawer:
    """Draws the `steps` that are on screen together, over what the `earlier` ones have proved.

    Clues take their colours and letters in the order of the `cast`, which is the whole proof, so
    that they keep them from step to step.
    """

    def __init__(
        self, position: Position, look: Look, steps: Steps, earlier: Steps, cast: Steps
    ) -> None:
        self._position = position
        self._look = look
        self._clues = _mentioned_as(_CLUES, cast)
        hues = len(look.colours.clues)  # letters tell apart the clues that these cannot
        shown = [self._clues.index(at) for at in _mentioned_as(_CLUES, steps if hues > 1 else cast)]
        self._has_letters = len({order % hues for order in shown}) < len(shown)
        self._groups = _mentioned_as([Role.GROUP], steps)
        self._has_signs = len(self._groups) > 1 or not look.colours.has_coloured_cells
        self._supposed = steps[-1].supposed
        self.highlights: dict[int | Line, Highlight] = {}

        # Later highlights replace earlier ones.
        self._tint_neighbours_of_clues(steps[-1])
        for known in (self._supposed, *(step.proved for step in earlier)):
            for cell, role in known.items():
                if not (role is Role.TRAP and self._is_marked(cell)):  # its mark already shows it
                    self._highlight(cell, self._claim_highlight(role, cell, is_new=False))
        for step in steps:
            for mention in step.mentions:
                if mention.line:
                    self.highlights[mention.line] = self._clue_highlight(mention)
                    continue
                for cell in mention.cells:
                    self._highlight(cell, self._mention_highlight(mention, cell, step))

    def sentence(self, step: HintStep, style: Style) -> list[StyledText]:
        line = []
        for part in step.sentence:
            if isinstance(part, str):
                line.append(StyledText(part, style))
                continue
            if part.role is Role.GROUP and self._has_signs:  # a bare sign would look like content
                noun = "cells " if len(part.cells) > 1 else "cell "
                line.append(StyledText(noun if width_of(line) else noun.capitalize(), style))
            line += self._chip(part, step)
            if self._is_ambiguous(part, step):
                line.append(StyledText(f" ({part.words})", style))
        return line

    def _chip(self, mention: Mention, step: HintStep) -> list[StyledText]:
        if mention.line:
            return chip(Tile(mention.words, self._clue_highlight(mention).style), self._look)
        cell = self._sample_cell(mention)
        index = self._position.grid.index(cell)
        aids = aids_at(self._position, index)
        tile = face_tile(self._position.face(index), self._look, self._position.rules, aids)
        return chip(highlighted(tile, self._mention_highlight(mention, cell, step)), self._look)

    def _sample_cell(self, mention: Mention) -> Cell:
        """Return the cell that a mention's chip copies: a covered, unmarked one, if possible."""
        face_at = self._position.face_at
        return min(mention.cells, key=lambda cell: face_at(cell).kind is not FaceKind.COVERED)

    def _is_ambiguous(self, mention: Mention, step: HintStep) -> bool:
        """Say whether a cell outside the mention has the same highlight as the mention's chip."""
        if not _is_claim(mention):
            return False  # each number and group has a colour or a letter of its own
        own = self._mention_highlight(mention, self._sample_cell(mention), step)
        alike = {index for index, other in self.highlights.items() if other == own}
        return not alike <= set(map(self._position.grid.index, mention.cells))

    def _clue_highlight(self, mention: Mention) -> Highlight:
        colours = self._look.colours
        order = self._clues.index(mention.cells)
        style = colours.clues[order % len(colours.clues)]
        letter = ascii_uppercase[order % len(ascii_uppercase)]
        return Highlight(style, letter=letter if self._has_letters else "")

    def _mention_highlight(self, mention: Mention, cell: Cell, step: HintStep) -> Highlight:
        colours, symbols = self._look
        if mention.role is Role.NUMBER:
            return self._clue_highlight(mention)
        if mention.role is Role.GROUP:
            order = self._groups.index(mention.cells)
            style = colours.groups[order % len(colours.groups)]
            sign = symbols.groups[order % len(symbols.groups)] if self._has_signs else ""
            face = self._position.face_at(cell)
            if face.kind is FaceKind.OPEN:
                return Highlight(style, letter=sign)
            return Highlight(style, sign or (symbols.covered if face == _BARE else None))
        if mention.role is Role.TRAP and self._is_marked(cell):
            return Highlight(colours.cited_mark, symbols.mark)
        is_new = mention.cells[0] in step.proved or mention is step.mentions[-1]
        return self._claim_highlight(mention.role, cell, is_new)

    def _claim_highlight(self, role: Role, cell: Cell, is_new: bool) -> Highlight:
        """A trap stands out if it `is_new`: concluded by a step on screen, and not just cited."""
        colours, symbols = self._look
        style, text = {
            Role.TRAP: (colours.proved_trap if is_new else colours.known_trap, symbols.trap),
            Role.SAFE: (colours.safe, symbols.safe),
            Role.TREASURE: (colours.treasure, symbols.treasure),
        }.get(role, (colours.no_treasure, symbols.no_treasure))
        return Highlight(style, f"{text}?" if cell in self._supposed else text)

    def _is_marked(self, cell: Cell) -> bool:
        return self._position.grid.index(cell) in self._position.marks

    def _highlight(self, cell: Cell, highlight: Highlight) -> None:
        """Lay a highlight on a cell, unless the cell is open and its number would be hidden."""
        index = self._position.grid.index(cell)
        if highlight.text is None or self._position.face(index).kind is not FaceKind.OPEN:
            self.highlights[index] = highlight

    def _tint_neighbours_of_clues(self, step: HintStep) -> None:
        grid = self._position.grid
        style = self._look.colours.touched_by_clue
        for clue in step.clues:
            for index in grid.neighbours(grid.index(clue)):
                if style and self._position.face(index) == _BARE:
                    self.highlights[index] = Highlight(style)
