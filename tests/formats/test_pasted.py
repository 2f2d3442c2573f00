"""Boards and positions as people paste them from chats, forums and programs."""

from io import BytesIO

import pytest

import game
from game.formats.any_board import read_any_board
from game.formats.position import read_pasted
from game.formats.source import Source
from tests.formats.refusals import assert_refusal
from tests.support.mutations import mutations
from tests.support.paths import FIXTURES

pytestmark = pytest.mark.filterwarnings("ignore:Passed over")

GRID = [list("121"), list("###")]
BOARD = ["xoo", "oo$"]
ONE, TWO = "1\ufe0f\u20e3", "2\ufe0f\u20e3"

# In these, a slash ends a line. Each shape has a {} for each cell, so it serves both kinds of grid.
SHAPES = [
    "> {} {} {}/> {} {} {}",
    "> > {}{}{}/> > {}{}{}/>",
    ">>> show(board)/{} {} {}/{} {} {}/>>> ",
    "`{} {} {}`/`{} {} {}`",
    "```{} {} {}/{} {} {}```",
    "```{}{}{}/{}{}{}```",
    "> ```text/> {}{}{}/> {}{}{}/> ```",
    "[{}][{}][{}]/[{}][{}][{}]",
    "[ {} ] [ {} ] [ {} ]/[ {} ] [ {} ] [ {} ]",
    "   A  B  C/1 [{}][{}][{}]/2 [{}][{}][{}]",
    "0 [{}][{}][{}]/1 [{}][{}][{}]",
    "({})({})({})/({})({})({})",
    ">>> for row in b: print(row)/.../[{}, {}, {}]/[{}, {}, {}]",
    ">>> for row in b:/...     print(row)/... /[{}, {}, {}]/[{}, {}, {}]/>>>",
    "{} {} {}/||{}|| ||{}|| ||{}||",
    "[{} {} {}]/[{} {} {}]",
    "[{}{}{}]/[{}{}{}]",
    "||{}||||{}||||{}||/||{}||||{}||||{}||",
    "||`{}`|| ||`{}`|| ||`{}`||/||`{}`|| ||`{}`|| ||`{}`||",
    ">!{}!< >!{}!< >!{}!</>!{}!< >!{}!< >!{}!<",
    "['{}', '{}', '{}']/['{}', '{}', '{}']",
    '["{}", "{}", "{}"],/["{}", "{}", "{}"]',
    "[['{}', '{}', '{}'], ['{}', '{}', '{}']]",
    "[[{},{},{}],[{},{},{}]]",
    "[['{}' '{}' '{}']/ ['{}' '{}' '{}']]",
    "(('{}', '{}', '{}'), ('{}', '{}', '{}'))",
    "board = [/  ['{}', '{}', '{}'],  # the top/  ['{}', '{}', '{}'],/]",
    "```python/rows = ['{}{}{}', '{}{}{}']/```/Any ideas?",
    '[/ "{} {} {}",/ "{} {} {}"/]',
    ">>> board/array([['{}', '{}',/        '{}'],/       ['{}', '{}', '{}']], dtype='<U1')",
    ">>> b = [['{}', '{}', '{}'],/... ['{}', '{}', '{}']]",
    "char[][] b = {{{{'{}','{}','{}'}},{{'{}','{}','{}'}}}};",
    "> [['{}', '{}', '{}'],/>  ['{}', '{}', '{}']]",
    "0 | {} {} {}/1 | {} {} {}",
    "1|{}{}{}|/2|{}{}{}|",
    "A: {},{},{}/B: {},{},{}",
    "Row 1: {} {} {}/Row 2: {} {} {}",
    "0: [{}, {}, {}]/1: [{}, {}, {}]",
    "1. {} {} {}/2. {} {} {}",
    "Stuck here/1) {}{}{}/2) {}{}{}",
    "0 \u2502 {} {} {}/1 \u2502 {} {} {}",
    "0 | {} | {} | {} |/1 | {} | {} | {} |",
    "1 {} {} {}/2 {} {} {}/  a b c",
    "0 | {} {} {}/1 | {} {} {}/  +------/    0 1 2",
    "  | 0 1 2/--+------/0 | {} {} {}/1 | {} {} {}",
    "    1 2 3/  -------/1 | {} {} {}/2 | {} {} {}/  -------",
    "    0   1   2/-------------/0 | {} | {} | {} |/1 | {} | {} | {} |/-------------",
    "  A B C/1 {} {} {}/2 {} {} {}/  A B C",
]

