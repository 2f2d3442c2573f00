import random
import warnings

import pytest

import game

gymnasium = pytest.importorskip("gymnasium")
env_checker = pytest.importorskip("gymnasium.utils.env_checker")

OPTIONS = [{}, {"rules": "hunt"}, {"size": (4, 7), "treasures": 0, "deal": "random", "seed": 3}]


def make(**options):
    return gymnasium.make("game.gym:Trapsweeper-v0", **options)


@pytest.mark.parametrize("options", OPTIONS)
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
