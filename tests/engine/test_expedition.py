from itertools import combinations

import pytest

from game.engine.campaigns import EXPEDITION, Stage
from game.engine.check import check_board
from game.engine.review import stars_of
from game.engine.session import Session
from game.model.move import Action, Move
from game.model.setup import Rules
from game.solver.odds import find_odds
from game.storage.catalog import ShippedBoard, load_origin
from tests.support.naive import cells_of
from tools.expedition_rating import as_board
from tools.make_campaign import find_puzzle
from tools.plans import PLANS

HUNT_NUMBERS = range(1, 51)


def hunt_name(number):
    return Stage(EXPEDITION, number).name


def board_of_hunt(number):
    return load_origin(hunt_name(number)).board


@pytest.mark.parametrize("number", HUNT_NUMBERS)
def test_each_hunt_is_as_deep_as_its_chapter_promises(number):
    board = board_of_hunt(number)
    chapter = Stage(EXPEDITION, number).chapter_index + 1
    check = check_board(board)
    assert board.rules == "hunt"
    assert check.perfect
    assert check.snags >= chapter - 1
    assert check.needs_traps == (chapter >= 2)
    assert all(board.count(*cell) for cell in cells_of(board.layout, "$"))
    if chapter == 5:
        assert check.logic == "hard"  # three clues or more together, as its idea says
    if chapter >= 3:
        assert min(board.rows, board.cols) >= 8


@pytest.mark.parametrize("number", HUNT_NUMBERS)
def test_the_hints_lead_through_each_hunt_in_short_steps(number):
    session = Session(load_origin(hunt_name(number)))
    position = session.position
    assert position.rules is Rules.HUNT
    assert position.opened
    while not position.is_over:
        if position.treasures_left == 1:
            assert len(find_odds(position).traps()) == position.traps
        hint = session.hint()
        assert hint.certain
        assert len(hint.steps) <= 10
        treasures_left = position.treasures_left
        session.play(hint.move)
        assert position.treasures_left == treasures_left - 1


@pytest.mark.parametrize("number", HUNT_NUMBERS[::7])
@pytest.mark.parametrize("pick", [min, max])
def test_three_stars_and_full_marks_are_to_be_had_in_any_order(number, pick):
    session = Session(load_origin(hunt_name(number)))
    position = session.position
    while not position.is_over:
        odds = find_odds(position)
        for index in odds.traps():
            session.play(Move(Action.MARK, position.grid.cell(index)))
        session.play(Move(Action.DIG, position.grid.cell(pick(odds.treasures()))))
    assert stars_of(session.record()).earned == 3
    assert position.score == position.best_score


def turned_and_mirrored(layout):
    for _ in range(4):
        layout = ["".join(column) for column in zip(*reversed(layout), strict=True)]
        yield layout
        yield layout[::-1]


def test_no_two_hunts_are_alike():
    assert (
        len({ShippedBoard(hunt_name(number)).title.partition(": ")[2] for number in HUNT_NUMBERS})
        == 50
    )
    layouts = [board_of_hunt(number).layout for number in HUNT_NUMBERS]
    for first, second in combinations(layouts, 2):
        for variant in turned_and_mirrored(second):
            if (len(variant), len(variant[0])) == (len(first), len(first[0])):
                same = sum(len(cells_of(first, each) & cells_of(variant, each)) for each in "x$")
                assert same <= 2 / 3 * len(cells_of(first, "x$")), (first, second)


def test_the_script_finds_the_shipped_hunt_again():
    puzzle, _ = find_puzzle(Stage(EXPEDITION, 1), PLANS["expedition"][0])
    assert as_board(puzzle, Rules.HUNT) == board_of_hunt(1)


def test_a_hunt_is_found_by_its_name_and_brings_its_rules(cli):
    for name in ("expedition07", "expedition7", "expedition07.txt"):
        state = cli(f"--board {name} --moves - --json").json
        assert (state["rules"], state["rows"]) == ("hunt", board_of_hunt(7).rows)
    assert "expedition50" in cli("boards").out
