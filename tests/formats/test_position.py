import json
from io import BytesIO

import pytest

import game
from game.formats.position import read_pasted
from game.formats.source import Source
from game.solver.analysis import analyse_position
from tests.formats.refusals import assert_refusal
from tests.support.mutations import mutations

pytestmark = pytest.mark.filterwarnings("ignore:Passed over")

GRID = [list("001#"), list("111#"), list("F###")]

FORMS = [
    ("--1?/111?/*???", None),
    ("..1x/111x/*xxx", None),
    ("001-/111-/m---", None),
    ("001#/111#/M###", None),
    ("001U/111U/FUUU", None),
    ("4x3x2/001H/111H/FHHH", 2),
    ("4x3x2/001h/111h/?hhh", 2),
    ("2/0 0 1 x/1 1 1 x/! x x x", 2),
    ("2/001?/111?/#???", 2),
    ("3 4/001?/111?/f???", None),
    ("Stuck here/----------/001?/111?/F???", None),
    ("3 4 2/001?/111?/F???", 2),
    ("My game/# stuck here/ 0 0 1 ?/ 1 1 1 ?  # this row/ F ? ? ?/", None),
    ("0,0,1,/1,1,1,/F,,,", None),
    ('Stuck;;;;;/;;;;;/;0;0;1;"?";/;1;1;1;?;/;F;?;?;?;', None),
    ("2,,,/0,0,1,?/1,1,1,?/F,?,?,?", 2),
    ("0\t0\t1\t/1\t1\t1\t/F\t\t\t", None),
    (",A,B,C,D/1,0,0,1,/2,1,1,1,/3,F,,,", None),
    (",0,1,2,3/0,0,0,1,?/1,1,1,1,?/2,F,?,?,?", None),
    ("| 0 | 0 | 1 | _ |/|---|---|---|---|/| 1 | 1 | 1 | _ |/| X | _ | _ | _ |", None),
    ("\u00b7 \u00b7 1 \u25a0/1 1 1 \u25a0/F \u25a0 \u25a0 \u25a0", None),
    ("    0  1  2  3/0   0  0  1  #/1   1  1  1  #/2   F  #  #  #/Score 0. Traps 1 left.", 2),
    (json.dumps({"grid": GRID, "traps": 2}), 2),
    (json.dumps(GRID), None),
]


def analysed(text, *traps, **options):
    return game.analyse(text.replace("/", "\n"), *traps, **options)


@pytest.mark.parametrize(("text", "traps"), FORMS)
def test_one_position_in_every_spelling(text, traps):
    found = analysed(text)
    assert (found["grid"], found["traps"]) == (GRID, traps)


def test_a_count_that_is_given_wins_over_the_files():
    assert analysed("2/1???/????", 3)["traps"] == analysed("3/1??/???/???", 3)["traps"] == 3


def test_rows_from_a_program():
    lists = [[0, 0, 1, " "], ["1", "1", "1", " "], ["F", " ", " ", " "]]
    for rows in (GRID, lists, ["001?", "1 1 1 ?", "F???"]):
        assert game.analyse(rows)["grid"] == GRID
    assert game.analyse([[1, 10]], 1, covered="10")["trapped"] == [[0, 1]]
    for wrong in (3, None, [3], b"1?"):
        with pytest.raises(game.InputError, match=r"^text_or_rows must be"):
            game.analyse(wrong)


def test_the_covered_symbol_can_be_named():
    assert analysed("..1o/111O/*ooo", covered="o")["grid"] == GRID
    assert analysed("001 /111 /F   ", covered=" ")["grid"] == GRID
    assert analysed("--1./111./F...", covered=".")["grid"] == GRID


def test_a_row_that_begins_with_a_hash_is_no_comment():
    assert analysed("# # #/# 1 #/###")["grid"] == [list("###"), list("#1#"), list("###")]


@pytest.mark.parametrize("text", ["1/1?/??/??", "Game 1/1 ?/? ?/? ?", "1/1 ?/? ?/? ?"])
def test_a_count_or_a_title_is_no_column_label(text):
    assert analysed(text)["grid"] == [["1", "#"], ["#", "#"], ["#", "#"]]


@pytest.mark.parametrize(
    "covered", ["[ ] [ ] [ ]", "[] [] []", "[ ][ ][ ]", ",,", "\t\t", "| | | |"]
)
@pytest.mark.parametrize("numbers", ["1 2 1", "1 1 1", "121"])
def test_numbers_above_blank_covered_cells_are_a_row(numbers, covered):
    found = analysed(f"{numbers}/{covered}")
    assert found["grid"] == [list(numbers.replace(" ", "")), list("###")]
    assert found["traps"] is None


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2,2,/?,?,/?,?,", "22/##/##"),
        ("[[1, -1], [1, -1]]", "1#/1#"),
        ("2 3 2/[ ] [ ] [ ]/2 3 2", "232/###/232"),
        ("2 2/1?/??", "1#/##"),
        ("2 3 2/???/???", "232/###/###"),
        ("2 3/[1][2][1]/[ ][ ][ ]", "121/###"),
        ("X,1,/1,1,", "F1#/11#"),
    ],
)
def test_forms_that_could_be_misread(text, rows):
    assert analysed(text)["grid"] == [list(row) for row in rows.split("/")]


