"""The odds: exact where they can be counted, and never falsely certain where they cannot."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

import game
from game.engine.origin import fixed_origin
from game.engine.session import Session
from game.model.move import Action, Move
from game.solver.odds import find_odds, risk_of_any
from tests.support import naive
from tests.support.games import game_after, scattered_games, session_after


def test_odds_equal_brute_force():
    for played in scattered_games(400):
        state = played.state()
        found = {
            (r, c): chance
            for r, row in enumerate(played.odds())
            for c, chance in enumerate(row)
            if chance is not None
        }
        assert played.odds_are_exact()
        assert found == naive.odds(state["grid"], state["traps"]), state["grid"]


def test_the_risk_of_several_digs_equals_brute_force():
    session = session_after("oxoox/oooxo", "dig 0 0/dig 0 2")
    position = session.position
    covered, fitting = naive.fitting_layouts(["1#2##", "#####"], traps=3)
    for cells in combinations(sorted(covered), 3):
        losing = [traps for traps in fitting if traps.intersection(cells)]
        risk = risk_of_any(position, session.odds(), list(map(position.grid.index, cells)))
        assert Fraction(*risk) == Fraction(len(losing), len(fitting))


def test_marks_are_not_trusted():
    with_wrong_mark = game_after("xooo/oooo/oxox", "dig 0 3/mark 1 0")
    without = game_after("xooo/oooo/oxox", "dig 0 3")
    assert with_wrong_mark.odds() == without.odds()


def test_a_chain_of_one_clue_steps_of_any_length_is_followed():
    top = "oo" + "oxo" * 66 + "oo"
    bottom = "o" * len(top)
    digs = "/".join(f"dig 1 {col}" for col in range(len(bottom)))
    played = game_after(f"{top}/{bottom}", digs)
    covered = [chance for chance in played.odds()[0] if chance is not None]
    assert len(covered) > 150
    assert set(covered) == {0, 1}


def scattered_digs(size, seed, share):
    """Return a game with a share of its safe cells dug at random, which is hard to count."""
    board = game.deal_board(
        size=size, traps=size[0] * size[1] // 4, treasures=0, deal="random", seed=seed
    )
    session = Session(fixed_origin(board))
    safe = sorted(naive.cells_of(board.layout, "o"))
    for cell in random.Random(seed).sample(safe, int(len(safe) * share)):
        session.play(Move(Action.DIG, cell))
    return session


@pytest.mark.parametrize("steps", [0, 30, 300, 1500])
def test_past_the_budget_what_is_called_certain_is_certain(steps):
    inexact = 0
    for seed in range(25):
        position = scattered_digs((9, 9), seed, 0.4).position
        truth = find_odds(position)
        rough = find_odds(position, steps)
        if not rough.exact:
            inexact += 1
        assert truth.exact
        assert rough.weights.keys() == truth.weights.keys()
        assert set(rough.safe()) <= set(truth.safe())
        assert set(rough.traps()) <= set(truth.traps())
        assert all(0 <= weight <= rough.total for weight in rough.weights.values())
    assert inexact


def test_a_hopeless_position_still_gets_odds_and_a_true_hint():
    session = scattered_digs((256, 256), 1, 0.25)
    odds = session.odds()
    board = session.origin.board
    assert not odds.exact
    assert odds.safe()
    assert not any(board.is_trap(*board.grid.cell(index)) for index in odds.safe())
    assert all(board.is_trap(*board.grid.cell(index)) for index in odds.traps())
    assert session.hint().certain
    assert not board.is_trap(*session.hint().cell)


def test_exact_odds_on_the_largest_board_add_up_to_its_traps():
    played = game.Game.new(size=(256, 256), deal="safe", seed=2)
    played.play("dig 100 100")
    assert played.odds_are_exact()
    chances = [chance for row in played.odds() for chance in row if chance is not None]
    assert sum(chances) == played.state()["traps"] == 10240
