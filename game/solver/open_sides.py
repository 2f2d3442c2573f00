"""Reasoning about a part of a board, which goes on, unseen, beyond its *open sides*.

A number reaches only one cell past the edge. So we add one line of covered cells along each open
side, and solve that *widened* position with no count of traps. Anything proved there is true no
matter what lies beyond. Here the top and left are open, ? is covered, and u is an *unseen* cell:

    part        widened
                u u u u
    1 2 1       u 1 2 1
    ? ? ?       u ? ? ?

The odds and the hint are then put back in the part's rows and columns, which the user knows.
"""

from collections.abc import Iterable, Mapping

from game.model.errors import InputError, quoted, suggestion, wrong_type
from game.model.grid import MAX_SIDE, Cell
from game.model.position import Face, FaceKind, Position
from game.model.words import cell_text, listed
from game.solver.hint import Hint
from game.solver.odds import Odds
from game.solver.proof.sentences import FEWEST_NAMED, HintStep, Mention, Role, cell_names, spelled

SIDES = ("top", "bottom", "left", "right")

_UNSEEN = Face(FaceKind.COVERED)

# Where an unseen cell lies, by its step in rows and columns from the nearest cell of the part.
_DIRECTIONS = {
    (-1, -1): "above and left of",
    (-1, 0): "above",
    (-1, 1): "above and right of",
    (0, -1): "left of",
    (0, 1): "right of",
    (1, -1): "below and left of",
    (1, 0): "below",
    (1, 1): "below and right of",
}


def sides_named(names: str | Iterable[str]) -> tuple[str, ...]:
    """Return the sides that "all", "none", "top,left" or ["top", "left"] names, in order."""
    is_collection = isinstance(names, Iterable) and not isinstance(names, str)
    items = list(names) if is_collection else [names]  # an API caller may pass any value
    words = []
    for item in items:
        if not isinstance(item, str):
            raise wrong_type("open_sides", "names of sides", names)
        words += item.lower().replace(",", " ").split()
    for word in words:
        if word not in (*SIDES, "all", "none"):
            choices = f"some of {listed(SIDES)}, or all, or none"
            raise InputError(f"{quoted(word)} is no side: name {choices}{suggestion(word, SIDES)}")
    if "none" in words and set(words) != {"none"}:
        raise InputError("'none' says that no side is open: give it alone, or leave it out")
    return tuple(side for side in SIDES if side in words or "all" in words)


class Widened:
    def __init__(self, part: Position, open_sides: tuple[str, ...]) -> None:
        self._part = part
        self._top, bottom, self._left, right = (int(side in open_sides) for side in SIDES)
        width = self._left + part.grid.cols + right
        if max(width, self._top + part.grid.rows + bottom) > MAX_SIDE:
            limit = f"the limit is {MAX_SIDE} cells a side"
            raise InputError(f"the board cannot go on: {limit}, so give --open none")
        unseen_row = [_UNSEEN] * width
        rows = [[_UNSEEN] * self._left + row + [_UNSEEN] * right for row in part.faces()]
        faces = [unseen_row] * self._top + rows + [unseen_row] * bottom
        self.position = Position.showing(faces, traps=None)

    def cell_in_part(self, index: int) -> Cell:
        return self._to_part(self.position.grid.cell(index))

    def without_unseen(self, odds: Odds) -> Odds:
        """Return the widened position's odds less the unseen cells, which a hint must not dig."""
        seen = (index for index in odds.weights if self.cell_in_part(index) in self._part.grid)
        return odds._replace(weights={index: odds.weights[index] for index in seen})

    def odds_in_part(self, seen_odds: Odds) -> Odds:
        weights = {
            self._part.grid.index(self.cell_in_part(index)): weight
            for index, weight in seen_odds.weights.items()
        }
        return seen_odds._replace(weights=weights)

    def hint_in_part(self, hint: Hint) -> Hint:
        cell = self._to_part(hint.cell)
        return hint._replace(
            move=hint.move._replace(cell=cell),
            cell=cell,
            because=tuple(map(self._to_part, hint.because)),
            steps=tuple(map(self._step_in_part, hint.steps)),
        )

    def _to_part(self, cell: Cell) -> Cell:
        row, col = cell
        return row - self._top, col - self._left

    def _step_in_part(self, step: HintStep) -> HintStep:
        moved = HintStep(
            self._sentence_in_part(step, briefly=False),
            proved=self._seen_roles(step.proved),
            supposed=self._seen_roles(step.supposed),
        )
        if moved.is_too_long:
            return moved._replace(sentence=self._sentence_in_part(step, briefly=True))
        return moved

    def _sentence_in_part(self, step: HintStep, *, briefly: bool) -> tuple[str | Mention, ...]:
        sentence = [
            piece if isinstance(piece, str) else self._mention_in_part(piece, briefly=briefly)
            for piece in step.sentence
            if piece != ""  # so that `sentence[0]` is what the sentence really begins with
        ]
        first = sentence[0]
        if isinstance(first, str):  # it may now be "the unseen cell ..."
            sentence[0] = first[0].upper() + first[1:]
        return tuple(sentence)

    def _seen_roles(self, roles: Mapping[Cell, Role]) -> dict[Cell, Role]:
        moved = {self._to_part(cell): role for cell, role in roles.items()}
        return {cell: role for cell, role in moved.items() if cell in self._part.grid}

    def _mention_in_part(self, mention: Mention, *, briefly: bool) -> Mention | str:
        """Return plain words if all its cells are unseen. `briefly` counts all but a few."""
        cells = [self._to_part(cell) for cell in mention.cells]
        seen = tuple(cell for cell in cells if cell in self._part.grid)
        unseen = [cell for cell in cells if cell not in self._part.grid]
        if mention.role is Role.NUMBER:
            (cell,) = seen
            names = [f"{self._part.face_at(cell).traps} at {cell_text(cell)}"]
        elif briefly and len(cells) > 1:
            names = cell_names(seen, most=FEWEST_NAMED)
            if unseen:
                names.append(spelled(len(unseen), "unseen cell"))
        else:
            names = [*map(cell_text, seen), *self._unseen_names(unseen, mention.conjunction)]
        words = listed(names, mention.conjunction)
        return mention._replace(cells=seen, words=words) if seen else words

    def _unseen_names(self, unseen: list[Cell], conjunction: str) -> list[str]:
        """Return a phrase such as "the unseen cell above 0 1" for each direction in use."""
        places_by_direction: dict[str, list[str]] = {}
        for row, col in unseen:
            near_row, near_col = self._part.grid.nearest(row, col)
            direction = _DIRECTIONS[row - near_row, col - near_col]
            place = f"{direction} {near_row} {near_col}"
            places_by_direction.setdefault(direction, []).append(place)
        names = []
        for places in places_by_direction.values():
            noun = "cells" if len(places) > 1 and conjunction == "and" else "cell"
            names.append(f"the unseen {noun} {listed(places, conjunction)}")
        return names
