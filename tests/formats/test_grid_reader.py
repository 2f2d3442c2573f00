"""What boards and positions share: one way to split rows, and no row dropped in silence."""

import os
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import game
from game.formats.position import read_pasted
from game.formats.source import Source
from game.solver.analysis import analyse_position
from game.view.analysis import analysis_lines
from tests.formats.refusals import assert_refusal
from tests.support.paths import FIXTURES

pytestmark = pytest.mark.filterwarnings("ignore:Passed over")

BOARD = ["xooo", "oo$o", "ooox"]
POSITION = ["1??1", "12?1", "?11?"]
SMILE = "\U0001f642"
BLUE = "\U0001f7e6"

KINDS = [
    pytest.param(BOARD, lambda text: game.parse_board(text).layout, id="board"),
    pytest.param(POSITION, lambda text: game.analyse(text)["grid"], id="position"),
]


@pytest.mark.parametrize(("rows", "read"), KINDS)
@pytest.mark.parametrize(
    ("before", "between", "after"),
    [
        ("", "", ",,"),
        ("\t", "", ""),
        (",", ",", ",,"),
        ('"', '";"', '"'),
        ('"', " ", '",'),
        ("| ", " | ", " |"),
        ("\u2502 ", " ", " \u2502"),
    ],
)
def test_both_kinds_take_the_same_separators_and_padding(rows, read, before, between, after):
    saved = [before + between.join(row) + after for row in rows]
    assert read("\n".join(saved)) == read("\n".join(rows))


@pytest.mark.parametrize(
    "text",
    [
        '"","V1","V2","V3"/"1",0,1,0/"2",2,0,0',  # R's write.csv
        '"V1","V2","V3"/NA,"x",NA/"$",NA,NA',
        '"V1" "V2" "V3"/"1" 0 1 0/"2" 2 0 0',  # its write.table
        ",,/2,3,/o,x,o/$,o,o",
        ",col0,col1,col2/0,0,1,0/1,2,0,0",
        ",Col 1,Col 2,Col 3/Row 1,o,x,o/Row 2,$,o,o",
        "     0    1   2/0  NaN  1.0 NaN/1  2.0  NaN NaN",  # as pandas prints
        "0.000e+00 1.000e+00 0.000e+00/2.000e+00 0.000e+00 0.000e+00",  # NumPy's savetxt
    ],
)
def test_a_board_as_programs_save_it(text):
    assert game.parse_board(text.replace("/", "\n")).layout == ["oxo", "$oo"]


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        (",,/,1,/,,", "###/#1#/###"),
        ("1,1,/,1,/,,", "11#/#1#/###"),
        (",1,2/1,2,/,,", "#12/12#/###"),
        ("A,B,C/,,/,1,/,,", "###/#1#/###"),
        (",0,1/0,,/1,,1", "##/#1"),
    ],
)
def test_where_empty_fields_are_cells_no_row_is_lost(text, grid):
    assert "/".join(map("".join, game.analyse(text.replace("/", "\n"))["grid"])) == grid


@pytest.mark.parametrize(
    ("text", "line"),
    [("Week three,,/,,/,,2/,,", 2), ("2,3,/1,,/,,", 1), (",left,right/0,1,?/1,?,?", 1)],
)
def test_what_may_be_a_row_or_a_heading_is_refused(text, line):
    with pytest.raises(game.InputError) as refusal:
        game.analyse(text.replace("/", "\n"))
    assert_refusal(refusal.value, line, "")


@pytest.mark.parametrize(("rows", "read"), KINDS)
@pytest.mark.parametrize(
    "title", ["Game 2", "No. 5", "Level 1:", "help", "8x8, easy", "Cave\n====", "Cave 1\n------"]
)
def test_a_title_changes_nothing(rows, read, title):
    assert read("\n".join([title, *rows])) == read("\n".join(rows))


@pytest.mark.parametrize(("rows", "read"), KINDS)
@pytest.mark.parametrize(
    "line", ["////", "@%&+", "@%&", "BBBB", "B B B B", "1q11111", SMILE * 4, SMILE * 5]
)
def test_a_line_that_could_be_a_row_is_refused_above_and_below(rows, read, line):
    for lines, number in (([line, *rows], 1), ([*rows, line], 4)):
        with pytest.raises(game.InputError) as refusal:
            read("\n".join(lines))
        assert_refusal(refusal.value, number, "")


@pytest.mark.parametrize(
    "path", sorted((FIXTURES / "bad-positions").iterdir()), ids=os.path.basename
)
@pytest.mark.parametrize("options", [[], ["--traps", 1]])
def test_a_first_row_is_no_title_or_count(cli, path, options):
    assert cli("analyse", path, *options).refusal.startswith(f"{path}:1: ")


@pytest.mark.parametrize(
    ("text", "covered", "line"),
    [
        (f"{SMILE * 4}\n{BLUE * 4}", BLUE, 1),
        ("111\n   \n111", None, 2),
        ("11 \n\n11 ", " ", 3),
        ("1?1\n|---|\n|1?|", None, 3),
        ("  0 1\n0 1 ?\n1 ? ?\n3 ? ? bottom", None, 4),
        ("  0 1\n0 1 ?\n1 ? ?\n1 1", None, 4),
    ],
)
def test_other_rows_that_must_not_be_dropped(text, covered, line):
    with pytest.raises(game.InputError) as refusal:
        game.analyse(text, covered=covered)
    assert_refusal(refusal.value, line, "")


