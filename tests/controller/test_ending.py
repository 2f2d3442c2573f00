"""Stars, endings and what comes after them, on the screen."""

import itertools
import re
from pathlib import Path

import pytest

from game.controller.ending import daily_result
from game.controller.next_game import CLEAN_WINS_TO_MOVE_UP
from game.controller.screens.pickers import MapScreen
from game.engine.origin import daily_origin
from game.formats.board_code import board_code
from game.model.move import Action, Move
from game.model.position import Status
from game.model.setup import Rules
from game.solver.odds import find_odds
from game.storage.catalog import load_origin
from game.storage.files import settings_path
from game.view.screen.theme import UNICODE
from tests.support import naive
from tests.support.fake_screen import BARE, WALL, dealt, screen_of
from tests.support.games import SMALL, board_of

FULL = UNICODE.full_star
EMPTY = UNICODE.empty_star
SIZES = [(16, 40), (24, 80), (55, 200)]


def win(screen, *, marking=False):
    """Win by logic alone, and return the screen. The hints come from a copy, so they are free."""
    session = screen.session
    position = session.position
    while not position.is_over:
        if marking and position.opened:
            for index in find_odds(position).traps():
                session.play(Move(Action.MARK, position.grid.cell(index)))
        session.play(session.copy().hint().move)
    screen.top.refresh()
    return screen.press()


def write_settings(text):
    path = Path(settings_path())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def stars_shown(screen):
    assert screen.words.count(FULL) + screen.words.count(EMPTY) == 3
    return screen.words.count(FULL)


@pytest.mark.parametrize("size", SIZES)
def test_a_flawless_win_has_one_headline_three_stars_and_no_figures_of_speed(size):
    screen = win(screen_of(dealt(), size), marking=True)
    assert screen.words.count("You win") == 1
    assert stars_shown(screen) == 3
    assert screen.figures == {"Score": str(screen.session.position.score)}
    assert "possible" not in screen.words
    assert not screen.clipped


def test_the_traps_that_cost_the_third_star_are_shown_with_their_proof_a_key_away():
    screen = screen_of("oooo/oooo/oox$/ooo$").type("dig 0 0", "dig 2 3", "dig 3 3")
    assert stars_shown(screen) == 2
    assert list(screen.top.scene().highlights) == [screen.session.position.grid.index((2, 2))]
    assert "third star" in screen.said
    assert not screen.press("i").top.scene().position.is_over
    assert len(screen.top.proof.steps) > 1
    assert "You win" in screen.press("escape").words


def test_the_gamble_that_cost_the_second_star_is_shown_only_at_the_end():
    screen = screen_of("ooooo/ooooo/x$$xo").type("dig 0 0")
    goals = screen.goals
    assert screen.type("dig 2 1").goals == goals
    assert stars_shown(screen.type("dig 2 2")) == 1
    assert list(screen.top.scene().highlights) == [screen.session.position.grid.index((2, 1))]
    assert "gamble" in screen.said


@pytest.mark.parametrize("keys", [["space", "i", "escape"], ["space", "o"], ["o", "space"]])
def test_help_after_the_first_dig_costs_the_second_star_and_the_goals_say_so(keys):
    screen = screen_of(WALL)
    assert screen.goals.count(EMPTY) == 3
    assert screen.press(*keys).goals.count(EMPTY) == 1
    assert stars_shown(screen.type("mark 2 0", "mark 2 3", "dig 2 2")) == 1


@pytest.mark.parametrize("keys", [["o", "o"], ["i", "escape"], ["m", "u"]])
def test_what_ends_before_the_first_dig_costs_no_star(keys):
    screen = screen_of(WALL).press(*keys).type("dig 0 0")
    assert screen.goals.count(EMPTY) == 3
    assert stars_shown(screen.type("mark 2 0", "mark 2 3", "dig 2 2")) == 3


