import copy
import json
import pickle
import types
import typing

import pytest

import game
from game import dicts
from game.formats.board_code import board_code


def test_numpy_integers_will_do():
    np = pytest.importorskip("numpy")
    three, size = np.int64(3), np.array([9, 12])
    board = game.deal_board(seed=three, size=size, traps=np.uint8(9), start=size // three)
    assert board == game.deal_board(seed=3, size=(9, 12), traps=9, start=(3, 4))
    assert board.count(three, three, radius=np.int8(100)) == 9
    played = game.Game.new(seed=three, size=size)
    played.play("resign")
    assert json.loads(json.dumps(played.state()))["seed"] == 3


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: game.Game.new(size=8), "size"),
        (lambda: game.Game.new(size="8x8"), "size"),
        (lambda: game.Game.new(size=(8, 8, 8)), "size"),
        (lambda: game.Game.new(seed="3"), "seed"),
        (lambda: game.Game.new(traps=2.5), "traps"),
        (lambda: game.Game.new(logic=1), "logic"),
        (lambda: game.Game.new().play(("dig", 0, 0)), "move"),
        (lambda: game.Game.new().play(None), "move"),
        (lambda: game.Game.new().play({"text": "dig 0 0"}), "move"),
        (lambda: game.Game("xo$"), "board"),
        (lambda: game.deal_board(start=3), "start"),
        (lambda: game.deal_board().is_trap("0", 0), "row"),
        (lambda: game.analyse("1 ?", open_sides=3), "open_sides"),
        (lambda: game.load_board(3), "path"),
        (lambda: game.parse_board(None), "text"),
    ],
)
def test_a_wrong_type_is_our_own_error_and_is_named(call, name):
    with pytest.raises(game.InputError, match=f"^{name} "):
        call()


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"preset": "medium", "size": (9, 9)}, "preset"),
        ({"logic": "easy", "deal": "safe"}, "logic"),
        ({"size": (3, 3), "traps": 5, "treasures": 5}, "treasures"),
    ],
)
def test_an_error_names_the_argument_and_no_flag(options, named):
    with pytest.raises(game.InputError, match=named) as caught:
        game.Game.new(**options)
    assert not set("-`") & set(str(caught.value))


def test_the_api_gives_plain_strings():
    played = game.Game.new()
    event, state = played.play("dig 4 4"), played.state()
    values = (played.status, event["result"], event["move"], state["status"], state["deal"])
    assert {type(value) for value in values} == {str}


def won_by_hints(played):
    while hint := played.hint():
        played.play(hint)
    assert played.status == "won"
    return played


def test_play_takes_a_hint_of_the_game_or_of_analyse():
    played = game.Game.new(seed=1)
    hint = played.hint()
    assert played.play(hint)["move"] == hint["move"]
    hint = game.analyse(played.state()["grid"], traps=10)["hint"]
    assert played.play(hint)["move"] == hint["move"]
    won_by_hints(played)


