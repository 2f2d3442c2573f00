from functools import cache

import pytest

import game
from game.model.words import percent
from game.solver.counting import Budget
from game.solver.guess import best_dig
from game.solver.proof import search
from game.solver.proof.clues import Cells, Clue, Step
from game.solver.proof.explain import NO_REASON
from game.solver.proof.patterns import Pattern, Shape, pair_shape, pattern_of
from tests.support import naive
from tests.support.games import board_of, game_after, scattered_games


def cell_of(hint):
    return tuple(map(int, hint["move"].split()[1:]))


def check_because(state, hint):
    covered, numbers = naive.clues_of(state["grid"])
    clues = [numbers[tuple(cell)] for cell in hint["because"]]
    total = (state["traps"], covered) if hint["uses_total"] else None
    cell = cell_of(hint)
    assert not naive.can_be_trap(cell, clues, total), (state["grid"], hint)
    for spared in range(len(clues)):
        assert naive.can_be_trap(cell, clues[:spared] + clues[spared + 1 :], total), (
            state["grid"],
            hint,
        )
    assert not total or naive.can_be_trap(cell, clues), (state["grid"], hint)


def check_steps(layout, hint):
    for step in hint["steps"]:
        assert len(step["text"].split()) <= 40
        assert step["text"].count(".") == 1
        assert all(layout[row][col] == "x" for row, col in step["traps"]), hint
        assert all(layout[row][col] != "x" for row, col in step["safe"]), hint
        assert all(f"at {row} {col}" in step["text"] for row, col in step["clues"])
    assert list(cell_of(hint)) in hint["steps"][-1]["safe"]
    assert hint["text"] == " ".join(step["text"] for step in hint["steps"])


def check_each_step_follows_from_the_numbers_named(state, hint):
    """With no marks to cite, a player can check each claim from the numbers read so far."""
    covered, numbers = naive.clues_of(state["grid"])
    total = (state["traps"], covered) if hint["pattern"] == "count" else None
    named = {}
    for step in hint["steps"]:
        named |= {tuple(cell): numbers[tuple(cell)] for cell in step["clues"]}
        for cell in step["safe"]:
            assert not naive.can_be_trap(tuple(cell), list(named.values()), total), hint


def summary(hint):
    """Each step's numbers, traps and safe cells."""
    return [(step["clues"], step["traps"], step["safe"]) for step in hint["steps"]]


def test_hints_on_scattered_positions_agree_with_brute_force():
    kinds = set()
    for played in scattered_games(500):
        state, hint = played.state(), played.hint()
        odds = naive.odds(state["grid"], state["traps"])
        safe = {cell for cell, chance in odds.items() if not chance}
        unmarked = {(r, c) for r, c in safe if state["grid"][r][c] == "#"}
        row, col = cell_of(hint)
        assert hint["move"].split()[0] == ("unmark" if state["grid"][row][col] == "F" else "dig")
        assert hint["certain"] == bool(safe)
        assert ("wrong" in hint["text"]) == bool(safe - unmarked)
        if safe:
            assert (row, col) in (unmarked or safe)
            check_because(state, hint)
        else:
            assert (hint["because"], hint["uses_total"]) == ([], False)
            assert f"{percent(*odds[row, col].as_integer_ratio())}%" in hint["text"]
        kinds.add((hint["move"].split()[0], hint["certain"]))
    assert len(kinds) == 4


@pytest.mark.parametrize("marking", [False, True])
def test_following_hints_wins_hard_boards_with_true_and_minimal_proofs(marking):
    hints = []
    for seed in range(40):
        board = game.deal_board(seed=seed, treasures=0, logic="hard")
        played = game.Game(board)
        while hint := played.hint():
            check_because(played.state(), hint)
            check_steps(board.layout, hint)
            assert NO_REASON not in hint["text"]
            if not marking:
                check_each_step_follows_from_the_numbers_named(played.state(), hint)
            hints.append(hint)
            played.play(hint["move"])
            for row, chances in enumerate(played.odds() if marking else ()):
                for col in (col for col, chance in enumerate(chances) if chance == 1):
                    played.play(f"mark {row} {col}")
        assert played.status == "won"
    assert {"chain", "count"} <= {hint["pattern"] for hint in hints}
    if marking:
        assert sum(len(hint["steps"]) <= 2 for hint in hints) > 0.9 * len(hints)


