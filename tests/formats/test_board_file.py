import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import game
from game.formats.any_board import read_any_board
from game.formats.source import Source
from game.model.board import Board
from tests.formats.refusals import assert_refusal
from tests.support.games import layouts
from tests.support.paths import FIXTURES
from tests.support.streams import Endless, Trickle

pytestmark = pytest.mark.filterwarnings("ignore:Passed over")

BOARD = ["xoo$o", "ooxoo", "$ooox"]


def read(data):
    return read_any_board(Source(Trickle(data), "f"))


@pytest.mark.parametrize(
    "path", sorted((FIXTURES / "same-board").iterdir()), ids=lambda path: path.name
)
def test_the_same_board_as_people_save_it(path):
    assert game.load_board(path).layout == read(path.read_bytes()).layout == BOARD


@pytest.mark.parametrize(
    ("name", "line", "evidence"),
    [
        ("ragged", 2, "4 cells"),
        ("size-disagrees", 1, "4 rows"),
        ("trap-or-treasure", 2, "'T'"),
        ("typo-in-first-row", 1, "'q'"),
        ("hash-as-trap", 1, "'#'"),
        ("zero-for-o", 1, "column 1"),
        ("two-boards", 4, "second"),
        ("start-on-trap", 4, "0 0"),
        ("space-as-row", 2, "space"),
        ("empty", None, "no board"),
    ],
)
def test_bad_boards_name_the_line_and_the_cause(cli, name, line, evidence):
    path = FIXTURES / "bad-boards" / f"{name}.txt"
    message = cli("--board", path, "--moves", "-").refusal
    assert message.startswith(f"{path}:")
    assert_refusal(message, line, evidence)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2 2/0 1/1 0", "ox/xo"),  # a size, since the rest fits it
        ("2 2/0 1/1 0/0 0", "ox/xo"),
        ("1 1/0 1/1 0", "xx/ox/xo"),  # a row, since the rest does not
        ("0 1/0 0", "ox/oo"),
        ("x o/o o/0 0", "xo/oo"),
        ("1 1/x 1/1 1/0 0", "oo/xo/oo/oo"),
        ("3,,,,/x,o,o,,/o,o,o,,/o,o,$,,/,,,,", "xoo/ooo/oo$"),
        ("My board,,,/,,,/,x,o,o/,o,o,$", "xoo/oo$"),
        ("x,,/,,/,,$", "xoo/ooo/oo$"),
        ("x,,/,,$/,,", "xoo/oo$/ooo"),
        ("2,3,,,/,,,,/x,,$,,/,,,,", "ooo/xo$"),
        ("x,o,o,/o,o,$,", "xoo/oo$"),
        ("\tx o o/\to o $", "xoo/oo$"),
        ("x\t\t/\t\t$", "xoo/oo$"),
        ('"x o o"/"o o $"', "xoo/oo$"),
        ("| x | o |/|---|---|/| o | $ |", "xo/o$"),
        (",,/x,o,o/o,o,$", "xoo/oo$"),
        ("| | |/|---|---|/|x| |/| |$|", "oo/xo/o$"),
        ("| | |/|---|---|/|x|o|/|o|$|", "xo/o$"),
        ("\u2502x\u2502 \u2502/\u2502 \u2502$\u2502", "xo/o$"),
        ("1,,2/,1,/,,", "xo$/oxo/ooo"),
        ("Board 1/-------/2 3/x o o/o o $", "xoo/oo$"),
        ("2026-10-01/2 3/x o o/o o $", "xoo/oo$"),
        ("Start of week 2/x o o/o o $", "xoo/oo$"),
        ("xoo/ooo/# halfway down/ooo/oo$", "xoo/ooo/ooo/oo$"),
        ("```text/xoo/oo$/```", "xoo/oo$"),
        ("+---+/|xoo|/|oo$|/+---+", "xoo/oo$"),
        ("Room 1/x o o o o/o o o o $", "xoooo/oooo$"),
        ("Start here/# x o o/x o o # top/o o $ # row 1", "xoo/oo$"),
        ("x\u00a0o/o\u00a0$/\x1a", "xo/o$"),
        ("x o o//o o $//o o o", "xoo/oo$/ooo"),
        ("# Week 3/xoo/oo$", "xoo/oo$"),
        ("# Board 1/x o o/o o $", "xoo/oo$"),
        ("# 2 x 4/xooo/ooo$", "xooo/ooo$"),
        ("room 1/xoooo/oooo$", "xoooo/oooo$"),
        ("My board/--------/xooo/ooo$", "xooo/ooo$"),
        ("Cave/----/x o o o/o o o $", "xooo/ooo$"),
        ("Cave/\u2014\u2014\u2014\u2014/xooo/ooo$", "xooo/ooo$"),
        ("My board/----/x--$/----", "oooo/xoo$/oooo"),
        ("* * */* * *", "xxx/xxx"),
        ("mine,empty,trap/x,o,o", "xox/xoo"),
        ("No. 5/x o o/o o $", "xoo/oo$"),
        ("8x8, easy/xoo/oo$", "xoo/oo$"),
        ("Cave/===/xoo/oo$", "xoo/oo$"),
        ("xoo/   /oo$", "xoo/oo$"),
        ("A B C/1 0 1 0/2 0 0 1", "oxo/oox"),
        (",0,1,2/0,0,1,0/1,0,0,2/2,1,0,0", "oxo/oo$/xoo"),  # as pandas saves it
        (",0/0,1/1,2", "x/$"),
        (",0,1/0,1.0,/1,,2.0", "xo/o$"),
        ("2 2/--/--", "oo/oo"),
        ("[[0, 0], [0, 0], [0, 0]]", "oo/oo/oo"),
        ("Rules of play/xoo/oo$", "xoo/oo$"),
    ],
)
def test_forms_that_could_be_misread(text, rows):
    assert game.parse_board(text.replace("/", "\n")).layout == rows.split("/")


