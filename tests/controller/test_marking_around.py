"""A person's mark on a number marks its covered neighbours, on screen and in line mode."""

import pytest

from game.controller.screens.drill import DrillScreen
from game.engine.drill import DrillRun
from game.engine.playback import restore
from game.model.digging import unfinished_numbers
from game.solver.proof.patterns import Pattern
from game.storage.catalog import load_origin
from game.view.terminal.input import Button, Motion
from tests.controller.test_lines import moves_of, session_after
from tests.support import games
from tests.support.fake_screen import FakeScreen, context_of, screen_of

# A dig at 0 0 opens two rows. The 2 at 1 0 touches two covered cells, and the 2 at 1 2 three.
LEDGE = "oooo/oooo/xxox/xoo$"
BOTH = [(2, 0), (2, 1)]


def marks_of(position):
    return sorted(map(position.grid.cell, position.marks))


@pytest.fixture
def screen():
    return screen_of(LEDGE).press("space", "down")


def test_the_key_marks_them_all_and_the_cursor_stays(screen):
    screen.press("m")
    assert (marks_of(screen.session.position), screen.session.cursor) == (BOTH, (1, 0))


@pytest.mark.parametrize(
    ("before", "marks"),
    [
        ("mark 2 0/mark 1 0", BOTH),
        ("mark 1 2", []),  # more cells than it needs
        ("mark 0 0", []),  # a 0
        ("mark 2 2/mark 2 3/mark 1 3", [(2, 2), (2, 3)]),  # too many marks
        (
            "mark 3 1/mark 3 2/mark 3 3/mark 1 0",
            [(3, 1), (3, 2), (3, 3)],
        ),  # too few marks left for all
        ("resign/mark 1 0", []),
    ],
)
def test_it_marks_all_or_none(before, marks):
    assert marks_of(session_after(f"dig 0 0/{before}", LEDGE).position) == marks
    *earlier, last = before.split("/")
    screen = screen_of(LEDGE).type("dig 0 0", *earlier)
    screen.session.move_cursor(*map(int, last.split()[1:]))
    assert marks_of(screen.press("m").session.position) == marks


def test_a_refusal_points_at_the_number(screen):
    assert "the 2 needs" in screen.press("right", "right", "m").said


@pytest.mark.parametrize(
    ("lines", "marks"),
    [
        ("undo", []),
        ("undo/redo", BOTH),
        ("undo/redo/undo", []),
        ("mark 3 0/undo", BOTH),
        ("mark 3 0/undo/undo", []),
        ("undo/mark 2 0/mark 2 1/undo", [(2, 0)]),
        ("undo/undo/redo/redo", BOTH),
    ],
)
def test_one_undo_takes_them_back_and_the_record_agrees(lines, marks):
    session = session_after(f"dig 0 0/mark 1 0/{lines}", LEDGE)
    assert marks_of(session.position) == marks
    assert marks_of(restore(session.record()).position) == marks


def test_the_record_has_only_plain_marks_and_undos(screen):
    assert screen.press("m", "u").moves == ["dig 0 0", "mark 2 0", "mark 2 1", "undo", "undo"]


def test_a_program_that_marks_a_number_is_ignored():
    assert games.play(games.session_after(LEDGE, "dig 0 0"), "mark 1 0").result == "ignored"


def test_a_right_click_marks_them_on_release(screen):
    screen.mouse((1, 0), Motion.PRESS, Button.RIGHT)
    assert not screen.session.position.marks
    screen.mouse((1, 0), Motion.RELEASE, Button.RIGHT)
    assert marks_of(screen.session.position) == BOTH


@pytest.mark.parametrize("down", [(Button.RIGHT, Button.LEFT), (Button.LEFT, Button.RIGHT)])
@pytest.mark.parametrize("up", [(Button.RIGHT, Button.LEFT), (Button.LEFT, Button.RIGHT)])
def test_a_two_button_chord_leaves_no_marks(screen, down, up):
    for motion, buttons in ((Motion.PRESS, down), (Motion.RELEASE, up)):
        for button in buttons:
            screen.mouse((1, 0), motion, button)
    assert screen.moves == ["dig 0 0", "chord 1 0"]


def test_a_lesson_takes_it_as_the_mark_that_it_asked_for():
    assert moves_of(session_after("mark 1 1/mark 1 3", load_origin("lesson01"))) == ["mark 2 2"]


def test_it_works_in_a_drill_and_leaves_the_game_alone(cli):
    drills = DrillRun(Pattern.FULL, 1)
    position = drills.drill.position
    number = next(each for each in unfinished_numbers(position) if each.need == len(each.covered))
    row, col = position.grid.cell(number.at)
    marks_before = set(position.marks)
    screen = FakeScreen(DrillScreen(context_of(LEDGE), drills)).click((row, col), Button.RIGHT)
    assert position.marks - marks_before == set(number.covered)
    assert not screen.moves
    out = cli("drill full --seed 1 --plain", stdin=f"mark {row} {col}\nboard").out
    assert out.rpartition("> ")[0].rpartition("> ")[2].count("F") == len(position.marks)


def test_a_typed_mark_on_the_screen_does_the_same(screen):
    assert marks_of(screen.type("mark 1 0").session.position) == BOTH
