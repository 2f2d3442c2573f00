import re

import pytest

from game.engine.event import UNFAIR_DEAL, reminder
from game.engine.origin import fixed_origin, fresh_origin
from game.engine.playback import restore
from game.engine.session import HANDLERS, Session
from game.formats.move_text import parse_move
from game.model.board import Board
from game.model.digging import places_to_work
from game.model.move import Action
from game.model.position import FaceKind
from game.model.setup import Rules, make_setup
from tests.support.games import SMALL, board_of, play, session_after


def unassisted(**options):
    return Session(fresh_origin(make_setup(**options))._replace(seed=3))


def test_the_clock_runs_from_the_first_dig_to_the_end(time_passes):
    session = session_after(SMALL, "mark 0 0/right")
    time_passes(5)
    play(session, "dig 0 3")
    time_passes(7)
    play(session, "dig 3 3")
    time_passes(11)
    assert session.clock.seconds == 7
    play(session, "undo")
    time_passes(2)
    assert session.clock.seconds == 9


def test_the_start_cell_is_no_move_but_the_clock_runs(time_passes):
    session = session_after(SMALL, start=(0, 2))
    time_passes(5)
    assert (session.cursor, session.position.score, session.clock.seconds) == ((0, 2), 10, 5)
    assert play(session, "undo").result == "ignored"


def test_the_cursor_stops_at_the_edge_and_follows_coordinates():
    session = session_after(SMALL)
    assert play(session, "up").result == "ignored"
    assert (play(session, "down 99/right 2").result, session.cursor) == ("moved", (3, 2))
    assert str(play(session, "mark 1 0/up/mark").move) == "mark 0 0"


@pytest.mark.parametrize(
    ("deal", "result"), [("fair", "ignored"), ("safe", "ignored"), ("random", "undone")]
)
def test_a_first_dig_that_deals_cannot_be_undone(deal, result):
    assert play(unassisted(deal=deal), "mark 0 0/dig 4 4/undo").result == result


def test_resigning_is_final():
    session = session_after(SMALL, "dig 0 3/mark 0 0/mark 1 0/undo/resign")
    assert [play(session, move).result for move in ("undo", "redo", "resign")] == ["ignored"] * 3
    assert (session.position.status, session.position.score) == ("lost", 15)


def test_resigning_before_the_first_dig_deals_from_the_centre():
    session = unassisted()
    play(session, "resign")
    assert session.position.revealed.start == (4, 4)


@pytest.mark.parametrize(
    ("moves", "assisted"),
    [
        ("hint", True),
        ("odds", True),
        ("dig 7 7/undo/redo", True),
        ("mark 7 7/undo/redo/help", False),
        ("resign/hint/odds", False),
    ],
)
def test_what_makes_a_game_assisted(moves, assisted):
    session = unassisted()
    play(session, "dig 2 1/" + moves)
    assert session.assisted == assisted


def test_a_retry_is_assisted_and_begins_with_the_first_dig():
    first = unassisted()
    play(first, "dig 2 1")
    cells = bytes(first.position.cells)
    play(first, "dig 7 7")
    again = Session(first.origin.retry())
    assert (again.assisted, again.cursor, again.position.cells) == (True, (2, 1), cells)


def test_the_player_is_reminded_to_mark_before_the_last_treasure():
    session = session_after(SMALL)
    assert reminder(session.position) == []
    event = play(session, "dig 0 3")
    (warning,) = reminder(session.position)
    assert warning in event.message


@pytest.mark.parametrize("rules", Rules)
def test_the_reminder_waits_for_the_last_treasure_and_says_the_same_on_any_layout(rules):
    reminders = set()
    for rows in ("$xo$o$", "$x$xx$"):
        session = Session(fixed_origin(board_of(rows), rules=rules))
        play(session, "dig 0 0")
        assert reminder(session.position) == []
        session = Session(fixed_origin(board_of(rows[:-1]), rules=rules))
        play(session, "dig 0 0")
        reminders.update(reminder(session.position))
    assert reminders == {"One treasure left: mark the traps you know before you dig."}


@pytest.mark.parametrize(
    ("moves", "had_help"),
    [
        ("hint/dig 0 3/mark 0 0/undo/help", False),
        ("dig 0 3/hint", True),
        ("dig 0 3/odds", True),
        ("dig 0 3/dig 1 0/undo", True),
        ("dig 0 3/dig 2 0/hint", False),
    ],
)
def test_help_is_known_alike_in_play_and_after_a_resume(moves, had_help):
    session = session_after(SMALL, moves)
    assert (session.had_help, restore(session.record()).had_help) == (had_help, had_help)