def test_the_text_goes_one_clue_a_sentence_and_cites_a_marked_trap():
    played = game.Game(board_of("oooo/oooo/oox$/ooo$", start=(0, 0)))
    assert summary(played.hint()) == [([[1, 1]], [[2, 2]], []), ([[1, 2]], [], [[2, 3]])]
    played.play("mark 2 2")
    played.play("up 9")
    hint = played.hint()
    assert summary(hint) == [([[1, 2]], [], [[2, 3]])]
    assert "2 2" in hint["text"]
    assert hint["because"] == [[1, 1], [1, 2]]


def test_a_wrong_mark_is_named():
    hint = game_after("oo$oox", "mark 0 2/dig 0 0").hint()
    assert (hint["move"], hint["because"]) == ("unmark 0 2", [[0, 1]])
    assert summary(hint) == [([], [], []), ([[0, 1]], [], [[0, 2]])]
    assert "0 2" in hint["steps"][0]["text"]


@pytest.mark.parametrize(("deal", "certain"), [("fair", True), ("safe", True), ("random", False)])
def test_before_the_first_dig(deal, certain):
    hint = game.Game.new(deal=deal).hint()
    assert hint["certain"] == certain
    assert hint["steps"][-1]["safe"] == ([list(cell_of(hint))] if certain else [])


def test_there_is_no_hint_once_the_game_is_over():
    assert game_after("x$", "dig 0 1").hint() is None


def test_a_board_of_nothing_but_traps_gets_an_honest_hint():
    assert "100%" in game_after("xx").hint()["text"]


def test_the_endgame_search_wins_as_often_as_any_strategy():
    checked = 0
    for played in scattered_games(150, most_rows=3, most_cols=4):
        state = played.state()
        covered, fitting = naive.fitting_layouts(state["grid"], state["traps"])
        if not 2 < len(fitting) < 25 or len(covered) > 8:
            continue
        near = {cell: set(naive.around(cell, state["rows"], state["cols"])) for cell in covered}

        @cache
        def wins_by(cell, left, dug, near=near):
            by_number = {}
            for traps in (traps for traps in left if cell not in traps):
                by_number.setdefault(len(traps & near[cell]), []).append(traps)
            rest = near.keys() - dug - {cell}
            return sum(
                1
                if len(part) == 1
                else max(wins_by(each, tuple(part), dug | {cell}) for each in rest)
                for part in by_number.values()
            )

        wins = {cell: wins_by(cell, tuple(fitting), frozenset()) for cell in covered}
        grid = board_of("/".join(["o" * state["cols"]] * state["rows"])).grid
        indexed = [[grid.index(cell) for cell in traps] for traps in fitting]
        choice = best_dig(indexed, sorted(map(grid.index, covered)), grid.offsets, Budget(10**7))
        assert (wins[grid.cell(choice)] if choice else 1) == max(wins.values())
        checked += 1
    assert checked > 20


@pytest.mark.parametrize(
    ("lesson", "pattern"),
    list(
        enumerate(
            ["full", "full", "full", "1-1", "1-2", "1-2-1", "1-2-2-1", "1-1", "chain", "count"], 1
        )
    ),
)
def test_the_first_hint_of_a_lesson_names_its_pattern(lesson, pattern):
    assert game.Game(game.load_board(f"lesson{lesson}")).hint()["pattern"] == pattern


