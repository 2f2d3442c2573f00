"""Analysing a part of a board, which goes on beyond some of its sides."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

import game
from game.formats.json_data import analysis_data
from game.formats.position import pasted_rows
from game.model.errors import ImpossiblePosition, InputError
from game.solver.analysis import analyse_position
from game.solver.open_sides import SIDES, sides_named
from tests.support import naive


def analysed(rows, sides, traps=None):
    return analysis_data(analyse_position(*pasted_rows(rows, traps), open_sides=sides))


def cells_in(text):
    return {(int(row), int(col)) for row, col in re.findall(r"(-?\d+) (-?\d+)\b", text)}


def parts_of_boards(count):
    """Yield a part cut from a 5x5 board, its open sides, and the clue of each number in it."""
    rng = random.Random(17)
    for _ in range(count):
        truth = naive.NaiveGame(["".join(rng.choices("xooo", k=5)) for _ in range(5)])
        top, left = rng.choices(range(3), k=2)
        rows = range(top, top + rng.randint(2, 3))
        cols = range(left, left + 3)
        is_cut = [top > 0, rows[-1] < 4, left > 0, cols[-1] < 4]
        sides = [side for side, cut in zip(SIDES, is_cut, strict=True) if cut]
        shown = {
            (row, col): min(8, truth.number((row, col)) + rng.choices([0, 2], [20, 1])[0])
            for row in rows
            for col in cols
            if (row, col) not in truth.traps and rng.random() < 0.7
        }
        grid = [[shown.get((row, col), rng.choice("???F")) for col in cols] for row in rows]
        clues = {}
        for (row, col), number in shown.items():
            unknown = set(naive.around((row, col), 5, 5)) - shown.keys()
            clues[row - top, col - left] = (number, {(r - top, c - left) for r, c in unknown})
        yield grid, sides, clues


def test_a_part_agrees_with_brute_force():
    seen = Counter()
    for grid, sides, clues in parts_of_boards(400):
        part = {(row, col) for row in range(len(grid)) for col in range(3)}
        covered = part - clues.keys()
        fitting = naive.layouts(clues.values(), covered)
        if not fitting:
            seen["impossible"] += 1
            with pytest.raises(ImpossiblePosition) as refusal:
                analysed(grid, sides)
            assert not naive.layouts([clues[cell] for cell in cells_in(str(refusal.value))])
            continue
        found = analysed(grid, sides)
        assert found["safe"] == sorted(map(list, covered.difference(*fitting)))
        assert found["trapped"] == sorted(map(list, covered.intersection(*fitting)))
        hint = found["hint"]
        assert bool(hint) == bool(found["safe"])
        if hint:
            seen["speaks of the unseen" if "unseen" in hint["text"] else "proved"] += 1
            (cell,) = cells_in(hint["move"])
            assert list(cell) in found["safe"]
            assert not naive.can_be_trap(cell, [clues[tuple(at)] for at in hint["because"]])
            assert cells_in(hint["text"]) <= part
            for step in hint["steps"]:
                assert {tuple(at) for at in step["clues"]} <= clues.keys()
                assert all(at in found["safe"] for at in step["safe"])
                assert all(at in found["trapped"] for at in step["traps"])
    assert len(seen) == 3
    assert min(seen.values()) > 20


@pytest.mark.parametrize(
    ("sides", "safe"),
    [("none", [[1, 0], [1, 2]]), ("bottom", [[1, 0], [1, 2]]), ("left", [[1, 0]]), ("all", [])],
)
def test_what_a_wall_proves_depends_on_its_open_sides(sides, safe):
    assert analysed(["111", "???"], sides)["safe"] == safe


def test_a_corner_is_there_only_if_both_its_sides_are_open():
    assert analysed(["6?", "??"], "top,left")["trapped"] == []
    assert len(analysed(["5?", "??"], "top")["trapped"]) == 3


def test_a_hint_names_an_unseen_cell_by_its_neighbour():
    hint = analysed(["11?"], "top")["hint"]
    assert hint["move"] == "dig 0 2"
    assert "above 0 0 or above 0 1" in hint["text"]


@pytest.mark.parametrize("sides", ["top,left", " LEFT, top ", ["left", "top"], {"top", "left"}])
def test_sides_may_be_text_or_a_collection(sides):
    assert sides_named(sides) == ("top", "left")


@pytest.mark.parametrize("sides", ["up", ["top", 1], 3, True, b"top"])
def test_anything_else_is_refused(sides):
    with pytest.raises(InputError):
        sides_named(sides)


def test_none_stands_alone():
    assert sides_named(["none", "none"]) == ()
    with pytest.raises(InputError, match="alone"):
        sides_named("none,top")


def test_every_mention_has_a_cell_to_draw():
    rng = random.Random(1)
    of_the_unseen = 0
    for _ in range(300):
        rows = ["".join(rng.choices("1123??", k=3)) for _ in range(2)]
        with suppress(InputError):
            hint = analyse_position(*pasted_rows(rows)).hint
            for step in hint.steps if hint else ():
                assert all(mention.cells for mention in step.mentions)
                assert not step.text[0].islower()
                of_the_unseen += any("unseen" in part for part in step.sentence)
    assert of_the_unseen


def test_the_largest_board_cannot_go_on():
    with pytest.raises(InputError, match="256"):
        analysed(["?" * 256], "left")


CORNER = "2 F ? ? ?\n3 F 3 2 ?\nF 2 1 1 ?\n"  # of a larger board, on which 0 4 is a trap


def test_no_wall_is_assumed_and_what_a_wall_would_prove_is_set_apart(cli):
    found = cli("analyse --json", stdin=CORNER).json
    assert found == cli("analyse --json --open all", stdin=CORNER).json
    assert [0, 4] not in found["safe"]
    assert [0, 4] in cli("analyse --json --open none", stdin=CORNER).json["safe"]
    proved, if_whole = cli("analyse", stdin=CORNER).out.split("whole board")
    assert (0, 4) not in cells_in(proved.partition("Safe:")[2])
    assert (0, 4) in cells_in(if_whole)
    assert "whole board" not in cli("analyse --open all", stdin=CORNER).out


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        ("111\n???", False),
        (",0,1,2\n0,1,1,1\n1,?,?,?", False),
        ('{"grid": ["111", "###"], "traps": null, "open": ["top"]}', False),
        ('{"grid": ["111", "###"], "traps": null, "open": []}', True),
        ("2 3\n111\n???", True),
        ("111\n???\n1 mine", True),
        ("3x2x1\n111\nHHH", True),
        ("[[1, 1, 1], [-1, -1, -1]]", True),
    ],
)
def test_a_count_a_size_or_the_form_shows_a_whole_board(cli, text, is_whole):
    assert bool(cli("analyse --json", stdin=text).json["safe"]) == is_whole


@pytest.mark.parametrize(
    ("count", "rows", "traps"),
    [
        ("Mines: 1", "F1??\n11??", None),  # the far cells are safe only if 1 is the total
        ("1 mine", "F1??\n11??", None),
        ("1 mine left", "F1??\n11??", 2),
        ("Total mines: 1", "F1??\n11??", 1),
        ("Mines: 0", "F1??\n11??", 1),  # it cannot be the total
        ("Mines: 3", "F1??\n11??", 3),  # it cannot be what is left
        ("Mines: 2", "F1???\n11???", 2),  # the same cells are safe either way
    ],
)
def test_a_count_beside_marks_may_be_what_is_left(cli, count, rows, traps):
    result = cli("analyse --json", stdin=f"{count}\n{rows}")
    if traps is None:
        assert "--traps 1, or write '1 mines left'" in result.refusal
    else:
        assert result.json["traps"] == traps


def test_only_the_traps_that_are_not_marked_yet_are_listed(cli):
    assert "Traps: 1 2.\n" in cli("analyse --traps 2", stdin="121\nF??").out
    assert game.analyse("121\nF??", 2)["trapped"] == [[1, 0], [1, 2]]


def test_the_command_says_what_it_assumed(cli):
    assert "--open" in cli("analyse", stdin="111\n???").out
    assert "--open" in cli("analyse --open none", stdin="4?\n??").refusal
    assert "left and right" in cli("analyse --open left --open right", stdin="111\n???").out
    assert "'lft'" in cli("analyse --open lft", stdin="111\n???").refusal


@pytest.mark.parametrize(("option", "above"), [("--traps 1", ""), ("", "1\n"), ("", "99\n")])
def test_a_count_is_not_used_and_the_command_says_so(cli, option, above):
    result = cli(f"analyse --open all --json {option}", stdin=f"{above}1111\n????")
    assert result.json == analysed(["1111", "????"], "all")
    assert result.json["traps"] is result.json["odds"] is None
    assert "count" in result.err


@pytest.mark.parametrize("rows", [["F12", "1F2", "3F?", "2?2"], ["0" * 30, "F" * 30]])
def test_a_step_stays_short_however_many_cells_it_speaks_of(rows):
    steps = analysed(rows, "all")["hint"]["steps"]
    assert max(len(step["text"].split()) for step in steps) <= 40
