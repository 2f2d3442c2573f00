"""Snags, needing the traps and being perfect, by listing every layout.

A clue is a list of cells, whose contents are known but for their order. A player who is blind to
some contents sees them as empty cells.
"""

from itertools import product

from tests.support.naive import NaiveGame, cells_of

TRAPS, TREASURES, BOTH = "x", "$", "x$"


class NaivePlayer:
    """Knows, for each cell, the contents that it may still have."""

    def __init__(self, layout, start, sees):
        self.game = NaiveGame(layout)
        self.game.dig(start)
        self.truth = {
            (row, col): layout[row][col] if layout[row][col] in sees else "o"
            for row, col in cells_of(layout, "xo$")
        }
        self.options = {cell: set(sees + "o") for cell in self.truth}

    def covered(self):
        return sorted(self.truth.keys() - self.game.dug)

    def clues(self):
        """Return the cells of each number, and last those of the totals."""
        covered = self.covered()
        numbers = [sorted(self.game.around(cell) & set(covered)) for cell in self.game.dug]
        return [*filter(None, numbers), covered]

    def fitting(self, clues):
        """Return every way to fill the clues' cells that gives each its true contents."""
        found = [{}]
        for cells in clues:
            wanted = sorted(self.truth[cell] for cell in cells)
            fresh = [cell for cell in cells if cell not in found[0]]
            fillings = list(product(*(self.options[cell] for cell in fresh)))
            longer = (
                known | dict(zip(fresh, filling, strict=True))
                for known in found
                for filling in fillings
            )
            found = [each for each in longer if sorted(each[cell] for cell in cells) == wanted]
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


def snags(layout, start, rules):
    """Return the number of snags, or None if a guess is needed."""
    player = NaivePlayer(layout, start, BOTH if rules == "hunt" else TRAPS)
    wanted = "$" if rules == "hunt" else "o"
    count = 0
    while player.game.status == "playing":
        player.use_single_clues()
        if not player.proved(wanted):
            count += 1
            player.learn_from(player.clues())
        if not player.proved(wanted):
            return None
        player.dig(player.proved(wanted))
    return count


def needs_traps(layout, start):
    player = NaivePlayer(layout, start, TREASURES)
    while player.game.status == "playing":
        player.learn_from(player.clues())
        if not player.proved("$"):
            return True
        player.dig(player.proved("$"))
    return False


def is_perfect(layout, start):
    """Try every order of digs of proved treasures."""
    waiting = [()]
    seen = set()
    while waiting:
        digs = waiting.pop()
        player = NaivePlayer(layout, start, BOTH)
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
