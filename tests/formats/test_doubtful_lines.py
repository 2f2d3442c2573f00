"""Lines that look like rows, moves or names, and are not."""

import pytest

import game

pytestmark = pytest.mark.filterwarnings("ignore:Passed over")


@pytest.mark.parametrize("text", ["1221\n????\n----", "----\n????\n1221", "___\n???\n111"])
def test_a_drawn_line_beside_covered_cells_is_never_read_as_zeros(text):
    with pytest.raises(game.InputError, match="drawn line"):
        game.analyse(text)


def test_dashes_beside_numbers_are_zeros_or_covered_cells():
    assert game.analyse("----\n1221\n????")["grid"][0] == ["0"] * 4
    assert game.analyse("1221\n----")["grid"][1] == ["#"] * 4


@pytest.mark.parametrize("header", ["| A | B | C |", "|   |   |   |"])
@pytest.mark.parametrize("rule", ["| - | - | - |", "|-|-|-|", "|---|---|---|"])
def test_a_markdown_tables_rule_is_no_row(header, rule):
    assert game.parse_board(f"{header}\n{rule}\n|x|o|$|\n|o|o|x|").layout == ["xo$", "oox"]
    assert game.analyse(f"{header}\n{rule}\n|?|?|?|\n|1|1|1|")["grid"] == [["#"] * 3, ["1"] * 3]


@pytest.mark.parametrize("line", ["rule hunt", "strat 1 0", "rules survey\nsurvey rows 0"])
def test_a_mistyped_fact_below_labelled_rows_is_refused(line):
    with pytest.raises(game.InputError, match="did you mean"):
        game.parse_board(f"A: x o o $ o\nB: o o x o o\n{line}")


@pytest.mark.parametrize("line", ["rule hunt", "strat 0 1", "start at 0 1", "surveyd rows 0"])
def test_a_mistyped_fact_is_no_title(line):
    with pytest.raises(game.InputError, match="did you mean"):
        game.parse_board(f"{line}\nx o o $ o\no o x o o")


def test_a_fact_may_be_assigned_and_a_title_may_begin_like_one():
    board = game.parse_board('Survey 1\n[[1, 0], [0, 2]]\nstart = (0, 1)\nrules = "hunt"')
    assert (board.start, board.rules) == ((0, 1), "hunt")


def test_a_short_name_in_windows_1252_is_a_title(cli):
    text = "Zoë\nx o $ o o o\no o x o o o".encode("cp1252")
    assert cli("deal --board - --json", stdin=text).json["layout"] == ["xo$ooo", "ooxooo"]


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("action,row,col\nnote,1,1,safe", "safe"),
        ("action,row,col,kind\nnote,1,1,A", "a"),
        ("note 1 1 - safe", "safe"),
        ("note 1 1 - a trap, I think", "plain"),
        ("Sep 25, 2026\nnote 1 1 b", "b"),
        ("Mar 3 2026\nnote 1 1 c", "c"),
    ],
)
def test_a_notes_kind_is_kept(cli, small, script, kind):
    assert cli("--board small --moves - --json", stdin=script).json["note_kinds"] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "Mrs Smith's class\nAda Byron\nBo Chen",
        "Maths homework\nAda Byron\nBo Chen",
        "1 Ada Byron\n2 Bo Chen",
    ],
)
def test_a_title_or_a_number_is_no_part_of_a_class(cli, tmp_path, text):
    (tmp_path / "names").write_text(text)
    cli("deal --out class --names names")
    assert sorted(path.stem for path in tmp_path.glob("class/*")) == ["Ada Byron", "Bo Chen"]


@pytest.mark.parametrize("end", [" wsc4 xk6b bbqh eqgv j4", "wsc4xk6bbbqheqgvj4."])
def test_a_code_may_be_copied_in_groups_or_from_a_sentence(end):
    assert game.load_board(f"ts1-gq8{end}") == game.load_board("ts1-gq8wsc4xk6bbbqheqgvj4")
