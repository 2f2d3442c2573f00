import random
from collections import Counter
from hashlib import sha256

import pytest

import game
from game.engine.check import check_board
from game.engine.deal import NoFairBoard, deal
from game.model.board import Board
from game.model.setup import GRADES, make_setup
from game.solver.grading import depth
from game.solver.grading.depth import Puzzle
from tests.support import naive, naive_depth

STARTS = [(4, 4), (0, 0), (0, 3), (6, 1)]


def small_surveys(rows, cols, traps, treasures):
    rng = random.Random(1)
    room = [(row, col) for row in range(rows) for col in range(cols) if row > 1 or col > 1]
    lines = [("row", row) for row in range(rows)] + [("col", col) for col in range(cols)]
    while True:
        cells = rng.sample(room, traps + treasures)
        contents = dict(zip(cells, "x" * traps + "$" * treasures, strict=True))
        layout = ["".join(contents.get((r, c), "o") for c in range(cols)) for r in range(rows)]
        yield Board.from_layout(layout, (0, 0), "survey", rng.sample(lines, rng.randint(1, 4)))


def test_check_agrees_with_brute_force():
    tried = {}  # one board of each outcome, so that the rare ones are tried too
    for _, board in zip(range(2500), small_surveys(3, 4, traps=2, treasures=3), strict=False):
        check = check_board(board)
        tried[check.logic, check.snags, check.needs_traps, check.perfect, check.needs_lines] = board
    for (logic, snags, needs_traps, perfect, needs_lines), board in tried.items():
        layout, start, lines = board.layout, board.start, board.surveyed
        assert logic == naive_depth.survey_grade(layout, start, lines), board
        true_snags, true_leaps = naive_depth.play(layout, start, "survey", lines)
        assert snags == true_snags
        if logic:
            puzzle = Puzzle.of(board)
            assert depth.leaps_in(puzzle, depth.hunt_turns(puzzle)) <= true_leaps
            assert needs_traps == naive_depth.needs_traps(layout, start, lines)
            assert perfect == naive_depth.is_perfect(layout, start, lines)
            assert needs_lines == (naive_depth.snags(layout, start, "hunt") is None)
    logics, _, *claims = map(set, zip(*tried, strict=True))
    assert logics == {None, *GRADES}
    assert claims == [{None, True, False}] * 3


def clumps_of(board):
    puzzle = Puzzle.of(board)
    return len(puzzle.sets.clumps(puzzle.treasures))


def test_clumps_touch_at_corners_and_a_leap_touches_nothing_open():
    board = Board.from_layout(
        ["oooo$", "oox$o", "ooooo", "xxxxx", "$$ooo"], (0, 0), "survey", [("row", 4)]
    )
    puzzle = Puzzle.of(board)
    pair = puzzle.treasures & puzzle.sets.lines["row", 4]
    assert clumps_of(board) == 2
    assert depth.leaps_in(puzzle, [depth.Turn(puzzle.opening, pair, False)]) == 1
    assert depth.leaps_in(puzzle, [depth.Turn(puzzle.sets.lines["row", 3], pair, False)]) == 0


@pytest.mark.parametrize("logic", [None, *GRADES, "deep"])
@pytest.mark.parametrize("start", STARTS)
def test_a_survey_of_the_classic_size_keeps_its_promises(logic, start):
    dealt = deal(make_setup(rules="survey", logic=logic), 3, start)
    board = dealt.board
    assert (board.rules, board.traps, board.treasures, board.count(*start)) == ("survey", 10, 10, 0)
    opening = naive.NaiveGame(board.layout)
    opening.dig(start)
    assert len(opening.dug) <= 64 // 3
    assert opening.dug.isdisjoint(opening.treasures)

    check = check_board(board)
    assert check.logic == dealt.grade == (logic if logic in GRADES else dealt.grade)
    assert check.snags >= {"easy": 0, "deep": 3}.get(logic, 1)
    assert check.needs_lines
    assert check.perfect
    assert clumps_of(board) >= 4
    puzzle = Puzzle.of(board)
    assert depth.leaps_in(puzzle, depth.hunt_turns(puzzle)) >= 2


@pytest.mark.parametrize("size", [(3, 3), (2, 10), (4, 5), (6, 6), (10, 10)])
@pytest.mark.parametrize("kind", ["fair", "safe", "random"])
def test_from_a_third_to_a_half_of_the_lines_are_surveyed(size, kind):
    for seed in range(3):
        board = game.deal_board(rules="survey", size=size, deal=kind, seed=seed, start=(0, 0))
        assert sum(size) / 3 <= len(board.surveyed) <= sum(size) / 2
        assert kind != "fair" or check_board(board).logic


@pytest.mark.parametrize("counts", [{"traps": 0}, {"traps": 54}, {"size": (1, 1), "treasures": 1}])
def test_where_there_is_no_fair_survey_the_search_ends(counts):
    with pytest.raises(NoFairBoard):
        game.deal_board(rules="survey", deal="fair", seed=1, **counts)


def test_no_kind_of_cell_is_a_good_bet_for_treasure():
    cells, treasures = Counter(), Counter()
    for seed in range(60):
        board = game.deal_board(rules="survey", seed=seed)
        model = naive.NaiveGame(board.layout)
        model.dig(board.start)
        for cell in naive.cells_of(board.layout, "o$") - model.dug:
            lines = len({("row", cell[0]), ("col", cell[1])} & set(board.surveyed))
            for kind in ("any", lines, "beside" if model.around(cell) & model.dug else "far"):
                cells[kind] += 1
                treasures[kind] += cell in model.treasures
    usual = treasures["any"] / cells["any"]
    assert all(0.5 < treasures[kind] / cells[kind] / usual < 1.5 for kind in cells)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "d22635a1e94a"),
        ({"logic": "easy"}, "8a539c3a8d46"),
        ({"logic": "medium"}, "d22635a1e94a"),
        ({"logic": "hard"}, "04f605849cfa"),
        ({"logic": "deep"}, "4d9ef9bf6776"),
        ({"deal": "safe"}, "98e786f8467f"),
        ({"deal": "random"}, "5ac19f091b5f"),
        ({"size": (7, 5)}, "0efad18bf27a"),
        ({"size": (10, 10)}, "d6bdc90ec715"),
    ],
)
def test_a_seed_gives_the_same_survey_for_ever(options, expected):
    """If this fails, users' seeds have changed. Mend the dealer, never these values."""
    boards = [
        game.deal_board(rules="survey", seed=seed, start=start, **options)
        for seed, start in zip((1, -2, 10**30, 4), STARTS, strict=True)
    ]
    assert sha256("".join(map(str, boards)).encode()).hexdigest()[:12] == expected
