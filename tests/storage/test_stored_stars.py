"""Stars in the store, the expedition's bests, and stores from before there were stars."""

import shutil
from contextlib import closing

import pytest

from game.engine.origin import fixed_origin, fresh_origin
from game.model.setup import Rules, make_setup
from game.storage.catalog import load_origin
from game.storage.store import Store
from tests.support.games import play, winning_moves
from tests.support.managers import go_on, manager_after, resumed, solve, store_locked
from tests.support.paths import FIXTURES


@pytest.fixture
def store():
    with closing(Store(pytest.fail)) as opened:
        yield opened


@pytest.fixture
def manager():
    with closing(manager_after("", load_origin("expedition01"))) as opened:
        yield opened


def stored_stars(store):
    return [game.stars for game in store.scores("2026-01-01").finished]


def test_a_hunts_best_survives_an_undo_a_loss_and_a_worse_retry(manager, store):
    solve(manager, marking=True)
    assert (stored_stars(store), store.campaign_stars()) == ([3], {"expedition01": 3})
    go_on(manager, "undo/redo")
    assert (stored_stars(store), manager.stars().earned) == ([1], 1)
    go_on(manager, "undo/resign")
    manager.retry()
    solve(manager, marking=False)
    assert (stored_stars(store), store.campaign_stars()) == ([None, 2], {"expedition01": 3})


def test_only_a_hunt_won_on_the_shipped_board_counts_for_the_expedition(manager, store):
    board = manager.session.origin.board
    go_on(manager, "resign")
    for origin in (
        load_origin("expedition01", Rules.CLASSIC),
        fixed_origin(board, None, Rules.HUNT),
    ):
        manager.start(origin)
        go_on(manager, "/".join(winning_moves(manager.session)))
    assert len(stored_stars(store)) == 3
    assert store.campaign_stars() == {}


def test_a_hunt_goes_on_from_its_latest_try_if_that_is_unfinished(manager):
    go_on(manager, str(manager.session.copy().hint().move))
    manager.start_shipped("expedition02")
    assert manager.session.origin.name == "expedition02"
    manager.start_shipped("expedition01")
    assert len(manager.session.log) == 1
    manager.retry()
    go_on(manager, "resign")
    manager.start_shipped("expedition01")
    assert not manager.session.log


def test_a_win_is_saved_before_its_stars_are_worked_out(manager, store, monkeypatch):
    def interrupt(record):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("game.engine.review.stars_of", interrupt)
        solve(manager, marking=True)
    assert (stored_stars(store), store.campaign_stars()) == ([None], {"expedition01": 1})
    store.fill_in_stars()
    assert store.campaign_stars() == {"expedition01": 3}


def test_a_large_games_stars_wait_until_they_are_asked_for(manager, store):
    manager.start(fresh_origin(make_setup(size=(20, 20), traps=30, treasures=3), seed=1))
    play(manager.session, "dig 9 9")
    go_on(manager, "/".join(winning_moves(manager.session)))
    assert stored_stars(store) == [None]
    stars = manager.stars()
    assert stored_stars(store) == [stars.earned]
    assert manager.stars() is stars


def test_stars_that_could_not_be_stored_are_stored_with_the_game(manager, store):
    manager.start(load_origin("expedition01"))
    go_on(manager, str(manager.session.copy().hint().move))
    with store_locked(manager):
        solve(manager, marking=True)
    manager.close()
    assert store.campaign_stars() == {"expedition01": 3}


def test_clean_wins_are_counted_for_one_setup_until_a_slip(manager, store):
    easy = make_setup(logic="easy")
    for first_moves in ("dig 4 4", "dig 4 4/hint", "dig 4 4", "dig 4 4"):
        manager.start(fresh_origin(easy, seed=1))
        go_on(manager, first_moves)
        solve(manager, marking=False)
    manager.start(fresh_origin(make_setup(), seed=1))
    go_on(manager, "dig 4 4/resign")
    assert (store.clean_wins_in_a_row(easy), store.clean_wins_in_a_row(make_setup())) == (2, 0)


def test_another_game_is_like_this_one_or_like_the_last_choice(manager):
    medium = make_setup("medium", logic="easy")
    manager.store.remember_choice(medium)
    manager.start_another()
    assert manager.session.origin.setup == medium
    manager.start(fresh_origin(make_setup(treasures=0), seed=1))
    manager.start_another()
    assert (manager.session.origin.setup.treasures, manager.session.assisted) == (0, False)


@pytest.mark.parametrize("version", [1, 2])
def test_wins_from_an_earlier_store_get_their_stars(cli, home, store, version):
    shutil.copytree(FIXTURES / f"format-{version}", home)
    before = cli("scores --json").json
    assert not any(stored_stars(store))
    store.fill_in_stars()
    games = store.scores("2026-01-01").finished
    assert [bool(game.stars) for game in games] == [game.status == "won" for game in games]
    assert cli("scores --json").json["records"] == before["records"]


def test_a_store_of_format_3_opens_whole(cli, home, store):
    shutil.copytree(FIXTURES / "format-3", home)
    assert stored_stars(store) == [1, 2, 3]
    assert store.campaign_stars() == {"expedition01": 3, "expedition02": 2}
    assert store.days_won(Rules.CLASSIC) == {"2026-03-01"}
    assert cli("--resume --moves - --json").json["marks"] == 1


def test_a_store_of_format_4_opens_whole(cli, home):
    shutil.copytree(FIXTURES / "format-4", home)
    records = cli("scores --json").json["records"]
    kinds = [(record["rules"], record["logic"], record["won"]) for record in records]
    assert kinds == [("survey", None, 1), ("classic", "hard", 0)]
    state = cli("--resume --moves - --json").json
    assert (state["row_totals"], state["note_kinds"]) == ([1, None, 2, None], ["b"])
    with closing(resumed()) as manager:
        assert manager.session.origin.is_secret  # it was given as a code