def test_plain_minesweeper_has_speed_and_the_best_before_but_no_score_or_stars(time_passes):
    for seconds in (20.25, 10.5):
        screen = screen_of(dealt(None, treasures=0)).press("space")
        assert list(screen.figures) == ["To open", "Traps"]
        assert not screen.goals
        time_passes(seconds)
        win(screen)
    assert "Time 0:10.50" in screen.words
    assert list(screen.figures) == ["Best time", "3BV", "3BV/s", "Efficiency"]
    assert screen.figures["Best time"] == "0:20.25"
    assert re.search(r"0:10\.50.*0:20\.25", screen.said)
    for size in SIZES:
        words = screen.resize(*size).words
        assert all(text in words for text in ("You win", "0:10.50", "3BV/s"))
        assert not re.search(f"(?i)score|treasure|star|{EMPTY}", words)


@pytest.mark.parametrize("size", [(24, 80), (55, 200)])
def test_the_code_at_the_end_is_in_one_piece_and_opens_the_same_board(size):
    screen = screen_of(dealt(rules="hunt"), size).press("space")
    assert "ts1-" not in screen.words
    [code] = re.findall(r"ts1-\S+", screen.type("resign").words)
    assert "ts1-" not in screen.lines[0]
    assert load_origin(code).board.layout == screen.session.origin.board.layout
    assert "Quit to print this board's code" in screen.resize(20, 40).words


def test_a_win_is_still_announced_if_working_out_its_stars_is_stopped(monkeypatch):
    screen = screen_of(dealt(size=(20, 20), traps=20)).press("space")
    while not screen.session.position.is_over:
        screen.session.play(screen.session.hint().move)
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)  # so all work is slow
    screen.during_work = ["escape"]
    assert "You win" in screen.press().words
    assert screen.top.state.ending is None


# Going on.


@pytest.mark.parametrize(("settings", "key"), [("", "enter"), ("[keys]\ndig = x space\n", "x")])
def test_one_key_starts_the_next_game_like_this_one_and_a_late_dig_does_not(
    time_passes, settings, key
):
    write_settings(settings)
    screen = screen_of(dealt(logic="easy", treasures=3)).press("space").type("resign")
    setup = screen.session.origin.setup
    for late_key in ("space", "d", "down", "space"):
        time_passes(1)
        assert screen.press(late_key).session.position.is_over
    assert screen.press(key).moves == []
    assert screen.session.origin.setup == setup
    assert not screen.session.assisted


def test_a_held_key_or_a_click_on_the_board_does_not_leave_the_result(time_passes):
    screen = screen_of(SMALL).press("enter")
    time_passes(0.66)
    for _ in range(50):
        assert screen.press("enter").session.position.is_over
        time_passes(0.04)
    time_passes(5)
    assert screen.click((0, 3)).click((0, 3)).session.position.is_over
    assert not screen.click("Enter new").session.position.is_over


@pytest.mark.parametrize(
    ("logic", "suggested"), [("easy", "medium"), ("medium", "hard"), ("hard", "deep")]
)
def test_after_a_few_clean_wins_the_menu_leads_with_the_next_grade(time_passes, logic, suggested):
    screen = screen_of(dealt(None, logic=logic))
    for _ in range(CLEAN_WINS_TO_MOVE_UP - 1):
        assert suggested not in win(screen).said
        time_passes(1)
        screen.press("enter")
    assert suggested in win(screen).said
    assert screen.press("n", "enter").session.origin.setup.logic == suggested
    assert screen.manager.store.last_choice().logic == suggested


def test_after_deep_boards_the_hunt_is_suggested():
    for seed in range(CLEAN_WINS_TO_MOVE_UP):
        screen = win(screen_of(dealt(seed, logic="deep")))
    assert screen.press("n", "enter").session.origin.name == "hunt01"


def test_c_only_ever_continues_an_unfinished_game():
    screen_of(SMALL).press("m").manager.close()
    screen = win(screen_of(load_origin("lesson01")))
    assert screen.press("c").moves == ["mark 0 0"]


@pytest.mark.parametrize("board", ["lesson01", "expedition01"])
def test_the_narrowest_key_bar_has_the_keys_that_dig_and_mark(board):
    words = screen_of(load_origin(board), (16, 40)).words
    assert "Space dig" in words
    assert "m mark" in words


