import random
from fractions import Fraction

import pytest

import game
from game.engine.origin import fixed_origin
from game.engine.session import Session
from game.model.board import IS_TRAP, IS_TREASURE
from game.model.errors import ImpossiblePosition
from game.model.move import Action, Move
from game.model.setup import Grade, Rules
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.hunt import HuntGrader
from game.solver.hint import nudge
from game.solver.odds import find_odds
from game.solver.proof.explain import NO_REASON
from tests.support import naive, naive_hunt
from tests.support.paths import FIXTURES


def scattered_hunts(count, rules):
    rng = random.Random(count)
    while count:
        layout = ["".join(rng.choices("xo$", (2, 5, 2), k=4)) for _ in range(rng.randint(2, 4))]
        safe = sorted(naive.cells_of(layout, "o$"))
        if "$" in "".join(layout):
            board = game.Board.from_layout(layout, rules=rules)
            if board.surveyed:
                lines = rng.sample(board.surveyed, rng.randint(2, 5))
                board = game.Board.from_layout(layout, rules=rules, surveyed=lines)
            played = game.Game(board)
            for row, col in rng.sample(safe, len(safe) // 2):
                played.play(f"dig {row} {col}")
            if played.status == "playing":
                count -= 1
                yield layout, played


def check_steps(layout, hint):
    for step in hint["steps"]:
        assert len(step["text"].split()) <= 40
        for key, kinds in (("traps", "x"), ("safe", "o$"), ("treasures", "$")):
            assert all(layout[row][col] in kinds for row, col in step.get(key, ())), hint


def check_each_step_follows_from_the_numbers_named(state, hint):
    """With no marks to cite, a player can check each claim from the numbers read so far."""
    numbers, total = naive_hunt.clues_of(state)
    named = {}
    for step in hint["steps"]:
        named |= {tuple(cell): numbers[tuple(cell)] for cell in step["clues"] + step["lines"]}
        clues = [*named.values(), total] if hint["pattern"] == "count" else list(named.values())
        fitting = naive_hunt.layouts(clues)
        for key, kinds in (("traps", "x"), ("safe", "o$"), ("treasures", "$")):
            for cell in step.get(key, ()):
                assert all(each[tuple(cell)] in kinds for each in fitting), hint


def mark_provable_traps(played):
    for row, chances in enumerate(played.odds()):
        for col, chance in enumerate(chances):
            if chance == 1:
                played.play(f"mark {row} {col}")


@pytest.mark.parametrize("marking", [False, True])
@pytest.mark.parametrize("rules", ["hunt", "survey"])
def test_odds_and_hints_equal_brute_force(rules, marking):
    seen = set()
    for layout, played in scattered_hunts(250, rules):
        if marking:
            mark_provable_traps(played)
        numbers, total = naive_hunt.clues_of(played.state())
        fitting = naive_hunt.layouts([*numbers.values(), total])
        chances = {}
        for kind, odds in (("x", played.odds()), ("$", played.treasure_odds())):
            chances[kind] = {(r, c): odds[r][c] for r, c in total[0]}
            assert chances[kind] == {
                cell: Fraction(sum(each[cell] == kind for each in fitting), len(fitting))
                for cell in total[0]
            }
        hint = played.hint()
        cell = tuple(map(int, hint["move"].split()[1:]))
        safe = [each for each, risk in chances["x"].items() if not risk]
        assert hint["certain"] == bool(safe)
        seen.add((hint["certain"], chances["$"][cell] == 1))
        if safe:
            assert (chances["x"][cell], chances["$"][cell]) == (0, max(map(chances["$"].get, safe)))
            check_steps(layout, hint)
            assert list(cell) in hint["steps"][-1]["safe"]
            if marking:
                assert not any(step["traps"] for step in hint["steps"])
            else:
                check_each_step_follows_from_the_numbers_named(played.state(), hint)
            clues = [numbers[tuple(at)] for at in hint["because"] + hint["lines"]]
            clues += [total] * hint["uses_total"]
            wanted = {"$"} if chances["$"][cell] == 1 else {"$", "o"}

            def proves(clues, cell=cell, wanted=wanted):
                return {each.get(cell, "x") for each in naive_hunt.layouts(clues)} <= wanted

            assert proves(clues)
            assert not any(proves(clues[:n] + clues[n + 1 :]) for n in range(len(clues)))
    assert len(seen) == 3


def test_any_board_is_graded_as_brute_force_would():
    options = {"size": (3, 5), "traps": 2, "treasures": 3, "rules": "hunt", "start": (0, 0)}
    boards = [game.deal_board(deal="safe", seed=seed, **options) for seed in range(60)]
    boards = [board for board in boards if not board.count(0, 0)]
    options |= {"size": (4, 5), "traps": 3, "treasures": 4}
    boards += [
        game.deal_board(logic=logic, seed=seed, **options) for logic in Grade for seed in range(3)
    ]
    seen = set()
    for board in boards:
        sets = cell_sets(board.grid)
        traps, treasures = (
            sets.from_flags(board.contents.translate(t)) for t in (IS_TRAP, IS_TREASURE)
        )
        hunt = HuntGrader(sets, traps, treasures, board.grid.index((0, 0)))
        grade = hunt.grade if hunt.run(Grade.HARD) else None
        assert grade == naive_hunt.grade(board.layout, (0, 0)), board.layout
        seen.add(grade)
    assert seen == {None, *Grade}


@pytest.mark.parametrize("logic", Grade)
@pytest.mark.parametrize("rules", ["hunt", "survey"])
def test_following_hints_wins_a_fair_hunt_with_no_miss(rules, logic):
    for seed in range(6):
        board = game.deal_board(rules=rules, logic=logic, seed=seed)
        played = game.Game(board)
        while hint := played.hint():
            check_steps(board.layout, hint)
            assert NO_REASON not in hint["text"]
            assert played.play(hint["move"])["result"] == "treasure"
        assert (played.status, played.state()["misses"]) == ("won", 0)


def test_hard_proofs_on_small_boards_follow_from_the_numbers_that_they_name():
    options = {"size": (4, 5), "traps": 3, "treasures": 4, "rules": "hunt", "start": (0, 0)}
    patterns = set()
    for seed in range(5):
        played = game.Game(game.deal_board(logic="hard", seed=seed, **options), rules="hunt")
        while hint := played.hint():
            check_each_step_follows_from_the_numbers_named(played.state(), hint)
            patterns.add(hint["pattern"])
            played.play(hint["move"])
    assert "count" in patterns


def test_separate_numbers_that_use_up_the_treasures_are_explained_by_the_count():
    played = game.Game.new(rules="hunt", logic="hard", seed=21)
    for cell in ("3 3", "0 2", "3 1", "5 1", "5 6", "1 7"):
        played.play(f"dig {cell}")
    hint = played.hint()
    assert (hint["certain"], hint["pattern"], hint["uses_total"]) == (True, "count", True)
    assert NO_REASON not in hint["text"]
    assert len(hint["steps"]) <= 3
    assert {tuple(cell) for step in hint["steps"] for cell in step["clues"]} == {
        tuple(cell) for cell in hint["because"]
    }


def test_two_numbers_that_must_share_a_treasure_take_two_steps():
    played = game.Game(game.Board.from_layout(["o$o", "x$x", "o$o"]), rules="hunt")
    for cell in ("0 0", "2 2"):
        played.play(f"dig {cell}")
    hint = played.hint()
    assert (hint["move"], hint["because"], hint["uses_total"]) == (
        "dig 1 1",
        [[0, 0], [2, 2]],
        True,
    )
    assert [step["clues"] for step in hint["steps"]] == [[[0, 0], [2, 2]], []]


@pytest.mark.parametrize(
    ("rows", "surveyed", "digs", "move", "steps"),
    [
        # Two rows need more than one number allows them.
        ("ooooo/$$o$$/oo$ox/oxooo", "row 1/row 2", "2 1/3 4", "dig 1 4", 3),
        # One number supplies all that another number and a row need.
        ("ooo$/oooo/$oxo/oo$o", "row 0/row 3", "1 1/2 1", "dig 0 3", 3),
        # The total is enough only if a treasure lies where two lines cross.
        ("oo$o/$x$o/oooo/oooo", "row 1/col 2", "0 0/2 1", "dig 1 2", 2),
        # Two numbers that overlap leave the total too few other cells.
        ("$ooo/$oo$/$oxo/ooo$", "row 2/col 2", "1 2/2 1", "dig 0 0", 3),
    ],
)
def test_a_survey_s_hard_steps_are_counted_and_not_supposed(rows, surveyed, digs, move, steps):
    lines = [(kind, int(number)) for kind, number in map(str.split, surveyed.split("/"))]
    played = game.Game(game.Board.from_layout(rows.split("/"), rules="survey", surveyed=lines))
    for cell in digs.split("/"):
        played.play(f"dig {cell}")
    hint = played.hint()
    assert (hint["move"], len(hint["steps"])) == (move, steps)
    check_each_step_follows_from_the_numbers_named(played.state(), hint)


def test_a_hint_and_its_nudge_name_the_lines():
    board = game.Board.from_layout(["oxoo", "ooo$"], (0, 0), "survey", [("row", 0), ("col", 3)])
    session = Session(fixed_origin(board))
    hint = session.hint()
    assert hint.text == (
        "Row 0 has no treasure left, so 0 3 holds no treasure. "
        "Column 3 needs one treasure and has only one cell left for it, so 1 3 is a treasure."
    )
    assert hint.lines == nudge(session.position, hint).lines == (("row", 0), ("col", 3))


def test_a_short_count_is_preferred_to_a_long_chain_of_easy_steps():
    played = game.Game.new(rules="hunt", preset="expert", deal="safe", seed=5)
    for move in (FIXTURES / "hints/long-hunt-hint.moves").read_text().splitlines():
        played.play(move)
    hint = played.hint()
    assert (hint["move"], hint["uses_total"]) == ("dig 15 13", True)
    assert len(hint["because"]) <= 3
    assert len(hint["steps"]) <= 4


@pytest.mark.parametrize("rules", ["hunt", "survey"])
def test_past_the_budget_what_is_called_certain_is_certain(rules):
    for seed in range(10):
        board = game.deal_board(rules=rules, logic="medium", seed=seed)
        session = Session(fixed_origin(board))
        while not session.position.is_over:
            truth, rough = find_odds(session.position), find_odds(session.position, steps=0)
            assert rough.weights.keys() == rough.treasure_weights.keys() == truth.weights.keys()
            assert set(rough.safe()) <= set(truth.safe())
            assert set() < set(rough.treasures()) <= set(truth.treasures())
            session.play(Move(Action.DIG, board.grid.cell(rough.treasures()[0])))


def test_a_hunt_that_no_layout_fits_gets_no_odds():
    board = game.deal_board(rules="hunt", seed=1)
    position = Session(fixed_origin(board, rules=Rules.HUNT)).position
    position.traps = position.grid.rows * position.grid.cols
    with pytest.raises(ImpossiblePosition):
        find_odds(position)
