"""The rules and the logic again, written for obviousness, to hold the real ones against."""

from fractions import Fraction
from itertools import combinations


def around(cell, rows, cols, radius=1):
    return [
        (row, col)
        for row in range(rows)
        for col in range(cols)
        if (row, col) != cell and max(abs(row - cell[0]), abs(col - cell[1])) <= radius
    ]


def cells_of(layout, kinds):
    return {(r, c) for r, row in enumerate(layout) for c, kind in enumerate(row) if kind in kinds}


class NaiveGame:
    def __init__(self, layout):
        self.rows, self.cols = len(layout), len(layout[0])
        self.traps, self.treasures = cells_of(layout, "x"), cells_of(layout, "$")
        self.dug, self.marks = frozenset(), frozenset()
        self.past, self.future = [], []

    def around(self, cell):
        return set(around(cell, self.rows, self.cols))

    def number(self, cell):
        return len(self.around(cell) & self.traps)

    @property
    def status(self):
        if self.dug & self.traps:
            return "lost"
        if self.treasures:
            return "won" if self.treasures <= self.dug else "playing"
        all_safe_dug = len(self.dug) == self.rows * self.cols - len(self.traps)
        return "won" if self.dug and all_safe_dug else "playing"

    @property
    def score(self):
        right = 0 if self.status == "playing" else len(self.marks & self.traps)
        return 10 * len(self.dug & self.treasures) + 5 * right

    @property
    def grid(self):
        return [[self.shown((r, c)) for c in range(self.cols)] for r in range(self.rows)]

    def shown(self, cell):
        if cell not in self.dug:
            return "F" if cell in self.marks else "#"
        return (
            "X" if cell in self.traps else "$" * (cell in self.treasures) + str(self.number(cell))
        )

    def play(self, action, cell=None):
        before = (self.dug, self.marks)
        if action in ("undo", "redo"):
            source, other = (self.past, self.future)[:: 1 if action == "undo" else -1]
            if source:
                other.append(before)
                self.dug, self.marks = source.pop()
        elif self.status == "playing":
            self.act(action, cell)
            if (self.dug, self.marks) != before:
                self.past.append(before)
                self.future.clear()

    def act(self, action, cell):
        if action == "dig":
            self.dig(cell)
        elif action == "mark" and cell not in self.dug and len(self.marks) < len(self.traps):
            self.marks |= {cell}
        elif action == "unmark":
            self.marks -= {cell}
        elif action == "chord" and cell in self.dug:
            satisfied = len(self.around(cell) & self.marks) == self.number(cell)
            for other in self.around(cell) if satisfied else ():
                self.dig(other)

    def dig(self, cell):
        if cell not in self.dug and cell not in self.marks:
            self.dug |= {cell}
            if cell not in self.traps and not self.number(cell):
                for other in self.around(cell):
                    self.dig(other)


def clues_of(grid):
    """From a grid as in the JSON state: the covered cells, and each number's count and cells."""
    cells = {(r, c): text for r, row in enumerate(grid) for c, text in enumerate(row)}
    covered = {cell for cell, text in cells.items() if text in "#FX"}
    return covered, {
        cell: (int(text[-1]), covered.intersection(around(cell, len(grid), len(grid[0]))))
        for cell, text in cells.items()
        if cell not in covered
    }


def layouts(clues, cells=()):
    """Every way to place traps on the cells of the clues, and on these, that fits the clues."""
    found, decided = [frozenset()], set()
    for count, near in clues:
        fresh = sorted(near - decided)
        decided |= near
        found = [
            traps.union(more)
            for traps in found
            if len(traps & near) <= count
            for more in combinations(fresh, count - len(traps & near))
        ]
    for cell in set(cells) - decided:
        found += [traps | {cell} for traps in found]
    return found


def fitting_layouts(grid, traps):
    covered, clues = clues_of(grid)
    return covered, layouts([*clues.values(), (traps, covered)])


def odds(grid, traps):
    covered, fitting = fitting_layouts(grid, traps)
    return {cell: Fraction(sum(cell in each for each in fitting), len(fitting)) for cell in covered}


def can_be_trap(cell, clues, total=None):
    """Whether some layout that fits the clues, and the total if given, has a trap there."""
    fitting = layouts([(1, {cell}), *clues])
    if total is None:
        return bool(fitting)
    count, covered = total
    loose = len(covered.difference([cell], *(near for _, near in clues)))
    return any(0 <= count - len(traps) <= loose for traps in fitting)


def reach(layout, start, clues_at_once):
    """The cells that can be opened from `start` with so many clues at a time (None: all)."""
    game = NaiveGame(layout)
    game.dig(start)
    known_traps = set()
    while True:
        covered, numbers = clues_of(game.grid)
        clues = [
            (count - len(near & known_traps), near - known_traps)
            for count, near in [*numbers.values(), (len(game.traps), covered)]
            if near - known_traps
        ]
        groups = (
            [clues]
            if clues_at_once is None
            else combinations(clues, min(clues_at_once, len(clues)))
        )
        for group in groups:
            fitting = layouts(group)
            cells = set().union(*(near for _, near in group))
            safe, traps = cells.difference(*fitting), cells.intersection(*fitting)
            if safe or traps:
                break
        if not (safe or traps):
            return game.dug
        known_traps |= traps
        for cell in safe:
            game.dig(cell)


def grade(layout, start):
    goal = cells_of(layout, "$") or cells_of(layout, "o")
    grades = {"easy": 1, "medium": 2, "hard": None}
    return next((name for name, size in grades.items() if goal <= reach(layout, start, size)), None)