POSITIONS = [
    f"{ONE} {TWO} {ONE}/\u2b1c\ufe0f \u2b1c \u2b1c",
    f"||{ONE}||||{TWO}||{ONE}/\u2b1b\u2b1b\u2b1b",
    "||:one:|| ||:two:|| ||:one:||/:blue_square: :blue_square: :blue_square:",
    ":one::two::one:/:question::question::question:",
    "\uff11\uff12\uff11/\u25a1\u25a1\u25a1",
    "121/\\#\\#\\#",
    "[1][2][1]/[ ][ ][ ]",
    "[[1, 2, 1], [None, None, None]]",
    "[[1, 2, 1], [null, null, null]]",
    "[[1, 2, 1], [' ', ' ', ' ']]",
    '[[1, 2, 1], ["\\u25a0", "\\u25a0", "\\u25a0"]]',
    "[[ 1  2  1]/ [-1 -1 -1]]",
    "tensor([[ 1.,  2.,  1.],/        [-1., -1., -1.]])",
    "1,2,1/-1,-1,-1",
]

BOARDS = [
    "\U0001f4a3\u2b1c\u2b1c/\u2b1c\u2b1c\U0001f48e",
    "||:bomb:||||:one:||||:zero:||/||:one:||||:one:||||:gem:||",
    "[[1, 0, 0], [0, 0, 2]]",
    "array([[1., 0., 0.],/       [0., 0., 2.]])",
    "[['mine', None, None], [None, None, 'treasure']]",
    "TRUE,FALSE,FALSE/FALSE,FALSE,$",
    "[*][ ][ ]/[ ][ ][$]",
    "xoo/oo$/Mines: 1",
    "===/xoo/oo$",
    "~~~//xoo/oo$",
]


def analysed(text, *traps, **options):
    return game.analyse(text.replace("/", "\n"), *traps, **options)


def parsed(text):
    return game.parse_board(text.replace("/", "\n"))


@pytest.mark.parametrize(
    "path", sorted((FIXTURES / "same-position").iterdir()), ids=lambda path: path.name
)
def test_the_same_position_as_people_save_it(cli, path):
    found = cli("analyse", path, "--json").json
    assert found["grid"] == GRID
    assert found["traps"] == (2 if path.stem == "count-in-words" else None)


@pytest.mark.parametrize("text", [*(shape.format(*"121???") for shape in SHAPES), *POSITIONS])
def test_a_pasted_position(text):
    assert analysed(text)["grid"] == GRID


@pytest.mark.parametrize("text", [*(shape.format(*"xoooo$") for shape in SHAPES), *BOARDS])
def test_a_pasted_board(text):
    assert parsed(text).layout == BOARD


@pytest.mark.parametrize("shape", SHAPES)
def test_a_row_with_a_typo_is_never_dropped(shape):
    for at in range(6):
        for read, cells in ((analysed, "121???"), (parsed, "xoooo$")):
            with pytest.raises(game.InputError):
                read(shape.format(*cells[:at], "q", *cells[at + 1 :]))


def test_a_list_may_have_a_start_or_a_count_below_it():
    assert parsed("[[1, 0], [0, 2]]/start 0 1").start == (0, 1)
    assert analysed("[[1, 2, 1], [-1, -1, -1]]/mines = 2")["traps"] == 2


def test_a_row_of_a_list_is_never_a_size_or_a_closing_line():
    assert parsed("[[2, 2], [0, 1], [0, 0]]").layout == ["$$", "ox", "oo"]


def test_what_only_looks_like_a_decoration_is_kept():
    assert parsed("||x||||x||/|x|||||||").layout == ["oxoooxo", "xoooooo"]
    assert analysed("-1/-1", covered="-")["grid"] == analysed("-1/-1")["grid"] == [["#", "1"]] * 2
    for title in ("[Board 1]", "1. Look/2. Dig"):
        assert parsed(f"{title}/xoo/oo$").layout == BOARD
    assert parsed(",0,1/0,x,o/1,o,$/ 0 1").start == (0, 1)


@pytest.mark.parametrize("mark", ["\U0001f6a9", "\U0001f4a3", ":triangular_flag_on_post:"])
def test_flags_and_bombs_are_marks(mark):
    assert analysed(f"{ONE}{mark}\u2b1c")["grid"] == [["1", "F", "#"]]


@pytest.mark.parametrize("covered", ["\U0001f7e6", ":blue_square:"])
def test_of_two_squares_the_one_that_is_not_named_is_a_0(covered):
    assert analysed("\u2b1c1\U0001f7e6", covered=covered)["grid"] == [["0", "1", "#"]]


