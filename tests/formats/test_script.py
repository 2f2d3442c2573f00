import random
import string
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.script import read_script
from game.formats.source import Source
from game.model.errors import InputError
from game.model.grid import Grid
from tests.support.paths import FIXTURES
from tests.support.streams import Endless, Trickle

BOARD = FIXTURES / "same-board" / "clean.txt"


def read(data):
    return [
        (each.line, str(each.move)) for each in read_script(Source(Trickle(data), "f"), Grid(3, 5))
    ]


@pytest.mark.parametrize(
    "path", sorted((FIXTURES / "same-moves").iterdir()), ids=lambda path: path.name
)
def test_the_same_moves_as_people_save_them(cli, path):
    state = cli("--board", BOARD, "--moves", path, "--json").json
    assert (state["status"], state["score"]) == ("won", 25)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(encoding, ending):
    text = ending.join(["# d\u00e9but", "", "mark 0 0", "dig 2 4"])
    assert read(text.encode(encoding)) == [(3, "mark 0 0"), (4, "dig 2 4")]


@pytest.mark.parametrize(
    "header", ["action,column,row", "Action,Col No.,Row No.", "op,colIndex,rowIndex"]
)
def test_a_header_that_puts_the_column_first_is_obeyed(header):
    assert read(f"{header}\ndig,4,2".encode()) == [(2, "dig 2 4")]


@pytest.mark.parametrize("separator", [",", ", ", " , ", " | ", "\t"])
@pytest.mark.parametrize("order", list(permutations(("action", "row", "col"))), ids="-".join)
def test_a_tables_columns_may_stand_in_any_order(order, separator):
    values = {"action": "dig", "row": "2", "col": "4"}
    header = separator.join(["#", *order])
    row = separator.join(["1", *(values[heading] for heading in order)])
    assert read(f"{header}\n{row}".encode()) == [(2, "dig 2 4")]


@pytest.mark.parametrize("comment", ["# action,col,row", "# | col | row |", "# \tcol\trow"])
def test_a_header_in_a_comment_is_not_obeyed(comment):
    assert read(f"{comment}\ndig 2 4".encode()) == [(2, "dig 2 4")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"dgi 0 0", "f:1: 'dgi'"),
        (b"hnit\ndig 0 0", "f:1: 'hnit'"),
        (b"action,x,y\ndig,1,2", "f:1: x and y"),
        (b"(x, y)\ndig 1 2", "f:1: x and y"),
        (b"dig 0 0\n\ndig 3 0", "f:3: 3 0 .* 2"),
        (b"mark -1 0", "f:1: -1 0 "),
        (b"Open questions\ndig 0 0", "f:1: 'open' .* '# '"),
        (b"1 1", "f:1: '1 1'"),
        (b"dig 0 0\n\xee\xf2\xec\xe5\xed\xe0", "f:2: "),  # a Russian word in Windows-1251
    ],
)
def test_a_bad_line_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@pytest.mark.parametrize("title", ["Mar\xeda D\xedaz", "Zo\xeb", "\xc9mile", "\xdcbung 3", "\xa0"])
def test_a_script_saved_in_windows_1252_is_read(title):
    text = f"{title}\n\u2022 mark 0 0\n2.\xa0dig\xa02\xa04"
    assert read(text.encode("cp1252")) == [(2, "mark 0 0"), (3, "dig 2 4")]


def test_nothing_is_read_after_quit():
    assert len(read_script(Source(Endless(b"up\nquit\nnonsense\n"), "f"), Grid(3, 5))) == 2


def test_an_endless_script_is_refused():
    with pytest.raises(InputError, match=r"f:200001: .*200,000"):
        read_script(Source(Endless(b"up\n" * 1000), "f"), Grid(3, 5))


def test_a_file_over_the_limit_is_refused_before_its_first_line(cli, tmp_path):
    with open(tmp_path / "big", "wb") as file:
        file.write(b"nonsense\n")
        file.truncate(16 * 2**20 + 1)
    assert "16 MiB" in cli("--moves big").refusal


WORDS = st.lists(
    st.sampled_from(["dig", "m", "up", "row", "col", " ", ",", "\n", "1", "9", "-", "#", "("])
)


