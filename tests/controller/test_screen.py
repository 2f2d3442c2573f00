import random
import re

import pytest

from game.controller.screens.commands import BINDINGS, Command, Keymap
from game.controller.screens.play import PlayScreen
from game.controller.screens.replay import ReplayScreen
from game.engine.origin import fresh_origin
from game.model.errors import InputError
from game.model.setup import make_setup
from game.storage.catalog import lessons, load_origin
from game.view.screen.frame import Frame
from game.view.terminal.input import Click
from tests.support.fake_screen import FakeScreen, context_of, screen_of
from tests.support.games import SMALL, session_after, winning_moves

WALL = "ooooo/ooooo/xo$xo"


def dealt(seed=3, **options):
    return fresh_origin(make_setup(**options), seed)


@pytest.mark.parametrize("size", [(24, 80), (16, 40)])
def test_the_first_screen_gives_the_goal_the_keys_and_the_whole_board(size):
    screen = screen_of(dealt(), size)
    for words in (
        "Dig up 10 treasures",
        "Arrows move",
        "Space dig",
        "m mark",
        "? help",
        "q quit",
        "Score 0",
        "Treasures 10",
        "Traps 10",
        "fair deal",
    ):
        assert words in screen.words
    assert screen.words.count("#") == 64
    assert not screen.clipped
    assert "more" not in screen.words


def test_the_cursor_is_in_brackets_under_the_caret_with_its_numbers_lit():
    screen = screen_of(SMALL).press("J", "down", "l", "right", "right", "right")
    y, x = screen.caret
    assert screen.lines[y][x - 1 : x + 2] == "[#]"
    assert screen.styled("lit") == "32"


def test_dig_mark_and_chord():
    screen = screen_of("xoo/ooo/ooo/x$x").press("right", "enter", "left", "F")
    assert "Score 0 (+5 if your marks hold)" in screen.words
    assert "Traps 2" in screen.words
    assert "is marked as a trap" in screen.press("d").words
    assert "Dug around 0 1" in screen.press("right", "space").words
    assert "Traps 3" in screen.press("left", "m").words


def test_the_end_shows_the_layout_wrong_marks_and_the_sum():
    screen = screen_of(SMALL).type("mark 0 0").type("mark 1 0").type("dig 0 3").type("dig 2 2")
    for words in (
        "You lose",
        "0 | F 1 . $. |",
        "1 | ! 3 3 2 |",
        "2 | $# * [X] * |",
        "1 treasure x 10 + 1 right mark x 5 = 15",
        "was a gamble",
        "! wrong mark",
    ):
        assert words in screen.words
    assert "was a gamble" in screen.press("space", "m", "i").words


def test_a_treasure_flashes_and_a_win_sparkles_and_then_both_rest(time_passes):
    screen = screen_of(SMALL).type("dig 0 3")
    assert screen.styled("treasure") == "$."
    time_passes(1)
    assert screen.press().styled("treasure") == "$"
    assert len(screen.type("dig 2 0").styled("treasure")) > 6
    time_passes(5)
    assert screen.press().styled("treasure") == "$$"
    assert screen.stack[-1].patience() > 1


def test_the_prompt_asks_again_and_escape_only_closes_it():
    screen = screen_of(SMALL).type("dgi 0 3")
    assert "did you mean 'dig'?" in screen.words
    screen.press("0", "space", "9", "backspace", "3", "enter")
    assert "At 0 3: dig or mark?" in screen.words
    assert "Treasure!" in screen.press("d", "enter").words
    assert "Treasure!" in screen.press(":", "q", "escape", "escape").words
    assert not screen.type("quit").stack


def test_a_hint_lights_the_clues_first_and_then_explains():
    screen = screen_of(WALL).press("space", "i")
    assert screen.styled("lit") == "00" + "11"
    assert "is safe" not in screen.words
    assert "so 2 2 is safe" in screen.press("i").words
    assert "You win" in screen.press("space").words


def test_a_long_message_is_paged_without_losing_a_word():
    screen = screen_of(load_origin("lesson10"), (13, 40)).press("i", "i")
    pages = []
    while "[> more]" in screen.words and len(pages) < 9:
        pages.append(" ".join(screen.lines[-4:-1]).replace("[> more]", ""))
        screen.press("i")
    assert pages
    assert (
        " ".join([*pages, *screen.lines[-4:-1]]).split()
        == screen.keeper.session.hint().text.split()
    )


def test_odds_are_readable_without_colour_and_fit_a_small_window():
    assert "2 | 50% 50% 0% 50% 50% |" in screen_of(WALL).press("space", "o").words
    screen = screen_of(dealt(), (16, 40)).press("o")
    assert screen.words.count("16%") == 64
    assert "16%" not in screen.press("o").words