@pytest.mark.parametrize(
    ("line", "traps"),
    [
        ("Mines: 3", 3),
        ("**Total bombs: 3**", 3),
        ("Traps,3,,", 3),
        ("> There are 3 mines.", 3),
        ("3x3, 3 mines", 3),
        ("2 mines left", 3),
        ("Mines remaining: 2", 3),
        ("Mines: 3/2 mines to go", 3),
        ("Two mines left", 3),
        ("one mine left", 2),
        ("Mines: three", 3),
        ("Trap two", None),
        ("I flagged 2 mines", None),
        ("Mines: 2 of 3", None),
    ],
)
def test_a_count_in_words(line, traps):
    assert analysed(f"{line}/121/*??/???")["traps"] == traps
    if traps:
        assert analysed(f"121/*??/???/{line}")["traps"] == traps
        assert analysed(f"121/*??/???/{line}", 4)["traps"] == 4


@pytest.mark.parametrize(
    ("text", "traps"), [("121/F?F/no mines left", 2), ("121/FFF/-1 mines left", 2)]
)
def test_the_mines_left_may_be_none_or_fewer(text, traps):
    assert analysed(text)["traps"] == traps


@pytest.mark.parametrize(
    ("read", "text", "line", "evidence"),
    [
        (analysed, "1\u2b1c/\u2b1b\u2b1b", 1, "--covered"),
        (analysed, "1?/\u2b1c\u2b1c", 2, "--covered"),
        (analysed, "1 -1 1/. . .", 1, "'-1'"),
        (analysed, ":one::smile:/:one::one:", 1, "symbol"),
        (analysed, ":one::one:/:one::my_tile:", 2, "':'"),
        (analysed, "Mines: 3/121/???/2 mines left", 4, "--traps"),
        (analysed, "[[1, 2, 1],/ [-1, -1]]", 2, "2 cells"),
        (analysed, "[[1, 2, 1],/ [-1, -1, -1],", 2, "cut short"),
        (analysed, "first = [[1], [-1]]/second = [[1], [-1]]", 2, "list"),
        (analysed, "0 | 1 2 1/1 | ? ? ?/3 | ? ? ?", 3, "label"),
        (analysed, "0 | 1 2 1/1 | ? ?", 2, "2 cells"),
        (analysed, "? ? ?/0 | 1 2 1/1 | ? ? ?", 1, "label"),
        (analysed, "0 1 ?/1 2 ?/0 1", 3, "2 cells"),
        (analysed, ":tile_a::tile_b::tile_c:/121/???", 1, "':'"),
        (parsed, "\u2b1b\u2b1c/\u2b1c\u2b1c", 1, "trap or empty"),
        (parsed, "o\u25a0x/ooo", 1, "trap or empty"),
        (parsed, "xoo/oo$/2 mines", 3, "2 traps"),
        (parsed, "xoo/oo$/===/xoo/oo$", 4, "second"),
        (parsed, "[[0, -1], [0, 0]]", 1, "'-1'"),
    ],
)
def test_what_is_ambiguous_is_refused(read, text, line, evidence):
    with pytest.raises(game.InputError) as refusal:
        read(text)
    assert_refusal(refusal.value, line, evidence)


def test_windows_1252_among_the_cells():
    board = read_any_board(Source(BytesIO(b"x\xa0o\xa0o\no\xa0o\xa0$"), "f"))
    assert board.layout == BOARD
    with pytest.raises(game.InputError, match=r"f:1: .*UTF-8"):
        read_pasted(Source(BytesIO(b"\xb7 1 ?"), "f"))


def test_an_observation_has_minus_one_for_covered_and_nine_for_the_dug_trap():
    traps = [[1, 9, -1], [1, -1, -1]]
    treasures = [[2, 0, -1], [1, -1, -1]]
    for observation in (traps, [traps, treasures], str(traps)):
        assert game.analyse(observation)["grid"] == [["1", "F", "#"], ["1", "#", "#"]]
    with pytest.raises(game.InputError, match="two positions"):
        game.analyse([traps, [[1, 1, 1], [-1, -1, -1]]])


@pytest.mark.parametrize("rules", ["classic", "hunt", "survey"])
def test_the_environments_own_observation(rules):
    env = pytest.importorskip("game.gym").TrapsweeperEnv(rules=rules)
    env.reset(seed=1)
    observation, *_ = env.step(27)
    plane = observation if rules == "classic" else observation[0]
    expected = [["#" if number < 0 else str(number) for number in row] for row in plane]
    assert game.analyse(observation)["grid"] == expected


@pytest.mark.parametrize("shape", SHAPES[::3])
def test_a_damaged_paste_gives_a_position_or_our_own_error(shape):
    for damaged in mutations(shape.format(*"121???").replace("/", "\n").encode(), 40):
        try:
            assert read_pasted(Source(BytesIO(damaged), "f")).position.grid.area
        except game.InputError as error:
            assert str(error).isprintable()
