import random
import re

import pytest

from game.controller.screens.commands import BINDINGS, Command, Keymap
from game.controller.screens.play import PlayScreen
from game.controller.screens.replay import ReplayScreen
from game.model.errors import InputError
from game.storage.catalog import load_origin
from game.view.terminal.input import Button, Motion, Mouse
from tests.support.fake_screen import BARE, RICH, WALL, context_of, dealt, screen_of
from tests.support.games import SMALL, winning_moves


def won(origin):
    screen = screen_of(origin).press("space")
    return screen.type(*winning_moves(screen.session))


def test_dig_mark_and_chord():
    screen = screen_of("xoo/ooo/ooo/x$x").press("right", "enter", "left", "F")
    assert "+5 if marks hold" in screen.words
    assert "Traps 2" in screen.words
    assert "is marked as a trap" in screen.press("d").said
    assert "Dug around 0 1" in screen.press("right", "space").said
    assert "Traps 3" in screen.press("left", "m").words


def test_the_end_shows_the_layout_the_figures_and_why():
    screen = screen_of(SMALL, (40, 120)).type("mark 0 0", "mark 1 0", "dig 0 3", "dig 2 2")
    assert [screen.text_at(cell) for cell in ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2))] == [
        "F",
        "!",
        "$",
        "*",
        "[X]",
    ]
    for words in (
        "You lose",
        "3BV 1 of 3",
        "Clicks 4",
        "Efficiency 25%",
        "wrong mark",
        "Time 0:00.",
    ):
        assert words in screen.words
    assert "1 treasure x 10 + 1 right mark x 5 = 15" in screen.said
    assert "proved that 2 2 was a trap" in screen.press("space", "m").said
    assert screen.press("i", "i").text_at((2, 0)) != "$"  # the position before, with its proof
    assert "You lose" not in screen.press("u").words
    assert "You lose" in screen.press("y").words


def test_a_win_is_set_against_the_best_before(time_passes):
    for seconds in (20.25, 10.5):
        screen = screen_of(dealt(None)).press("space")
        time_passes(seconds)
        screen.type(*winning_moves(screen.session))
    for words in ("Time 0:10.50", "Best time 0:20.25", "(best "):
        assert words in screen.words
    assert "New record time" in screen.said


def test_the_prompt_asks_again_and_escape_only_closes_it():
    screen = screen_of(SMALL, (16, 80)).resize(24, 200).type("dgi 0 3")
    assert "did you mean 'dig'?" in screen.words
    assert (
        "At 0 3: dig or mark?" in screen.press("0", "space", "9", "backspace", "3", "enter").words
    )
    assert "Treasure!" in screen.press("d", "enter").said
    assert "Treasure!" in screen.press(":", "q", "escape", "escape").said
    assert "Rules" in screen.type("help").words
    assert not screen.press("escape").type("quit").stack


def test_tab_goes_to_the_nearest_place_that_is_settled_and_then_round_the_rest():
    screen = screen_of("xoo/ooo/ooo/xxo/o$o").type("dig 0 2")
    visited = [screen.press("tab").session.cursor for _ in range(7)]
    assert len(set(visited)) == 7
    assert screen.press("shift-tab").session.cursor == visited[-2]
    screen.type("mark 0 0").press("tab")
    assert "Dug around 0 1" in screen.press("space").said


def test_shift_and_an_arrow_travel_far():
    screen = screen_of(dealt()).press("shift-right", "shift-down", "shift-down", "left")
    assert screen.session.cursor == (7, 3)


@pytest.mark.parametrize("opens", "p?nsgbz")
def test_a_page_hides_the_board_and_stops_the_clock(time_passes, opens):
    screen = screen_of(WALL).press("space")
    time_passes(3)
    assert "1 1 1 1 1" not in screen.press(opens).words
    time_passes(100)
    screen.press("escape")
    time_passes(1)
    assert "Time 0:04" in screen.press().words


@pytest.mark.parametrize("keys", [[], [":"]], ids=["on the board", "at the prompt"])
def test_the_clock_stops_while_suspended(time_passes, keys):
    screen = screen_of(WALL).press("space", *keys)
    screen.while_suspended = lambda: time_passes(100)
    assert "Time 0:00" in screen.press("suspend").words


