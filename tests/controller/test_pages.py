import pytest

from game.controller.screens.commands import BINDINGS
from game.controller.screens.replay import ReplayScreen
from game.storage.catalog import load_origin
from tests.support.fake_screen import WALL, FakeScreen, context_of, dealt, screen_of
from tests.support.games import SMALL, session_after, winning_moves


@pytest.mark.parametrize("size", [(24, 80), (16, 40)])
def test_help_scrolls_through_every_key(size):
    screen = screen_of(SMALL, size).press("f1")
    seen = screen.words
    while "PgDn more" in screen.lines[-1]:
        seen += screen.press("down").words
    assert all(binding.does in seen for binding in BINDINGS.values())


def test_the_menu_starts_any_kind_of_game_and_a_bare_start_remembers_it():
    screen = screen_of(SMALL).press("m", "n").click("hunt").click("medium").click("easy")
    assert "16x16, 40 traps, 40 treasures" in screen.words
    assert "hunt \xb7 fair deal \xb7 easy logic \xb7 16x16" in screen.press("enter").words
    assert "Traps 7" in screen.press("c").words
    assert (
        "hunt \xb7 fair deal \xb7 easy logic \xb7 16x16"
        in screen_of(dealt(None), bare_start=True).words
    )


def test_a_custom_size_is_typed_and_a_wrong_one_is_refused():
    screen = screen_of(SMALL).press("n").click("minesweeper").click("safe").click("custom")
    screen.press("down", "1", "2", "down", "2", "down", "9", "9", "enter")
    assert "No room for 99 traps" in screen.words
    setup = screen.press("5", "x", "5", "enter").session.origin.setup
    assert (str(setup), setup.deal) == ("12x2 with 5 traps and 0 treasures", "safe")


def test_the_menu_shows_the_daily_as_done_and_the_lessons_as_won():
    screen = screen_of(load_origin("lesson1")).type("dig 2 3", "dig 3 3").press("n").click("Daily")
    screen.type(*winning_moves(screen.session)).press("n")
    assert "Daily done, streak 1 day" in screen.words
    assert "corner won > Lesson 2" in screen.click("Lessons").words


def test_scores_open_on_the_kind_last_played_and_lessons_come_last():
    for origin in (dealt(None), dealt(None, preset="medium"), load_origin("lesson01")):
        screen = screen_of(origin).type("resign")
    kinds = [screen.press(key).words.split(",")[0].split()[-1] for key in ("s", "right", "right")]
    assert kinds == ["16x16", "8x8", "4x4"]


def test_the_review_steps_through_the_digs_and_draws_the_safe_move_missed():
    screen = screen_of(WALL)
    assert "once the game is over" in screen.press("v").said
    assert "first dig" in screen.press("space").type("dig 2 0").press("v").said
    assert "was a gamble" in screen.press("tab").said
    assert screen.press(*["i"] * 9).text_at((2, 2)) == "\u2713"
    assert "You lose" in screen.press("escape").words


def test_watching_plays_back_with_pause_step_and_speed(time_passes):
    record = session_after(SMALL, "dig 0 3/mark 0 0/dig 2 0").record()
    screen = FakeScreen(ReplayScreen(context_of(SMALL), record, watching=True))
    time_passes(0.4)
    assert "move 0 of 3" in screen.press().words
    assert "move 1 of 3 \xb7 speed 2x" in screen.press("+").words
    screen.press("space")
    time_passes(9)
    assert "move 1 of 3 \xb7 paused" in screen.press().words
    assert "You win" in screen.press("end").words
    assert "'dig 2 0'" in screen.press("left").said


def test_a_game_in_the_history_is_replayed_exported_and_retried(cli, tmp_path):
    screen_of(WALL).press("space").type("dig 2 0")
    screen = screen_of(SMALL).press("g", "enter")
    assert "was a gamble" in screen.press("tab").said
    screen.press("ctrl-e", "ctrl-e")
    assert [cli("--moves", path, "--json").json["status"] for path in tmp_path.glob("*.txt")] == [
        "lost"
    ] * 2
    assert "Traps 2" in screen.press("r").words
    assert len(screen.stack) == 1


def test_an_unfinished_game_gets_no_verdicts_and_is_assisted_once_exported(cli):
    screen = screen_of(dealt(None)).press("space", "n", "enter", "g", "enter")
    assert screen.said == "Next: 'dig 0 0'."
    assert not cli("--resume --moves - --json").json["assisted"]
    screen.press("ctrl-e")
    assert cli("--resume --moves - --json").json["assisted"]