def test_tab_visits_the_covered_cells_beside_numbers():
    screen = screen_of(SMALL).type("dig 0 3")
    assert [screen.press("tab").keeper.session.cursor for _ in range(7)] == [
        (1, 0),
        (2, 0),
        (2, 1),
        (2, 2),
        (2, 3),
        (0, 0),
        (1, 0),
    ]
    assert screen.press("shift-tab").keeper.session.cursor == (0, 0)


@pytest.mark.parametrize(
    ("opens", "closes"), [("p", "p"), ("?", "escape"), ("n", "escape"), ("s", "escape")]
)
def test_a_page_hides_the_board_and_stops_the_clock(time_passes, opens, closes):
    screen = screen_of(WALL).press("space")
    time_passes(3)
    assert "1 1 1 1 1" not in screen.press(opens).words
    time_passes(100)
    screen.press(closes)
    time_passes(1)
    assert "Time 0:04" in screen.press().words


@pytest.mark.parametrize("keys", [[], [":"]], ids=["on the board", "at the prompt"])
def test_the_clock_stops_while_suspended(time_passes, keys):
    screen = screen_of(WALL).press("space", *keys)
    screen.while_suspended = lambda: time_passes(100)
    assert "Time 0:00" in screen.press("suspend").words


@pytest.mark.parametrize("size", [(24, 80), (16, 40)])
def test_help_scrolls_through_every_key(size):
    screen = screen_of(SMALL, size).press("f1")
    seen = " ".join(screen.words + screen.press("down").words for _ in range(160))
    assert all(f"{shown} {does}" in seen for shown, does in Keymap().table())
    assert "more below" not in screen.words


def test_a_large_board_scrolls_with_its_numbers_and_shows_that_there_is_more():
    screen = screen_of(dealt(size=(200, 120)))
    assert set("v>") <= set(screen.styled("strong"))
    assert not set("^<") & set(screen.words)
    screen.press(*["page-down"] * 20, "end", "m")
    assert re.search(r"199 [|<].*\[F\] \|", screen.words)
    assert "118 119" in screen.words
    assert set("^<") <= set(screen.words)


def test_a_click_digs_or_marks_the_cell_under_it_and_does_not_scroll():
    screen = screen_of(dealt(size=(60, 60))).type("mark 40 41")
    y, x = screen.caret
    screen.press(Click(y + 7, x - 7, left=False), Click(y + 7, x - 5, left=False))
    assert "Took the mark off 47 39" in screen.words
    assert (
        "47 38 is safe"
        in screen.press(Click(y + 7, x - 9, left=True), Click(0, 0, left=True)).words
    )


def test_the_menu_starts_a_size_and_logic_and_keeps_the_old_game():
    screen = screen_of(SMALL).press("m", "n", "down", "left", "enter")
    assert "fair deal, hard logic, 16x16" in screen.words
    assert "[F]" in screen.press("c").words


def test_the_menu_offers_the_daily_and_the_lessons():
    assert "daily, fair deal" in screen_of(SMALL).press("n", "down", "down", "down", "enter").words
    assert "Lesson 10" in screen_of(SMALL, (16, 40)).press("n", "up").styled("lit")


@pytest.mark.parametrize("size", [(24, 80), (16, 40)])
def test_each_lesson_shows_its_idea_and_leads_to_the_next(size):
    screen = screen_of(load_origin("lesson01"), size)
    for lesson in lessons():
        assert lesson.idea in screen.words
        while not screen.keeper.session.position.over:
            screen.press("i", "i", "space")
        screen.press("c")


def test_a_plain_start_offers_the_unfinished_game_on_one_key():
    screen_of(SMALL).press("m").keeper.close()
    screen = screen_of(dealt(), offer_saved_game=True)
    assert "press c to continue" in screen.words
    assert "Traps 7" in screen.press("c").words


def test_undo_takes_back_the_losing_dig_and_retry_starts_over():
    screen = screen_of(SMALL).type("dig 0 3").type("dig 0 0")
    assert "You lose" not in screen.press("u").words
    assert "You lose" in screen.press("y").words
    assert screen.press("r").words.count("#") == 16


def test_a_stray_retry_says_how_to_go_back_and_costs_nothing():
    screen = screen_of(dealt(seed=None)).press("space", "r")
    assert "Press c to go back" in screen.words
    assert "Your game is back" in screen.press("c").words
    assert "assisted" not in screen.words


def test_undo_is_not_offered_after_resigning():
    assert "u undo" in screen_of(SMALL).type("dig 0 0").words
    assert "u undo" not in screen_of(SMALL).type("resign").words


def test_the_answer_to_a_hint_shows_the_traps_that_it_proves():
    screen = screen_of(load_origin("lesson01"))
    assert "*" not in screen.press("i").words
    assert re.search(r"2 \| \. 1 \*", screen.press("i").words)
    assert "*" not in screen.press("space").words


