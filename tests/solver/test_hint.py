import re
from functools import cache

import pytest

import game
from game.solver.counting.budget import Budget
from game.solver.endgame import best_dig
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
            assert re.search(r"\d+% risk", hint["text"])
        kinds.add((hint["move"].split()[0], hint["certain"]))
    assert len(kinds) == 4


@pytest.mark.parametrize("marking", [False, True])
def test_following_hints_wins_hard_boards_with_true_and_minimal_proofs(marking):
    texts = []
    for seed in range(40):
        board = game.deal_board(seed=seed, treasures=0, logic="hard")
        played = game.Game(board)
        while hint := played.hint():
            check_because(played.state(), hint)
            check_steps(board.layout, hint)
            texts.append(hint["text"])
            played.play(hint["move"])
            for row, chances in enumerate(played.odds() if marking else ()):
                for col in (col for col, chance in enumerate(chances) if chance == 1):
                    played.play(f"mark {row} {col}")
        assert played.status == "won"
    assert any("Suppose" in text for text in texts)
    if marking:
        assert sum(text.count(". ") <= 1 for text in texts) > 0.9 * len(texts)


def test_the_text_goes_one_clue_a_sentence_and_cites_a_marked_trap():
    played = game.Game(board_of("oooo/oooo/oox$/ooo$", start=(0, 0)))
    assert played.hint()["text"] == (
        "The 1 at 1 1 touches only one covered cell, so 2 2 is a trap. "
        "That gives the 1 at 1 2 its trap, so 2 3 is safe."
    )
    played.play("mark 2 2")
    played.play("up 9")
    hint = played.hint()
    assert hint["text"] == "Your mark at 2 2 is right and satisfies the 1 at 1 2, so 2 3 is safe."
    assert hint["because"] == [[1, 1], [1, 2]]


def test_a_wrong_mark_is_named():
    hint = game_after("oo$oox", "mark 0 2/dig 0 0").hint()
    assert (hint["move"], hint["because"]) == ("unmark 0 2", [[0, 1]])
    assert "Your mark at 0 2 is wrong" in hint["text"]


@pytest.mark.parametrize(("deal", "certain"), [("fair", True), ("safe", True), ("random", False)])
def test_before_the_first_dig(deal, certain):
    hint = game.Game.new(deal=deal).hint()
    assert hint["certain"] == ("Any cell is safe" in hint["text"]) == certain


def test_there_is_no_hint_once_the_game_is_over():
    assert game_after("x$", "dig 0 1").hint() is None


def test_a_board_of_nothing_but_traps_gets_an_honest_hint():
    assert "100% risk" in game_after("xx").hint()["text"]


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
    assert "Of the board's 3 traps, two are proved so far" in played.hint()["text"]
    played.play("mark 2 0")
    assert "Of the 2 traps not yet marked, one is proved so far" in played.hint()["text"]
    played.play("mark 2 4")
    assert "Your marks are right, which leaves one trap" in played.hint()["text"]
