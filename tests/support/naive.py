"""The rules and the logic written a second time, as obviously as possible, to test the real ones.

Nothing here is shared with the game, and nothing is quick. A cell is (row, col). A `layout` is rows
of text, with x for a trap, $ for a treasure and o for an empty cell. A `grid` is what the player
sees, as in the JSON state. A clue is a count of traps and the set of cells that hold them.
"""

from fractions import Fraction
from itertools import combinations

# How many clues each grade may use at a time. None is all of them.
CLUES_AT_ONCE = {"easy": 1, "medium": 2, "hard": None}


def around(cell, rows, cols, radius=1):
    """Return the other cells within `radius` rows and columns of a cell."""
    return [
        (row, col)
        for row in range(rows)
        for col in range(cols)
        if (row, col) != cell and max(abs(row - cell[0]), abs(col - cell[1])) <= radius
    ]


def cells_of(layout, letters):
    """Return the cells of a layout that have any of these letters."""
    return {
        (row, col)
        for row, line in enumerate(layout)
        for col, letter in enumerate(line)
        if letter in letters
    }


class NaiveGame:
    """A game under classic rules."""

    def __init__(self, layout):
        self.rows = len(layout)
        self.cols = len(layout[0])
        self.traps = cells_of(layout, "x")
        self.treasures = cells_of(layout, "$")
        self.dug = frozenset()
        self.marks = frozenset()
        self.past = []  # pairs of `dug` and `marks`, for undo
        self.future = []  # the same, for redo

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
        right_marks = 0 if self.status == "playing" else len(self.marks & self.traps)
        return 10 * len(self.dug & self.treasures) + 5 * right_marks

    @property
    def grid(self):
        return [[self.shown((row, col)) for col in range(self.cols)] for row in range(self.rows)]

    def shown(self, cell):
        """Return a cell's text in `grid`."""
        if cell not in self.dug:
            return "F" if cell in self.marks else "#"
        if cell in self.traps:
            return "X"
        if cell in self.treasures:
            return f"${self.number(cell)}"
        return str(self.number(cell))

    def play(self, action, cell=None):
        before = (self.dug, self.marks)
        if action == "undo":
            if self.past:
                self.future.append(before)
                self.dug, self.marks = self.past.pop()
        elif action == "redo":
            if self.future:
                self.past.append(before)
                self.dug, self.marks = self.future.pop()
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
            self.chord(cell)

    def chord(self, cell):
        if len(self.around(cell) & self.marks) == self.number(cell):
            for other in self.around(cell):
                self.dig(other)

    def dig(self, cell):
        if cell not in self.dug and cell not in self.marks:
            self.dug |= {cell}
            if cell not in self.traps and self.number(cell) == 0:
                for other in self.around(cell):
                    self.dig(other)


def clues_of(grid):
    """Return a grid's covered cells, and the clue of each open cell."""
    texts = {(row, col): text for row, line in enumerate(grid) for col, text in enumerate(line)}
    covered = {cell for cell, text in texts.items() if text in "#FX"}
    clues = {
        cell: (int(text[-1]), covered.intersection(around(cell, len(grid), len(grid[0]))))
        for cell, text in texts.items()
        if cell not in covered
    }
    return covered, clues


def layouts(clues, cells=()):
    """Return every set of traps that fits the clues, among the clues' cells and `cells`."""
    found = [frozenset()]
    decided = set()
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
    """Return a grid's covered cells, and every set of that many traps that fits its numbers."""
    covered, clues = clues_of(grid)
    return covered, layouts([*clues.values(), (traps, covered)])


def odds(grid, traps):
    """Return each covered cell's chance of a trap."""
    covered, fitting = fitting_layouts(grid, traps)
    return {
        cell: Fraction(sum(1 for each in fitting if cell in each), len(fitting)) for cell in covered
    }


def can_be_trap(cell, clues, total=None):
    """Return whether some layout that fits the clues, and the total if given, has a trap there."""
    fitting = layouts([(1, {cell}), *clues])
    if total is None:
        return bool(fitting)
    count, covered = total
    loose = len(covered.difference([cell], *(near for _, near in clues)))
    return any(0 <= count - len(traps) <= loose for traps in fitting)


def reach(layout, start, clues_at_once):
    """Return the cells that logic opens from `start`, using so many clues at a time (None: all)."""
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
        safe, traps = _first_deduction(clues, clues_at_once)
        if not (safe or traps):
            return game.dug
        known_traps |= traps
        for cell in safe:
            game.dig(cell)


def _first_deduction(clues, clues_at_once):
    """Return the safe cells and the traps proved by the first choice of clues that proves any."""
    size = len(clues) if clues_at_once is None else min(clues_at_once, len(clues))
    for chosen in combinations(clues, size):
        fitting = layouts(chosen)
        cells = set().union(*(near for _, near in chosen))
        safe = cells.difference(*fitting)
        traps = cells.intersection(*fitting)
        if safe or traps:
            return safe, traps
    return set(), set()


def grade(layout, start):
    """Return the easiest grade of logic that wins from `start`, or None if a guess is needed."""
    goal = cells_of(layout, "$") or cells_of(layout, "o")
    for name, clues_at_once in CLUES_AT_ONCE.items():
        if goal <= reach(layout, start, clues_at_once):
            return name
    return None
