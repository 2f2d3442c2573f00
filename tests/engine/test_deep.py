import hashlib
import random

import pytest

import game
from game.engine.check import check_board
from game.engine.deal import NoFairBoard, deal
from game.model.board import Board
from game.model.setup import Rules, make_setup
from tests.support import naive, naive_depth

STARTS = [(4, 4), (0, 0), (0, 3), (6, 1)]


def small_boards(size, traps, treasures):
    """Yield random layouts whose top-left cell shows 0."""
    rng = random.Random(1)
    rows, cols = size
    room = [(row, col) for row in range(rows) for col in range(cols) if row > 1 or col > 1]
    while True:
        contents = dict(
            zip(rng.sample(room, traps + treasures), "x" * traps + "$" * treasures, strict=True)
        )
        layout = ["".join(contents.get((r, c), "o") for c in range(cols)) for r in range(rows)]
        yield Board.from_layout(layout, (0, 0))


def two_of_each_outcome(boards, rules):
    """Return boards with their checks, so that rare outcomes are tried as often as common ones."""
    found = {}
    for _, board in zip(range(4000), boards, strict=False):
        check = check_board(board, rules=rules)
        alike = found.setdefault((check.snags, check.needs_traps, check.perfect), [])
        if len(alike) < 2:
            alike.append((board, check))
    return [each for alike in found.values() for each in alike]


@pytest.mark.parametrize("treasures", [0, 2])
def test_classic_snags_agree_with_brute_force(treasures):
    tried = two_of_each_outcome(small_boards((4, 4), 4, treasures), Rules.CLASSIC)
    for board, check in tried:
        assert check.snags == naive_depth.snags(board.layout, board.start, "classic"), board.layout
    assert {None, 0, 1, 2} <= {check.snags for _, check in tried}


def test_the_measures_of_a_hunt_agree_with_brute_force():
    tried = two_of_each_outcome(small_boards((3, 4), 2, 3), Rules.HUNT)
    for board, check in tried:
        layout, start = board.layout, board.start
        assert check.snags == naive_depth.snags(layout, start, "hunt"), layout
        if check.snags is None:
            assert (check.needs_traps, check.perfect) == (None, None)
        else:
            assert check.needs_traps == naive_depth.needs_traps(layout, start), layout
            assert check.perfect == naive_depth.is_perfect(layout, start), layout
    assert {None, 0, 1} <= {check.snags for _, check in tried}
    assert {True, False} <= {check.needs_traps for _, check in tried}
    assert {True, False} <= {check.perfect for _, check in tried}


def test_the_depth_of_a_huge_board_is_not_measured():
    check = check_board(game.deal_board(size=(101, 100), seed=1))
    assert check.logic
    assert check.snags is None


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.HUNT])
@pytest.mark.parametrize("start", STARTS)
def test_a_deep_board_keeps_its_promises(rules, start):
    dealt = deal(make_setup(logic="deep", rules=rules), 5, start)
    board = dealt.board
    assert (board.traps, board.treasures, board.count(*start)) == (10, 10, 0)
    opening = naive.NaiveGame(board.layout)
    opening.dig(start)
    assert len(opening.dug) <= 64 // 3
    assert opening.dug.isdisjoint(opening.treasures)

    check = check_board(board, rules=rules)
    assert check.logic == dealt.grade
    if rules is Rules.HUNT:
        assert check.snags >= 3
        assert check.needs_traps
        assert check.perfect
    else:
        assert check.snags >= 5
        without_treasures = Board.from_layout(
            [row.replace("$", "o") for row in board.layout], start
        )
        assert check_board(without_treasures).logic


@pytest.mark.parametrize("options", [{"treasures": 0}, {"preset": "medium"}, {"preset": "expert"}])
def test_other_classic_boards_can_be_deep(options):
    assert check_board(game.deal_board(logic="deep", seed=1, **options)).snags >= 5


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.HUNT])
@pytest.mark.parametrize("options", [{"size": (3, 4), "traps": 1}, {"traps": 0}, {"traps": 54}])
def test_where_there_is_no_deep_board_the_search_ends(rules, options):
    with pytest.raises(NoFairBoard):
        game.deal_board(logic="deep", seed=1, rules=rules, **options)


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.HUNT])
def test_a_deep_game_replays_from_its_record(cli, tmp_path, rules):
    played = cli(
        f"--logic deep --rules {rules} --seed 2 --moves - --record r --json", stdin="d 0 0"
    )
    assert cli("--moves r --json").json["grid"] == played.json["grid"]
    header = (tmp_path / "r").read_text().splitlines()
    assert "logic deep" in header
    assert "grade medium" in header


@pytest.mark.parametrize(
    ("rules", "expected"), [("classic", "47f71adcefcf"), ("hunt", "348406e32e23")]
)
def test_a_seed_gives_the_same_deep_board_for_ever(rules, expected):
    """If this fails, users' seeds have changed. Mend the search, never these values."""
    boards = [
        game.deal_board(logic="deep", rules=rules, seed=seed, start=start)
        for seed, start in zip((1, -2, 10**30, 4), STARTS, strict=True)
    ]
    text = "\n".join(str(board.under("classic")) for board in boards)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == expected
