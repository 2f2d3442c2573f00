"""Two-clue logic for a known layout: what any two open numbers prove together.

Two numbers that touch some of the same covered cells divide their cells into three parts: those
that only the first touches (F), the shared ones (S), and those that only the second touches (T).

    F S S T      The 1 allows at most one trap in S. The 2 needs two, so T is a trap.
    . 1 2 .      The 2's other trap is then in S, where it satisfies the 1. So F is safe.

The argument needs the second number to exceed the first by the size of T. That is so exactly when
every cell of F is safe and every cell of T is a trap. The layout is known here, so no arithmetic is
needed: we simply look for pairs with no trap in F and no safe cell in T.
"""

from game.solver.grading.cellsets import CellSets

# When two open cells stand side by side, F and T each have this many cells.
_OWN_CELLS_WHEN_SIDE_BY_SIDE = 3


def proved_by_pairs(sets: CellSets, numbers: int, safe_left: int, traps_left: int) -> int:
    """Return cells that some pair of the `numbers` proves, or 0 if no pair proves any.

    `safe_left` and `traps_left` are the safe cells and the traps that are not yet proved.
    The result, and every argument but `sets`, is a set of cells: an int with one bit a cell.

    Dealing a board spends most of its time here, so all the pairs of one *shape* are tried at once.
    Pairs have the same shape if the second number lies at the same *offset* from the first. An
    offset is the difference between two cells' bit positions. For each shape, `sets.pair_shapes`
    gives that offset, the offsets of F from the first number, and those of T from the second.

    `cells >> offset` is the set of the cells that have one of `cells` at that offset from them.
    Python cannot shift by a negative offset, so a set is first raised by `headroom` bits, and
    then shifted down by `headroom + offset`.
    """
    offsets = sets.grid.offsets
    # No offset spans more than three cells: two between the numbers, and one on to a neighbour.
    headroom = 3 * max(offsets)
    raised_numbers = numbers << headroom
    raised_not_traps = ~(traps_left << headroom)
    raised_not_safe = ~(safe_left << headroom)
    no_trap_at = {}  # by offset, the cells that have no unproved trap there
    no_safe_at = {}  # and those that have no unproved safe cell there
    for offset in offsets:
        no_trap_at[offset] = raised_not_traps >> (headroom + offset)
        no_safe_at[offset] = raised_not_safe >> (headroom + offset)

    proved = 0
    for apart, first_only, second_only in sets.pair_shapes:
        if proved and len(first_only) > _OWN_CELLS_WHEN_SIDE_BY_SIDE:
            break  # the closest pairs come first, and were enough: go back to cheaper logic

        # The numbers that have a second number at this offset, and no trap in F.
        firsts = numbers & (raised_numbers >> (headroom + apart))
        for offset in first_only:
            firsts &= no_trap_at[offset]
            if not firsts:
                break
        if not firsts:
            continue

        # The second numbers of those pairs, where there is no safe cell in T.
        seconds = (firsts << headroom) >> (headroom - apart)
        for offset in second_only:
            seconds &= no_safe_at[offset]
        if not seconds:
            continue

        # Go from each such second number to the cells of its F and of its T.
        raised_seconds = seconds << headroom
        for offset in first_only:
            proved |= (raised_seconds >> (headroom + apart - offset)) & safe_left
        for offset in second_only:
            proved |= (raised_seconds >> (headroom - offset)) & traps_left
    return proved
