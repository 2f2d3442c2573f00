"""The measures of a board's depth, by listing every layout.

A clue is some cells, and the contents that it counts. A player who is blind to some contents sees
them as empty cells.
"""

from itertools import combinations, product

from tests.support.naive import CLUES_AT_ONCE, NaiveGame, cells_of

TRAPS, TREASURES, BOTH = "x", "$", "x$"


def counts(contents, cells, counted):
    held = [contents[cell] for cell in cells]
    return [held.count(content) for content in counted]


class NaivePlayer:
    """Knows, for each cell, the contents that it may still have."""

    def __init__(self, layout, start, sees, lines=()):
        self.game = NaiveGame(layout)
        self.game.dig(start)
        self.truth = {
            (row, col): layout[row][col] if layout[row][col] in sees else "o"
            for row, col in cells_of(layout, "xo$")
        }
        self.lines = lines
        self.options = {cell: set(sees + "o") for cell in self.truth}

    def covered(self):
        return sorted(self.truth.keys() - self.game.dug)

    def clues(self):
        """Return the numbers, then the lines, and last the totals."""
        covered = self.covered()
        numbers = [sorted(self.game.around(cell) & set(covered)) for cell in self.game.dug]
        lines = [
            [cell for cell in covered if cell[kind == "col"] == number]
            for kind, number in self.lines
        ]
        clues = [(cells, BOTH) for cells in numbers] + [(cells, TREASURES) for cells in lines]
        return [clue for clue in (*clues, (covered, BOTH)) if clue[0]]

    def fitting(self, clues):
        """Return every way to fill the clues' cells that gives each its true contents."""
        found = [{}]
        for cells, counted in clues:
            wanted = counts(self.truth, cells, counted)
            fresh = [cell for cell in cells if cell not in found[0]]
            fillings = list(product(*(self.options[cell] for cell in fresh)))
            longer = (
                known | dict(zip(fresh, filling, strict=True))
                for known in found
                for filling in fillings
            )
            found = [each for each in longer if counts(each, cells, counted) == wanted]
        return found

    def learn_from(self, clues):
        """Return whether these clues together rule anything out."""
        fitting = self.fitting(clues)
        narrowed = {cell: {each[cell] for each in fitting} for cell in fitting[0]}
        learned = any(self.options[cell] != narrowed[cell] for cell in narrowed)
        self.options |= narrowed
        return learned

    def use_single_clues(self):
        while any(self.learn_from([clue]) for clue in self.clues()):
            pass

    def proved(self, content):
        return [cell for cell in self.covered() if self.options[cell] == {content}]

    def dig(self, cells):
        for cell in cells:
            if cell not in self.game.dug and self.game.status == "playing":
                self.game.dig(cell)


def play(layout, start, rules, lines=()):
    """Return the numbers of snags and of leaps, or None for each if a guess is needed."""
    player = NaivePlayer(layout, start, TRAPS if rules == "classic" else BOTH, lines)
    wanted = "o" if rules == "classic" else "$"
    snags = leaps = 0
    while player.game.status == "playing":
        player.use_single_clues()
        if not player.proved(wanted):
            snags += 1
            player.learn_from(player.clues())
        if not player.proved(wanted):
            return None, None
        for cell in player.proved(wanted):
            leaps += cell not in player.game.dug and not player.game.around(cell) & player.game.dug
            player.dig([cell])
    return snags, leaps


def snags(layout, start, rules, lines=()):
    return play(layout, start, rules, lines)[0]


def survey_grade(layout, start, lines):
    for grade, at_once in CLUES_AT_ONCE.items():
        player = NaivePlayer(layout, start, BOTH, lines)
        while player.game.status == "playing":
            player.use_single_clues()
            clues = player.clues()
            choices = combinations(clues, at_once) if at_once else [clues]
            if not (player.proved("$") or any(map(player.learn_from, choices))):
                break
            player.dig(player.proved("$"))
        if player.game.status == "won":
            return grade
    return None


def needs_traps(layout, start, lines=()):
    player = NaivePlayer(layout, start, TREASURES, lines)
    while player.game.status == "playing":
        player.learn_from(player.clues())
        if not player.proved("$"):
            return True
        player.dig(player.proved("$"))
    return False


def is_perfect(layout, start, lines=()):
    """Try every order of digs of proved treasures."""
    waiting = [()]
    seen = set()
    while waiting:
        digs = waiting.pop()
        player = NaivePlayer(layout, start, BOTH, lines)
        player.dig(digs)
        opened = frozenset(player.game.dug)
        if player.game.status != "playing" or opened in seen:
            continue
        seen.add(opened)
        player.use_single_clues()  # only to make the listing quicker
        player.learn_from(player.clues())
        if set(player.proved("x")) == player.game.traps:
            return True
        waiting += [(*digs, cell) for cell in player.proved("$")]
    return False
