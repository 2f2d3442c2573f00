"""Analysing a position that has no board behind it, and refusing one that no layout fits."""

import random
import re
import sys
from collections import Counter
from fractions import Fraction

import pytest

import game
from game.engine.check import check_board
from game.formats.json_data import check_data
from game.model.errors import ImpossiblePosition
from game.view.analysis import check_lines
from tests.support import naive

CELL_IN_MESSAGE = re.compile(r"\b(\d+) (\d+)\b")  # a row and a column
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def blame_in(message):
    """Return the cells that a refusal names, and whether it blames the count of traps too."""
    cells = [(int(row), int(col)) for row, col in CELL_IN_MESSAGE.findall(message)]
    return cells, "count" in message


def small_positions(count):
    """Yield grids and counts of traps. Some numbers and counts are wrong, and many marks."""
    rng = random.Random(14)
    for _ in range(count):
        rows = rng.randint(1, 4)
        cols = rng.randint(2, 4)
        truth = naive.NaiveGame(["".join(rng.choices("xoo", k=cols)) for _ in range(rows)])
        grid = [rng.choices("####F", k=cols) for _ in range(rows)]
        for row in range(rows):
            for col in range(cols):
                if (row, col) not in truth.traps and rng.random() < 0.6:
                    slip = rng.choice((-1, 1)) if rng.random() < 0.12 else 0
                    grid[row][col] = str(min(8, abs(truth.number((row, col)) + slip)))
        traps = len(truth.traps)
        yield grid, rng.choice((None, None, traps, traps, traps + 1, abs(traps - 1)))


def check_refusal(grid, traps):
    """Check that the clues named cannot all be true, and that none of them is to spare."""
    covered, clues = naive.clues_of(grid)
    with pytest.raises(ImpossiblePosition) as refusal:
        game.analyse(grid, traps, open_sides="none")
    cells, blames_count = blame_in(str(refusal.value))
    blamed = [clues[cell] for cell in cells]
    if blames_count:
        blamed.append((traps, covered))
    assert not naive.layouts(blamed)
    for left_out in range(len(blamed)):
        assert naive.layouts(blamed[:left_out] + blamed[left_out + 1 :])


def check_proof(hint, grid, traps):
    """Check that the clues which a hint cites prove its cell safe."""
    covered, clues = naive.clues_of(grid)
    _, row, col = hint["move"].split()
    because = [clues[tuple(cell)] for cell in hint["because"]]
    total = (traps, covered) if hint["uses_total"] else None
    assert not naive.can_be_trap((int(row), int(col)), because, total)


def test_analysis_agrees_with_brute_force():
    seen = Counter()
    for grid, traps in small_positions(1200):
        covered, clues = naive.clues_of(grid)
        all_clues = list(clues.values())
        if traps is not None:
            all_clues.append((traps, covered))
        fitting = naive.layouts(all_clues, covered)
        if not fitting:
            seen["impossible"] += 1
            check_refusal(grid, traps)
            continue
        found = game.analyse(grid, traps, open_sides="none")
        safe = sorted(map(list, covered.difference(*fitting)))
        assert found["safe"] == safe
        assert found["trapped"] == sorted(map(list, covered.intersection(*fitting)))
        assert found["wrong_marks"] == [[row, col] for row, col in safe if grid[row][col] == "F"]
        if traps is not None:
            odds = {(row, col): Fraction(found["odds"][row][col]) for row, col in covered}
            assert odds == naive.odds(grid, traps)
        if safe:
            seen["proved without a count" if traps is None else "proved with one"] += 1
            check_proof(found["hint"], grid, traps)
        else:
            assert found["hint"] is None or not found["hint"]["certain"]
    assert len(seen) == 3
    assert min(seen.values()) > 100


def test_an_impossible_position_names_what_clashes(cli):
    refusal = cli("analyse --traps 1", stdin="121\n###\n###").refusal
    assert refusal.startswith("<stdin>: ")
    assert blame_in(refusal) == ([(0, 1)], True)


def test_a_number_with_too_few_covered_neighbours_is_blamed_alone(cli):
    refusal = cli("analyse --traps 3", stdin="8?\n??").refusal
    assert blame_in(refusal) == ([(0, 0)], False)
    assert {"8", "3"} <= set(refusal.split())  # the number, and the cells that it has


def test_a_clash_is_found_in_a_large_position():
    board = game.deal_board(size=(60, 60), seed=1, deal="random")
    rows = [
        ["?" if board.is_trap(r, c) or (r + c) % 3 == 0 else board.count(r, c) for c in range(60)]
        for r in range(60)
    ]
    assert game.analyse(rows, board.traps)["safe"]
    rows[30][29:32] = [0, 8, 0]
    with pytest.raises(ImpossiblePosition) as refusal:
        game.analyse(rows, board.traps)
    cells, _ = blame_in(str(refusal.value))
    assert any(29 <= row <= 31 and 28 <= col <= 32 for row, col in cells)


def test_a_count_is_refused_where_the_position_is_too_hard_to_count():
    board = game.deal_board(size=(30, 30), traps=180, seed=1, deal="random")
    rng = random.Random(1)
    rows = [
        ["?" if board.is_trap(r, c) or rng.random() > 0.3 else board.count(r, c) for c in range(30)]
        for r in range(30)
    ]
    found = game.analyse(rows, 180)
    assert not found["exact"]
    assert not any(board.is_trap(*cell) for cell in found["safe"] + game.analyse(rows)["safe"])
    with pytest.raises(ImpossiblePosition) as refusal:
        game.analyse(rows, 60)
    _, blames_count = blame_in(str(refusal.value))
    assert blames_count
    assert "60" in str(refusal.value).split()


def test_a_terminal_gets_the_same_words_in_colour(cli, monkeypatch):
    position = "1 1 1\nF F ?\n"
    plain = cli("analyze --traps 1", stdin=position).out
    sentences = [line for line in plain.splitlines() if line.endswith(".")]
    safe, traps, wrong_marks = map(CELL_IN_MESSAGE.findall, sentences[:3])
    assert safe == [("1", "0"), ("1", "2")]
    assert traps == []  # the one trap is marked already
    assert wrong_marks == [("1", "0")]
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    coloured = cli("analyse --traps 1", stdin=position).out
    assert coloured != plain
    assert COLOUR_CODE.sub("", coloured) == plain
    assert cli("analyse --traps 1 --no-color", stdin=position).out == plain


def test_hint_points_to_analyse_when_nothing_is_open(cli):
    assert "analyse" in cli("hint --board -", stdin="0,0,0\n1,2,1\n,,").err
    assert not cli("hint --board lesson01").err


def test_a_board_too_hard_to_count_is_not_said_to_need_a_guess():
    check = check_board(game.parse_board("oo\noo\n$x\nstart 0 0"))
    assert "is needed" in next(check_lines(check))
    unsure = check._replace(exact=False)
    assert "too hard to count" in next(check_lines(unsure))
    assert check_data(unsure)["exact"] is False
