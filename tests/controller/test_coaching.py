import pytest

from game.controller.screens.drill import DrillScreen
from game.engine.drill import DrillRun
from game.model.setup import Rules
from game.solver.proof.patterns import Pattern
from game.storage.catalog import lessons, load_origin
from tests.support.fake_screen import BARE, WALL, FakeScreen, context_of, dealt, screen_of


def test_a_hint_nudges_and_then_goes_step_by_step_with_chips_on_the_board():
    screen = screen_of(WALL).press("space", "i")
    first, second = screen.colours.clues[:2]
    assert (screen.style_at((1, 0)), screen.style_at((1, 1))) == (first, second)
    assert "safe" not in screen.said
    assert "the 1 has one trap in a ." in screen.press("i").said
    assert [screen.text_at((2, col)) for col in range(3)] == ["a", "a", "\u25a0"]
    assert screen.style_at("in  a") == screen.style_at((2, 0))
    assert "so \u2713 is safe" in screen.press("i").said
    assert screen.text_at((2, 2)) == "[\u2713]"
    assert "safe" not in screen.press("<").said
    assert "You win" in screen.press("i", "space").words


def test_without_colour_letters_tie_the_sentence_to_the_board():
    screen = screen_of(WALL, abilities=BARE).press("space", "i", "i", "i")
    assert "the 1A has one trap in a . That trap is all that the 1B needs" in screen.said
    assert [screen.text_at(cell) for cell in ((1, 0), (1, 1), (2, 0))] == ["1A", "1B", "a"]


def test_one_key_marks_the_traps_that_a_hint_has_proved():
    screen = screen_of(load_origin("lesson03"))
    assert not screen.press("i", "t").session.position.marks
    assert len(screen.press("i", "i", "t").session.position.marks) == 3


def test_a_long_step_is_paged_without_losing_a_word():
    screen = screen_of(load_origin("lesson09"), (10, 30), BARE)
    seen = ""
    for _ in range(12):
        seen += screen.words
        screen.press(">")
    assert all(word in seen for word in screen.said.split()[6:])


@pytest.mark.parametrize("size", [(24, 80), (16, 40)])
@pytest.mark.parametrize("rules", Rules)
def test_each_lesson_is_shown_whole_and_leads_to_the_next(size, rules):
    screen = screen_of(lessons(rules)[0].origin(), size)
    for lesson in lessons(rules):
        assert screen.session.origin.name == lesson.name
        assert "more" not in screen.lines[-2]
        while not screen.session.position.is_over:
            screen.type(str(screen.session.hint().move))
        last = screen.said
        screen.press("c")
    assert "That was the last lesson" in last
    assert "Menu" in screen.words


def test_a_lesson_moves_on_as_the_player_does():
    screen = screen_of(load_origin("lesson01"))
    assert screen.text_at((2, 2)) == "*"
    assert screen.type("mark 2 2").text_at((2, 3)) == "\u2713"
    assert "A treasure shows a number too" in screen.type("dig 2 3").said


@pytest.mark.parametrize(
    ("lesson", "cell", "why"),
    [
        ("lesson04", "3 4", "nothing proves"),
        ("lesson04", "3 2", "nothing proves"),
        ("lesson01", "2 2", "prove a trap"),
        ("hunt01", "3 2", "a miss costs"),
    ],
)
def test_a_gamble_in_a_lesson_is_stopped_and_explained(cli, lesson, cell, why):
    screen = screen_of(load_origin(lesson)).type(f"dig {cell}")
    assert why in screen.said
    assert not screen.session.log
    assert why in cli(f"--plain --board {lesson}", stdin=f"dig {cell}").out


def test_hints_alone_lead_through_a_hard_board_in_a_small_window():
    screen = screen_of(dealt(logic="hard"), (16, 40))
    while not screen.session.position.is_over:
        screen.press("i")
        while not screen.stack[0].proof.at_end:
            assert not screen.press("i").clipped
        screen.press("t", "space")
    assert "You win" in screen.words


def test_a_drill_counts_answers_draws_a_slip_and_feeds_the_coach():
    screen = screen_of(WALL).press("b")
    assert "Too few games" in screen.words
    run = screen.press("enter").stack[-1]._run
    assert "Right 1 of 1" in screen.click(run.drill.hint.cell).words
    position, odds = run.drill.position, run.drill.odds
    risky = next(at for at, weight in odds.weights.items() if weight and at not in position.marks)
    assert "Not quite" in screen.click(position.grid.cell(risky)).said
    assert "1-1 pattern" in screen.press("i").said
    screen.press(*["space"] * len(run.drill.hint.steps))
    assert run.drill.position is not position
    assert "1-1 2 1 0" in screen.press("escape").words


def test_a_perfect_hunt_is_celebrated_and_a_miss_is_counted():
    assert "A perfect hunt" in screen_of(load_origin("hunt01")).type("dig 2 3", "dig 3 3").said
    screen = screen_of(load_origin("lesson01", Rules.HUNT)).type("dig 3 2")
    assert "A miss! -5" in screen.said
    assert "Misses 1" in screen.words


def test_a_chip_is_like_the_cells_that_are_still_to_do():
    assert "so * are all traps" in screen_of(load_origin("lesson03")).type("mark 3 1").said


def test_a_hint_is_drawn_without_the_odds():
    screen = screen_of(WALL).press("space", "o")
    assert "trap odds" in screen.words
    assert "%" not in screen.press("i").words


def test_a_lesson_stops_a_mark_that_nothing_proves():
    screen = screen_of(load_origin("lesson04")).type("mark 2 2")
    assert "is no trap" in screen.said
    assert "nothing proves a trap" in screen.type("mark 3 0").said
    assert not screen.session.position.marks


def test_a_lesson_does_not_speak_of_a_dug_cell_as_covered():
    screen = screen_of(load_origin("lesson04")).type("dig 2 0")
    assert "ahead of the lesson: dig \u2713" in screen.said
    assert "The other edge" in screen.type("dig 2 2").said


def test_a_trap_that_the_hint_is_showing_is_not_dug():
    screen = screen_of(dealt(logic="hard")).type("dig 3 3").press(*["right"] * 3, "i", "i")
    assert screen.text_at((3, 6)) == "[*]"
    assert "Not dug" in screen.press("space").said
    assert not screen.session.position.is_over


@pytest.mark.parametrize("pattern", [Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE])
def test_a_drill_does_not_start_on_its_answer(pattern):
    for seed in range(8):
        run = DrillRun(pattern, seed)
        FakeScreen(DrillScreen(context_of(dealt()), run)).press("space")
        assert not run.attempts
