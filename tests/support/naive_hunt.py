"""The logic of a hunt written a second time, by listing every layout, to test the real logic.

A clue is a set of cells, the traps among them and the treasures among them. A line has None for
its traps. A cell's content is a letter: x for a trap, $ for a treasure and o for nothing. `options`
gives, for each cell, the contents that have not been ruled out.
"""

from itertools import combinations, product

from tests.support.naive import CLUES_AT_ONCE, NaiveGame, around, cells_of


def clues_of(state):
    """Return, from a JSON state, the clue of each open cell and line, and that of the totals."""
    rows = state["rows"]
    cols = state["cols"]
    cells = list(product(range(rows), range(cols)))
    covered = {(row, col) for row, col in cells if state["buried"][row][col] is None}
    numbers = {
        (row, col): (
            covered & set(around((row, col), rows, cols)),
            int(state["grid"][row][col][-1]),
            state["buried"][row][col],
        )
        for row, col in cells
        if (row, col) not in covered
    }
    for axis, kind in enumerate(("row", "col")):
        for number, treasures in enumerate(state.get(f"{kind}_totals", ())):
            if treasures is not None:
                in_line = {cell for cell in covered if cell[axis] == number}
                numbers[kind, number] = (in_line, None, treasures)
    return numbers, (covered, state["traps"], state["treasures_left"])


def layouts(clues, options=None):
    """Return every way to fill the clues' cells that fits, each as a dict of their contents."""
    found = [{}]
    for clue in clues:
        found = [longer for known in found for longer in _extended(known, clue, options)]
    return found


def _extended(known, clue, options):
    """Yield every way to add a clue's other cells to a partial layout, so that the clue is met."""

    def may_have(content, cells):
        return [cell for cell in cells if options is None or content in options[cell]]

    cells, traps, treasures = clue
    if traps is None:
        for traps in range(len(cells) + 1):
            yield from _extended(known, (cells, traps, treasures), options)
        return
    fresh = cells - known.keys()
    held = [known[cell] for cell in cells if cell in known]
    more_traps = traps - held.count("x")
    more_treasures = treasures - held.count("$")
    if more_traps < 0 or more_treasures < 0:
        return
    for new_traps in combinations(may_have("x", fresh), more_traps):
        others = fresh.difference(new_traps)
        for new_treasures in combinations(may_have("$", others), more_treasures):
            empty = others.difference(new_treasures)
            if len(may_have("o", empty)) == len(empty):
                yield (
                    known
                    | dict.fromkeys(new_traps, "x")
                    | dict.fromkeys(new_treasures, "$")
                    | dict.fromkeys(empty, "o")
                )


def wins_with(layout, start, clues_at_once):
    """Return whether digging only proved treasure wins, with so many clues at once (None: all)."""
    game = NaiveGame(layout)
    game.dig(start)
    options = {cell: set("xo$") for cell in cells_of(layout, "xo$")}
    while game.status == "playing":
        covered = options.keys() - game.dug
        beside_numbers = [game.around(cell) & covered for cell in sorted(game.dug)]
        clues = [
            (cells, len(cells & game.traps), len(cells & game.treasures))
            for cells in (*filter(None, beside_numbers), covered)
        ]
        narrowed = _first_narrowing(clues, clues_at_once, options)
        if narrowed is None:
            return False
        options |= narrowed
        for cell in covered:
            if options[cell] == {"$"}:
                game.dig(cell)
    return True


def _first_narrowing(clues, clues_at_once, options):
    """Return new options from the first choice of clues that rules anything out, or else None.

    The last clue is that of the totals. Its layouts are slow to list, so it is tried last.
    """
    sizes = [1, len(clues)] if clues_at_once is None else range(1, clues_at_once + 1)
    choices = [chosen for size in sizes for chosen in combinations(clues, size)]
    for chosen in sorted(choices, key=lambda chosen: chosen[-1] is clues[-1]):
        fitting = layouts(chosen, options)
        narrowed = {cell: {each[cell] for each in fitting} for cell in fitting[0]}
        if any(options[cell] != narrowed[cell] for cell in narrowed):
            return narrowed
    return None


def grade(layout, start):
    """Return the easiest grade of logic that wins the hunt from `start`, or None if none does."""
    for name, clues_at_once in CLUES_AT_ONCE.items():
        if wins_with(layout, start, clues_at_once):
            return name
    return None