def test_a_persons_mark_on_a_number_marks_around_it_as_one_move():
    session = session_after("ox$/xxo", "dig 0 0")
    assert session.play_by_hand(parse_move("mark 0 0")).result == "marked"
    assert (len(session.position.marks), session.cursor) == (3, (0, 0))
    assert "no more marks" in session.play_by_hand(parse_move("mark 0 0")).message
    play(session, "undo")
    assert not session.position.marks


def test_the_odds_message_follows_each_dig():
    session = session_after(SMALL, "dig 0 3/odds")
    message = play(session, "dig 1 0/odds").message
    assert message == play(session_after(SMALL, "dig 0 3/dig 1 0"), "odds").message


@pytest.mark.parametrize(("from_code", "name"), [(True, None), (False, "expedition01")])
def test_a_loss_on_a_code_or_in_a_campaign_shows_only_the_trap_that_was_dug(from_code, name):
    board = board_of(SMALL)
    board.from_code = from_code
    session = Session(fixed_origin(board, name))
    play(session, "mark 3 3/mark 0 1/dig 0 0")
    faces = [face for row in session.position.faces() for face in row]
    assert {face.kind for face in faces} == {FaceKind.COVERED, FaceKind.MARKED, FaceKind.TRAP_DUG}
    assert not any(face.treasure for face in faces)


def test_tab_stops_are_the_same_whatever_the_numbers():
    stops = [
        places_to_work(session_after(rows, "dig 0 0/mark 1 1").position, (0, 0))
        for rows in ("ox$/xxo", "oo$/oxo", "oo$/xoo")
    ]
    assert stops == [[(0, 1), (1, 0)]] * 3


def test_a_deal_that_cannot_be_fair_says_so():
    session = unassisted(size=(3, 3), traps=5)
    assert UNFAIR_DEAL in play(session, "dig 1 1").message
    assert session.origin.deal == "safe"


def test_counts_that_can_never_be_fair_are_not_called_fair_for_a_moment():
    assert unassisted(size=(3, 3), traps=8, treasures=0).origin.deal == "safe"


def test_every_action_has_a_handler():
    assert set(HANDLERS) == set(Action)


def test_the_hint_follows_the_cursor():
    session = session_after("xo$ooo$ox", "mark 0 2/mark 0 6/dig 0 4")
    for cell in ((0, 2), (0, 6)):
        session.move_cursor(*cell)
        assert session.hint().cell == cell


def test_a_hint_before_the_first_dig_assists_nothing():
    session = unassisted()
    play(session, "hint/dig 4 4")
    assert (session.assisted, session.counts_for_streak) == (False, True)


def cells_named(event):
    return re.findall(r"\b\d+ \d+\b", event.message)


@pytest.mark.parametrize(
    ("rows", "moves", "named"),
    [
        ("$ox$", "dig 0 0", ["0 0"]),
        ("o$x$", "dig 0 0", ["0 0", "0 1"]),
        ("$o$x$", "dig 0 0", ["0 0", "0 0", "0 2"]),
        ("$ox$", "dig 0 1/mark 0 2/chord 0 1", ["0 1", "0 0"]),
        ("o$$$$$$x$", "dig 0 0", ["0 0", "0 1", "0 2", "0 3", "0 4"]),
    ],
)
def test_a_dig_says_where_it_found_treasure_in_other_cells(rows, moves, named):
    assert cells_named(play(session_after(rows), moves)) == named


def test_a_cascade_in_a_hunt_says_where_it_found_treasure():
    session = Session(fresh_origin(make_setup(rules="hunt"), seed=11))
    event = play(session, "dig 3 3/dig 2 1")
    found = sorted(map(session.position.grid.cell, session.position.found))
    assert found
    assert cells_named(event) == ["2 1", *(f"{row} {col}" for row, col in found)]


def test_a_copy_has_the_same_history_and_goes_its_own_way(time_passes):
    session = session_after(SMALL, "dig 0 3/mark 0 0/note 3 3/mark 2 1/undo")
    untouched = session_after(SMALL, "dig 0 3/mark 0 0/note 3 3/mark 2 1/undo")
    twin = session.copy()
    assert play(twin, "redo").result == "redone"
    play(twin, "undo/undo/undo/note 3 3")
    assert (twin.position.opened, twin.position.marks, twin.position.notes) == (0, set(), {})
    play(twin, "resign")
    time_passes(5)
    assert (twin.clock.seconds, session.clock.seconds) == (0, 5)
    assert session.position.faces() == untouched.position.faces()
    for move in ("redo", "undo", "undo", "undo", "undo"):
        assert play(session, move) == play(untouched, move)
    assert session.log == untouched.log


def test_with_every_dig_undone_a_board_that_began_open_has_nothing_to_undo():
    session = Session(fixed_origin(Board.from_layout(["xoo$", "xoxo", "oo$o"], start=(0, 1))))
    before_any_dig = play(session, "undo").message
    assert play(session, "dig 1 1/undo/undo").message == before_any_dig