def test_our_own_output_reads_back(cli):
    arguments, moves = "--seed 2 --moves -", "dig 4 4\nmark 0 0\n"
    advice = cli(f"hint {arguments} --json", stdin=moves).json
    state = cli(f"{arguments} --json", stdin=moves)
    for printed in (cli(arguments, stdin=moves).out, state.out):
        found = cli("analyse --json", stdin=printed).json
        assert (found["grid"], found["traps"]) == (state.json["grid"], 10)
        assert found["odds"] == advice["odds"]
    ended = cli(arguments, stdin=f"{moves}resign").out
    assert cli("analyse --json", stdin=ended).json["odds"] == advice["odds"]


@pytest.mark.parametrize("rules", ["classic", "hunt", "survey"])
def test_notes_treasure_numbers_and_totals_on_our_printed_board_are_passed_over(cli, rules):
    arguments = f"--rules {rules} --seed 4 --moves -"
    moves = "dig 4 4\nnote 0 0\nmark 0 1\nnote 0 7 safe\nnote 7 7 a\n"
    state = cli(f"{arguments} --json", stdin=moves)
    for shown in (cli(arguments, stdin=moves).out, state.out):
        found = cli("analyse --json", stdin=shown).json
        assert (found["grid"], found["traps"]) == (state.json["grid"], 10)


@pytest.mark.parametrize("totals", ["=1    .   =0", "      =1"])
def test_a_surveys_margins_are_no_cells(totals):
    found = analysed(f"      0    1    2/0     0  1+1    #  =2/1     #    ?   ?s/     {totals}")
    assert found["grid"] == [list("01#"), list("###")]


@pytest.mark.parametrize(
    ("text", "line", "evidence"),
    [
        ("", None, "position"),
        ("3/1??/???/???", 1, "--traps"),
        ("1??/??/???", 2, "2 cells"),
        ("0,1,2,3/?,?,?,?/?,2,1,?/?,?,?,?", 1, "labels"),
        ("1q?/???/???", 1, "'q'"),
        ("1???q/????/????", 1, "'q'"),
        ("1??/?9?/???", 2, "'9'"),
        ("1??/???/#q#", 3, "'q'"),
        ("? B B B ?/1 2 3 2 1/? ? ? ? ?", 1, "'B'"),
        ("\u25c7\u25c7\u25c7\u25c7/1221/0000", 1, "symbol"),
        ("#### top/1221/0000", 1, "symbol"),
        ("11#/###/#BB", 3, "'B'"),
        ("? ? ?/? ? ?/1 2/0 1 ?", 3, "2 cells"),
        ("1??/?H?", 2, "'?'"),
        ("1?/??//1?/??", 4, "second"),
        ("My game/---/1??/???", 2, "drawn"),
        ("1,?,?/?,,?", 2, "empty field"),
        ("3x4x2/001H/111H/FHHH", 1, ".mine"),
        ("  0 1/0 1 #/2 # #", 3, "label"),
        ("1 2 1/? ?", 2, "2 cells"),
        (",,1/1,1,2/?,?,?", 1, "empty field"),
        ("1 2 1/? ? ?/-1 mines left", 3, "0 or more"),
        ("1 2 1/? ? ?/help me please", 3, "'help me please'"),
        ("5 | 1 2 1/6 | ? ? ?", 1, "row labels"),
        ("5 [1][2][1]/6 [?][?][?]", 1, "row labels"),
        ("17 1 2 1/18 ? ? ?", 1, "'17'"),
        ("  4 5 6/7 1 2 1/8 ? ? ?", 1, ""),
        ("  A B C/7 1 2 1/8 ? ? ?", 2, "row labels"),
        ("  4 5 6/0 1 2 1/1 ? ? ?", 1, ""),
        ("0 | 1 2 1/1 | ? q ?/2 | ? ? ?", 2, "'q'"),
        ("1 | 1 q 1/2 | ? ? ?/3 | ? ? ?", 1, "'q'"),
        ('{"grid": 3}', 1, '"grid"'),
        ('{"grid": ["1?"], "traps": -1}', 1, "0 or more"),
        ("  0 1/0 1 #/Score 0 Traps -3 left", 3, "0 or more"),
        ("trapsweeper record 1", None, "--moves"),
        pytest.param("?" * 257, None, "256", id="wide"),
        pytest.param("?/" * 9000, None, "256", id="tall"),
        pytest.param("?" * 2**21, None, "1 MiB", id="large"),
        pytest.param("[" * 99999, None, "list", id="deep"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, line, evidence):
    with pytest.raises(game.InputError) as refusal:
        analysed(text)
    assert_refusal(refusal.value, line, evidence)


@pytest.mark.parametrize("text", [form[0] for form in FORMS], ids=len)
def test_a_damaged_position_gives_an_analysis_or_our_own_error(text):
    for damaged in mutations(text.replace("/", "\n").encode(), 120):
        try:
            position, odds, *_ = analyse_position(*read_pasted(Source(BytesIO(damaged), "f")))
        except game.InputError as error:
            assert str(error).isprintable()
        else:
            assert len(odds.weights) == position.grid.area - position.opened
