import hashlib
from collections import Counter

import pytest

import game
from game.engine.deal import NoFairBoard, deal
from game.engine.origin import daily_origin
from game.model.setup import GRADES, PRESETS, make_setup
from tests.support import naive
from tests.support.games import grade_of

GOLDEN = {
    "classic fair": "ca538f660b85",
    "classic easy": "28d9fdf72005",
    "classic medium": "69a430b05721",
    "classic hard": "09e29f806f55",
    "classic safe": "5984009250cb",
    "classic random": "14c48a83ef81",
    "medium fair": "7e0ad9e64e41",
    "medium easy": "6cebabed5f08",
    "medium medium": "c5c5c1dc8808",
    "medium hard": "e8b6d97df84b",
    "medium safe": "0d2ee06fed7f",
    "medium random": "180ef5b076e2",
    "expert fair": "2a299deed671",
    "expert easy": "5828952b8c30",
    "expert medium": "2a299deed671",
    "expert hard": "6737495224a1",
    "expert safe": "4f6e1c5b1dd6",
    "expert random": "30d2aa737886",
    "large fair": "ecc8f60491b9",
    "large easy": "302bce406440",
    "large medium": "4cb449129195",
    "large hard": "c0619955902f",
    "large safe": "bc159c242df0",
    "large random": "8224a4fe2e01",
}


def digest(boards):
    text = "\n".join("/".join(board.layout) for board in boards)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def golden_boards(name):
    preset, _, kind = name.partition(" ")
    options = {"preset": preset} if preset in PRESETS else {"size": (60, 70)}
    options["logic" if kind in GRADES else "deal"] = kind
    seeds = [*range(-2, 8), 10**30]
    return [
        game.deal_board(seed=seed, start=start, **options)
        for seed in seeds
        for start in (None, (0, 0))
    ]


@pytest.mark.parametrize("name", GOLDEN)
def test_a_seed_gives_the_same_board_for_ever(name):
    """If this fails, users' seeds have changed. Mend the dealer, never these values."""
    assert digest(golden_boards(name)) == GOLDEN[name]


def test_one_seed_and_one_daily_in_full():
    assert "/".join(game.deal_board(seed=1).layout) == (
        "xooox$$x/xoooo$$o/ooooox$o/ooooooo$/ooooooo$/ooxoooox/ooxoooox/ooo$$xo$"
    )
    assert "/".join(daily_origin("2026-12-25").board.layout) == (
        "o$oooooo/oxoooooo/oooooxoo/ooooooox/$xooooo$/ooxoooo$/xxoooox$/$o$$$x$x"
    )


def test_a_negative_seed_is_its_own():
    assert game.deal_board(seed=5) != game.deal_board(seed=-5)


@pytest.mark.parametrize("logic", [None, *GRADES])
@pytest.mark.parametrize("treasures", [0, 2])
def test_fair_boards_need_exactly_their_grade_by_brute_force(logic, treasures):
    setup = make_setup(size=(4, 5), traps=4, treasures=treasures, deal="fair", logic=logic)
    for seed in range(12):
        start = (seed % 2 * 3, seed % 5)
        dealt = deal(setup, seed, start)
        layout = dealt.board.layout
        assert naive.grade(layout, start) == dealt.grade == (logic or dealt.grade)
        assert naive.reach(layout, start, None) == naive.cells_of(layout, "o$")


def test_any_board_is_graded_as_brute_force_would():
    seen = set()
    for seed in range(250):
        size = [(4, 5), (5, 5), (1, 9), (7, 2), (8, 1)][seed % 5]
        board = game.deal_board(
            size=size,
            traps=(4 if min(size) > 2 else 2) + seed % 2,
            treasures=seed % 3,
            deal="safe",
            seed=seed,
            start=(0, 0),
        )
        expected = naive.grade(board.layout, (0, 0))
        assert grade_of(board, (0, 0)) == expected, board.layout
        seen.add(expected)
    assert seen == {None, *GRADES}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("logic", [None, *GRADES])
def test_fair_deals_work_from_corners_edges_and_the_centre(preset, logic):
    rows, cols, traps, treasures = PRESETS[preset]
    starts = [(r, c) for r in (0, 1, rows // 2, rows - 1) for c in (0, cols // 2, cols - 1)]
    for seed, (row, col) in enumerate(starts):
        played = game.Game.new(preset=preset, deal="fair", logic=logic, seed=seed)
        played.play(f"dig {row} {col}")
        state = played.state()
        assert (state["grid"][row][col], state["treasures_found"]) == ("0", 0)
        board = game.deal_board(preset=preset, logic=logic, seed=seed, start=(row, col))
        assert (board.traps, board.treasures) == (traps, treasures)
        assert grade_of(board, (row, col)) in ([logic] if logic else GRADES)
        played.play("resign")
        assert played.state()["layout"] == board.layout


def test_a_large_board_is_fair():
    board = game.deal_board(size=(100, 100), seed=1, start=(0, 0))
    assert board.traps == board.treasures == 1562
    assert grade_of(board, (0, 0))


@pytest.mark.parametrize(
    ("preset", "logic"), [("classic", None), ("expert", None), ("expert", "easy")]
)
def test_no_cell_of_a_fair_board_gives_the_traps_away(preset, logic):
    rows, cols, traps, _ = PRESETS[preset]
    boards = [game.deal_board(preset=preset, logic=logic, seed=seed) for seed in range(400)]
    counts = Counter(cell for board in boards for cell in naive.cells_of(board.layout, "x"))
    even = len(boards) * traps / (rows * cols - 9)
    assert len(counts) == rows * cols - 9
    assert 0.3 * even < min(counts.values()) < max(counts.values()) < 1.7 * even


def test_safe_deals_spare_only_the_first_dig_and_random_ones_nothing():
    def trap_counts(kind):
        boards = (
            game.deal_board(size=(2, 2), traps=1, deal=kind, seed=seed) for seed in range(1200)
        )
        return Counter(cell for board in boards for cell in naive.cells_of(board.layout, "x"))

    safe, anywhere = trap_counts("safe"), trap_counts("random")
    assert set(safe) == {(0, 0), (0, 1), (1, 0)}
    assert all(340 < count < 460 for count in safe.values())
    assert all(250 < count < 350 for count in anywhere.values())


@pytest.mark.parametrize("counts", [{"size": (3, 3), "traps": 8}, {"size": (8, 8), "traps": 0}])
def test_an_impossible_fair_board_is_an_error_only_if_demanded(counts):
    with pytest.raises(NoFairBoard, match="size, traps or treasures"):
        deal(make_setup(deal="fair", **counts), 1, (1, 1))
    assert deal(make_setup(**counts), 1, (1, 1)).deal == "safe"


def test_more_traps_than_fit_is_refused_without_dealing():
    with pytest.raises(game.InputError, match="no room for 9 traps"):
        make_setup(size=(3, 3), traps=9)
