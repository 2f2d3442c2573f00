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


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"dgi 0 0", "f:1: 'dgi' is not a move"),
        (b"hnit\ndig 0 0", "f:1: 'hnit' is not a move"),
        (b"dig 0 0\naction,row,col", "f:2: 'action' is not a move"),
        (b"action,x,y\ndig,1,2", "f:1: x and y could go either way"),
        (b"dig 0 0\n\ndig 3 0", "f:3: 3 0 is off the board: rows are 0 to 2"),
        (b"mark -1 0", "f:1: -1 0 is off the board"),
        (b"1 1", "f:1: '1 1' has no action"),
    ],
)
def test_a_bad_line_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_nothing_is_read_after_quit():
    assert len(read_script(Source(Endless(b"up\nquit\nnonsense\n"), "f"), Grid(3, 5))) == 2


def test_an_endless_script_is_refused():
    with pytest.raises(InputError, match="f:200001: too many moves: the limit is 200,000"):
        read_script(Source(Endless(b"up\n" * 1000), "f"), Grid(3, 5))


def test_a_file_over_the_limit_is_refused_before_its_first_line(cli, tmp_path):
    with open(tmp_path / "big", "wb") as file:
        file.write(b"nonsense\n")
        file.truncate(16 * 2**20 + 1)
    assert "limit for a moves file is 16 MiB" in cli("--moves big").refusal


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
