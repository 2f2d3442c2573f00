"""Other people's boards."""

import json
import zipfile
from io import BytesIO

import pytest

import game
from game.formats.any_board import read_any_board, read_any_boards
from game.formats.source import Source
from tests.formats.refusals import assert_refusal
from tests.support.mutations import mutations
from tests.support.streams import Endless, Trickle

pytestmark = pytest.mark.filterwarnings("ignore:Passed over")

BOARD = ["ooox", "oooo", "xooo"]
TATHAM = ["oooxo", "ooooo", "oooox", "oooox"]
RAWVF = "Width: 4/Height: 3/Mines: 2/Board:/000*/0000/*000/"
SAVE = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection/GAME    :5:Mines/PARAMS  :5:5x4n3/"
MBF = bytes.fromhex("04 03 00 02 03 00 00 02")

FORMS = [
    ("3 4 2/. . . */. . . ./* . . .", BOARD, None),
    ("Week 3/3,4,2,/0,0,0,1/0,0,0,0/1,0,0,0", BOARD, None),
    ("2 3 1/0 0 1/0 0 0", ["oox", "ooo"], None),
    ("3 4/...X/..../X.../0 1", BOARD, (0, 1)),
    ("...X/..../X.../2, 3", BOARD, (2, 3)),
    ("3 4 2/0 0 0 1/0 0 0 0/1 0 0 0/1 2", BOARD, (1, 2)),
    (",A,B,C,D/1,,,,mine/2,,,,/3,Trap,,,", BOARD, None),
    ("Cave,,,,,/,0,1,2,3,/0,0,0,0,1,/1,0,0,0,0,/2,1,0,0,0,/,,,,,", BOARD, None),
    ("row;1;2;3;4/1;o;o;o;x/2;o;o;o;o/3;x;o;o;o/start;0;1", BOARD, (0, 1)),
    ("3 4/  0123/0 ooox/1 oooo/2 xooo", BOARD, None),
    ("| | a | b |/|---|---|---|/| 1 | x | o |/| 2 | o | $ |", ["xo", "o$"], None),
    ("\tA\tB/1\ttreasure\t/2\t\tmine", ["$o", "ox"], None),
    ("A B C D/o o o x/o o o o/x o o o", BOARD, None),
    ("1 o o o x/2 o o o o/3 x o o o", BOARD, None),
    ("Treasure island/empty,TRAP/treasure,empty", ["ox", "$o"], None),
    ("empty mine/treasure empty", ["ox", "$o"], None),
    ('{"seed": 1, "start": [0, 1], "layout": ["ooox", "oooo", "xooo"]}', BOARD, (0, 1)),
    ('{/ "layout": [/  "x$"/ ],/ "start": null/}', ["x$"], None),
    ("5x4:0,0,u10021", TATHAM, (0, 0)),
    ("5x4n3a:1,2,m8A629", TATHAM, (2, 1)),
    ("5x4:10021", TATHAM, None),
    ("mines.html#5x4%3A0%2C0%2Cm8a629", TATHAM, (0, 0)),
    (SAVE + "DESC    :10:0,1,m8a629/MOVE    :4:O0,1", TATHAM, (1, 0)),
    (RAWVF + "Events:/0.0 rr (50 2)/0.1 lc 2 3 (20 40)/0.2 lr 2 3 (20 40)", BOARD, (2, 1)),
    ("RawVF_Version: Rev3/SquareSize: 32/" + RAWVF + "0.0 start/0.2 lr (40 8)", BOARD, (0, 1)),
    (RAWVF + "Events:/0.2 lr (50 2)", BOARD, None),  # its first click hit a mine
    (MBF.hex(" "), BOARD, None),
]


def as_bytes(text):
    return text.replace("/", "\n").encode()


def read(data, name="f"):
    return read_any_board(Source(Trickle(data), name))


@pytest.mark.parametrize(("text", "layout", "start"), FORMS)
def test_each_form(text, layout, start):
    for data in (as_bytes(text), text.replace("/", "\r\n").encode("utf-16")):
        board = read(data)
        assert (board.layout, board.start) == (layout, start)


def test_an_mbf_needs_no_name():
    assert read(MBF).layout == BOARD
    for damaged, cause in [
        (MBF[:-1], "exactly 8 bytes"),
        (MBF[:-1] + b"\3", "3 0 is off the board"),
        (MBF[:-2] + b"\3\0", "two mines at 0 3"),
    ]:
        with pytest.raises(game.InputError, match=cause):
            read(damaged, "f.mbf")