def test_review_steps_through_the_digs_and_shows_the_safe_move_missed():
    screen = screen_of(WALL)
    assert "once the game is over" in screen.press("v").words
    screen.press("space").type("dig 2 0").press("v")
    assert "'dig 0 0' was the first dig" in screen.words
    assert "was a gamble" in screen.press("tab").words
    assert "so 2 2 is safe" in screen.words
    assert "2 | [#] # ok # # |" in screen.words
    assert "first dig" in screen.press("left").words
    assert "You lose" in screen.press("escape").words


def test_watch_plays_back_with_pause_step_and_speed(time_passes):
    record = session_after(SMALL, "dig 0 3/mark 0 0/dig 2 0").record()
    screen = FakeScreen(ReplayScreen(context_of(SMALL), record, running=True))
    time_passes(0.4)
    assert "move 0 of 3" in screen.press().words
    assert "move 1 of 3, speed 2x" in screen.press("+").words
    screen.press("space")
    time_passes(9)
    assert "move 1 of 3, paused" in screen.press().words
    assert "You win" in screen.press("right", "right", "right").words
    assert "'dig 2 0' was" in screen.press("left").words


def test_any_keys_at_any_size_never_break_it():
    rng = random.Random(1)
    keys = [key for binding in BINDINGS.values() for key in binding.keys if key != "q"]
    keys += ["escape", "escape", "enter", "backspace", "unknown", "non-ascii", "1"]
    for seed in range(8):
        screen = screen_of(dealt(seed, size=(rng.randint(1, 30), rng.randint(2, 30))))
        for _ in range(150):
            screen.press(
                rng.choice(keys), Click(rng.randrange(30), rng.randrange(90), left=seed % 2)
            )
            screen.resize(rng.choice([1, 2, 5, 9, 16, 24]), rng.choice([1, 2, 9, 20, 40, 80]))
        assert "Score" in screen.press("escape").resize(24, 80).words


def test_the_cursor_stays_in_sight_at_every_size_that_shows_a_board():
    screen = screen_of(dealt(size=(30, 30))).type("mark 17 29")
    for height in range(1, 30):
        for width in (1, 9, 10, 13, 25, 40, 200):
            screen.resize(height, width)
            assert "[F]" in screen.words or height < 8 or width < 10


def test_one_stray_key_does_not_undo_an_unassisted_win():
    screen = screen_of(dealt(None)).press("space")
    for move in winning_moves(screen.keeper.session):
        screen.type(move)
    assert "New record" in screen.words
    assert "Press u again" in screen.press("u").words
    assert not screen.keeper.session.assisted
    assert "now assisted" in screen.press("u").words


def test_a_small_window_still_names_the_deal_the_grade_and_assistance():
    screen = screen_of(dealt(None, logic="medium"), (16, 40)).press("space", "i")
    assert "fair, medium, assisted" in screen.words


def test_a_lesson_keeps_its_idea_in_sight_and_the_menu_shows_it_won():
    screen = screen_of(load_origin("lesson1")).press("space")
    assert lessons()[0].idea in screen.words
    assert "corner (won)" in screen.type("dig 2 3").type("dig 3 3").press("n").words


def test_expert_fits_80_by_24_whole_and_every_cell_can_be_clicked():
    screen = screen_of(dealt(preset="expert"))
    assert screen.words.count("#") == 480
    for col in range(30):
        y, x = screen.type(f"unmark 15 {col}").caret
        assert f" {col} " in screen.lines[y - 17]
        assert screen.styled("lit") == f"{col}15"
        screen.type("unmark 0 0").press(Click(y, x, left=False))
        assert f"Marked 15 {col} " in screen.words


def test_moving_the_cursor_erases_exactly_what_it_drew():
    screen = screen_of(dealt(preset="expert")).type("dig 8 15").type("resign")
    keys = [*["right"] * 14, "down", *["left"] * 29]
    for key in keys:
        frame = screen.press(key).stack[-1].compose(screen.size())
        screen.draw(Frame(frame.spans))
        bare = screen.cells
        screen.draw(Frame(frame.spans, None, [*frame.moving[:-1], *frame.beneath]))
        assert screen.cells == bare


def test_every_command_does_something_on_some_screen():
    context = context_of(SMALL)
    screens = [PlayScreen(context), ReplayScreen(context, context.keeper.session.record())]
    assert {command for screen in screens for command in screen.handlers} == set(Command)


def test_a_key_cannot_mean_two_things():
    with pytest.raises(InputError, match="m cannot mean both up and mark"):
        Keymap({Command.UP: ["m"]})


def test_undoing_a_win_at_the_prompt_asks_first_too():
    screen = screen_of(dealt(None)).press("space")
    for move in winning_moves(screen.keeper.session):
        screen.type(move)
    assert "out of your records" in screen.type("undo").words
    assert not screen.keeper.session.assisted