@pytest.mark.parametrize(
    ("text", "line", "evidence"),
    [
        ("o,o,o,#/o,o,o,o", 1, "'#'"),
        ("1 2 1 1/0 0 # 0", 2, "'#'"),
        ("x o #/o o #", 1, "'#'"),
        ("x o o/o # o/o o o", 2, "'#'"),
        ("x o o/o o o/# o o", 3, "'#'"),
        ("3 3/#oo/xoo/ooo/ooo", 2, "'#'"),
        ("trap,o,o,gold/o,o,o,o/x,o,o,$", 1, "'gold'"),
        ("bomb,,,gold/x,,,/,x,,$", 1, "'bomb'"),
        ("B B B/o o o/x o $", 1, "'B'"),
        ("..../..x../.....", 1, "4 cells"),
        ("# First/xoo/ooo/# Second/oox/ooo", 5, "second"),
        ("Board 1/xoo/ooo/# Board 2/oox/ooo", 5, "second"),
        ("xoo$/ooxo/----/$ooo/ooox", 3, "drawn"),
        ("Cave/----/x--$/--x-", 2, "drawn"),
        ("xoo$ oooq/ooxooooo/$ooooooo", 1, ""),
        ("xoo$oooo top/ooxooooo/$ooooooo", 1, ""),
        ("o o $ x  top row/o x o o/o o o o", 1, "'top'"),
        ("\u2026x\u2026$/.x....../........", 1, "'\u2026'"),
        ("\u2014x\u2014/-x-$-/-----", 1, "'\u2014'"),
        ("\u0445\u043e\u043e$/xoo$/ooxo", 1, "'\u0445'"),
        ("ssxo/xoo$/ooxo", 1, "'s'"),
        ("   / * /   ", 2, "space"),
        ("*   *", 1, "space"),
        ("Txoo$/oooo/$xxx/ooxo", 1, "'T'"),
        ("t t t/x o o", 1, "'t'"),
        ("q,,,/x,,,/,,,$", 1, "'q'"),
        ("xo o o/x o o o", 1, "'xo'"),
        ("xoqo/xoooo/ooooo", 1, "'q'"),
        ("xoo/oooo/oooo", 1, "3 cells"),
        ("0 -1 0/0 0 -1", 1, "'-1'"),
        ("10020/00300", 2, "'3'"),
        ("xoo/ooo/The end", 3, "'The end'"),
        ("xoo/ooo//oox/ooo", 4, "second"),
        ("xoo/ooo/start 1 1/oox/ooo", 4, "second"),
        ("x,o,o/,,/o,o,x", 2, "blank line"),
        ("5 | x o o/6 | o o $", 1, "row labels"),
        ("xoo/start 5 5", 2, "5 5"),
        ("xoo/start 1", 2, "'start'"),
        ("oz,o,o,$,,/o,$,o,x,,/x,o,o,o,,/,,,,,", 1, "'oz'"),
        ("x,o,o,,/o,,$,,/,,,,", 2, "size line"),
        ("xo$/rules hunts", 2, "'hunts'"),
        ("xo$/rules hunt/rules survey", 3, "second"),
        ("xoo/rules hunt", 2, "treasure"),
        ("xo$/rules hunt/surveyed rows 0", 3, "rules survey"),
        ("xo$/rules survey/surveyed rows 1", 3, "row 1"),
        ("xo$/rules survey/surveyed rows 0 cls 1", 3, "'surveyed'"),
        ("xo$/rules survey/surveyed", 3, "'surveyed'"),
        ("8 8", 1, "'8'"),
        ("300 300/xo", 1, "300 rows"),
        ("o" * 257, None, "256"),
        ("o/" * 257, 257, ""),
        ("x \x1b o/o o o", None, "'\\x1b'"),
        ("2 2/x o/o $/3x3", 4, "3 cells"),
        ("2 2/x o/o $/3X3", 4, "3 cells"),
    ],
)
def test_what_could_mean_two_things_is_refused(text, line, evidence):
    with pytest.raises(game.InputError) as refusal:
        game.parse_board(text.replace("/", "\n"))
    assert_refusal(refusal.value, line, evidence)


