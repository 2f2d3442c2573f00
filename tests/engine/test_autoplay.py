import re

import pytest

import game
from game.engine.autoplay import AutoplayTotals, play_game
from game.engine.origin import fresh_origin
from game.model.setup import make_setup


@pytest.mark.parametrize(
    "options",
    [
        "--games 200",
        "--games 10 --preset expert",
        "--games 40 --logic hard",
        "--games 10 --rules survey",
    ],
)
def test_fair_games_are_all_won_without_a_guess(cli, options):
    result = cli(f"autoplay --seed 1 --json --jobs 1 {options}").json
    assert (result["wins"], result["guesses"]) == (result["games"], 0)
    assert result["mean_score"] > 130


def test_the_result_does_not_depend_on_the_jobs(cli):
    one, three = (
        cli(f"autoplay --seed 5 --games 200 --deal random --json --jobs {jobs}").json
        for jobs in (1, 3)
    )
    assert one | {"seconds": 0} == three | {"seconds": 0}
    assert 0 < one["wins"] < 200


@pytest.mark.parametrize("deal", ["safe", "random"])
def test_it_wins_and_guesses_just_as_following_the_hints_does(deal):
    for seed in range(40):
        played, guesses = game.Game.new(deal=deal, seed=seed), []
        while hint := played.hint():
            guesses.append(not hint["certain"])
            played.play(hint["move"])
        result = play_game(fresh_origin(make_setup(deal=deal), seed))
        assert (result.wins, result.guesses) == (played.status == "won", sum(guesses[1:]))


def test_the_interval_is_wilsons():
    assert AutoplayTotals(games=100, wins=80).interval() == pytest.approx(
        (0.7112, 0.8666), abs=1e-4
    )
    assert AutoplayTotals(games=10, wins=10).interval() == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_report_in_words(cli):
    report = cli("autoplay --games 10").out
    assert re.findall(r"[\d.]+%", report) == ["100.00%", "95%", "72.25%", "100.00%"]


def test_following_up_nearby_on_a_large_board_changes_no_win_or_guess(monkeypatch):
    origins = [fresh_origin(make_setup("medium", deal="safe"), seed) for seed in range(15)]
    whole = [play_game(origin)[:3] for origin in origins]
    monkeypatch.setattr("game.engine.autoplay._SMALL_BOARD", 0)
    assert [play_game(origin)[:3] for origin in origins] == whole