@pytest.mark.parametrize(
    ("text", "line", "evidence"),
    [
        ("3 4 3/...*/..../*...", 1, "3x4"),
        ("4 3 2/...*/..../*...", 1, "4 rows"),
        ("3 4/3 1/0 0 0 1/1 0 0 0", 2, "2 cells"),
        ("0 0 0/0 1 0/0 1", 3, "2 cells"),
        ("x../.../5 5", 3, "5 5"),
        ("2 3/x../.../1 1/1 2", 4, "second"),
        (",A,B,C/1,x,o,o/2,o,o", 3, "2 cells"),
        (",A,B,C/1,x,o,o/3,o,o,o", 3, "label"),
        (",A,B/1,x,gold/2,o,o", 2, "'gold'"),
        ('{"layout": ["xo"]}/{"layout": ["ox"]}', 2, "JSON"),
        ('{"layout": ["xo", "o"]}', None, "layout"),
        *((f'{{"layout": {wrong}}}', 1, "list") for wrong in ("5", '"xo"', '[["x"]]', "[]")),
        ('{"layout": null}', 1, "deal --json"),
        ("//trapsweeper record x", 3, "first line"),
        ('{"layout": ["xo"], "start": [0, 0]}', None, "0 0"),
        ('{"grid": [["1", "#"]], "traps": 1}', None, "'trapsweeper analyse'"),
        ("9x9n35#12345", None, "seed"),
        ("9x9:r35,u,abc", None, "seed"),
        ("5x4:0,0,m8a62", None, "needs 5"),
        ("999x999:0,0,m8a62", None, "256"),
        (RAWVF.replace("Mines: 2", "Mines: 3"), None, "3 mines"),
        (RAWVF.replace("Height: 3", "Height: 2"), 7, "Height"),
        (RAWVF.replace("Width: 4", "Width: 400"), None, "256"),
        ("4x3x2/001H/111H/FHHH", None, "'trapsweeper analyse'"),
        ("01?/01?/011", None, "'trapsweeper analyse'"),
        ("# MINESWEEPER-BOARD v0.1/rows: 1/[real]/*1/[view]/U1", None, "[real]"),
        pytest.param("1 1/*/" * 1300, 3, "second", id="many fields"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, line, evidence):
    with pytest.raises(game.InputError) as refusal:
        read(as_bytes(text))
    assert_refusal(refusal.value, line, evidence)


def test_a_format_that_we_do_not_read_is_named(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    for command in ("check b.xlsx", "analyse b.xlsx", "--board classic --moves b.xlsx"):
        assert ".xlsx, .ods): save it as CSV" in cli(command).refusal
    (tmp_path / "game.avf").write_bytes(b"4\0\1\2")
    assert "convert it to RAWVF" in cli("check game.avf").refusal


def test_an_endless_stream_is_refused():
    with pytest.raises(game.InputError, match="limit for a board file is 1 MiB"):
        read_any_board(Source(Endless(b"o" * 4096), "f"))


@pytest.mark.parametrize(
    "data", [MBF, as_bytes("1 2/*./2 1/./*/0 0"), *(as_bytes(form[0]) for form in FORMS)], ids=len
)
def test_a_damaged_file_gives_boards_or_our_own_error(data):
    for damaged in mutations(data, 120):
        try:
            boards = read_any_boards(Source(BytesIO(damaged), "f"))
        except game.InputError as error:
            assert str(error).startswith("f:")
            assert str(error).isprintable()
        else:
            assert [game.parse_board(str(board)) for board in boards] == boards


def test_a_board_on_standard_input_or_as_an_id(cli):
    dealt = cli("deal --seed 3 --json").out
    assert cli("deal --board - --json", stdin=dealt).json == json.loads(dealt) | {"seed": None}
    assert cli("sweep - 0 2", stdin=MBF).out == "1 mines adjacent to this location\n"
    assert cli("deal --board 5x4:0,0,m8a629 --json").json["layout"] == TATHAM
    assert "cannot both read" in cli("--board - --moves -").refusal
    assert "ROW COL or --all" in cli("sweep -", stdin="x.").refusal


def test_sweep_answers_a_contest(cli):
    fields = "2 2\n*.\n..\n1 3\n.*.\n0 0\n"
    assert cli("sweep - --all", stdin=fields).out == "Field #1:\n*1\n11\n\nField #2:\n1*1\n"
    assert cli("sweep - --all", stdin="1 1\n*\n" * 1300).out.endswith("\nField #1300:\n*\n")
    assert cli("sweep - --all", stdin="1 1\n*\n0 0\n").out == "*\n"
    assert ":5: " in cli("sweep - --all", stdin="1 1\n*\n2 2\n..\n.q\n").refusal
