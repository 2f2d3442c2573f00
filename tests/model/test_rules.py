import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.model.board import Board, counts_within
from game.view.text import board_text
from tests.support import naive
from tests.support.games import SMALL, game_after, layouts, play, session_after

ACTIONS = ["dig", "dig", "mark", "mark", "unmark", "chord", "chord", "undo", "redo"]
MOVES = st.lists(
    st.tuples(st.sampled_from(ACTIONS), st.integers(0, 5), st.integers(0, 5)), max_size=40
)


@given(layouts(), st.integers(1, 7))
def test_counts_match_a_plain_count(layout, radius):
    board, traps = Board.from_layout(layout), naive.cells_of(layout, "x")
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
    real, model = game.Game(Board.from_layout(layout)), naive.NaiveGame(layout)
    for action, row, col in moves:
        cell = (row % model.rows, col % model.cols)
        before = model.grid
        event = real.play(action if action.endswith("do") else f"{action} {cell[0]} {cell[1]}")
        model.play(action, cell)
        state = real.state()
        assert (state["grid"], state["status"], state["score"]) == (
            model.grid,
            model.status,
            model.score,
        )
        assert state["marks"] == len(model.marks)
        assert state["traps_left"] == len(model.traps) - len(model.marks) >= 0
        assert (event["result"] == "ignored") == (model.grid == before)
        assert event["message"]


@given(layouts(kinds="oooox$"), MOVES, st.randoms(use_true_random=False))
def test_no_output_depends_on_a_hidden_cell(layout, moves, rng):
    """Another layout that looks the same to the player must give the very same output."""
    rows, cols = len(layout), len(layout[0])
    script = [f"{a} {r % rows} {c % cols}" for a, r, c in moves[:8] if not a.endswith("do")]
    model = naive.NaiveGame(layout)
    for move in script:
        action, row, col = move.split()
        model.play(action, (int(row), int(col)))
    if model.status != "playing":
        return
    seen = model.dug.union(*map(model.around, model.dug))
    hidden = sorted(naive.cells_of(layout, "xo$") - seen)
    swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    twin = [
        "".join(
            layout[r][c] for r, c in (swapped.get((row, col), (row, col)) for col in range(cols))
        )
        for row in range(rows)
    ]

    def outputs(rows):
        played, session = (
            game_after("/".join(rows)),
            session_after("/".join(rows), "/".join(script)),
        )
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
    assert "Unmark it" in event.message


def test_a_zero_never_opens_a_marked_cell():
    assert game_after("oo$oox", "mark 0 2/dig 0 0").state()["grid"] == [list("00F###")]


def test_there_are_only_as_many_marks_as_traps():
    state = game_after("x$oo", "mark 0 1/mark 0 1/mark 0 2/unmark 0 3").state()
    assert (state["marks"], state["traps_left"], state["grid"]) == (1, 0, [list("#F##")])


def test_a_chord_over_a_wrong_mark_loses_even_with_the_last_treasure():
    state = game_after("xo/o$", "dig 0 1/mark 1 0/chord 0 1").state()
    assert (state["status"], state["score"]) == ("lost", 10)
    assert state["grid"] == [["X", "1"], ["F", "$1"]]


@pytest.mark.parametrize(
    ("move", "reason"),
    [("chord 0 3", "Nothing is left"), ("chord 3 3", "not open"), ("chord 0 1", "has 0 marks")],
)
def test_a_chord_that_can_do_nothing_says_why(move, reason):
    event = play(session_after(SMALL, "dig 0 3"), move)
    assert event.result == "ignored"
    assert reason in event.message


def test_marks_score_only_at_the_end_won_or_lost():
    moves = "mark 0 0/mark 1 0/dig 0 3"
    assert game_after(SMALL, moves).state()["score"] == 10
    assert game_after(SMALL, moves + "/dig 2 0").state()["score"] == 25
    assert game_after(SMALL, moves + "/dig 3 3").state()["score"] == 15


def test_rows_and_columns_do_not_swap():
    played = game_after("ooo$/xooo", "dig 0 3")
    assert played.status == "won"
    assert (played.state()["rows"], played.state()["cols"]) == (2, 4)
    with pytest.raises(game.InputError, match="3 0 is off the board"):
        played.play("dig 3 0")