@pytest.mark.parametrize("make_copy", [game.Game.copy, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("rules", ["classic", "hunt"])
def test_a_copy_is_played_independently(make_copy, rules):
    played = game.Game.new(seed=5, rules=rules)
    for move in ("dig 4 4", "mark 0 0", "note 0 1", "mark 0 2", "undo"):
        played.play(move)
    before = (played.state(), played.record(), played.odds(), played.hint())
    twin = make_copy(played)
    assert (twin.state(), twin.record(), twin.odds(), twin.hint()) == before

    assert twin.play("redo")["result"] == "redone"
    twin.play("note 0 1")
    won_by_hints(twin)
    assert (played.state(), played.record(), played.odds(), played.hint()) == before

    ending = twin.state()
    assert played.play("redo")["result"] == "redone"
    played.play("resign")
    assert twin.state() == ending
    assert played.state()["layout"] == ending["layout"]


def test_a_copy_before_the_first_dig_is_dealt_around_its_own():
    played = game.Game.new(seed=5)
    for start in [(0, 0), (7, 3)]:
        twin = played.copy()
        twin.play("dig {} {}".format(*start))
        assert won_by_hints(twin).state()["layout"] == game.deal_board(seed=5, start=start).layout


def test_a_subclass_keeps_its_type_and_attributes_in_a_copy():
    class Bot(game.Game):
        pass

    bot = Bot.new()
    bot.plan = ["dig 4 4"]
    twin = copy.deepcopy(bot)
    twin.plan.append("resign")
    assert type(twin) is Bot
    assert (bot.plan, bot.copy().plan) == (["dig 4 4"], ["dig 4 4"])


def test_a_game_can_be_sent_to_another_process():
    played = game.Game.new(seed=5)
    played.play("dig 4 4")
    played.hint()
    twin = pickle.loads(pickle.dumps(played))
    assert won_by_hints(twin).record() == won_by_hints(played).record()


def test_making_a_copy_changes_nothing():
    played = game.Game.new()
    played.play("dig 4 4")
    before = played.state()
    twin = played.copy()
    assert twin.state() == before
    twin.play("resign")
    assert played.state() == before


@pytest.mark.parametrize(("move", "assisted"), [("dig 4 4", True), ("resign", False)])
def test_a_record_assists_only_an_unfinished_game(move, assisted):
    played = game.Game.new()
    played.play(move)
    record = played.record()
    assert played.state()["assisted"] is assisted
    assert ("assisted yes" in record) is assisted


def test_moves_are_as_their_events_name_them_and_play_the_game_again():
    played = game.Game.new(seed=1)
    for move in ("4, 4 D", "up 4", "flag", "undo", "dig 4 4", "hint", "quit"):
        played.play(move)
    played.moves.clear()
    assert played.moves == ["dig 4 4", "up 4", "mark 0 4", "undo", "dig 4 4", "hint"]
    again = game.Game.new(seed=1)
    for move in played.moves:
        again.play(move)
    assert again.record() == played.record()


@pytest.mark.parametrize("rules", ["classic", "hunt"])
@pytest.mark.parametrize("moves", [[], ["dig 0 0", "mark 7 7", "note 7 6"], ["dig 0 0", "resign"]])
def test_the_command_line_replays_a_record_to_the_same_state(cli, rules, moves):
    played = game.Game.new(seed=3, rules=rules)
    for move in moves:
        played.play(move)
    replayed = cli("--moves - --json", stdin=played.record()).json
    assert [event["move"] for event in replayed["events"]] == played.moves
    assert replayed | {"events": []} == played.state() | {"events": []}


def test_a_record_before_the_first_dig_does_not_change_the_deal():
    played = game.Game.new(seed=3)
    played.record()
    played.play("dig 0 0")
    played.play("resign")
    assert played.state()["layout"] == game.deal_board(seed=3, start=(0, 0)).layout


def test_str_and_repr_show_only_what_the_player_sees():
    one, other = (game.Game(game.parse_board(f"ooo\nooo\n{row}")) for row in ("$xo", "ox$"))
    for played in (one, other):
        played.play("dig 0 0")
    assert (str(one), repr(one)) == (str(other), repr(other))
    assert game.analyse(str(one))["grid"] == one.state()["grid"]
    assert repr(one) == "<Game 3x3 classic, playing, 1 move, score 0>"
    one.play("resign")
    assert "lost" in repr(one)

    secret = game.Game.new()
    secret.play("dig 4 4")
    shown = str(secret) + repr(secret)
    assert not secret.state()["assisted"]
    secret.play("resign")
    assert str(secret.state()["seed"]) not in shown


def has_type(value, wanted):
    """Return whether a value is exactly of this type, all the way down."""
    if typing.is_typeddict(wanted):
        fields = typing.get_type_hints(wanted)
        has_the_keys = type(value) is dict and wanted.__required_keys__ <= set(value) <= set(fields)
        return has_the_keys and all(has_type(item, fields[key]) for key, item in value.items())
    parts = typing.get_args(wanted)
    if typing.get_origin(wanted) is list:
        return type(value) is list and all(has_type(item, parts[0]) for item in value)
    if typing.get_origin(wanted) in (types.UnionType, typing.Union):
        return any(has_type(value, part) for part in parts)
    return type(value) is wanted


@pytest.mark.parametrize("rules", ["classic", "hunt"])
def test_every_dict_is_as_its_type_says(rules):
    played = game.Game.new(seed=2, rules=rules)
    while hint := played.hint():
        assert has_type(hint, dicts.HintDict)
        assert has_type(played.play(hint), dicts.EventDict)
        assert has_type(played.state(), dicts.StateDict)
    for board in (game.deal_board(seed=2, rules=rules), game.parse_board("oo\noo\n$x")):
        assert has_type(game.check(board, rules=rules), dicts.CheckDict)
    for traps in (None, 2):
        assert has_type(game.analyse("1 2 1\n? ? ?", traps), dicts.AnalysisDict)


def test_a_hunts_own_keys_stand_before_the_events():
    assert list(game.Game.new(rules="hunt").state())[-4:] == ["bv", "misses", "buried", "events"]


@pytest.mark.parametrize(("rules", "fewest_snags"), [("classic", 5), ("hunt", 3)])
def test_a_deep_board_is_dealt_played_and_checked(rules, fewest_snags):
    board = game.deal_board(logic="deep", seed=1, rules=rules)
    played = game.Game.new(logic="deep", seed=1, rules=rules)
    played.play("dig 4 4")
    assert won_by_hints(played).state()["layout"] == board.layout
    checked = game.check(board, rules=rules)
    assert checked["snags"] >= fewest_snags
    if rules == "hunt":
        assert (checked["needs_traps"], checked["perfect"]) == (True, True)
    else:
        assert list(checked)[-2:] == ["bv", "snags"]


def test_a_hunt_that_needs_a_guess_has_no_depth():
    checked = game.check(game.parse_board("oo\noo\n$x\nstart 0 0"), rules="hunt")
    assert list(checked.items())[-3:] == [("snags", None), ("needs_traps", None), ("perfect", None)]


def test_a_board_comes_from_its_code_or_the_expedition():
    board = game.load_board("expedition01")
    code = board_code(board.under("hunt"))
    assert game.parse_board(f" {code.upper()}\n") == game.load_board(code) == board
    assert won_by_hints(game.Game(board, rules="hunt")).state()["misses"] == 0
    with pytest.raises(game.InputError):
        game.parse_board(code[:-1])


def test_review_gives_the_stars_of_a_record(cli):
    board = game.parse_board("ooooo\nooooo\nxo$xo\nstart 0 0")
    marked_board = game.parse_board("ooo\nooo\nx$x\nstart 0 0")
    games = [
        (board, ["dig 2 0"]),
        (board, ["hint", "dig 2 2"]),
        (marked_board, ["dig 2 1"]),
        (marked_board, ["mark 2 0", "mark 2 2", "dig 2 1"]),
    ]
    for stars, (layout, moves) in enumerate(games):
        played = game.Game(layout)
        for move in moves:
            played.play(move)
        assert cli("review - --json", stdin=played.record()).json["stars"] == stars
        assert f"{stars} of 3" in cli("review -", stdin=played.record()).out


def test_open_sides_prove_only_what_holds_whatever_lies_beyond(cli):
    part = "1 1 1\n? ? ?"
    assert game.analyse(part, open_sides="none")["safe"] == [[1, 0], [1, 2]]
    assert game.analyse(part) == game.analyse(part, open_sides="all")
    printed = cli("analyse --open left,right --json", stdin=part).json
    assert printed["safe"] == []
    for sides in ("left,right", ["left", "right"]):
        assert game.analyse(part, open_sides=sides) == printed


@pytest.mark.parametrize("rules", ["classic", "hunt"])
def test_check_returns_what_the_command_prints(cli, rules):
    printed = cli(f"check expedition01 --rules {rules} --json").json
    assert game.check(game.load_board("expedition01"), rules=rules) == printed
    assert ("perfect" in printed) is (rules == "hunt")


def test_a_board_carries_its_rules_unless_others_are_asked_for():
    board = game.load_board("expedition01")
    assert (type(board.rules), board.rules) == (str, "hunt")
    assert game.parse_board(str(board)) == board
    assert game.Game(board).state()["rules"] == "hunt"
    assert game.check(board)["perfect"]
    assert game.Game(board, rules="classic").state()["rules"] == "classic"
    assert "perfect" not in game.check(board, rules="classic")
    assert game.deal_board(seed=1, rules="hunt").rules == "hunt"


SURVEY = "4 5\nooo$$\noooxo\nox$$o\nooooo\nrules survey\nsurveyed rows 0 2 cols 4"


def test_a_surveys_totals_count_down_and_back():
    played = game.Game(game.parse_board(SURVEY))

    def totals_after(move):
        played.play(move)
        return played.state()["row_totals"], played.state()["col_totals"][3:]

    assert totals_after("dig 0 4") == ([1, None, 2, None], [None, 0])
    assert totals_after("undo") == ([2, None, 2, None], [None, 1])


def test_a_dealt_survey_has_no_totals_before_the_deal():
    played = game.Game.new(rules="survey", seed=1)
    assert played.state()["row_totals"] == played.state()["col_totals"] == [None] * 8
    played.play("dig 0 0")
    totals = played.state()["row_totals"] + played.state()["col_totals"]
    assert 8 <= totals.count(None) <= 10


def test_a_survey_has_at_most_ten_cells_a_side():
    with pytest.raises(game.InputError, match="10 cells a side"):
        game.Game.new(rules="survey", size=(8, 11))


def test_a_note_replaces_another_kind_and_takes_off_its_own():
    played = game.Game(game.parse_board(SURVEY))
    for move in (
        "note 3 3 a",
        "note 0 0",
        "note 1 1 b",
        "note 1 1 safe",
        "note 2 2 c",
        "note 2 2 c",
    ):
        played.play(move)
    state = played.state()
    assert state["notes"] == [[0, 0], [1, 1], [3, 3]]
    assert state["note_kinds"] == ["plain", "safe", "a"]


def test_lines_that_were_passed_over_are_named_in_a_warning():
    with pytest.warns(UserWarning, match="Homework three") as caught:
        game.parse_board("Homework three\nx o o\no o $")
    assert caught[0].filename == __file__
