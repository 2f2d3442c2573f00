import random
import warnings

import pytest

import game
from game.formats.board_code import board_code

np = pytest.importorskip("numpy")
gymnasium = pytest.importorskip("gymnasium")
env_checker = pytest.importorskip("gymnasium.utils.env_checker")

OPTIONS = [{}, {"rules": "hunt"}, {"size": (4, 7), "treasures": 0, "deal": "random", "seed": 3}]
SMALL = "xoo$\noooo\n$xxx\nxxxx"


def make(**options):
    return gymnasium.make("game.gym:Trapsweeper-v0", **options)


@pytest.mark.parametrize("options", [*OPTIONS, {"board": "hunt01"}])
def test_it_passes_gymnasiums_own_check(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        env_checker.check_env(make(**options).unwrapped)


@pytest.mark.parametrize("options", OPTIONS)
def test_it_shows_just_what_the_game_of_that_seed_does(options):
    env, rng = make(**options, render_mode="ansi"), random.Random(1)
    for seed in range(15):
        played, over = game.Game.new(**options | {"seed": seed}), False
        _, info = env.reset(seed=seed)
        while not over:
            action = rng.choice(info["action_mask"].nonzero()[0])
            seen, _, over, _, info = env.step(action)
            played.play("dig {} {}".format(*divmod(action, seen.shape[-1])))
            state = played.state()
            cells = [cell for row in state["grid"] for cell in row]
            shown = [{"#": -1, "X": 9}.get(cell) or int(cell[-1]) for cell in cells]
            assert seen.flatten().tolist()[: len(cells)] == shown
            assert info["action_mask"].tolist() == [cell == "#" for cell in cells]
            assert env.unwrapped.action_masks().tolist() == [cell == "#" for cell in cells]
            assert (info["status"], info["score"]) == (state["status"], state["score"])
            if "buried" in state and not over:
                buried = [[-1 if n is None else n for n in row] for row in state["buried"]]
                assert seen[1].tolist() == buried
        assert not {"*", "$#"} & set(env.render().split())


@pytest.mark.parametrize("treasures", [0, 10])
def test_the_rewards_of_a_win_add_up_to_one(treasures):
    env, played = make(treasures=treasures, seed=2), game.Game.new(treasures=treasures, seed=2)
    env.reset()
    rewards = []
    while hint := played.hint():
        played.play(hint["move"])
        row, col = map(int, hint["move"].split()[1:])
        rewards += [env.step(8 * row + col)[1] for _ in range(2)]
    assert sum(rewards) == pytest.approx(1)
    assert not any(rewards[1::2])  # an open cell pays nothing


def test_bad_options_and_actions_are_our_own_error():
    with pytest.raises(game.InputError, match="'huge'"):
        make(preset="huge")
    env = make()
    env.reset()
    with pytest.raises(game.InputError, match=r"63.*64"):
        env.step(64)


def test_a_reset_option_is_refused_by_name_and_changes_nothing():
    env = make()
    env.reset(seed=1, options={})
    with pytest.raises(game.InputError, match="traps"):
        env.reset(seed=2, options={"traps": 3})
    fresh = make()
    fresh.reset(seed=1)
    assert env.step(0)[0].tolist() == fresh.step(0)[0].tolist()


def test_as_many_wasted_steps_as_cells_truncate_an_episode():
    env = make(board=game.parse_board(SMALL))
    for _ in range(2):  # a reset begins the count again
        env.reset()
        actions = [1] * 9 + [4] * 9  # the first dig of each cell is not wasted
        endings = [env.step(action)[2:4] for action in actions]
        assert endings == [(False, False)] * 17 + [(False, True)]


def test_a_game_that_is_over_is_not_truncated():
    env = make(board=game.parse_board(SMALL))
    env.reset()
    assert {env.step(0)[2:4] for _ in range(20)} == {(True, False)}


def test_a_board_is_a_board_or_a_path(small):
    for board in (game.load_board(small), small, "small"):
        env = make(board=board)
        for seed in (1, 2):
            assert (env.reset(seed=seed)[0] == -1).all()
            assert env.step(3)[0][:2].tolist() == [[-1, 1, 0, 0], [-1, 3, 3, 2]]


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"board": "lesson05"}, "classic"),
        ({"board": "hunt02"}, "hunt"),
        ({"board": "hunt02", "rules": "classic"}, "classic"),
    ],
)
def test_a_shipped_board_starts_open_and_has_its_own_rules(options, rules):
    seen, info = make(**options).reset()
    state = game.Game(game.load_board(options["board"]), rules=rules).state()
    assert info["action_mask"].tolist() == [cell == "#" for row in state["grid"] for cell in row]
    assert not info["action_mask"].all()
    assert seen.ndim == (3 if rules == "hunt" else 2)


