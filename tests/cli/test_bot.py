def states(cli, options, lines):
    return cli(f"--plain --json {options}", stdin=lines.replace("/", "\n")).json_lines[1:]


def test_new_takes_the_next_seed_or_the_one_given(cli):
    played = states(cli, "--seed 5 --size 6x7", "resign/new/resign/NEW -2/resign/new/resign")
    assert [state["seed"] for state in played] == [5, None, 6, None, -2, None, -1]
    assert played[1] == cli("--plain --json --seed 6 --size 6x7").json
    assert played[2]["layout"] == cli("deal --seed 6 --size 6x7 --json").json["layout"]


def test_an_unseeded_game_does_not_give_the_next_away(cli):
    first, _, second = states(cli, "", "resign/new/resign")
    assert second["seed"] not in (first["seed"], first["seed"] + 1)
    assert not second["assisted"]


def test_new_begins_a_fixed_board_again(cli):
    _, again, refused = states(cli, "--board lesson01", "resign/new/new 3")
    assert again == cli("--plain --json --board lesson01").json
    assert "--board" in refused["error"]


def test_a_bad_seed_leaves_the_game_as_it_was(cli):
    before, after = states(cli, "--seed 1", "dig 4 4/new seven")
    assert "'seven'" in after.pop("error")
    assert after == before


def test_hint_and_odds_come_as_data(cli):
    advice = cli("hint --board lesson05 --json").json
    hint, odds, _, late = states(cli, "--board lesson05", "hint/odds/resign/hint")
    assert hint["events"][0]["hint"] == advice["hint"]
    assert odds["events"][0]["odds"] == advice["odds"]
    assert "hint" not in late["events"][0]


def test_new_deals_another_deep_board(cli):
    *_, second = states(cli, "--seed 1 --logic deep", "new/dig 4 4/resign")
    assert second["layout"] == cli("deal --seed 2 --logic deep --json").json["layout"]


def test_autoplay_wins_deep_boards_with_no_guess(cli):
    report = cli("autoplay --logic deep --games 2 --jobs 1 --seed 1 --json").json
    assert (report["wins"], report["guesses"]) == (2, 0)
