"""The game screen, played by keys and clicks."""

import itertools
import re

import pytest

from game.controller.commentary import WINS_TO_KNOW_THE_RULES
from game.controller.next_game import go_on
from game.controller.screens.commands import Command, Keymap
from game.controller.screens.help import HelpScreen
from game.controller.screens.play import PlayScreen
from game.controller.screens.prompt import PromptScreen
from game.controller.screens.replay import ReplayScreen
from game.engine.event import NOW_ASSISTED
from game.model.errors import InputError
from game.model.position import Status
from game.model.setup import Rules
from game.storage.catalog import load_origin
from game.view.terminal.input import FOCUS, SUSPEND, Button, Motion, Mouse, Paste
from tests.support.fake_screen import BARE, WALL, FakeScreen, context_of, dealt, screen_of
from tests.support.games import SMALL, winning_moves


def won(origin):
    screen = screen_of(origin).press("space")
    return screen.type(*winning_moves(screen.session))


def test_dig_mark_and_chord():
    screen = screen_of("xoo/ooo/ooo/x$x").press("right", "enter", "left", "F")
    assert screen.moves == ["dig 0 1", "mark 0 0"]
    assert "+5" in screen.words
    assert "Traps 2" in screen.words
    assert screen.press("d").session.position.opened == 1  # a marked cell is not dug
    assert screen.press("right", "space").moves[-1] == "chord 0 1"
    assert screen.session.position.opened > 1
    assert "Traps 3" in screen.press("left", "m").words


def test_the_end_shows_the_layout_the_figures_and_why():
    screen = screen_of(SMALL, (40, 120)).type("mark 0 0", "mark 1 0", "dig 0 3", "dig 2 2")
    cells = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    assert [screen.text_at(cell) for cell in cells] == ["⚑", "!", "◆", "●", "✸"]  # and no cursor
    for words in ("You lose", "Score 15", "Time 0:00."):
        assert words in screen.words
    assert "wrong mark" in screen.words
    assert "✸" in screen.said
    assert "2 2" not in screen.said
    assert screen.press("i", "i").text_at((2, 0)) != "\u25c6"  # the position before, with its proof
    assert "You lose" not in screen.press("u").words
    assert "You lose" in screen.press("y").words


def test_the_prompt_asks_again_and_escape_only_closes_it():
    screen = screen_of(SMALL, (16, 80)).resize(24, 200).type("dgi 0 3")
    assert isinstance(screen.top, PromptScreen)
    assert re.search("'dgi'.*'dig'", screen.words)
    screen.press("0", "space", "9", "backspace", "3", "enter")
    assert (screen.session.cursor, screen.moves) == ((0, 3), [])
    assert screen.press("d", "enter").moves == ["dig 0 3"]
    message = screen.said
    assert screen.press(":", "q", "escape", "escape").said == message
    assert isinstance(screen.type("help").top, HelpScreen)
    assert not screen.press("escape").type("quit").stack


def test_tab_goes_round_the_covered_cells_beside_open_ground():
    screen = screen_of(WALL).press("space")
    visited = [screen.press("tab").session.cursor for _ in range(5)]
    assert visited == [(2, col) for col in range(5)]
    assert screen.press("shift-tab").session.cursor == (2, 3)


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


def bare_start():
    context = context_of(dealt(None))
    go_on(context.manager)
    return FakeScreen(PlayScreen(context, bare_start=True))


def test_a_first_start_offers_the_lessons():
    screen = bare_start()
    assert all(word in screen.said for word in ("Press n", "lessons", "expedition"))
    assert screen.press("n", "enter").session.origin.name == "lesson01"


def test_a_start_with_no_options_resumes_the_game_last_played_and_no_older_one():
    screen_of(SMALL).press("m").manager.close()
    screen = bare_start()
    assert screen.moves == ["mark 0 0"]
    assert "Press" not in screen.said
    screen.press("f2", "space").type("resign").manager.close()
    assert bare_start().moves == []


