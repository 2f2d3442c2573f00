"""The rules of play, checked against a naive second version and in particular cases."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.model.board import Board, counts_within
from game.model.grid import Grid
from game.model.position import FaceKind
from game.view.text import board_text
from tests.support import naive
from tests.support.games import SMALL, game_after, layouts, play, session_after

ACTIONS = ["dig", "dig", "mark", "mark", "unmark", "chord", "chord", "undo", "redo"]
UNDO_AND_REDO = ("undo", "redo")
MOVES = st.lists(
    st.tuples(st.sampled_from(ACTIONS), st.integers(0, 5), st.integers(0, 5)), max_size=40
)


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 4), (4, 1), (2, 2), (3, 5)])
def test_neighbours_are_the_touching_cells_on_the_board(rows, cols):
    grid = Grid(rows, cols)
    for row in range(rows):
        for index in grid.row(row):
            neighbours = list(map(grid.cell, grid.neighbours(index)))
            assert neighbours == naive.around(grid.cell(index), rows, cols)


def test_a_copy_of_a_position_is_whole_and_does_not_follow_the_game():
    session = session_after(SMALL, "dig 0 1/mark 0 0/note 3 3")
    copy = session.position.copy()
    assert vars(copy) == vars(session.position)
    faces = copy.faces()
    play(session, "dig 0 3/unmark 0 0/note 3 3")
    assert copy.faces() == faces != session.position.faces()
    assert copy.traps_left == session.position.traps_left - 1


@given(layouts(), st.integers(1, 7))
def test_counts_match_a_plain_count(layout, radius):
    board = Board.from_layout(layout)
    traps = naive.cells_of(layout, "x")
    expected = [
        [
            len(traps.intersection(naive.around((r, c), board.rows, board.cols, radius)))
            for c in range(board.cols)
        ]
        for r in range(board.rows)
    ]
    assert counts_within(board, radius) == expected
    assert [
        [board.count(r, c, radius) for c in range(board.cols)] for r in range(board.rows)
    ] == expected


@given(layouts(kinds="oooooox$"), MOVES)
def test_play_matches_the_naive_rules(layout, moves):
    real = game.Game(Board.from_layout(layout))
    model = naive.NaiveGame(layout)
    for action, row, col in moves:
        cell = (row % model.rows, col % model.cols)
        before = model.grid
        event = real.play(action if action in UNDO_AND_REDO else f"{action} {cell[0]} {cell[1]}")
        model.play(action, cell)
        state = real.state()
        assert state["grid"] == model.grid
        assert state["status"] == model.status
        assert state["score"] == model.score
        assert state["marks"] == len(model.marks)
        assert state["traps_left"] == len(model.traps) - len(model.marks) >= 0
        assert (event["result"] == "ignored") == (model.grid == before)
        assert event["message"]


@given(layouts(kinds="oooox$"), MOVES, st.randoms(use_true_random=False))
def test_no_output_depends_on_a_hidden_cell(layout, moves, rng):
    """Another layout that looks the same to the player must give the very same output."""
    rows = len(layout)
    cols = len(layout[0])
    script = [
        f"{action} {row % rows} {col % cols}"
        for action, row, col in moves[:8]
        if action not in UNDO_AND_REDO
    ]
    model = naive.NaiveGame(layout)
    for move in script:
        action, row, col = move.split()
        model.play(action, (int(row), int(col)))
    if model.status != "playing":
        return
    seen = model.dug.union(*map(model.around, model.dug))
    hidden = sorted(naive.cells_of(layout, "xo$") - seen)
    swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def letter_in_twin(cell):
        row, col = swapped.get(cell, cell)
        return layout[row][col]

    twin = ["".join(letter_in_twin((row, col)) for col in range(cols)) for row in range(rows)]

    def outputs(layout):
        played = game_after("/".join(layout))
        session = session_after("/".join(layout), "/".join(script))
        events = [played.play(move) for move in (*script, "hint", "odds")]
        return events, played.state(), played.odds(), board_text(session.position)

    assert outputs(layout) == outputs(twin)


def test_a_huge_board_opens_in_one_dig():
    layout = ["o" * 256] * 255 + ["o" * 255 + "x"]
    session = session_after("/".join(layout), "dig 0 0")
    assert (session.position.status, session.position.opened) == ("won", 256 * 256 - 1)


def test_a_marked_cell_cannot_be_dug():
    session = session_after(SMALL, "mark 0 0")
    event = play(session, "dig 0 0")
    assert (event.result, session.position.status) == ("ignored", "playing")
    assert session.position.face_at((0, 0)).kind is FaceKind.MARKED
    assert "unmark" in event.message.lower()  # the move that would help


def test_a_zero_never_opens_a_marked_cell():
    assert game_after("oo$oox", "mark 0 2/dig 0 0").state()["grid"] == [list("00F###")]


def test_there_are_only_as_many_marks_as_traps():
    state = game_after("x$oo", "mark 0 1/mark 0 1/mark 0 2/unmark 0 3").state()
    assert (state["marks"], state["traps_left"], state["grid"]) == (1, 0, [list("#F##")])


def test_a_chord_over_a_wrong_mark_loses_even_with_the_last_treasure():
    state = game_after("xo/o$", "dig 0 1/mark 1 0/chord 0 1").state()
    assert (state["status"], state["score"]) == ("lost", 10)
    assert state["grid"] == [["X", "1"], ["F", "$1"]]


def test_a_chord_that_can_do_nothing_is_ignored_with_a_reason_for_each_case():
    session = session_after(SMALL, "dig 0 3")
    before = session.position.faces()
    nothing_left = play(session, "chord 0 3")
    not_open = play(session, "chord 3 3")
    too_few_marks = play(session, "chord 0 1")
    events = [nothing_left, not_open, too_few_marks]
    assert [event.result for event in events] == ["ignored"] * 3
    assert session.position.faces() == before
    without_cells = {re.sub(r"\d", "", event.message) for event in events}
    assert len(without_cells) == 3


def test_marks_score_only_at_the_end_won_or_lost():
    moves = "mark 0 0/mark 1 0/dig 0 3"
    assert game_after(SMALL, moves).state()["score"] == 10
    assert game_after(SMALL, moves + "/dig 2 0").state()["score"] == 25
    assert game_after(SMALL, moves + "/dig 3 3").state()["score"] == 15


def test_rows_and_columns_do_not_swap():
    played = game_after("ooo$/xooo", "dig 0 3")
    assert played.status == "won"
    assert (played.state()["rows"], played.state()["cols"]) == (2, 4)
    with pytest.raises(game.InputError, match="3 0"):
        played.play("dig 3 0")
