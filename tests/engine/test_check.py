import random
from functools import partial

import pytest

import game
from game.engine.check import check_board, logic_from
from game.model.board import Board
from game.model.setup import Rules
from game.solver.odds import survey_odds
from tests.support import naive

FIFTY_FIFTY = "o o\no o\n$ x\nstart 0 0\n"


def zeros_of(board):
    cells = sorted(naive.cells_of(board.layout, "o$"))
    return [cell for cell in cells if not board.count(*cell)]


def test_check_agrees_with_brute_force():
    rng, outcomes = random.Random(1), set()
    for _ in range(40):
        kinds = rng.choice(("xooooo", "xoooo$"))
        layout = ["".join(rng.choices(kinds, k=5)) for _ in range(3)]
        board = Board.from_layout(layout)
        grades = {cell: naive.grade(layout, cell) for cell in zeros_of(board)}
        good = [list(cell) for cell, grade in grades.items() if grade]
        found = game.check(board)
        assert (found["good_starts"], found["start"]) == (good, good[0] if good else None)
        for start in list(grades)[-1:]:
            found = game.check(board, start=start)
            assert (found["logic"], found["no_guess"]) == (grades[start], bool(grades[start]))
            outcomes.add(found["logic"])
            if not found["logic"]:
                covered, _ = naive.clues_of(found["stuck"])
                assert naive.cells_of(layout, kinds) - covered == naive.reach(layout, start, None)
    assert {None, "easy", "medium"} <= outcomes


@pytest.mark.parametrize("rules", Rules)
def test_the_shortcuts_find_the_starts_that_trying_each_does(rules):
    for seed in range(12):
        deal = "fair" if seed % 2 else "safe"
        board = game.deal_board(seed=seed, deal=deal, size=(9, 9), rules=rules)
        good = [list(cell) for cell in zeros_of(board) if logic_from(board, cell, rules)]
        assert game.check(board, rules=rules)["good_starts"] == good


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("logic", ["easy", "medium", "hard"])
def test_a_dealt_board_has_the_grade_that_was_asked_for(logic, rules):
    board = game.deal_board(seed=1, logic=logic, rules=rules)
    assert game.check(board, rules=rules)["logic"] == logic


def test_a_fifty_fifty(cli):
    assert cli("check - --json", stdin=FIFTY_FIFTY).json == {
        "start": [0, 0],
        "no_guess": False,
        "logic": None,
        "stuck": [["0", "0"], ["1", "1"], ["#", "#"]],
        "good_starts": [],
        "bv": 2,
        "snags": None,
    }
    assert "is a trap" in cli("check - --start 2 1", stdin=FIFTY_FIFTY).refusal
    assert "from every 0" in cli("check -", stdin="oo\noo\n$x").out
    assert "no 0 to start from" in cli("check -", stdin="ox$").out
    played = cli("autoplay --board - --json --games 50", stdin=FIFTY_FIFTY).json
    assert (played["games"], played["guesses"], played["interval"]) == (1, 1, None)
    assert "once, and won by luck" in cli("autoplay --board -", stdin=FIFTY_FIFTY).out


def test_a_survey_too_hard_to_count_is_not_said_to_need_a_guess(monkeypatch):
    board = game.deal_board(rules="survey", logic="hard", seed=1)
    assert check_board(board).exact
    monkeypatch.setattr("game.solver.grading.survey.survey_odds", partial(survey_odds, steps=0))
    check = check_board(board)
    assert (check.logic, check.exact) == (None, False)