@pytest.mark.parametrize(
    ("board", "wins", "following"),
    [
        ("lesson01", True, "lesson02"),
        ("lesson10", True, "hunt01"),
        ("hunt03", True, "expedition01"),
        ("expedition10", True, "expedition11"),
        ("survey02", True, "voyage01"),
        ("expedition07", False, "expedition07"),
        ("classic", False, None),
    ],
)
def test_a_start_with_no_options_goes_on_along_the_trail(board, wins, following):
    screen = screen_of(load_origin(board))
    while wins and not screen.session.position.is_over:
        screen.type(str(screen.session.hint().move))
    screen.type("resign").manager.close()
    screen = bare_start()
    assert (screen.session.origin.name, screen.moves) == (following, [])


def test_a_stray_retry_says_how_to_go_back_and_costs_nothing():
    screen = screen_of(dealt(None)).press("space", "r")
    assert "Press c" in screen.said
    assert screen.press("c").moves == ["dig 0 0"]
    assert not screen.session.assisted


@pytest.mark.parametrize(
    "undo", [lambda screen: screen.press("u"), lambda screen: screen.type("undo")]
)
def test_one_stray_undo_does_not_spoil_an_unassisted_win(undo):
    screen = won(dealt(None))
    result = screen.said
    assert undo(screen).session.position.status is Status.WON
    assert screen.said != result
    assert not screen.session.assisted
    assert undo(screen).session.assisted
    assert NOW_ASSISTED in screen.said


def test_an_unbound_key_says_so_once():
    screen = screen_of(SMALL)
    assert screen.press("%").said.startswith("% ")
    after_marking = screen.press("m").said
    assert screen.press("%").said == after_marking
    assert screen.press("\u0444").said != after_marking
    after_unmarking = screen.press("m").said
    assert screen.press("\u0436").said == after_unmarking  # one remark serves a whole alphabet


@pytest.mark.parametrize("keys", ["wad", "wasd", "wdd", "wadwad"])
def test_a_wasd_player_is_pointed_to_the_preset_before_digging_a_trap(keys):
    screen = screen_of(SMALL).press(*keys)
    assert "wasd" in screen.said
    assert not screen.session.log
    assert screen.press("right", "d").session.position.opened


def test_keys_after_the_end_stay_out_of_the_record():
    screen = screen_of(SMALL).press("space", "right", "space", "m", "e").type("resign")
    assert screen.moves == ["dig 0 0"]


def test_a_finished_daily_is_kept_to_be_shared():
    screen = screen_of(dealt())
    screen.manager.start_daily()
    screen.press().type("resign").press("r")
    assert [each.resigned for each in screen.manager.finished_dailies.values()] == [True]
    later = screen_of(dealt()).manager
    later.start_daily()
    assert [(each.resigned, each.assisted) for each in later.finished_dailies.values()] == [
        (True, False)
    ]


def test_plain_minesweeper_does_not_speak_of_treasure():
    screen = screen_of("xoo/ooo").type("dig 0 1")
    assert "To open 4" in screen.words
    assert "treasure" not in screen.type("dig 0 0").words.lower()


def test_a_small_window_cuts_neither_the_time_nor_a_lessons_title():
    screen = screen_of(dealt(rules="hunt"), (16, 40)).type("dig 3 3", "resign")
    assert not screen.clipped
    assert all(words in screen.words for words in ("assisted", "Traps 10", screen.top.clock_text()))
    assert "The 1-1 pattern" in screen_of(load_origin("lesson04"), (16, 40)).words


@pytest.mark.parametrize("options", [{}, {"rules": "survey", "logic": "deep"}])
def test_slow_work_shows_itself_and_escape_stops_it(monkeypatch, options):
    # A second passes at each look at the clock, so all work is slow.
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)
    screen = screen_of(dealt(**options))
    screen.during_work = ["m", "escape"]
    welcome = screen.said
    assert screen.press("space").said != welcome
    assert not screen.session.log
    screen = screen_of(dealt())
    screen.during_work = ["page-down"]
    assert (screen.press("space").session.change_count, screen.session.cursor) == (1, (7, 0))


def test_a_dig_fires_on_release_and_a_press_shows_what_it_would_open():
    screen = screen_of(SMALL).mouse((0, 3), Motion.PRESS)
    assert (screen.style_at((0, 3)), screen.session.log) == (screen.colours.pressed, [])
    screen.mouse("Score", Motion.DRAG).mouse("Score", Motion.RELEASE)
    screen.mouse((0, 0), Motion.PRESS).mouse((1, 0), Motion.RELEASE)
    assert not screen.session.log
    screen.mouse((0, 0), Motion.PRESS).mouse((0, 3), Motion.DRAG).mouse((0, 3), Motion.RELEASE)
    assert screen.moves == ["dig 0 3"]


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
    assert screen.moves == ["dig 0 3", "mark 0 0", "chord 0 1"]


