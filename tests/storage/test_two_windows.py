"""One saved game, held by two windows at once."""

import pytest

from game.controller.game_manager import GameManager
from game.engine.origin import daily_origin, fresh_origin, local_today
from game.model.setup import make_setup
from tests.support import naive
from tests.support.games import winning_moves
from tests.support.managers import go_on, manager_after, resumed, store_locked, win


@pytest.fixture
def saved_game():
    """Store an unfinished game that counts for the streak, and return its session."""
    manager = manager_after("dig 4 4", fresh_origin(make_setup())._replace(seed=3))
    manager.close()
    return manager.session


def trap_of(manager):
    row, col = min(naive.cells_of(manager.session.origin.board.layout, "x"))
    return f"{row} {col}"


def retry_and_resign(manager):
    manager.retry()
    go_on(manager, "resign")


def retry_from_history_and_ask(manager):
    origin, game_id = manager.session.origin, manager.slot.game
    manager.start(fresh_origin(make_setup()))
    manager.retry_stored(origin, game_id)
    go_on(manager, "hint")


# Ways to learn about the board by playing on in the game itself.
PEEKS_IN_THE_GAME = {
    "resign": lambda manager: go_on(manager, "resign"),
    "lose": lambda manager: go_on(manager, f"dig {trap_of(manager)}"),
    "win": lambda manager: go_on(manager, "/".join(winning_moves(manager.session))),
    "dig": lambda manager: go_on(manager, winning_moves(manager.session)[0]),
    "undo": lambda manager: go_on(manager, f"dig {trap_of(manager)}/undo"),
    "hint": lambda manager: go_on(manager, "hint"),
    "odds": lambda manager: go_on(manager, "odds"),
}
PEEKS = PEEKS_IN_THE_GAME | {
    "retry": retry_and_resign,
    "history": retry_from_history_and_ask,
    "record": GameManager.close,
}


def assert_nothing_counts(cli):
    scores = cli("scores --json").json
    assert scores["games"]
    assert all(game["assisted"] for game in scores["games"])
    for record in scores["records"]:
        assert (record["best_times"], record["best_scores"], record["best_streak"]) == ([], [], 0)


@pytest.mark.parametrize("order", ["mark peek", "peek mark", "peek"])
@pytest.mark.parametrize("peek", PEEKS)
def test_a_peek_in_one_window_makes_a_win_in_the_other_assisted(cli, saved_game, peek, order):
    player = resumed()
    spy = resumed(record_path="record" if peek == "record" else None)
    for event in order.split():
        if event == "mark":
            go_on(player, f"mark {trap_of(player)}")
        else:
            PEEKS[peek](spy)
    assert win(player) == []
    assert player.session.assisted
    spy.close()
    assert_nothing_counts(cli)


@pytest.mark.parametrize("peek", PEEKS_IN_THE_GAME)
def test_a_peek_that_is_saved_only_after_the_win_still_makes_it_assisted(cli, saved_game, peek):
    player, spy = resumed(), resumed()
    with store_locked(spy):
        PEEKS[peek](spy)
    win(player)
    spy.close()
    assert_nothing_counts(cli)


def test_a_retry_played_while_the_store_is_locked_is_not_forgotten(cli, saved_game):
    spy = resumed()
    spy.retry()
    with store_locked(spy):
        go_on(spy, "hint")
    spy.close()
    assert resumed().session.assisted


def test_both_versions_are_kept_and_stay_assisted_when_resumed(saved_game):
    one, other = resumed(), resumed()
    go_on(one, "mark 0 0")
    go_on(other, "mark 7 7")
    other.close()
    one.close()
    later = resumed()
    first = later.session
    later.resume_saved_game()
    versions = [first, later.session]
    assert [str(session.log[-1].move) for session in versions] == ["mark 7 7", "mark 0 0"]
    assert all(session.assisted for session in versions)
    later.close()


@pytest.mark.parametrize("moves", ["", "right/help"])
def test_a_window_that_only_looks_does_not_disturb_the_game(cli, saved_game, moves):
    player, early, late = resumed(), resumed(), resumed()
    early.close()
    win(player)
    go_on(late, moves)
    late.close()
    scores = cli("scores --json").json
    assert [(game["status"], game["assisted"]) for game in scores["games"]] == [("won", False)]
    assert (scores["records"][0]["played"], scores["records"][0]["streak"]) == (1, 1)


@pytest.mark.parametrize("first_try", [True, False])
def test_a_second_window_on_the_daily_makes_the_first_try_assisted(cli, first_try):
    player = manager_after("")
    player.start_daily()
    manager_after("resign", daily_origin(local_today(), first_try=first_try)).close()
    win(player)
    assert_nothing_counts(cli)
