import json

import pytest

import game

np = pytest.importorskip("numpy")


def test_numpy_integers_will_do():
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
        (lambda: game.Game("xo$"), "board"),
        (lambda: game.deal_board(start=3), "start"),
        (lambda: game.deal_board().is_trap("0", 0), "row"),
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
