"""The menu, the campaigns' maps and the daily's calendar."""

import re
import time
from datetime import date, datetime

import pytest

from game.controller.screens.menu import LessonsScreen, MenuScreen
from game.controller.screens.pickers import DailyScreen, MapScreen
from game.controller.screens.progress import ProgressScreen
from game.engine.campaigns import CAMPAIGNS, EXPEDITION, Stage
from game.model.position import Status
from game.model.setup import Rules, make_setup
from game.storage.catalog import load_origin
from tests.support.fake_screen import BARE, RICH, screen_of
from tests.support.games import SMALL, winning_moves


@pytest.fixture
def set_clock(monkeypatch):
    """Return a function that sets the local time. It starts at noon on 10 March 2027."""

    def set_to(*moment):
        monkeypatch.setattr(time, "time", datetime(*moment).timestamp)

    set_to(2027, 3, 10, 12)
    return set_to


def note_of(screen, label):
    """Return the note of the row with this label, in the list on top."""
    return next(row.note for row in screen.top.rows() if row.label == label)


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def opened(label, size=(24, 80), abilities=RICH):
    return screen_of(SMALL, size, abilities).press("n").click(label)


def win(screen):
    return screen.type(*winning_moves(screen.session))


# A new game.


def test_the_menu_starts_any_kind_of_game_and_remembers_it():
    wanted = make_setup("medium", logic="easy", rules="hunt")
    screen = screen_of(SMALL).press("m", "n").click("hunt").click("16x16").click("easy")
    assert numbers_in(note_of(screen, "New game")) == [16, 16, 40, 40]
    assert screen.press("enter").session.origin.setup == wanted
    assert screen.press("c").moves == ["mark 0 0"]  # the game that was left is still there
    assert screen.manager.store.last_choice() == wanted


def test_a_custom_size_is_typed_and_a_wrong_one_is_refused():
    screen = opened("minesweeper").click("Custom").click("safe").click("Rows")
    screen.press("1", "2", "down", "2", "down", "9", "9", "enter")
    assert "99" in screen.top.complaint
    setup = screen.press("5", "x", "5", "enter").session.origin.setup
    assert setup == make_setup(size=(12, 2), traps=5, treasures=0, deal="safe")
    assert screen.press("n", "enter").session.origin.setup == setup


def test_a_click_on_another_row_begins_a_new_number():
    screen = opened("minesweeper").click("Custom").press("9").click("Columns").press("7", "enter")
    grid = screen.session.position.grid
    assert (grid.rows, grid.cols) == (9, 7)


def test_of_a_logic_and_an_unfair_deal_the_later_choice_wins():
    screen = opened("hard").click("Custom").click("random").press("enter")
    assert screen.session.origin.setup == make_setup(deal="random")
    screen.press("n").click("deep").press("enter")
    assert screen.session.origin.setup == make_setup(logic="deep")


def test_a_survey_is_offered_only_in_sizes_that_it_can_have():
    screen = opened("16x30").click("survey")
    assert "16x" not in screen.words
    assert "[16x30]" in screen.click("minesweeper").words  # passing the survey lost nothing
    screen.click("survey").click("Custom").press("1", "0", "down", "1", "2", *["right"] * 20)
    setup = screen.press("enter").session.origin.setup
    assert setup == make_setup(size=(10, 10), traps=10, treasures=10, logic="easy", rules="survey")


@pytest.mark.parametrize("abilities", [RICH, BARE])
@pytest.mark.parametrize("size", [(24, 80), (55, 200)])
def test_the_cards_are_one_row_of_the_menu(size, abilities):
    screen = screen_of(SMALL, size, abilities).press("n")
    keys = ["up", "left", "left", "down", "up", "up", "down"]
    labels = [screen.press(key).top.selected_row().label for key in keys]
    assert labels == ["Expedition", "Lessons", "Daily", "New game", "Daily", "Settings", "Daily"]
    y, x = screen.caret
    assert screen.lines[y][x:].split()[1] == "Daily"
    assert not screen.clipped


def test_a_board_that_cannot_be_dealt_is_refused_in_the_menu():
    screen = opened("hunt").click("deep").click("Custom")
    before = screen.session
    screen.press("2", "down", "3", "down", "1", "down", "1", "escape", "up", "enter")
    assert isinstance(screen.top, MenuScreen)
    assert "deep" in screen.top.complaint
    assert screen.session is before


def test_escape_stops_a_slow_search():
    screen = opened("hunt").click("16x30").click("deep")
    before = screen.session
    screen.during_work = ["escape"]
    screen.press("enter")
    assert not screen.during_work
    assert isinstance(screen.top, MenuScreen)
    assert screen.session is before


def test_the_whole_menu_fits_a_small_window_and_each_row_says_what_it_means():
    screen = screen_of(SMALL, (16, 40)).press("n")
    rows = [row for row in screen.top.rows() if row.label]
    for _ in rows:
        assert screen.top.selected_row().meaning in screen.words
        assert all(row.label.strip() in screen.words for row in rows)
        screen.press("down")
    assert isinstance(screen.click("Progress").top, ProgressScreen)


def test_the_lessons_open_on_the_first_that_is_not_won():
    screen = screen_of(load_origin("lesson1")).type("dig 2 3", "dig 3 3").press("n")
    assert numbers_in(note_of(screen, "Lessons"))[0] == 1
    lessons = screen.click("Lessons").top
    assert isinstance(lessons, LessonsScreen)
    assert [bool(row.note) for row in lessons.rows()[:2]] == [True, False]
    assert lessons.selected == 1
    assert screen.press("end", "enter").session.origin.name == "survey02"


