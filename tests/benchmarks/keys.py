"""How many keys an expert game takes, with arrows alone and with fast travel.

    python3 -m tests.benchmarks.keys [GAMES]

The player marks what one number proves, chords what their marks satisfy, and asks the solver
when neither is possible. They always make the move that the fewest keys reach.
"""

import sys
from collections import deque
from statistics import mean

from game.controller.screens.commands import FAR
from game.engine.origin import fresh_origin
from game.engine.session import Session
from game.model.digging import places_to_work, unfinished_numbers
from game.model.move import Action, Move
from game.model.setup import make_setup
from tests.benchmarks.common import print_table

MOST_TABS = 2  # in a row: nobody can tell where a third would land


def wanted_moves(session):
    position, moves = session.position, {}
    for number in unfinished_numbers(position):
        if not number.need:
            moves[number.at] = Action.CHORD
        elif number.need == len(number.covered):
            moves |= dict.fromkeys(number.covered, Action.MARK)
    if not moves:
        odds = session.odds()
        moves = dict.fromkeys(odds.safe(), Action.DIG)
        moves |= dict.fromkeys(set(odds.traps()) - position.marks, Action.MARK)
    return {position.grid.cell(index): action for index, action in moves.items()}


def nearest(session, wanted, fast):
    """The wanted cell that the fewest keys reach, and how many. Tab is used only first."""
    grid, strides = session.position.grid, (1, FAR) if fast else (1,)
    tabs = places_to_work(session.position, session.cursor)[:MOST_TABS] if fast else []
    queue, seen = deque([(session.cursor, 0)]), set()
    while True:
        cell, keys = queue.popleft()
        if cell in wanted:
            return cell, keys
        if keys < len(tabs) and cell == [session.cursor, *tabs][keys]:
            queue.append((tabs[keys], keys + 1))
        if cell not in seen:
            seen.add(cell)
            for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                reached = (grid.nearest(cell[0] + down * n, cell[1] + across * n) for n in strides)
                queue += [(other, keys + 1) for other in reached]


def play(seed, fast):
    """The moves made, and the keys pressed."""
    session = Session(fresh_origin(make_setup("expert"), seed))
    session.play(Move(Action.DIG))
    keys = 1
    while not session.position.is_over:
        wanted = wanted_moves(session)
        cell, travel = nearest(session, wanted, fast)
        session.play(Move(wanted[cell], cell))
        keys += travel + 1
    return len(session.log), keys


def main(games=50):
    rows = []
    for name, fast in (("arrows alone", False), ("with Shift and Tab", True)):
        moves, keys = zip(*(play(seed, fast) for seed in range(games)), strict=True)
        rows.append([name, f"{mean(moves):.0f}", f"{mean(keys):.0f}", max(keys)])
    print_table(["an expert game", "mean moves", "mean keys", "most keys"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
