"""Hints, lessons and drills on the screen."""

import pytest

from game.controller.screens.drill import DrillScreen
from game.controller.screens.pickers import MapScreen
from game.controller.tutor import current_stage
from game.engine.drill import DrillAttempt, DrillRun, deal_drill
from game.engine.origin import fixed_origin
from game.model.board import Board
from game.model.position import Status
from game.model.setup import Rules
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import Role
from game.storage.catalog import lessons, load_origin
from game.view.terminal.input import Motion
from tests.support.fake_screen import BARE, WALL, FakeScreen, context_of, dealt, screen_of


def drill_screen(drills, size=(24, 80)):
    return FakeScreen(DrillScreen(context_of(dealt()), drills), size)


def test_a_hint_nudges_and_then_goes_step_by_step_with_chips_on_the_board():
    screen = screen_of(WALL).press("space", "i")
    first, second = screen.colours.clues[:2]
    assert (screen.style_at((1, 0)), screen.style_at((1, 1))) == (first, second)
    assert "\u2713" not in screen.words
    first_step = screen.press("i").said
    assert screen.style_at((2, 0)) == screen.style_at((2, 1)) != screen.style_at((2, 2))
    chips = [piece for paragraph in screen.top.scene().message for piece in paragraph.pieces]
    assert screen.style_at((2, 0)).paper in {chip.style.paper for chip in chips}
    assert "\u2713" in screen.press("i").said
    assert screen.text_at((2, 2)) == "[\u2713]"
    assert screen.press("<").said == first_step
    assert "You win" in screen.press("i", "space").words


def test_without_colour_letters_tie_the_sentence_to_the_board():
    screen = screen_of(WALL, abilities=BARE).press("space", "i", "i", "i")
    labels = ["A1", "B1", "@"]
    assert [screen.text_at(cell) for cell in ((1, 0), (1, 1), (2, 0))] == labels
    assert set(labels) <= set(screen.said.split())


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
@pytest.mark.parametrize("courses", [[Rules.CLASSIC, Rules.HUNT], [Rules.SURVEY]])
def test_each_lesson_is_shown_whole_and_leads_to_the_next(size, courses, time_passes):
    course = [lesson for rules in courses for lesson in lessons(rules)]
    screen = screen_of(course[0].origin(), size)
    for lesson in course:
        assert screen.session.origin.name == lesson.name
        while not screen.session.position.is_over:
            assert "> more" not in screen.words
            screen.type(str(screen.session.hint().move))
        time_passes(1)
        screen.press("enter")
    assert isinstance(screen.top, MapScreen)
    assert screen.top.selected.campaign.rules is courses[-1]


def test_a_lesson_moves_on_as_the_player_does():
    screen = screen_of(load_origin("lesson01"))
    assert screen.text_at((2, 2)) == "■"  # as the lesson says, it is covered
    assert screen.type("dig 2 2").text_at((2, 2)) == "●"
    assert screen.type("mark 2 2").text_at((2, 3)) == "\u2713"
    assert screen.text_at((3, 3)) != "\u2713"
    assert screen.type("dig 2 3").text_at((3, 3)) == "\u2713"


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
        while not screen.top.proof.at_end:
            assert not screen.press("i").clipped
        screen.press("t", "space")
    assert "You win" in screen.words


def test_a_drill_counts_answers_draws_a_slip_and_feeds_the_coach(monkeypatch):
    monkeypatch.setattr("os.urandom", bytes)  # so the drills take the seeds 0, 1 and so on
    first, second = (deal_drill(Pattern.ONE_ONE, seed) for seed in (0, 1))
    screen = screen_of(WALL).press("b", "enter").click(first.hint.cell)
    assert (screen.figures["Right"], screen.figures["Wrong"]) == ("1", "0")
    position = screen.top.position
    risky = next(
        i for i, weight in second.odds.weights.items() if weight and i not in position.marks
    )
    screen.click(position.grid.cell(risky))
    assert (screen.figures["Right"], screen.figures["Wrong"]) == ("1", "1")
    assert screen.top.proof.steps[1:] == list(second.hint.steps)
    screen.press(*["space"] * len(second.hint.steps))
    assert screen.top.position is position
    assert screen.press("space").top.position is not position
    assert "50% of 2" in screen.press("escape").words


def test_a_miss_is_counted_and_costs_the_second_star():
    origin = load_origin("lesson01", Rules.HUNT)  # under other rules than its own, it is no lesson
    assert screen_of(origin).type("dig 2 3", "dig 3 3").top.state.ending.stars == 2
    screen = screen_of(origin).type("dig 3 2")
    assert screen.figures["Score"] == "-5"
    assert screen.type("dig 2 3", "dig 3 3").top.state.ending.stars == 1
    assert screen.session.position.status is Status.WON


