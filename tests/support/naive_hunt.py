"""The logic of a hunt again, by listing every layout."""

from itertools import combinations, product

from tests.support.naive import NaiveGame, around, cells_of


def clues_of(state):
    """From a JSON state: each clue's cells, traps and treasures, and then the totals."""
    rows, cols = state["rows"], state["cols"]
    cells = list(product(range(rows), range(cols)))
    covered = {(r, c) for r, c in cells if state["buried"][r][c] is None}
    numbers = {
        (r, c): (
            covered & set(around((r, c), rows, cols)),
            int(state["grid"][r][c][-1]),
            state["buried"][r][c],
        )
        for r, c in cells
        if (r, c) not in covered
    }
    return numbers, (covered, state["traps"], state["treasures_left"])


def layouts(clues, options=None):
    """Every filling of the clues' cells that fits them, and keeps to each cell's options."""

    def may_hold(kind, cells):
        return [cell for cell in cells if options is None or kind in options[cell]]

    found = [{}]
    for cells, traps, treasures in clues:
        fresh = sorted(cells - found[0].keys()) if found else []
        grown = []
        for known in found:
            held = [known[cell] for cell in cells if cell in known]
            more_traps, more_treasures = traps - held.count("x"), treasures - held.count("$")
            if min(more_traps, more_treasures) < 0:
                continue
            for xs in combinations(may_hold("x", fresh), more_traps):
                for ts in combinations(may_hold("$", set(fresh) - set(xs)), more_treasures):
                    new = (
                        dict.fromkeys(fresh, "o") | dict.fromkeys(xs, "x") | dict.fromkeys(ts, "$")
                    )
                    if options is None or all(new[cell] in options[cell] for cell in fresh):
                        grown.append(known | new)
        found = grown
    return found


def wins_with(layout, start, clues_at_once):
    """Whether digging only treasure proved by so many clues at a time (None: all) wins."""
    game = NaiveGame(layout)
    game.dig(start)
    options = {cell: set("xo$") for cell in cells_of(layout, "xo$")}
    while game.status == "playing":
        covered = options.keys() - game.dug
        reaches = [game.around(cell) & covered for cell in sorted(game.dug)]
        clues = [
            (cells, len(cells & game.traps), len(cells & game.treasures))
            for cells in (*filter(None, reaches), covered)
        ]
        sizes = [*range(1, clues_at_once + 1)] if clues_at_once else [1, len(clues)]
        groups = [group for size in sizes for group in combinations(clues, size)]
        # The totals are slow to list layouts for, so they come last.
        for group in sorted(groups, key=lambda group: group[-1] is clues[-1]):
            fitting = layouts(group, options)
            narrowed = {cell: {each[cell] for each in fitting} for cell in fitting[0]}
            if any(options[cell] != narrowed[cell] for cell in narrowed):
                break
        else:
            return False
        options |= narrowed
        for cell in covered:
            if options[cell] == {"$"}:
                game.dig(cell)
    return True


def grade(layout, start):
    grades = {"easy": 1, "medium": 2, "hard": None}
    return next((name for name, size in grades.items() if wins_with(layout, start, size)), None)