def test_a_plain_start_offers_the_lessons_at_first_and_later_the_unfinished_game():
    screen = screen_of(dealt(None), bare_start=True)
    assert "New here? Press c" in screen.said
    assert "Lesson 1" in screen.press("c").words
    screen_of(SMALL).press("m").manager.close()
    screen = screen_of(dealt(None), bare_start=True)
    assert "press c to continue" in screen.said
    assert "Traps 7" in screen.press("c").words


def test_a_stray_retry_says_how_to_go_back_and_costs_nothing():
    screen = screen_of(dealt(None)).press("space", "r")
    assert "Press c to go back" in screen.said
    assert "Your game is back" in screen.press("c").said
    assert "assisted" not in screen.words


@pytest.mark.parametrize(
    "undo", [lambda screen: screen.press("u"), lambda screen: screen.type("undo")]
)
def test_one_stray_undo_does_not_spoil_an_unassisted_win(undo):
    screen = undo(won(dealt(None)))
    assert "Press u again" in screen.said
    assert not screen.session.assisted
    assert "now assisted" in undo(screen).said


def test_an_unbound_key_says_so_once():
    screen = screen_of(SMALL)
    assert "x does nothing here" in screen.press("x").said
    assert "Marked" in screen.press("m", "x").said
    assert "Latin keyboard layout" in screen.press("\u0444").said


@pytest.mark.parametrize("keys", ["wad", "wasd", "wdd", "wadwad"])
def test_a_wasd_player_is_pointed_to_the_preset_before_digging_a_trap(keys):
    screen = screen_of(SMALL).press(*keys)
    assert "set Keys to wasd" in screen.said
    assert not screen.session.log
    assert screen.press("right", "d").session.position.opened


def test_a_click_never_digs_a_tile_that_is_not_painted_there():
    screen = screen_of(dealt()).type("dig 3 3")
    y, x = screen.place_of((1, 0))
    between = [
        Mouse(y - 1, x, Button.LEFT, motion, False) for motion in (Motion.PRESS, Motion.RELEASE)
    ]
    assert screen.cells[y - 1][x][0] in "\u2580\u2584"
    assert "click again" in screen.press(*between).said
    assert len(screen.session.log) == 1
    assert screen.cells[y - 1][x][1].paper == screen.colours.cursor.paper
    assert screen.cells[y - 2][x][1].paper != screen.colours.cursor.paper
    assert screen.press(*between).session.log[-1].move.cell == (1, 0)


def test_keys_after_the_end_stay_out_of_the_record():
    screen = screen_of(SMALL).press("space", "right", "space", "m", "e").type("resign")
    assert [str(move) for move, _ in screen.session.log] == ["dig 0 0"]


def test_a_finished_daily_is_kept_to_be_shared():
    screen = screen_of(dealt())
    screen.manager.start_daily()
    screen.press().type("resign").press("r")
    assert [each.resigned for each in screen.manager.dailies.values()] == [True]
    later = screen_of(dealt()).manager
    later.start_daily()
    assert [(each.resigned, each.assisted) for each in later.dailies.values()] == [(True, False)]


def test_plain_minesweeper_does_not_speak_of_treasure():
    screen = screen_of("xoo/ooo").type("dig 0 1")
    assert "To open 4" in screen.words
    assert "treasure" not in screen.type("dig 0 0").words.lower()


def test_a_small_window_cuts_neither_the_time_nor_a_lessons_title():
    screen = screen_of(dealt(rules="hunt"), (16, 40)).type("dig 3 3", "resign")
    assert not screen.clipped
    assert all(
        words in screen.words for words in ("assisted", "Misses 0", screen.stack[-1].clock())
    )
    assert "The 1-1 pattern" in screen_of(load_origin("lesson04"), (16, 40)).words


def test_numbers_never_run_together_on_a_hunts_narrowest_tiles():
    screen = screen_of(dealt(4, preset="expert", rules="hunt"), abilities=BARE).type("dig 8 15")
    for _ in range(15):
        screen.type("dig {} {}".format(*screen.session.hint().cell))
        assert not any(re.search(r"[0-9]{2}", line[4:64]) for line in screen.lines[3:19])


