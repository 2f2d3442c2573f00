import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.move_text import parse_move
from game.model.errors import InputError
from game.model.move import USAGE, Action
from game.model.words import percent


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("D 1,2", "dig 1 2"),
        ("step [1; 2]  # sure", "dig 1 2"),
        ("(1, 2) Flag", "mark 1 2"),
        ('"m","1","2"', "mark 1 2"),
        ("dig(1,2)", "dig 1 2"),
        ("\tchord\t1\t2", "chord 1 2"),
        ("RIGHT 1", "right"),
        ("down 12", "down 12"),
        ("undo,,", "undo"),
        ("> dig 1 2", "dig 1 2"),
        (">>> 3. Click on (1, 2)!", "dig 1 2"),
        ("r 1 2", "dig 1 2"),
        ("3 r 1 2", "dig 1 2"),
        ("1 2 uncover", "dig 1 2"),
        ("left click 1 2", "dig 1 2"),
        ("Right-click 1,2", "mark 1 2"),
        ("Then dig cell 1 2", "dig 1 2"),
        ("`dig: 1 2`", "dig 1 2"),
        ("dig // see #1", "dig"),
        ("dig 1 2 (50/50)", "dig 1 2"),
        ("note 1 2 safe", "note 1 2 safe"),
        ("Note (1, 2), Safe", "note 1 2 safe"),
        ("1 2 note B - one trap in these", "note 1 2 b"),
        ("note a", "note a"),
        ("note safe 1 2", "note 1 2 safe"),
        ("dig - it is safe", "dig"),
        ("Mark, because 2 cells are left", "mark"),
        ("Undo (oops)", "undo"),
        ("right 3 - to the corner", "right 3"),
    ],
)
def test_moves_as_people_type_them(typed, move):
    assert str(parse_move(typed)) == move


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("dgi 1 2", "'dgi'.*'dig'"),
        ("1 2", "'dig 1 2'"),
        ("dig 1", "'dig 0 3'.*'1'"),
        ("dig 1 2 3", "'dig 0 3'.*'1 2 3'"),
        ("dig 1.5 2", "'dig 0 3'.*'1.5 2'"),
        ("dig \u0661 2", "'dig 0 3'.*'\u0661 2'"),
        ("dig 1 " + "9" * 5000, "'dig 0 3'.*'1 999"),
        ("note 1 2 d", "safe, a, b or c.*'1 2 d'"),
        ("up -1", "'up 3'.*'-1'"),
        ("undo 2", "'undo'.*'2'"),
        ("\x1b[2J", "\\\\x1b"),
    ],
)
def test_what_is_no_move_is_quoted_beside_an_example(typed, advice):
    with pytest.raises(InputError, match=advice):
        parse_move(typed)


@given(st.sampled_from(Action), st.integers(2, 255), st.integers(0, 255))
def test_a_move_prints_as_the_text_that_parses_back(name, first, second):
    follows, _, others = USAGE[name]
    rest = {"[R C]": f" {first} {second}", "[N]": f" {first}", "": ""}[follows]
    assert {str(parse_move(word + rest)) for word in (name, *others)} == {name + rest}


def test_only_a_certainty_is_0_or_100_percent():
    assert [percent(part, 10**6) for part in (0, 1, 333_333, 999_999, 10**6)] == [0, 1, 33, 99, 100]


@pytest.mark.parametrize("line", ["\u2022 dig 1 2", "\u2013\tdig 1 2", "1.\xa0dig\xa01\xa02\xa0"])
def test_a_windows_1252_bullet_or_space_is_read_when_it_could_not_be_decoded(line):
    assert parse_move(line.encode("cp1252").decode(errors="replace")) == parse_move("dig 1 2")


@pytest.mark.parametrize("line", ["dig \ufffd1 2", "dig,#\ufffdREF!,2"])
def test_an_undecoded_byte_hides_no_minus_sign_or_lost_value(line):
    with pytest.raises(InputError):
        parse_move(line)


@pytest.mark.parametrize(
    "remark",
    [
        *(" - because the 1 at 0 1 has its trap", " // safe", " -- safe", "\u2014safe", ", safe"),
        *(" (1-2-1 pattern)", " because of the flag at 3 3", " -> treasure!", ". It is safe."),
        *(": no trap is left", " /* safe */", " - 0 1 and 0 2 are traps", " - ok"),
        *(" - it is next to 3 3", " (from 3 3)", " \ufffd safe", " - traps at 0 1 and 0 2"),
        *(" - because 1 2 has its trap", " - then 2 0 is safe", " - traps at (0, 1) and (0, 2)"),
    ],
)
@pytest.mark.parametrize("move", ["dig 1 2", "Dig (1, 2)", "1 2 dig", "2) dig row 1, col 2"])
def test_a_remark_may_follow_a_move(move, remark):
    assert str(parse_move(move + remark)) == "dig 1 2"


@pytest.mark.parametrize(
    "line",
    [
        *("dig - 1 2", "dig 1 - 2", "dig 1 2 - 3", "dig 1, 2, 3 safe", "dig 1 - safe", "right - 3"),
        *("dig 1 2 - dig 1 3", "dig 1 2, dgi 1 3", "dig 1 2 (1 3 mark)", "dig 1 2; excavate 1 3"),
        *("dig 1 2 - safe, then undo", "dig 1 2 - safe dig 1 3", "dig 1 2, mark at row 1 col 3"),
        *("right 3, dwon 2", "undo (twice)", "undo - x2", "right - three cells", "dig (row, col)"),
        *("dig 0 3, then 2 0", "dig 0 3, and 2 0", "dig 0 3 - also 2 0", "dig 0 3 - 2 0 as well"),
        *("dig 0 3 - safe, and then (2, 0)", "dig 0 3, then col 0 row 2", "right 3, then 2"),
        *("dig 0 3, then 2 0 because it is safe", "dig 0 3 (safe), 2 0", "dig 0 3 - 2 0 and 2 1"),
        *("Mark - homework", "Note: I used logic", "Q: why?", "r", "r 3", "click", "r 1 c 2"),
    ],
)
def test_no_part_of_a_move_and_no_second_move_passes_as_a_remark(line):
    with pytest.raises(InputError):
        parse_move(line)