@given(st.binary() | WORDS.map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_moves_or_our_own_error(data):
    try:
        moves = [move for _, move in read(data)]
    except InputError as error:
        assert str(error).startswith("f:")
        assert str(error).isprintable()
    else:
        assert [move for _, move in read("\n".join(moves).encode())] == moves


@pytest.mark.parametrize(
    "text",
    [
        "1. mark 0 0/2. dig 2 4/3. undo",
        "1) mark 0 0/2) 2 4 dig/3) undo",
        "1 mark 0 0/2 dig 2 4/3 undo",
        "Step 1: mark 0 0/Step 2: step 2 4/Move 3: undo",
        "- mark 0 0/* dig 2 4/\u2022 undo",
        "Mark 0 0./Open 2, 4./Undo.",
        "mark row 0 col 0/dig at column 4, row 2/undo",
        "mark r0 c0/dig row=2 col=4/undo",
        "My solution/===========/mark 0 0/dig 2 4/undo",
        "Mark Twain/Homework 3/Dec 25, 2026/mark 0 0/dig 2 4/undo",
        "Name: Ada/moves for the first board/```/mark 0 0/dig 2 4/undo/```",
        "| Action | Row | Col |/|---|:-:|---|/| mark | 0 | 0 |/| dig | 2 | 4 |/| undo | | |",
        'move,action,row,col,why/1,mark,0,0,"sure, 100%"/2,dig,2,4,#2 best/3,undo,,,oops',
        "#;col;row;action;time/1;0;0;mark;0.5/2;4;2;dig;1.5/3;;;undo;2",
        "Results,,/action,row,col/mark,0,0/dig,2,4/undo,,",
        "action,row,col,note,Hint/mark,0,0,,/dig,2,4,sure,no/undo,,,,",
        "|Action|Row|Col|/|:-:|-|-:|/|mark|0|0|/|dig|2|4|/|undo|||",
        ",action,row,col/0,mark,0.0,0.0/1,dig,2.0,4.0/2,undo,,",
        "#1, the corner/mark 0 0/#2; a guess/dig 2 4/undo",
        "mark 0 0 #1/dig 2 4#sure/undo #OK!",
    ],
)
def test_scripts_as_people_write_them(text):
    moves = [move for _, move in read(text.replace("/", "\n").encode())]
    assert moves == ["mark 0 0", "dig 2 4", "undo"]


@pytest.mark.parametrize(
    "line",
    [
        *("dig,#REF!,4", "dig,2,#N/A", "dig,#DIV/0!,#DIV/0!", "#REF!,2,4", "#REF!,#REF!,dig"),
        *("dig,###,###", "dig,,", "dig,,4", "right,#VALUE!,"),
    ],
)
def test_a_lost_value_is_never_taken_for_the_cursor(line):
    with pytest.raises(InputError, match="f:2: "):
        read(f"action,row,col\n{line}\ndig,0,0".encode())


@pytest.mark.parametrize(
    "line",
    [
        *(
            "Dgi 0 0",
            "Excavate 1 2",
            "1. Dgi 1 2",
            "Hnit",
            "Rihgt 3",
            "Go left",
            "Dig here",
        ),
        *(
            "Move right 3",
            "Dig 1",
            "Dig1 2",
            "Dig 1 x",
            "2 dig",
            "Dug row 1 col 2",
            "Mark (1, 2.5)",
        ),
        *("R 3", "\u2192 3", "R1 C0", "1. click", "dog o 3"),
        *("Dgi", "Mrak", "Hnt", "Udno", "Mary 1 2", "Marl 10/12", "Dawn 2", "1/2"),
    ],
)
def test_a_mistyped_first_move_is_no_title(line):
    with pytest.raises(InputError, match="f:1: "):
        read(f"{line}\ndig 0 0".encode())


def test_a_file_of_only_words_is_no_script():
    with pytest.raises(InputError, match="f:1: "):
        read(b"Dear diary\nNothing happened today")


def moves_in(*lines):
    return [move for _, move in read("\n".join(lines).encode())]


@pytest.mark.parametrize(
    "title",
    [
        *("12/25/2026", "2026-12-25", "25.12.26", "25-Dec-26", "3. Dezember 2026", "4 Mar 2026"),
        *("date: 3/4/26", "Friday, March 4th, 2026 10:30 am", "Period 3, 25 Dec 2026"),
        *("Week 3, problem 2", "Name: Mark", "Stef", "Mary - period 3", "Dawn, class 7B"),
        *("// my moves", "> My solution", "a game by Ada"),
        *("12/25", "Date: 9/25", "ts1-5468hg5a11v9ym0v6teqt", "Board: ts1-5468hg5a11v9ym0v6teqt"),
    ],
)
def test_a_date_or_a_class_may_stand_under_the_name(title):
    assert moves_in("Ada Lovelace", title, "dig 2 4") == ["dig 2 4"]


@pytest.mark.parametrize(
    "closing",
    [
        *("I won!", "done", "Done.", "The end", "Score: 25 of 60", "3. I won!", "gg", "12/25/2026"),
        *("I won with 25 points in 3 moves", "That was fun\nThanks,\nAda", "Ada Lovelace"),
        *("Score 25/35", "Time: 1:30", "12/25", "I won with no hint", "I won!\nBo"),
    ],
)
def test_closing_lines_are_skipped_only_below_the_last_move(closing):
    assert moves_in("dig 2 4", closing, "", "# bye") == ["dig 2 4"]
    with pytest.raises(InputError, match="f:2: "):
        moves_in("dig 2 4", closing, "dig 0 0")


@pytest.mark.parametrize(
    "line",
    [
        *("Udno", "I give up", "Excavate 1 2", "Dgi 12", "dgi 1 2 - I won!"),
        *("I won with dig 1 2", "Dig the last one", "dig 9 9 - I won", "12", "Mar 1 2", "d12"),
        *("dig 10/12", "1/2", "I won, then undo", "One hint"),
    ],
)
def test_what_may_be_a_last_move_is_no_closing_line(line):
    with pytest.raises(InputError, match="f:2: "):
        moves_in("dig 2 4", line)


def test_a_table_has_closing_lines_but_its_other_columns_make_none():
    assert moves_in("action,row,col", "dig,2,4", "I won!,,") == ["dig 2 4"]
    with pytest.raises(InputError, match="f:3: "):
        moves_in("who,action,row,col,why", "Ada,dig,2,4,", "Ada,udno,,,and so I won")


@pytest.mark.parametrize("row", ["flag,2,flag", ",flag 2 2,,,", "2,,,dig,1,0,3"])
def test_a_move_outside_its_columns_is_never_lost(row):
    with pytest.raises(InputError, match="f:3: "):
        moves_in("n,why,who,action,row,col", "1,,,dig,2,4", row)


def test_a_row_with_no_move_is_named_unless_it_has_only_its_number():
    source = Source.of_text("n,action,row,col,why\n1,dig,2,4,\n2,,,,\n3,,,,I won", "f")
    assert len(read_script(source, Grid(3, 5))) == 1
    assert list(source.passed_over) == [4]


def test_a_move_in_one_field_follows_the_order_of_the_header():
    assert moves_in("action,col,row", "dig 4 2,,", "dig 3 1") == ["dig 2 4", "dig 1 3"]


def test_a_field_may_have_several_lines_but_an_open_quote_swallows_none():
    rows = ["action,row,col,why", 'dig,2,4,"it is safe,', 'mark 1 1 shows it"', "mark,0,0,"]
    assert read("\n".join(rows).encode()) == [(2, "dig 2 4"), (4, "mark 0 0")]
    with pytest.raises(InputError, match="f:2: "):
        moves_in(*rows[:2], rows[3])


def test_a_row_of_a_table_can_be_made_a_comment():
    assert moves_in("step,action,row,col", "#1,dig,0,0", "2,dig,2,4") == ["dig 2 4"]


def test_the_lines_passed_over_are_named():
    source = Source.of_text("Ada\nLab 2, part 1\n# mine\ndig 0 0\nI won!", "f")
    assert len(read_script(source, Grid(3, 5))) == 1
    assert source.passed_over == {1: "Ada", 2: "Lab 2, part 1", 5: "I won!"}


def test_a_first_move_whose_remark_names_columns_is_no_header():
    assert moves_in("r 2 4, column is clear", "dig 0 1") == ["dig 2 4", "dig 0 1"]


MOVES = ["dig 2 4", "Mark 0 3", "click 1 2", "r 2 1", "2 4 dig", "right 3", "Down 2", "up 2"]
MOVES += ["undo", "hint", "dig", "right click 1 1"]
FORMS = ["{}", "> {}", "3. {}", "{} - because it is safe", "{} // I am sure", "> {} - so I won"]


def mistyped(move, rng):
    """Return a move with one character changed, added, left out, or swapped with the next."""
    at = rng.randrange(len(move))
    before, here, after = move[:at], move[at], move[at + 1 :]
    key = rng.choice(string.ascii_lowercase + string.digits + " ,.-")
    swapped = after[:1] + here + after[1:]
    return before + rng.choice([key + after, key + here + after, after, swapped])


@pytest.mark.parametrize("line_index", [0, 1, 2], ids=["start", "middle", "end"])
def test_a_mistyped_move_is_never_skipped(line_index):
    """It is refused at its own line, unless the slip leaves a move."""
    rng = random.Random(line_index)
    refused = 0
    for _ in range(600):
        line = rng.choice(FORMS).format(mistyped(rng.choice(MOVES), rng))
        lines = ["mark 0 0", "mark 0 1"]
        lines.insert(line_index, line)
        try:
            moves = moves_in("Ada Lovelace", "12/25/2026", *lines, "I won!")
        except InputError as error:
            assert str(error).startswith(f"f:{line_index + 3}: "), line
            refused += 1
        else:
            is_a_last_step = line_index == 2 and not any(map(str.isdigit, line[2:]))
            assert len(moves) == 3 or is_a_last_step, line
    assert refused > 400


PLAIN_NAMES = [
    "Bo",
    "Cy",
    "Al",
    "Li",
    "D. Smith",
    "M. Smith",
    "Ada M.",
    "\u674e\u660e",
    "Bo, 12/25",
]
PLAIN_NAMES += ["J. R. Smith", "C. R. Jones", "Mary C. Row", "J R Smith", "R C Jones", "X. Y. Chen"]
PLAIN_NAMES += ["Mark O'Neil", "Moves by C. R. Jones", "C Smith, R Jones", "The column I chose"]
MOVE_LIKE_NAMES = ["Mary", "Marc", "Dawn", "Nate", "Mark D.", "Mary, 25/09/2026"]


@pytest.mark.parametrize("date", ["", "25/09/2026"])
@pytest.mark.parametrize("name", [*PLAIN_NAMES, *MOVE_LIKE_NAMES, "Mark"])
def test_a_name_is_a_title_above_moves_that_name_their_cells(name, date):
    assert moves_in(name, date, "dig 0 2", "undo") == ["dig 0 2", "undo"]
    assert moves_in(name, date, "action,col,row", "dig,2,0") == ["dig 0 2"]


@pytest.mark.parametrize("name", PLAIN_NAMES)
def test_a_name_that_is_like_no_move_is_a_title_above_cursor_moves(name):
    assert moves_in(name, "right 3", "dig") == ["right 3", "dig"]


@pytest.mark.parametrize("line", [*MOVE_LIKE_NAMES, "Righ", "Ip", "Mark\n25/09/2026"])
def test_what_may_be_a_cursor_move_is_no_title_above_cursor_moves(line):
    with pytest.raises(InputError, match=r"f:1: .*'# '"):
        moves_in(line, "dig", "dig 0 2")


def test_mark_with_a_capital_is_a_move_only_below_another():
    assert moves_in("mark", "dig 0 2") == ["mark", "dig 0 2"]
    assert moves_in("dig 0 2", "Mark") == ["dig 0 2", "mark"]
    assert moves_in("Mark", "Dig 0 2") == ["dig 0 2"]
    with pytest.raises(InputError, match=r"f:1: .*'mark'"):
        moves_in("Mark", "Right", "Dig")


@pytest.mark.parametrize("header", ["Moves C R", "Action C. R.", "action,j,r", "| Op | C | R |"])
def test_a_header_of_single_letters_is_obeyed(header):
    assert moves_in(header, "dig 2 0") == ["dig 0 2"]


@pytest.mark.parametrize(
    "line", ["C R Jones", "Jones, C., R.", "c r jones", "Ada, column 2, row 1", "c r", "What,C,R"]
)
def test_a_title_that_is_like_a_header_never_swaps_rows_and_columns(line):
    with pytest.raises(InputError, match=r"f:1: .*'# '"):
        moves_in(line, "dig 0 2")


@pytest.mark.parametrize("line", ["i give up", "Score 1 2", "2/4"])
def test_a_refused_line_that_may_be_prose_gets_advice_to_make_it_a_comment(line):
    with pytest.raises(InputError, match=r"f:2: .*'# '"):
        moves_in("dig 0 2", line)


@pytest.mark.parametrize("line", ["dgi 1 2", "Dig 9 9"])
def test_a_wrong_move_gets_no_advice_to_make_it_a_comment(line):
    with pytest.raises(InputError, match=r"f:2: [^#]*$"):
        moves_in("dig 0 2", line)