@pytest.mark.parametrize("layout", ["$oo\nooo\nxx$", "ooo\nooo\nxxo"])
def test_the_rewards_add_up_to_one_whatever_the_start_uncovered(layout):
    env = make(board=game.parse_board(f"{layout}\nstart 0 0"))
    env.reset()
    assert env.step(8)[1:3] == (1, True)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"board": 3}, "board"),
        ({"board": "lesson5x"}, "lesson5x"),
        ({"board": "lesson05", "traps": 0}, "traps"),
        ({"board": "mines4", "rules": "hunt"}, "treasures"),
    ],
)
def test_a_bad_board_is_our_own_error(options, named):
    with pytest.raises(game.InputError, match=named):
        make(**options)


def tiles(image, rows, cols):
    """Cut an image into the bytes of each cell's tile, in reading order."""
    return [tile.tobytes() for strip in np.vsplit(image, rows) for tile in np.hsplit(strip, cols)]


@pytest.mark.parametrize("rules", ["classic", "hunt"])
def test_an_image_tells_apart_all_that_an_observation_does(rules):
    env = make(size=(6, 9), traps=14, deal="safe", rules=rules, render_mode="rgb_array")
    rng = random.Random(1)
    shown_by_tile = {}
    for seed in range(10):
        seen, info = env.reset(seed=seed)
        over = False
        while not over:
            seen, _, over, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
        image = env.render()
        assert (image.dtype, image.shape[2]) == (np.uint8, 3)
        shown = seen.reshape(-1, 6 * 9).T.tolist()
        for tile, numbers in zip(tiles(image, 6, 9), shown, strict=True):
            assert shown_by_tile.setdefault(tile, numbers) == numbers
    assert {-1, 1, 2, 3, 9} <= {numbers[0] for numbers in shown_by_tile.values()}


def test_an_image_shows_no_hidden_cell_even_after_a_loss():
    images = []
    for layout in ("xoo\nooo\n$xo", "xoo\nooo\nox$"):
        env = make(board=game.parse_board(layout), render_mode="rgb_array")
        env.reset()
        env.step(0)
        images.append(env.render())
    assert np.array_equal(*images)


def test_a_board_code_brings_its_start_and_rules():
    code = board_code(game.load_board("expedition01").under("hunt"))
    seen, _ = make(board=code).reset()
    assert seen.ndim == 3
    assert np.array_equal(seen, make(board="expedition01").reset()[0])


def test_a_deep_board_is_that_of_the_seed():
    env = make(logic="deep")
    env.reset(seed=1)
    seen = env.step(4 * 8 + 4)[0]
    assert np.array_equal(seen, make(board=game.deal_board(logic="deep", seed=1)).reset()[0])


def test_only_a_deep_board_is_not_tried_before_the_first_dig():
    with pytest.raises(game.InputError):
        make(size=(2, 3), logic="hard")
    env = make(size=(2, 3), logic="deep")
    env.reset()
    with pytest.raises(game.InputError, match="deep"):
        env.step(0)


def test_a_survey_has_a_plane_for_its_rows_totals_and_one_for_its_columns():
    board = game.parse_board("ooo$$\noooxo\nox$$o\nrules survey\nsurveyed rows 0 cols 2 4")
    env = gymnasium.make("game.gym:Trapsweeper-v0", board=board)
    env.reset()
    seen, *_ = env.step(4)
    assert seen in env.observation_space
    assert seen[2].tolist() == [[1] * 5, [-1] * 5, [-1] * 5]
    assert seen[3].tolist() == [[-1, -1, 1, -1, 0]] * 3