def test_the_count_of_traps_starts_from_the_figure_on_screen():
    played = game.Game(game.load_board("lesson10"))

    def counting_words():
        (step,) = (step for step in played.hint()["steps"][:-1] if not step["clues"])
        return set(step["text"].split())

    assert {"3", "two", "one"} <= counting_words()  # on screen, proved, and left
    played.play("mark 2 0")
    assert counting_words() & {"2", "3", "two", "one"} == {"2", "one"}
    played.play("mark 2 4")
    assert counting_words() & {"2", "3", "two", "one"} == {"one"}


def needs_when_read(state, hint, cells):
    """What some numbers still need, given only the traps that the hint has proved by then."""
    _, numbers = naive.clues_of(state["grid"])
    traps = set()
    for step in hint["steps"]:
        if step["clues"] == cells:
            break
        traps.update(map(tuple, step["traps"]))
    return [count - len(near & traps) for count, near in (numbers[tuple(cell)] for cell in cells)]


def test_a_hint_named_after_a_row_of_numbers_shows_them_and_the_traps_that_reduce_them():
    seen = set()
    for seed in range(40):
        played = game.Game(game.deal_board(seed=seed, logic="hard", start=(3, 3)))
        while hint := played.hint():
            if hint["pattern"] in ("1-2-1", "1-2-2-1"):
                state = played.state()
                (cells,) = (step["clues"] for step in hint["steps"] if len(step["clues"]) > 2)
                needs = needs_when_read(state, hint, cells)
                assert "-".join(map(str, needs)) == hint["pattern"]
                shown = [int(state["grid"][row][col][-1]) for row, col in cells]
                for cell, need, number in zip(cells, needs, shown, strict=True):
                    assert need == number or [cell] in [step["clues"] for step in hint["steps"]]
                seen.add((hint["pattern"], needs != shown))
            played.play(hint["move"])
    assert {("1-2-1", True), ("1-2-1", False), ("1-2-2-1", True)} <= seen


def test_with_no_budget_for_an_argument_the_hint_says_so_and_is_still_true(monkeypatch):
    monkeypatch.setattr(search, "_SUPPOSING_BUDGET", 0)
    unexplained = 0
    for seed in range(30):
        board = game.deal_board(seed=seed, logic="hard")
        played = game.Game(board)
        while hint := played.hint():
            check_steps(board.layout, hint)
            unexplained += NO_REASON in hint["text"]
            played.play(hint["move"])
    assert unexplained


def test_a_count_of_one_trap_is_in_the_singular():
    hint = game.analyse(["?1??F"], traps=1)["hint"]
    assert hint["pattern"] == "count"
    assert "1 traps" not in hint["text"]


def test_a_shape_is_the_same_whichever_of_its_numbers_is_given_first():
    one = Clue(at=11, number=1, cells=Cells([20, 21, 22]))
    two = Clue(at=12, number=2, cells=Cells([21, 22, 23]))
    for pair in ((one, two), (two, one)):
        assert pair_shape(pair, stride=10) == Shape(Pattern.ONE_TWO, (one, two))


@pytest.mark.parametrize(
    ("wall", "pattern"),
    [
        ([0, 1, 2, 3, 4], "1-2-1"),
        ([0, 1, 2, 23, 24], "1-2-1"),  # it crosses from above the numbers to below them
        ([0, 1, 21, 3, 4], "1-2"),  # it has a gap at the 2, so the 1s share no cell
    ],
)
def test_a_1_2_1_is_named_only_if_its_traps_must_face_its_1s(wall, pattern):
    clues = {
        at: Clue(at, number, Cells(cell for cell in wall if abs(cell % 10 - at % 10) <= 1))
        for at, number in ((11, 1), (12, 2), (13, 1))
    }
    assert pattern_of(Step((clues[11], clues[12])), clues, stride=10) == pattern
    fitting = naive.layouts([(clue.number, clue.cells) for clue in clues.values()])
    traps_face_the_1s = fitting == [{wall[1], wall[3]}]
    assert traps_face_the_1s == (pattern == "1-2-1")
