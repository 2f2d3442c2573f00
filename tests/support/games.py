"""Helpers that set up boards and games for tests. Rows and moves are separated by slashes."""

import random

from hypothesis import strategies as st

import game
from game.engine.origin import fixed_origin
from game.engine.session import Session
from game.formats.move_text import parse_move
from game.model.board import IS_TRAP, IS_TREASURE, Board
from game.model.setup import Grade
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.classic import ClassicGrader
from tests.support import naive

SMALL = "xoo$/oooo/$xxx/xxxx"


def board_of(rows, start=None):
    return Board.from_layout(rows.split("/"), start)


def session_after(rows, moves="", start=None):
    """Return a session on this board, after these moves."""
    session = Session(fixed_origin(board_of(rows, start)))
    play(session, moves)
    return session


def play(session, moves):
    """Play moves separated by slashes, and return the last event."""
    events = [session.play(parse_move(move)) for move in moves.split("/") if move]
    return events[-1] if events else None


def game_after(rows, moves=""):
    """Return a game of the public API on this board, after these moves."""
    played = game.Game(board_of(rows))
    for move in filter(None, moves.split("/")):
        played.play(move)
    return played


def winning_moves(session):
    """Return a dig for each treasure of a board that has been dealt."""
    layout = session.origin.board.layout
    return [f"dig {row} {col}" for row, col in sorted(naive.cells_of(layout, "$"))]


def scattered_games(count, most_rows=5, most_cols=5):
    """Yield small unfinished games, with some safe cells dug and some cells marked at random."""
    rng = random.Random(count)
    while count:
        rows, cols = rng.randint(1, most_rows), rng.randint(2, most_cols)
        layout = ["".join(rng.choices("xo", (1, 3), k=cols)) for _ in range(rows)]
        played = game.Game(Board.from_layout(layout))
        for _ in range(rng.choice((0, 0, 3))):
            played.play(f"mark {rng.randrange(rows)} {rng.randrange(cols)}")
        safe = sorted(naive.cells_of(layout, "o"))
        for row, col in rng.sample(safe, rng.randint(len(safe) // 4, len(safe) // 2)):
            played.play(f"dig {row} {col}")
        if safe and played.status == "playing":
            count -= 1
            yield played


@st.composite
def layouts(draw, most=6, kinds="ooox$"):
    """Draw a layout of up to `most` rows and columns, each cell picked from `kinds`."""
    rows, cols = draw(st.integers(1, most)), draw(st.integers(1, most))
    row = st.lists(st.sampled_from(kinds), min_size=cols, max_size=cols).map("".join)
    return draw(st.lists(row, min_size=rows, max_size=rows))


def grade_of(board, start):
    """Return the grade of logic that a win from this cell needs, or None if it needs a guess."""
    sets = cell_sets(board.grid)
    traps = sets.from_flags(board.contents.translate(IS_TRAP))
    grader = ClassicGrader(sets, traps, board.grid.index(start))
    grader.run(Grade.HARD)
    return grader.grade(sets.from_flags(board.contents.translate(IS_TREASURE)))