# The expedition.


def test_the_map_shows_the_stars_won_and_opens_on_the_next_hunt():
    screen = opened("Expedition").press("enter")
    assert screen.session.origin.name == "expedition01"
    win(screen).press("n")
    stars = screen.manager.store.campaign_stars()["expedition01"]
    assert numbers_in(note_of(screen, "Expedition")) == [1, 50, stars]
    assert isinstance(screen.press("enter").top, MapScreen)
    assert screen.top.selected == Stage(EXPEDITION, 2)
    assert screen.words.count(screen.top.look.symbols.full_star) == stars
    assert f"{stars} of 150" in screen.words


def test_arrows_go_where_they_point_on_the_winding_trail():
    screen = opened("Expedition")
    keys = ["left", "up", "right", "down", "right", "down", "tab", "up", "home"]
    numbers = [1, 1, 2, 19, 18, 23, 24, 17, 1]
    assert [screen.press(key).top.selected.number for key in keys] == numbers


@pytest.mark.parametrize("abilities", [RICH, BARE])
@pytest.mark.parametrize("size", [(10, 24), (16, 40), (24, 80), (36, 100), (55, 200)])
@pytest.mark.parametrize("campaign", CAMPAIGNS, ids=lambda campaign: campaign.name)
def test_the_caret_is_on_the_selected_board_at_any_size(campaign, size, abilities):
    screen = opened(campaign.name.title(), size, abilities)
    for number in (1, 10, 16, 29, len(campaign.stages)):
        screen.press(*["tab"] * (number - screen.top.selected.number), at_once=True)
        y, x = screen.caret
        assert numbers_in(screen.lines[y][x : x + 5])[0] == number
        assert not screen.clipped


def test_a_click_selects_any_hunt_and_a_second_one_plays_it():
    screen = opened("Expedition").click("37")
    assert EXPEDITION.chapters[3].idea in screen.words
    assert screen.click("37").session.origin.name == "expedition37"
    assert len(screen.stack) == 1


# The daily.


def test_a_won_daily_shows_in_the_menu_and_in_its_own_calendar(set_clock):
    screen = opened("Daily").press("enter")
    assert screen.session.origin.daily == "2027-03-10"
    assert not screen.session.assisted
    win(screen).press("n")
    assert numbers_in(note_of(screen, "Daily")) == [10, 1]  # the day, and the streak
    won = f"10{screen.top.look.symbols.treasure}"
    assert won in screen.click("Daily").words
    assert screen.style_at(won) == screen.colours.title  # under the cursor
    assert screen.style_at(" 9 ").paper not in [style.paper for style in screen.colours.covered]
    assert won not in screen.press("tab").words
    assert screen.press("shift-tab", "enter").session.position.status is Status.WON


def test_an_earlier_day_opens_as_practice(set_clock):
    session = opened("Daily").press("tab", "up", "up", "enter").session
    assert session.origin.daily == "2027-02-24"
    assert session.origin.setup.rules is Rules.HUNT
    assert session.assisted


def test_a_day_to_come_does_not_open(set_clock):
    screen = opened("Daily").press("right", "down", "page-down").click("23").click("23")
    assert isinstance(screen.top, DailyScreen)
    assert screen.top.selected == date(2027, 3, 10)


def test_a_daily_that_was_begun_goes_on_after_midnight_or_a_flight_west(set_clock):
    opened("Daily").press("enter").type("note 0 0", "note 7 7").manager.close()
    for day, key in ((11, "left"), (9, "right")):
        set_clock(2027, 3, day, 0, 2)
        screen = opened("Daily").press(key)
        assert "10 March: begun" in screen.words
        assert screen.press("enter").session.origin.daily == "2027-03-10"
        assert screen.moves
        assert not screen.session.assisted
        screen.manager.close()


def test_the_calendar_has_a_daily_for_each_set_of_rules():
    screen = opened("Daily", (16, 40))
    for rules in Rules:
        assert f"[{rules}]" in screen.words
        screen.press("tab")
    assert screen.click("survey").press("enter").session.origin.setup.rules is Rules.SURVEY


def test_the_months_turn_across_a_new_year(set_clock):
    screen = opened("Daily").press(*["page-up"] * 3)
    assert screen.top.selected == date(2026, 12, 31)
    assert screen.press("page-down").top.selected == date(2027, 1, 1)


def test_the_menu_and_the_calendar_turn_at_midnight(set_clock):
    set_clock(2027, 3, 31, 23, 59, 55)
    menu = screen_of(SMALL).press("n")
    calendar = opened("Daily")
    assert menu.top.seconds_until_redraw() == calendar.top.seconds_until_redraw() == 5
    set_clock(2027, 4, 1)
    assert "1 Apr" in menu.press().words
    assert "April" in calendar.press().words
    assert calendar.press("enter").session.origin.daily == "2027-04-01"
    assert not calendar.session.assisted


def test_the_map_opens_on_the_hunt_in_play_or_the_one_after_it():
    screen = screen_of(load_origin("expedition12"))
    assert screen.press("n", "home", "enter").top.selected.number == 12
    screen.press("escape", "escape")
    while not screen.session.position.is_over:
        screen.type(str(screen.session.hint().move))
    assert screen.press("n", "home", "enter").top.selected.number == 13


def test_a_lesson_that_is_followed_is_not_rated():
    screen = screen_of(load_origin("hunt02")).type("dig 0 2", "dig 0 3", "dig 1 3")
    ending = screen.top.state.ending
    assert (ending.won, ending.stars, ending.next_star) == (True, None, None)
