import shutil

import pytest

from game.engine.origin import daily_origin, fresh_origin, local_today
from game.model.setup import make_setup
from tests.support.games import winning_moves
from tests.support.managers import go_on, manager_after, resumed, win
from tests.support.paths import FIXTURES


@pytest.fixture
def streak(cli):
    """The classic streak now, and the best one."""

    def read():
        record = cli("scores --json").json["records"][0]
        return record["streak"], record["best_streak"]

    return read


def win_games(count):
    for _ in range(count):
        win(manager_after("dig 4 4"))


@pytest.mark.parametrize("lines", ["quit", "new", "help\nup\nnew"])
def test_opening_a_game_changes_no_figure(cli, streak, lines):
    win_games(2)
    manager_after("dig 4 4").close()
    win_games(3)
    before = cli("scores --json").json
    cli("--resume --plain", stdin=lines)
    assert cli("scores --json").json == before
    assert streak() == (3, 3)


@pytest.mark.parametrize(
    ("ending", "expected"), [("", (5, 5)), ("hint", (0, 2)), ("resign", (0, 2))]
)
def test_only_an_unassisted_win_mends_having_left_a_game(streak, ending, expected):
    win_games(2)
    manager_after("dig 4 4").close()
    win_games(2)
    again = resumed()
    go_on(again, ending)
    win(again)
    assert streak() == expected


def test_practice_neither_extends_nor_ends_a_streak(cli, streak):
    win_games(2)
    win(manager_after("dig 4 4", fresh_origin(make_setup(), seed=5)))
    cli("--plain --seed 5", stdin="dig 4 4\nresign\nretry\nresign")
    cli("--plain", stdin="mark 0 0\nresign")
    assert streak() == (2, 2)


def test_help_ends_a_streak_at_once_and_undo_mends_nothing(streak):
    win_games(1)
    manager_after("dig 4 4/hint").close()
    assert streak() == (0, 1)
    manager = manager_after("dig 4 4")
    go_on(manager, "/".join(winning_moves(manager.session)))
    assert streak() == (1, 1)
    go_on(manager, "undo/redo")
    manager.close()
    assert streak() == (0, 1)


def test_the_daily_is_timed_from_first_sight_and_has_records_of_its_own(cli, time_passes):
    for _ in range(2):
        manager = manager_after("", daily_origin(local_today()))
        manager.start_daily()
        manager.session.unpause()
        time_passes(20)
        manager.close()
    manager = manager_after("")
    manager.start_daily()
    win(manager)
    win_games(1)
    records = cli("scores --json").json["records"]
    assert [(each["daily"], each["best_times"]) for each in records] == [(False, [0]), (True, [40])]


def test_a_store_of_format_1_keeps_its_streak(cli, home):
    home.mkdir()
    shutil.copyfile(FIXTURES / "format-1" / "games.sqlite3", home / "games.sqlite3")
    assert max(each["best_streak"] for each in cli("scores --json").json["records"]) == 1