def test_slow_work_shows_itself_and_escape_stops_it(monkeypatch):
    monkeypatch.setattr("game.model.progress.NOTICEABLE_SECONDS", 0)
    screen = screen_of(dealt())
    screen.during_work = ["m", "escape"]
    assert screen.press("space").said == "Stopped."
    assert not screen.session.log
    monkeypatch.setattr("game.controller.screens.loop._GLANCE_SECONDS", 0)
    screen = screen_of(dealt())
    screen.during_work = ["page-down"]
    assert (screen.press("space").session.changes, screen.session.cursor) == (1, (7, 0))


def test_a_dig_fires_on_release_and_a_press_shows_what_it_would_open():
    screen = screen_of(SMALL).mouse((0, 3), Motion.PRESS)
    assert (screen.style_at((0, 3)), screen.session.log) == (screen.colours.pressed, [])
    screen.mouse("Score", Motion.DRAG).mouse("Score", Motion.RELEASE)
    screen.mouse((0, 0), Motion.PRESS).mouse((1, 0), Motion.RELEASE)
    assert not screen.session.log
    screen.mouse((0, 0), Motion.PRESS).mouse((0, 3), Motion.DRAG).mouse((0, 3), Motion.RELEASE)
    assert "Treasure!" in screen.said


@pytest.mark.parametrize(
    "buttons", [[Button.MIDDLE], [Button.LEFT, Button.RIGHT], [Button.RIGHT, Button.LEFT]]
)
def test_the_middle_button_or_both_chord(buttons):
    screen = screen_of(SMALL).click((0, 3)).click((0, 0), Button.RIGHT)
    for button in buttons:
        screen.mouse((0, 1), Motion.PRESS, button)
    assert screen.style_at((1, 0)) == screen.colours.pressed
    for button in buttons:
        screen.mouse((0, 1), Motion.RELEASE, button)
    assert [str(move) for move, _ in screen.session.log] == ["dig 0 3", "mark 0 0", "chord 0 1"]


def test_notes_by_key_and_by_mouse():
    screen = screen_of(SMALL).press("e").click((1, 0), Button.MIDDLE).click((2, 0), modified=True)
    assert [screen.text_at((row, 0)) for row in range(3)] == ["?", "?", "[?]"]


def test_the_key_bar_can_be_clicked():
    assert "Rules" in screen_of(SMALL).click("? help").words


def test_a_click_does_not_scroll_a_large_board():
    screen = screen_of(dealt(size=(60, 60))).type("mark 40 41")
    at = screen.place_of((46, 39))
    assert screen.click((46, 39), Button.RIGHT).place_of((46, 39)) == at
    assert "Marked 46 39" in screen.said


def test_every_command_does_something_on_some_screen():
    context = context_of(SMALL)
    screens = [PlayScreen(context), ReplayScreen(context, context.manager.session.record())]
    assert {command for screen in screens for command in screen.handlers} == set(Command)


def test_a_key_cannot_mean_two_things():
    with pytest.raises(InputError, match="m cannot mean both up and mark"):
        Keymap({Command.UP: ["m"]})


@pytest.mark.parametrize("seed", range(8))
def test_any_keys_and_clicks_at_any_size_never_break_it(seed):
    rng = random.Random(seed)
    keys = [key for binding in BINDINGS.values() for key in binding.keys if key != "q"]
    keys += [*["escape", "enter", "i"] * 4, "backspace", "unknown", "\u5b9d", "1"]
    size = (rng.randint(4, 20), rng.randint(4, 20))
    origin = dealt(seed, size=size, deal="safe", rules=["classic", "hunt"][seed % 2])
    screen = screen_of(origin, abilities=BARE if seed < 3 else RICH)
    for _ in range(200):
        click = Mouse(
            rng.randrange(22), rng.randrange(60), rng.choice(list(Button)), rng.choice(list(Motion))
        )
        screen.press(rng.choice(keys), click)
        if not screen.stack:  # a click on the key bar
            screen = screen_of(origin)
        screen.resize(rng.choice([1, 2, 5, 9, 16, 24, 24]), rng.choice([1, 2, 9, 20, 40, 80, 130]))
    assert "Score" in screen.press(*["escape"] * 5).resize(24, 80).words
