"""The pages: help and the replay."""

from pathlib import Path

import pytest

from game.controller.screens.commands import Command
from game.controller.screens.replay import ReplayScreen
from game.model.position import Status
from game.storage.folders import make_folder_for, settings_path
from game.view.screen.frame import BOLD
from game.view.terminal.input import Paste
from tests.support.fake_screen import WALL, FakeScreen, context_of, dealt, screen_of
from tests.support.games import SMALL, session_after


def position_shown(screen):
    return screen.stack[-1].scene().position


def test_help_names_the_key_of_every_command():
    keys = dict(zip(Command, "abcdefghijklmnopqrstuvwxyz0123456789!$%&()*+-/<>?@", strict=False))
    lines = [f"{command} = {key}" for command, key in keys.items()]
    make_folder_for(settings_path())
    Path(settings_path()).write_text("\n".join(["[keys]", *lines]))
    screen = screen_of(SMALL).press(keys[Command.HELP], keys[Command.END])
    bold_words = [
        word
        for spans in screen.frame.rows[:-1]
        for _, piece in spans
        if piece.style == BOLD
        for word in piece.text.split()
    ]
    assert sorted(bold_words) == sorted(keys.values())


@pytest.mark.parametrize("opening_keys", [[], ["n"], ["z"], ["?"], ["z", "end", "enter"]])
def test_a_paste_does_nothing_away_from_the_prompt(opening_keys):
    screen = screen_of(SMALL).press(*opening_keys)
    top = screen.stack[-1]
    keymap = top.keymap
    screen.press(Paste("d"), Paste("dig 0 3\nq"))
    assert screen.stack[-1] is top
    assert top.keymap is keymap
    assert not screen.session.log


def test_the_review_steps_through_the_digs_and_draws_the_safe_move_missed():
    screen = screen_of(WALL)
    assert len(screen.press("v").stack) == 1  # not while the game is on
    screen.press("space").type("dig 2 0").press("v")
    assert screen.top.cursor == (2, 0)  # it opens at the move that went wrong
    assert not position_shown(screen.press("home")).opened
    assert screen.press("tab").top.cursor == (2, 0)
    assert "gamble" in screen.stack[-1].proof.title
    assert screen.press(*["i"] * 9).text_at((2, 2)) == screen.stack[-1].look.symbols.safe
    assert "You lose" in screen.press("escape").words


def test_watching_plays_back_with_pause_step_and_speed(time_passes):
    record = session_after(SMALL, "dig 0 3/mark 0 0/dig 2 0").record()
    screen = FakeScreen(ReplayScreen(context_of(SMALL), record, watching=True))
    time_passes(0.4)  # which is enough for a move only at double speed
    assert screen.press().stack[-1].cursor == (0, 3)
    assert screen.press("+").stack[-1].cursor == (0, 0)
    screen.press("space")
    time_passes(9)
    assert screen.press().stack[-1].cursor == (0, 0)
    assert position_shown(screen.press("end")).status is Status.WON
    assert position_shown(screen.press("left")).status is Status.PLAYING
    assert screen.stack[-1].cursor == (2, 0)


@pytest.mark.parametrize("moves", ["dig 0 3/mark 0 0/dig 2 0", "dig 0 3"])
def test_watching_draws_each_move_without_waiting_for_the_next(time_passes, moves):
    record = session_after(SMALL, moves).record()
    replay = ReplayScreen(context_of(SMALL), record, watching=True)
    replay.compose((24, 80))
    time_passes(1)
    assert replay.tick() or replay.seconds_until_redraw() < 0.01
    replay.compose((24, 80))
    assert replay.scene().position.opened
    assert replay.seconds_until_redraw() > 0.1


def test_an_unfinished_game_gets_no_verdicts_and_is_assisted_once_exported(cli):
    screen = screen_of(dealt(None)).press("space").type("mark 7 7", "unmark 7 7", "mark 7 7")
    screen.press("n", "enter", "g", "enter")
    assert isinstance(screen.stack[-1], ReplayScreen)
    assert screen.stack[-1].proof is None
    assert not cli("--resume --moves - --json").json["assisted"]
    screen.press("ctrl-e")
    assert cli("--resume --moves - --json").json["assisted"]
