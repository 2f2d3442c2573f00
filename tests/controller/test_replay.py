"""The replay: where it opens, what it shows, and its pace."""

import pytest

from game.controller.screens.replay import ReplayScreen
from game.model.position import FaceKind, Status
from game.solver.proof.sentences import Role
from game.storage.catalog import load_origin
from tests.support.fake_screen import WALL, FakeScreen, context_of, dealt, screen_of
from tests.support.games import SMALL, session_after


def replay_of(layout, moves):
    return FakeScreen(ReplayScreen(context_of(layout), session_after(layout, moves).record()))


@pytest.mark.parametrize(
    ("moves", "opens_at", "title"),
    [
        ("dig 0 0/note 2 4/dig 2 0", 2, "gamble"),
        ("dig 0 0/dig 2 0/undo/note 2 4/redo", 1, "gamble"),
        ("dig 0 0/dig 2 1/dig 2 0", 2, "proved trap"),
        ("dig 0 0/dig 2 0/dig 2 0", 1, "gamble"),
        ("dig 0 0/dig 2 1/dig 2 2", 1, "gamble"),  # won, with one star
    ],
)
def test_the_review_opens_at_the_dig_that_lost_the_game_or_a_star(moves, opens_at, title):
    replay = replay_of(WALL, moves).top
    assert f"move {opens_at} " in replay.scene().tags[0]
    assert replay.proof.title.endswith(title)


def test_the_review_opens_on_a_trap_that_was_left_unmarked():
    replay = replay_of("oooo/oooo/oox$", "dig 0 0/dig 2 3").top
    assert replay.cursor == (2, 3)
    assert replay.proof.steps[-1].proves(Role.TRAP) == [(2, 2)]


def test_the_replay_of_a_lost_expedition_hunt_keeps_the_layout_hidden():
    origin = load_origin("expedition01")
    row, col = next(
        (r, line.index("x")) for r, line in enumerate(origin.board.layout) if "x" in line
    )
    screen = screen_of(origin).type(f"dig {row} {col}").press("v", "end")
    faces = [face for line in screen.top.scene().position.faces() for face in line]
    assert {face.kind for face in faces} == {FaceKind.OPEN, FaceKind.COVERED, FaceKind.TRAP_DUG}
    assert not any(face.treasure for face in faces)


def test_the_replay_has_a_few_keys_that_fit_one_line():
    screen = replay_of(WALL, "dig 0 0/dig 2 0")
    for key in ("home", "space", "tab", "end"):
        keys = screen.press(key).top.scene().keys
        assert len(keys) <= 7
        assert any(all(hint.word in line for hint in keys) for line in screen.lines)


def test_the_review_steps_through_the_digs_and_draws_the_safe_move_missed():
    screen = screen_of(WALL)
    assert len(screen.press("v").stack) == 1  # not while the game is on
    screen.press("space").type("dig 2 0").press("v")
    assert screen.top.cursor == (2, 0)  # it opens at the move that went wrong
    assert not screen.press("home").top.scene().position.opened
    assert screen.press("tab").top.cursor == (2, 0)
    assert "gamble" in screen.top.proof.title
    assert screen.press(*["i"] * 9).text_at((2, 2)) == screen.top.look.symbols.safe
    assert "You lose" in screen.press("escape").words


def test_watching_plays_back_with_pause_step_and_speed(time_passes):
    record = session_after(SMALL, "dig 0 3/mark 0 0/dig 2 0").record()
    screen = FakeScreen(ReplayScreen(context_of(SMALL), record, watching=True))
    time_passes(0.4)
    assert screen.press("+").top.cursor == (0, 3)
    time_passes(0.15)  # which is enough for the first move only at double speed
    assert screen.press().top.cursor == (0, 0)
    screen.press("space")
    time_passes(9)
    assert screen.press().top.cursor == (0, 0)
    assert screen.press("end").top.scene().position.status is Status.WON
    assert screen.press("left").top.scene().position.status is Status.PLAYING
    assert screen.top.cursor == (2, 0)


@pytest.mark.parametrize("moves", ["dig 0 3/mark 0 0/dig 2 0", "dig 0 3"])
def test_watching_draws_each_move_without_waiting_for_the_next(time_passes, moves):
    record = session_after(SMALL, moves).record()
    replay = ReplayScreen(context_of(SMALL), record, watching=True)
    replay.compose((24, 80))
    time_passes(0.7)
    assert replay.tick() or replay.seconds_until_redraw() < 0.01
    replay.compose((24, 80))
    assert replay.scene().position.opened
    assert replay.seconds_until_redraw() > 0.1


def test_an_unfinished_game_gets_no_verdicts_and_is_assisted_once_exported(cli):
    screen = screen_of(dealt(None)).press("space").type("mark 7 7", "unmark 7 7", "mark 7 7")
    screen.press("n", "enter", "g", "enter")
    assert isinstance(screen.top, ReplayScreen)
    assert screen.top.proof is None
    assert not cli("--resume --moves - --json").json["assisted"]
    screen.press("ctrl-e")
    assert cli("--resume --moves - --json").json["assisted"]


def test_a_replay_at_normal_speed_runs_in_real_time(time_passes):
    game = screen_of(WALL).press("space")
    for seconds, move in [(0.05, "mark 2 0"), (0.05, "mark 2 3"), (20, "dig 2 2")]:
        time_passes(seconds)
        game.type(move)
    screen = FakeScreen(ReplayScreen(context_of(WALL), game.session.record(), watching=True))
    time_passes(0.6 + 0.11)  # a short wait comes before the first move
    assert "move 3 of 4" in screen.press().words
    time_passes(19.9)
    assert "move 3 of 4" in screen.press().words
    assert "Time 0:20" in screen.words
    time_passes(0.1)
    assert "You win" in screen.press().words


def test_watching_waits_with_a_notice_from_the_reader():
    context = context_of(WALL)
    context.manager.tell("Passed over line 1.")
    record = session_after(WALL, "dig 0 0").record()
    screen = FakeScreen(ReplayScreen(context, record, watching=True))
    assert screen.said.startswith("Passed over")
    assert "paused" in screen.words


def test_the_replay_of_a_lesson_has_no_clock(time_passes):
    for name, has_clock in (("lesson01", False), ("expedition01", True)):
        screen = screen_of(load_origin(name))
        for _ in range(2):
            time_passes(1)
            screen.type("note 2 2")
        assert ("Time" in screen.type("resign").press("v").words) == has_clock