@pytest.mark.parametrize(
    ("text", "traps", "numbers"),
    [
        ("1??/???", None, []),
        ("Stuck//2/1??/# lower half/???", None, [1]),
        ("2/1??/???", 1, [1]),
        (",,,/,1,1,1/,?,?,?/,,,", None, []),
        ("2 3/,,/1,1,1/?,?,?", None, []),
        ("| | | |/|---|---|---|/|1|1|1|/|?|?|?|", None, [2]),
        ("        /1??     /???     ", None, []),
        ("```/,A,B/1,1,?/2,?,?/```/Any ideas?", None, [6]),
    ],
)
def test_every_line_is_accounted_for(text, traps, numbers):
    source = Source.of_text(text.replace("/", "\n"), "f")
    read_pasted(source, traps)
    assert sorted(source.passed_over) == numbers


def test_analyse_says_what_it_passed_over(cli):
    titled = "Stuck here\n1?\n??\n"
    assert "line 1 ('Stuck here')" in cli("analyse", stdin=titled).out
    as_json = cli("analyse --json", stdin=titled)
    assert "line 1 ('Stuck here')" in as_json.err
    assert as_json.json == cli("analyse --json", stdin="1?\n??\n").json


# Each has a {} for each cell of one row.
BRACKETED_ROWS = ["[{}][{}][{}]", "({}) ({}) ({})", "['{}', '{}', '{}']", "['{}' '{}' '{}']"]
OTHER_ROWS = ["|{}|{}|{}|", "|{}{}{}|", "{},{},{}", "{}\t{}\t{}", "{}{}{}", "\u2502{}{}{}\u2502"]


def written(shape, rows):
    return "\n".join(shape.format(*row) for row in rows)


@pytest.mark.parametrize("shape", BRACKETED_ROWS + OTHER_ROWS)
@pytest.mark.parametrize(
    "rows", [["   ", "111", "???"], ["   ", "   ", "111", "???"], ["???", "111", "   "]]
)
def test_a_blank_row_beside_a_position_is_refused(shape, rows):
    with pytest.raises(game.InputError):
        game.analyse(written(shape, rows))


@pytest.mark.parametrize("shape", [*BRACKETED_ROWS, "|{}|{}|{}|", "\u2502{}\u2502{}\u2502{}\u2502"])
def test_a_blank_column_in_brackets_or_boxes_is_no_margin(shape):
    with pytest.raises(game.InputError) as refusal:
        game.analyse(written(shape, [" 1?"] * 3))
    assert_refusal(refusal.value, 1, "empty field")


@pytest.mark.parametrize("shape", BRACKETED_ROWS)
def test_empty_brackets_around_a_board_are_cells(shape):
    assert game.parse_board(written(shape, ["   ", " xo", " o$"])).layout == ["ooo", "oxo", "oo$"]


@pytest.mark.parametrize(
    ("position", "line"),
    [
        ([[" ", " ", " "], [1, 1, 1], ["?", "?", "?"]], 1),
        ("[[' ',' ',' '],['1','1','1'],['?','?','?']]", 1),
        ("3 3\n,,\n1,1,1\n?,?,?", 2),
        (",A,B,C\n1,,,\n2,1,1,1\n3,?,?,?", 2),
    ],
)
def test_a_blank_row_that_is_listed_counted_or_labelled_is_refused(position, line):
    with pytest.raises(game.InputError) as refusal:
        game.analyse(position)
    assert_refusal(refusal.value, line, "")


def test_a_pipe_gives_each_line_as_soon_as_it_ends():
    read_end, write_end = os.pipe()
    # The pipe is closed first, so that a reader that wrongly waits is released.
    with (
        Source(open(read_end, "rb"), "pipe") as source,
        ThreadPoolExecutor(1) as pool,
        open(write_end, "wb", buffering=0) as pipe,
    ):
        for number, text in enumerate(["q", "", "dig 0 0"], 1):
            pipe.write(f"{text}\n".encode())
            assert pool.submit(next, source).result(timeout=30) == (number, text)


@pytest.mark.parametrize("between", ["", " ", ","])
def test_typos_in_an_outer_row_of_a_position_never_drop_it(between):
    rng = random.Random(1)
    for _ in range(400):
        width = rng.randint(5, 9)
        rows = [rng.choices("0123??F", k=width) for _ in range(3)]
        damaged = rng.choice([rows[0], rows[-1]])
        for _ in range(rng.randint(1, 2)):
            col = rng.randrange(len(damaged))
            damaged[col : col + rng.randint(0, 1)] = rng.choice("ql/@9")
        text = "\n".join(between.join(row) for row in rows)
        with pytest.raises(game.InputError):
            read_pasted(Source.of_text(text, "f"), traps=1)


@pytest.mark.parametrize("width", [4, 120])
def test_colour_moves_nothing_in_the_position_as_read(width):
    text = "\n".join(["1".ljust(width, "?"), "F".ljust(width, "?")])
    analysis = analyse_position(*read_pasted(Source.of_text(text, "f")))
    coloured = [
        re.sub(r"\x1b\[[0-9;]*m", "", line) for line in analysis_lines(analysis, colour=True)
    ]
    assert coloured == list(analysis_lines(analysis, colour=False))