def test_during_the_lessons_the_menu_opens_on_them():
    screen = win(screen_of(load_origin("lesson01")))
    assert screen.press("n", "enter", "enter").session.origin.name == "lesson02"


def test_f2_restarts_at_once_unless_it_has_another_job():
    screen = screen_of(dealt(preset="medium")).press("m", "f2")
    assert (screen.moves, screen.session.position.grid.rows) == ([], 16)
    assert screen.press("c").moves == ["mark 0 0"]
    write_settings("[keys]\nmark = f2\n")
    assert screen_of(SMALL).press("f2").moves == ["mark 0 0"]


def test_with_the_clock_off_no_time_runs_on_screen():
    write_settings("[screen]\nclock = off\n")
    screen = screen_of(WALL).press("space")
    assert not re.search(r"Time|\d:\d\d", screen.words + screen.press(":").words)


@pytest.mark.parametrize("size", SIZES)
def test_the_keys_take_one_line_and_are_seven_at_most(size):
    screen = screen_of(dealt(rules="hunt", logic="hard"), size)
    for key in ("resize", "space", "i", "i", "i", "escape", "o"):
        assert len(screen.press(key).top.scene().keys) <= 7
        assert not screen.clipped
    screen.type("dig {} {}".format(*naive.cells_of(screen.session.origin.board.layout, "x").pop()))
    assert len(screen.top.scene().keys) <= 7
    assert sum("Enter new game" in line and "q quit" in line for line in screen.lines) == 1


# The expedition.


@pytest.mark.parametrize("size", SIZES)
def test_a_hunt_of_the_expedition_says_where_it_lies(size):
    screen = screen_of(load_origin("expedition37"), size)
    assert re.search("Expedition . The Glacier . 7 of 10", screen.words)
    assert screen.top.scene().stage.chapter_index == 3
    assert not re.search("assisted|fixed", screen.words + screen.press("i", "escape").words)


def test_a_won_hunt_leads_to_the_next_and_a_chapters_last_to_the_map(time_passes):
    screen = win(screen_of(load_origin("expedition09")))
    time_passes(1)
    assert screen.press("enter").session.origin.name == "expedition10"
    assert "The Marsh" in win(screen).said
    time_passes(1)
    assert isinstance(screen.press("enter").top, MapScreen)


@pytest.mark.parametrize("resigns", [True, False])
def test_a_lost_hunt_keeps_its_layout_hidden_and_leads_to_another_try(time_passes, resigns):
    screen = screen_of(load_origin("expedition10"), abilities=BARE)
    layout = screen.session.origin.board.layout
    dug_trap, marked_trap, trap, *_ = sorted(naive.cells_of(layout, "x"))
    marked_treasure, treasure, *_ = sorted(naive.cells_of(layout, "$"))
    screen.type(*(f"mark {row} {col}" for row, col in (marked_trap, marked_treasure)))
    screen.type("up 9", "left 9")
    cells = [marked_trap, trap, marked_treasure, treasure]
    before = [screen.text_at(cell).strip("[]") for cell in cells]
    screen.type("resign" if resigns else "dig {} {}".format(*dug_trap))
    assert screen.session.position.status is Status.LOST
    assert [screen.text_at(cell).strip("[]") for cell in cells] == before
    assert not re.search("wrong|right|ts1-|Score", screen.words)
    time_passes(1)
    assert (screen.press("enter").session.origin.name, screen.moves) == ("expedition10", [])


# The daily.


def test_the_daily_ends_with_its_streak_a_way_to_share_and_the_time_of_the_next():
    screen = screen_of(dealt())
    screen.manager.start_daily()
    win(screen.press())
    for text in ("Streak 1 day", "Next daily", "share", "r practice"):
        assert text in screen.words
    assert len(screen.said.split()) < 35


