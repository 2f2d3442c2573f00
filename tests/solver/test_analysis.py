import random
import re
import sys
from collections import Counter
from fractions import Fraction

import pytest

import game
from tests.support import naive


def small_positions(count):
    """With numbers and counts that are sometimes wrong, and marks that often are."""
    rng = random.Random(14)
    for _ in range(count):
        rows, cols = rng.randint(1, 4), rng.randint(2, 4)
        truth = naive.NaiveGame(["".join(rng.choices("xoo", k=cols)) for _ in range(rows)])
        grid = [rng.choices("####F", k=cols) for _ in range(rows)]
        for row in range(rows):
            for col in range(cols):
                if (row, col) not in truth.traps and rng.random() < 0.6:
                    slip = rng.choice((-1, 1)) if rng.random() < 0.12 else 0
                    grid[row][col] = str(min(8, abs(truth.number((row, col)) + slip)))
        traps = len(truth.traps)
        yield grid, rng.choice((None, None, traps, traps, traps + 1, abs(traps - 1)))


def test_analysis_agrees_with_brute_force():
    seen = Counter()
    for grid, traps in small_positions(1200):
        covered, clues = naive.clues_of(grid)
        total = [] if traps is None else [(traps, covered)]
        if not (fitting := naive.layouts([*clues.values(), *total], covered)):
            seen["impossible"] += 1
            with pytest.raises(game.InputError, match="no layout fits") as refusal:
                game.analyse(grid, traps)
            named = re.findall(r"at (\d) (\d)", str(refusal.value))
            blamed = [clues[int(row), int(col)] for row, col in named]
            blamed += total if "count" in str(refusal.value) else []
            assert not naive.layouts(blamed)
            assert all(naive.layouts(blamed[:n] + blamed[n + 1 :]) for n in range(len(blamed)))
            continue
        found = game.analyse(grid, traps)
        safe = sorted(map(list, covered.difference(*fitting)))
        assert found["safe"] == safe
        assert found["trapped"] == sorted(map(list, covered.intersection(*fitting)))
        assert found["wrong_marks"] == [[row, col] for row, col in safe if grid[row][col] == "F"]
        if total:
            odds = {(row, col): Fraction(found["odds"][row][col]) for row, col in covered}
            assert odds == naive.odds(grid, traps)
        if safe:
            seen["proved", bool(total)] += 1
            hint = found["hint"]
            cell = tuple(map(int, hint["move"].split()[1:]))
            because = [clues[tuple(at)] for at in hint["because"]]
            assert not naive.can_be_trap(cell, because, total[0] if hint["uses_total"] else None)
        else:
            assert not (found["hint"] and found["hint"]["certain"])
    assert min(seen.values()) > 100


def test_an_impossible_position_names_what_clashes(cli):
    assert cli("analyse --traps 1", stdin="121\n###\n###").refusal == (
        "<stdin>: no layout fits this position: "
        "the 2 at 0 1 and the count of 1 trap cannot both be true"
    )
    assert "the 8 at 0 0 is too high for 3 covered cells" in cli("analyse", stdin="8?\n??").refusal


def test_a_clash_is_found_in_a_large_position():
    board = game.deal_board(size=(60, 60), seed=1, deal="random")
    rows = [
        ["?" if board.is_trap(r, c) or (r + c) % 3 == 0 else board.count(r, c) for c in range(60)]
        for r in range(60)
    ]
    assert game.analyse(rows, board.traps)["safe"]
    rows[30][29:32] = [0, 8, 0]
    with pytest.raises(game.InputError, match=r"at (29|30|31) (28|29|30|31|32)"):
        game.analyse(rows, board.traps)


def test_a_count_is_refused_where_the_position_is_too_hard_to_count():
    board, rng = game.deal_board(size=(30, 30), traps=180, seed=1, deal="random"), random.Random(1)
    rows = [
        ["?" if board.is_trap(r, c) or rng.random() > 0.3 else board.count(r, c) for c in range(30)]
        for r in range(30)
    ]
    found = game.analyse(rows, 180)
    assert not found["exact"]
    assert not any(board.is_trap(*cell) for cell in found["safe"] + game.analyse(rows)["safe"])
    with pytest.raises(game.InputError, match="the count of 60 traps cannot all be true"):
        game.analyse(rows, 60)


def test_a_terminal_gets_the_same_words_in_colour(cli, monkeypatch):
    position = "1 1 1\nF F ?\n"
    plain = cli("analyze --traps 1", stdin=position).out
    assert "Safe: 1 0 and 1 2.\nTraps: 1 1.\nWrong marks: 1 0.\n" in plain
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    coloured = cli("analyse --traps 1", stdin=position).out
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == plain != coloured
    assert cli("analyse --traps 1 --no-color", stdin=position).out == plain


def test_hint_points_to_analyse_when_nothing_is_open(cli):
    assert "analyse" in cli("hint --board -", stdin="0,0,0\n1,2,1\n,,").err
    assert not cli("hint --board lesson01").err
