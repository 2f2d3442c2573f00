"""Board codes."""

import random
import string
from itertools import combinations

import pytest

import game
from game.formats.any_board import read_any_board
from game.formats.board_code import board_code, board_of_code, is_board_code
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.setup import Rules
from tests.formats.refusals import assert_refusal

# Players keep their codes. None of these may ever change.
RELEASED = [
    ("ts1-npqc1gc17th9zcc9", "x", None, Rules.CLASSIC),
    ("ts1-gq8wsc4xk6bbbqheqgvj4", "xoo$/oooo/$xxx/xxxx", (0, 2), Rules.CLASSIC),
    ("ts1-vkkzm1aekgqqd1j3yqfg", "xoo$o/ooxoo/$ooox", None, Rules.HUNT),
    ("ts1-0kpb1s8jvqnv2y44", "o$/xo", (0, 0), Rules.HUNT),
    (
        "ts1-4zmyhasfynn58rxgr8rt86519m3k0qvw8c80",
        "xoo$ooox/oo$oxooo/$oooooxo/oxoo$ooo/ooo$ooxo/$xoooo$o/ooox$ooo/x$ooox$o",
        (7, 7),
        Rules.CLASSIC,
    ),
]
HUNT = RELEASED[2][0]
CLASSIC = RELEASED[-1][0]


def read_file(text):
    return read_any_board(Source.of_text(text, "code.txt"))


@pytest.mark.parametrize(("code", "layout", "start", "rules"), RELEASED)
def test_released_codes_keep_their_meaning(code, layout, start, rules):
    board = Board.from_layout(layout.split("/"), start, rules)
    assert board_code(board) == code
    assert board_of_code(code) == board_of_code(code.upper()) == board


def test_a_surveys_code_holds_its_lines():
    layout = ["ooo$$", "oooxo", "ox$$o", "ooooo"]
    board = Board.from_layout(layout, (0, 0), "survey", [("row", 0), ("row", 2), ("col", 4)])
    assert board_code(board) == "ts2-8dddgnzzhezhn457rpdezqschc"
    assert board_of_code(board_code(board)) == board
    largest = Board.from_layout(["ox$oo" * 2] * 10, rules="survey")
    assert board_of_code(board_code(largest)) == largest


@pytest.mark.parametrize(
    "copied",
    [
        "TS1-OKPB-IS8J-VQNV-2Y44",
        "tsl-okpbls8jvqnv2y44",
        "ts1-0kpb1s8j--vqnv2y44-",
    ],
)
def test_a_code_may_be_copied_by_hand(copied):
    assert game.load_board(copied) == board_of_code("ts1-0kpb1s8jvqnv2y44")


@pytest.mark.parametrize(("rows", "cols"), [(1, 256), (256, 1), (5, 5), (16, 30), (256, 256)])
def test_a_board_of_any_size_comes_back(rows, cols):
    rng = random.Random(rows)
    layout = ["".join(rng.choices("ox$", k=cols - 1)) + "$" for _ in range(rows)]
    board = Board.from_layout(layout, (rows - 1, cols - 1), Rules.HUNT)
    assert read_file(board_code(board)) == board


def test_a_classic_board_takes_at_most_40_characters():
    assert len(board_code(game.deal_board(seed=1))) <= 40


def test_boards_that_differ_in_one_cell_have_unrelated_codes():
    layouts = [["o" * 8] * 7 + ["x".rjust(col + 1, "o").ljust(8, "o")] for col in range(8)]
    codes = [board_code(Board.from_layout(layout))[4:] for layout in layouts]
    for first, second in combinations(codes, 2):
        assert sum(a == b for a, b in zip(first, second, strict=True)) < len(first) / 4


def slips(code):
    """Yield the code cut short, and with a character dropped, added, changed or swapped."""
    for at in range(len(code)):
        yield code[:at]
        yield code[:at] + code[at + 1 :]
        for char in string.ascii_lowercase + string.digits + "-=\u00e9":
            yield code[:at] + char + code[at + 1 :]
            yield code[: at + 1] + char + code[at + 1 :]
    for a, b in combinations(range(len(code)), 2):
        yield code[:a] + code[b] + code[a + 1 : b] + code[a] + code[b + 1 :]


def test_every_slip_is_refused():
    forgiven = str.maketrans("oil", "011", "-")
    for slip in slips(CLASSIC):
        if slip.translate(forgiven) != CLASSIC.translate(forgiven):
            with pytest.raises(InputError):
                board_of_code(slip)


def test_a_code_is_told_from_the_name_of_a_file():
    assert all(map(is_board_code, [HUNT, f" {HUNT.upper()}\n", HUNT[:9], "ts2-abc"]))
    assert not any(map(is_board_code, ["", "classic", "ts1-week.txt", "ts1-a/b"]))


@pytest.mark.parametrize(
    "text",
    [HUNT, f"\ufeff# For Monday\r\n\r\n  {HUNT} \r\n\r\n# Good luck", f"{HUNT[:15]}\n{HUNT[15:]}"],
)
def test_a_file_may_hold_a_code(text):
    assert game.parse_board(text) == board_of_code(HUNT)


@pytest.mark.parametrize(
    ("text", "line", "evidence"),
    [
        (f"# For Monday\n{HUNT[:-2]}", 2, "cut short"),
        (HUNT[:-1] + "u", 1, "'u'"),
        (HUNT.replace("ts1", "ts2"), 1, "mistyped"),
        (HUNT.replace("ts1", "ts3"), 1, "upgrade"),
        (f"{HUNT}\n{CLASSIC}", 2, "second board"),
        (f"{HUNT}\nstart 0 1", 2, "more follows"),
    ],
)
def test_a_bad_code_in_a_file_is_refused(text, line, evidence):
    with pytest.raises(InputError) as refusal:
        read_file(text)
    assert_refusal(refusal.value, line, evidence)