def test_the_text_to_share_does_not_count_a_proved_trap_as_a_gamble():
    manager = screen_of(dealt()).manager
    manager.start(daily_origin("2026-01-05"))
    session = manager.session
    while not find_odds(session.position).traps():
        session.play(session.copy().hint().move)
    odds = find_odds(session.position)
    assert odds.safe()  # without a safe cell, no dig is a gamble
    session.play(Move(Action.DIG, session.position.grid.cell(odds.traps()[0])))
    how_played = daily_result(manager, session)[-1]
    assert "proved trap" in how_played
    assert "gamble" not in how_played


def test_a_finished_daily_opens_on_its_result_with_practice_on_offer():
    first = screen_of(dealt())
    first.manager.start_daily()
    win(first.press()).manager.close()
    screen = screen_of(dealt())
    screen.manager.start_daily()
    assert all(text in screen.press().words for text in ("You win", "Streak 1 day", "r practice"))
    assert screen.press("r").session.assisted
    assert screen.session.position.status is Status.PLAYING
    assert "Streak" not in win(screen).words
    assert "Assisted" not in screen.words


# Right words.


def test_a_safe_miss_is_never_called_a_guess():
    screen = screen_of(load_origin("lesson01", Rules.HUNT)).type("dig 3 2")
    assert "miss" in win(screen).said
    assert not re.search("guess|gamble", screen.said)


def test_a_wrong_mark_under_a_winning_cascade_is_pointed_out():
    screen = screen_of("xoooo/ooo$$/xoooo").type("mark 1 0", "dig 0 4")
    assert stars_shown(screen) == 2
    assert list(screen.top.scene().highlights) == [screen.session.position.grid.index((1, 0))]


def test_the_goals_of_a_resumed_game_remember_an_undone_dig():
    screen_of(WALL).type("dig 0 0", "dig 2 1", "undo").manager.close()
    assert screen_of(dealt()).press("c").goals.count(EMPTY) == 1


@pytest.mark.parametrize("treasure", "$o")
def test_a_loss_on_a_code_shows_nothing_of_the_layout(time_passes, treasure):
    screens = []
    for hidden_row in (f"x{treasure}ooo", f"oo{treasure}ox"):
        code = board_code(board_of(f"ooooo/ooooo/xoxxo/ooooo/{hidden_row}"))
        screens.append(screen_of(load_origin(code)).type("dig 0 0", "dig 2 0").press("resize"))
    assert screens[0].cells == screens[1].cells
    assert "You lose" in screens[0].words


def test_with_no_key_to_go_on_a_won_lesson_offers_a_click(time_passes):
    write_settings("[keys]\ndig = none\n")
    screen = win(screen_of(load_origin("lesson01")))
    time_passes(1)
    assert "Press" not in screen.said
    assert screen.click("Click here").session.origin.name == "lesson02"


# Racing.


def test_a_plain_loss_gives_its_speed_and_the_time_that_it_was_heading_for(time_passes):
    screen = screen_of("ooooo/ooooo/xooxo").press("space")
    time_passes(2.5)
    figures = screen.type("dig 2 0").figures
    assert (figures["3BV"], figures["3BV/s"]) == ("1 of 4", "0.40")
    assert figures["Heading for"] == "0:10.00"


@pytest.mark.parametrize("size", SIZES)
def test_f2_keeps_its_place_on_the_bar_and_leaves_the_cursor(size):
    screen = screen_of(dealt(treasures=0), size)
    place = screen.place_of("F2 new")
    assert screen.type("dig 3 4", "resign").place_of("F2 new") == place
    assert (screen.click("F2 new").moves, screen.session.cursor) == ([], (3, 4))


# The voyage.


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("board", ["expedition10", "expedition50"])
def test_each_chapter_of_the_expedition_ends_with_an_offer_of_the_voyage(board, size):
    screen = win(screen_of(load_origin(board), size), marking=True)
    assert "voyage" in screen.words
    assert screen.press("n", "enter").session.origin.name == "survey01"


def test_an_island_ends_at_the_voyages_own_map(time_passes):
    screen = win(screen_of(load_origin("voyage05")))
    time_passes(1)
    assert screen.click("next survey").session.origin.name == "voyage06"
    win(screen)
    time_passes(1)
    assert screen.press("enter").top.selected.name.startswith("voyage")