def notes_of(screen):
    position = screen.session.position
    return {position.grid.cell(index): note for index, note in position.notes.items()}


def test_one_key_steps_through_the_notes_and_a_group_takes_one_press_a_cell():
    screen = screen_of(SMALL)
    kinds = [notes_of(screen.press("x")).get((0, 0)) for _ in range(6)]
    assert kinds == ["safe", "a", "b", "c", None, "safe"]
    screen.press("x", "down", "x", "down", "e")
    assert notes_of(screen) == {(0, 0): "a", (1, 0): "a", (2, 0): "plain"}
    assert notes_of(screen.press("e", "up", "e")) == {(0, 0): "a"}


def test_notes_by_mouse():
    screen = screen_of(SMALL).click((0, 0), modified=True).click((1, 0), Button.MIDDLE)
    screen.click((2, 0), Button.MIDDLE).click((2, 0), Button.RIGHT, modified=True)
    assert notes_of(screen) == {(0, 0): "plain", (1, 0): "safe", (2, 0): "a"}


def test_a_note_looks_and_reads_the_same_whatever_lies_under_it():
    one, other = (screen_of(layout).press("x") for layout in ("xoo/oo$", "$oo/oox"))
    assert one.cells == other.cells


def test_the_key_bar_can_be_clicked():
    assert isinstance(screen_of(SMALL).click("? help").top, HelpScreen)


def test_a_click_does_not_scroll_a_large_board():
    screen = screen_of(dealt(size=(60, 60))).type("mark 40 41")
    at = screen.place_of((46, 39))
    assert screen.click((46, 39), Button.RIGHT).place_of((46, 39)) == at
    assert screen.moves[-1] == "mark 46 39"


def test_every_command_does_something_on_some_screen():
    context = context_of(SMALL)
    screens = [PlayScreen(context), ReplayScreen(context, context.manager.session.record())]
    assert {command for screen in screens for command in screen.handlers} == set(Command)


def test_a_key_cannot_mean_two_things():
    with pytest.raises(InputError, match=r"^m .* up .* mark"):
        Keymap({Command.UP: ["m"]})


@pytest.mark.parametrize("keys", [["space"], ["m"], ["t"], ["c"], ["%"], ["?", "escape"]])
def test_a_key_too_many_does_not_wipe_the_result(time_passes, keys):
    screen = screen_of(SMALL).type("dig 0 3", "dig 2 2")
    result = list(screen.top.scene().message)
    after = screen.press(*keys).top.scene().message
    assert screen.session.position.is_over
    assert all(paragraph in after for paragraph in result[:2])


def test_pasted_text_is_typed_at_the_prompt_and_its_line_break_submits_nothing():
    screen = screen_of(SMALL).press(":", "d")
    assert "dig 0 3" in screen.press(Paste("ig\t0\u00a03\r\n")).words
    assert screen.moves == []
    assert screen.press("enter").moves == ["dig 0 3"]


def test_a_paste_puts_no_control_character_on_the_screen_and_can_be_any_length():
    screen = screen_of(SMALL).press(":")
    screen.press(Paste("\x1b[2J\x07\u5b9d" * 100_000))
    assert all(line.isprintable() for line in screen.lines)
    assert "\u5b9d" not in screen.words


def test_the_odds_key_shows_traps_then_treasure_then_nothing():
    screen = screen_of(load_origin("hunt01"))
    trap, treasure = (2, 2), (2, 3)
    index = screen.session.position.grid.index
    of_traps = screen.press("o").top.scene().odds_overlay.percentages
    assert (of_traps[index(trap)], of_traps[index(treasure)]) == (100, 0)
    of_treasure = screen.press("o").top.scene().odds_overlay.percentages
    assert (of_treasure[index(trap)], of_treasure[index(treasure)]) == (0, 100)
    assert screen.text_at(treasure) == "\u25c6"
    assert screen.type("mark 2 2").top.scene().odds_overlay.percentages == of_treasure
    assert screen.press("o").top.scene().odds_overlay is None