def test_a_chip_is_like_the_cells_that_are_still_to_do():
    words = screen_of(load_origin("lesson03")).type("mark 3 1").said.split()
    assert "⚑" not in words


def test_a_hint_is_drawn_without_the_odds():
    screen = screen_of(WALL).press("space", "o")
    assert "chance of a trap" in screen.said
    assert screen.top.scene().odds_overlay
    assert screen.press("i").top.scene().odds_overlay is None


def test_a_lesson_stops_a_mark_that_nothing_proves():
    screen = screen_of(load_origin("lesson04"))
    on_a_safe_cell = screen.type("mark 2 2").said
    on_a_doubtful_cell = screen.type("mark 3 0").said
    assert on_a_safe_cell != on_a_doubtful_cell
    assert screen.moves == []


def test_a_lesson_does_not_speak_of_a_dug_cell_as_covered():
    screen = screen_of(load_origin("lesson04")).type("dig 2 0")
    [step] = current_stage(screen.session)
    assert [(mention.role, mention.cells) for mention in step.mentions] == [(Role.SAFE, ((2, 2),))]
    next_stage = current_stage(screen.type("dig 2 2").session)
    assert any(mention.role is Role.NUMBER for step in next_stage for mention in step.mentions)


def test_a_trap_that_the_hint_is_showing_is_not_dug():
    screen = screen_of(dealt(logic="hard")).type("dig 3 3").press(*["right"] * 3, "i", "i")
    assert screen.text_at((3, 6)) == "[●]"
    assert screen.press("space").moves == ["dig 3 3", "hint"]


@pytest.mark.parametrize("pattern", [Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE])
def test_a_drill_does_not_start_on_its_answer(pattern):
    for seed in range(8):
        drills = DrillRun(pattern, seed)
        drill_screen(drills).press("space")
        assert not drills.attempts


@pytest.mark.parametrize("size", [(16, 40), (20, 60), (24, 80)])
@pytest.mark.parametrize("pattern", [Pattern.ONE_ONE, Pattern.ONE_TWO_TWO_ONE, Pattern.COUNT])
def test_a_drills_score_is_shown_whole(size, pattern):
    for seed in range(3):
        drills = DrillRun(pattern, seed)
        drills.attempts += [DrillAttempt(pattern, True, 12.5)] * 110
        drills.attempts += [DrillAttempt(pattern, False, 12.5)] * 12
        screen = drill_screen(drills, size)
        assert not screen.clipped
        assert "Right 110" in screen.words
        assert "Wrong 12" in screen.words


def test_a_button_held_in_one_drill_does_not_answer_the_next():
    drills = DrillRun(Pattern.ONE_ONE, 1)
    screen = drill_screen(drills).mouse(drills.drill.hint.cell, Motion.PRESS).press("space")
    screen.mouse(drills.drill.hint.cell, Motion.DRAG).mouse(drills.drill.hint.cell, Motion.RELEASE)
    assert len(drills.attempts) == 1


def test_a_drill_is_answered_only_once():
    drills = DrillRun(Pattern.ONE_ONE, 1)
    drill_screen(drills).press("i", "tab", "i", "i", "m", "i")
    assert len(drills.attempts) == 1


@pytest.mark.parametrize("move", ["dig 9 9", "mark 40 0", "chord -1 0"])
def test_a_cell_off_a_lessons_board_is_refused_by_name(move):
    screen = screen_of(load_origin("lesson01")).type(move)
    assert move.partition(" ")[2] in screen.words
    assert screen.moves == []


def test_a_drill_gives_the_pace_of_right_answers_only():
    drills = DrillRun(Pattern.ONE_ONE, 1)
    drills.attempts.append(DrillAttempt(Pattern.ONE_ONE, False, 5.4))
    assert "each" not in drill_screen(drills).words
    drills.attempts.append(DrillAttempt(Pattern.ONE_ONE, True, 2.0))
    assert "Right 1 (2.0 s each)" in drill_screen(drills).words


# The survey.


def survey():
    """Only row 2's total tells that its far end is a treasure."""
    board = Board.from_layout(["oooo", "ooxo", "oox$", "ooxo"], (0, 0), "survey", [("row", 2)])
    return screen_of(fixed_origin(board))


def test_a_surveys_hint_names_a_line_and_lights_it():
    screen = survey().press(*["i"] * 9)
    assert "row 2" in screen.said.lower()
    assert ("row", 2) in screen.top.scene().highlights
    assert "You win" in screen.press("space").words
    assert "move 1 of 2" in screen.press("v", "end", "left").words


def test_a_surveys_odds_read_its_totals():
    screen = survey().press("o", "o")
    percentages = screen.top.scene().odds_overlay.percentages
    assert percentages[screen.session.position.grid.index((2, 3))] == 100