@st.composite
def saved_forms(draw):
    """A board, and its bytes in some mix of the accepted forms."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    layout = draw(layouts())
    board = Board.from_layout(layout)
    height, width = board.rows, board.cols
    between = pick("", " ", "  ", "\t", ",", ", ", ";", "|", " | ")
    alphabet = pick("letters", "digits", "solved" if board.traps else "letters")
    empties = [*"oO.-_", *[""] * (between in ("\t", ",", ";") and width > 1)]
    symbols = {"x": pick(*"xX*mM"), "o": pick(*empties), "$": "$"}
    if alphabet == "digits":
        symbols = {"x": "1", "o": "0", "$": "2"}
    quote = pick("", '"') if between.strip() in (",", ";") and width > 1 else ""
    border = pick("", "|") if "|" in between else ""
    indent = pick("", "   ")

    def cell(row, col):
        kind = layout[row][col]
        return str(board.count(row, col)) if (alphabet, kind) == ("solved", "o") else symbols[kind]

    lines = [
        indent
        + border
        + between.join(quote + cell(r, c) + quote for c in range(width))
        + border
        + pick("", " ")
        for r in range(height)
    ]
    sizes = [f"{height} {width}", f"{height},{width}", f"{height}x{width}"]
    size = pick(None, *sizes, *[str(height)] * (height == width))
    blank_cells = not symbols["o"] and alphabet == "letters"
    # Without a size line, these few forms have another reading that comes first.
    assume(size or not (blank_cells and set(layout[0]) == {"o"}))
    assume(size or alphabet == "letters" or (width > 3 and height > 1))
    assume(size or {*"".join(lines)} - {"*", " "})
    closing = ["0 0"] * (size is not None and draw(st.booleans()))
    above = pick(
        [], ["\u00cele au tr\u00e9sor, level 1", ""], ["# made for the class of today", ""]
    )
    text = pick("\n", "\r\n", "\r").join(
        [*above, *filter(None, [size]), *lines, *closing, *pick([], [""], ["", ""])]
    )
    return layout, text.encode(pick("utf-8", "utf-8-sig", "utf-16", "cp1252"))


@given(saved_forms())
def test_any_board_in_any_accepted_form_reads_back_the_same(form):
    layout, data = form
    assert read(data).layout == layout


@given(layouts(), st.data())
def test_a_typo_in_any_cell_is_never_dropped(layout, data):
    assume(len(layout[0]) > 2)
    cells = [list(row) for row in layout]
    row, col = (data.draw(st.integers(0, size - 1)) for size in (len(layout), len(layout[0])))
    cells[row][col] = data.draw(st.sampled_from("q#tT?"))
    between = data.draw(st.sampled_from(["", " ", ",", "\t"]))
    with pytest.raises(game.InputError, match=f":{row + 1}: "):
        game.parse_board("\n".join(map(between.join, cells)))


@given(layouts())
def test_our_own_form_reads_back_with_its_start(layout):
    safe = [(r, c) for r, row in enumerate(layout) for c, kind in enumerate(row) if kind != "x"]
    board = Board.from_layout(layout, safe[-1] if safe else None)
    assert game.parse_board(str(board)) == board


@pytest.mark.parametrize(
    ("lines", "rules", "surveyed"),
    [
        ("xo$/ooo", "classic", ""),
        ("xo$/ooo/start 1 1/rules hunt", "hunt", ""),
        ("x,o,$/o,o,o/Rules,Hunt,", "hunt", ""),
        ("# Trapsweeper board. Play it with --rules hunt./xo$/ooo", "hunt", ""),
        ("# deal --rules hunt --seed 1/xo$/ooo/rules classic", "classic", ""),
        ("xo$/ooo/rules survey", "survey", "row0 row1 col0 col1 col2"),
        ("xo$/ooo/rules survey/surveyed rows 1 cols 2 0", "survey", "row1 col0 col2"),
        ("xo$/ooo/surveyed cols 1/rules survey", "survey", "col1"),
        ('{"layout": ["xo$"], "rules": "survey", "surveyed": {"cols": [2]}}', "survey", "col2"),
        ('{"layout": ["x$"], "rules": "survey", "col_totals": [null, 0]}', "survey", "col1"),
    ],
)
def test_a_board_carries_its_rules(lines, rules, surveyed):
    board = game.parse_board(lines.replace("/", "\n"))
    assert board.rules == rules
    assert [f"{kind}{number}" for kind, number in board.surveyed] == surveyed.split()
    assert game.parse_board(str(board)) == board


def test_the_lines_passed_over_are_named():
    source = Source.of_text("Cave\n=====\n# by Ada\nMines: 9\nx o\no $", "f")
    read_any_board(source)
    assert source.notice == "Passed over lines 1 ('Cave'), 2 ('=====') and 4 ('Mines: 9') of f."


SOUP = st.lists(
    st.sampled_from([*'xo$.012389# ,;|\t"', "\n", "\n", "\n", "start ", "0 0", "\r", "q"])
)


@given(st.binary() | SOUP.map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_a_board_or_our_own_error(data):
    try:
        board = read(data)
    except game.InputError as error:
        assert str(error).startswith("f:")
        assert str(error).isprintable()
    else:
        assert game.parse_board(str(board)) == board


@pytest.mark.parametrize(
    ("chunk", "message"),
    [
        (b"o o\n" * 4096, "limit for a board file is 1 MiB"),
        (b"o" * 4096, "limit for a board file is 1 MiB"),
        (b"\0", "not a text file"),
    ],
    ids=["lines", "one line", "zeros"],
)
def test_an_endless_stream_is_refused(chunk, message):
    with pytest.raises(game.InputError, match=message):
        read_any_board(Source(Endless(chunk), "f"))


def test_the_rows_are_not_read_past_the_largest_board():
    with pytest.raises(game.InputError, match=r":2001: .*256"):
        game.parse_board("o o\n" * 100_000)


def test_odd_paths(cli, tmp_path):
    named = tmp_path / "mon \u00eele.txt"
    named.write_text("x$")
    assert cli("sweep", named, 0, 1).out == "1 mines adjacent to this location\n"
    assert "a folder" in cli("--board", tmp_path, "--plain").refusal
    assert "did you mean 'classic'" in cli("--board clasic --plain").refusal


def test_a_file_comes_before_a_shipped_board_of_that_name(tmp_path):
    assert game.load_board("mines4") == game.load_board("mines4.txt")
    (tmp_path / "mines4").write_text("x$")
    assert game.load_board("mines4").layout == ["x$"]


@given(layouts(), st.sampled_from("TAqz?"), st.integers(0, 6))
def test_a_stray_character_never_turns_the_first_row_into_a_title(layout, stray, at):
    assume(len(layout[0]) > 2)
    with pytest.raises(game.InputError, match=":1: "):
        game.parse_board("\n".join([layout[0][:at] + stray + layout[0][at:], *layout[1:]]))


@pytest.mark.parametrize(
    "text",
    ["Bomb,Bomb,Gold/empty,empty,treasure/mine,empty,empty", "BBoB/oooo/$xxx", "@o@%/oooo/$xxx"],
)
def test_a_first_row_in_other_symbols_is_no_title(text):
    with pytest.raises(game.InputError, match=":1: unknown symbol"):
        game.parse_board(text.replace("/", "\n"))


@pytest.mark.parametrize("first_row", ["\u043e" * 2, "\u043e" * 3, "\u043e" * 4])
def test_a_row_of_cyrillic_letters_is_never_taken_for_a_title(first_row):
    with pytest.raises(ValueError, match=":1:"):
        game.parse_board(f"{first_row}\nxoo\noo$")