def test_classic_rules_have_no_odds_of_treasure():
    screen = screen_of(WALL).press("space", "o")
    assert not screen.top.scene().odds_overlay.of_treasure
    assert screen.press("o").top.scene().odds_overlay is None


# Nothing that is in progress on a board outlives it.


def test_a_button_held_on_a_large_board_does_nothing_on_the_next_small_one():
    screen = screen_of(dealt(preset="expert")).mouse((13, 28), Motion.PRESS)
    screen.press("n", "down", "down", "left", "left", "enter")
    assert screen.session.position.grid.rows == 8
    assert screen.mouse((3, 3), Motion.DRAG).mouse((3, 3), Motion.RELEASE).moves == []


@pytest.mark.parametrize("opens", ["?", "n", ":"])
def test_a_button_released_on_another_screen_is_not_still_held(opens):
    screen = screen_of(SMALL).mouse((0, 3), Motion.PRESS)
    screen.press(opens, Mouse(*screen.place_of((0, 3)), Button.LEFT, Motion.RELEASE), "escape")
    assert screen.style_at((0, 3)) != screen.colours.pressed
    assert screen.click((0, 0), Button.RIGHT).moves == ["mark 0 0"]


def test_a_key_cancels_a_click_so_that_the_release_digs_nowhere_else():
    screen = screen_of(SMALL).mouse((0, 1), Motion.PRESS).press("left")
    assert screen.mouse((0, 1), Motion.RELEASE).moves == []


@pytest.mark.parametrize("keys", [["r"], ["n", "enter"]])
def test_odds_a_hint_and_an_effect_end_with_their_board(time_passes, keys):
    screen = screen_of(dealt()).press("o", "space", "i", "i", *keys)
    scene = screen.top.scene()
    assert (scene.odds_overlay, scene.highlights, scene.animation) == (None, {}, None)
    assert not screen.press("t").session.position.marks


@pytest.mark.parametrize("opens", "p?")
def test_a_page_leaves_the_odds_on(opens):
    assert screen_of(WALL).press("space", "o", opens, "escape").top.scene().odds_overlay


def test_the_prompt_leaves_the_odds_and_a_hint_in_place():
    screen = screen_of(WALL).press("space", "o").type("mark 2 0")
    assert screen.top.scene().odds_overlay
    assert screen.type("hint", "hint").top.proof.shown == 0


def test_a_new_board_is_scrolled_to_its_cursor():
    screen = screen_of(dealt(size=(60, 60)))
    screen.top.view.keep_in_sight((50, 50), while_cursor_at=screen.session.cursor)  # as a hint does
    assert screen.press().press("r").text_at((0, 0)).startswith("[")


@pytest.mark.parametrize(
    "keys",
    [
        [*"dig 3", "left", *"0 ", "right"],
        [*"ddig 0 3", "home", "delete"],
        [*"mark 1", "ctrl-u", *"dig 0 3"],
        [*"dig 0 12 ", "ctrl-w", "3"],
        [*"mark 0 3", *["left"] * 4, "ctrl-w", *"dig", "end", "right", "delete"],
    ],
)
def test_the_prompt_edits_its_line(keys):
    assert screen_of(SMALL).press(":", *keys, "enter").moves == ["dig 0 3"]


def test_the_terminals_cursor_follows_the_prompts():
    screen = screen_of(SMALL).press(":", *"dig")
    y, x = screen.caret
    assert screen.press("left", "left").caret == (y, x - 2)


def test_the_odds_and_their_message_are_counted_again_after_a_dig():
    screen = screen_of(WALL).press("space", "o")
    overlay = screen.top.scene().odds_overlay
    assert "2 1" in screen.type("odds").said
    assert screen.type("dig 2 1").top.scene().odds_overlay != overlay
    assert "2 1" not in screen.type("odds").said


def test_a_game_is_saved_after_its_frame_is_painted_and_once_for_a_burst(monkeypatch):
    screen = screen_of(SMALL)
    was_painted = []
    save = screen.manager.store.save

    def spy(*arguments, **options):
        was_painted.append("Traps 5" in screen.words)
        return save(*arguments, **options)

    monkeypatch.setattr(screen.manager.store, "save", spy)
    screen.press("m", "down", "m", "down", "m", at_once=True)
    assert was_painted == [True]


def test_a_notice_from_reading_the_board_is_the_first_message():
    context = context_of(SMALL)
    context.manager.tell("Passed over line 1.")
    assert PlayScreen(context).scene().message[0].pieces[0].text == "Passed over line 1."


# Presses that nobody meant.


def quick_click(screen, cell):
    down = Mouse(*screen.place_of(cell), Button.LEFT, Motion.PRESS)
    return screen.press(down, down._replace(motion=Motion.RELEASE))


@pytest.mark.parametrize(
    "show",
    [
        lambda screen: screen_of(dealt(treasures=0)),
        lambda screen: screen.press(FOCUS),
        lambda screen: screen.press(SUSPEND),
        lambda screen: screen.click("F2 new"),
        lambda screen: screen.press("n", "enter"),
    ],
    ids=["first frame", "focus", "back from the shell", "restart by click", "from a page"],
)
def test_a_press_just_after_a_board_appears_or_gains_focus_is_no_move(monkeypatch, show):
    now = 1000
    monkeypatch.setattr("time.monotonic", lambda: now)
    screen = screen_of(dealt(treasures=0))
    now += 0.5
    screen = show(screen)
    assert quick_click(screen, (3, 3)).moves == []
    now += 0.5
    assert quick_click(screen, (3, 3)).moves == ["dig 3 3"]


def test_a_press_that_comes_before_its_report_of_focus_is_no_move():
    screen = screen_of(dealt(treasures=0)).mouse((3, 3), Motion.PRESS).press(FOCUS)
    assert screen.mouse((3, 3), Motion.RELEASE).moves == []


def test_a_racer_can_click_straight_after_f2():
    screen = screen_of(dealt(treasures=0)).click((0, 0), Button.RIGHT)
    assert quick_click(screen.press("f2"), (3, 3)).moves == ["dig 3 3"]


def test_the_cursor_is_hidden_from_a_click_until_a_key_uses_it():
    screen = screen_of(dealt(), abilities=BARE).click((2, 2), Button.RIGHT)
    assert screen.text_at((2, 2)) == "F"
    assert "[" not in screen.press("f2").text_at((2, 2))
    assert screen.press("right").text_at((2, 3)).startswith("[")


# One message at a time.


def test_a_miss_is_one_short_sentence_that_points_with_a_chip():
    screen = screen_of(load_origin("lesson01", Rules.HUNT)).type("dig 3 2")
    assert len(screen.top.scene().message) == 1
    assert "miss" in screen.said
    assert "3 2" not in screen.said
    assert len(screen.said.split()) < 10


def test_the_first_hunt_shows_its_chapters_idea_and_goals_that_mention_misses():
    screen = screen_of(load_origin("expedition01"))
    assert all(word in screen.words for word in screen.session.origin.stage.chapter.idea.split())
    assert "no miss" in screen.words


def test_a_lesson_has_no_score_or_clock_and_the_expedition_no_score():
    assert not re.search("Score|Time", screen_of(load_origin("lesson01")).words)
    assert "Score" not in screen_of(load_origin("expedition01")).words


def test_tutorial_lines_end_after_a_few_wins_under_the_same_rules():
    for _ in range(WINS_TO_KNOW_THE_RULES):
        screen = screen_of(WALL)
        assert "avoid" in screen.said
        screen.type("dig 0 0", "dig 2 2")
    screen = screen_of(dealt(treasures=0))
    assert (screen.said, screen.press("space").said) == ("", "")
    screen = screen_of(dealt(rules="hunt"))
    assert "avoid" in screen.said
    assert "2 traps, 1 treasure" in screen.press("space").said


@pytest.mark.parametrize("size", [(24, 80), (55, 200)])
@pytest.mark.parametrize("board", ["expedition01", "voyage01"])
def test_a_newcomer_is_told_of_dull_ground_before_any_move(board, size):
    assert "dull:" in screen_of(load_origin(board), size).words


def test_a_miss_that_is_redone_is_pointed_at_wherever_the_cursor_is():
    screen = screen_of(load_origin("lesson01", Rules.HUNT)).type("dig 3 2")
    said = screen.said
    assert "miss" in said
    assert screen.press("u", "home", "up", "y").said == said
