"""The real program in a real pseudo-terminal."""

import os
import re
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.support.paths import ROOT
from tests.support.pty_game import DOWN, LEFT, RIGHT, UP, PtyProgram, start_game

BRACKETED_PASTE = 2004
FOCUS_REPORTS = 1004
MOUSE_DRAGS = 1002


def test_a_game_is_won_by_arrow_keys(small):
    with start_game("--board", small) as game:
        game.wait_for("Score 0", "Treasures 2", "Traps 8")
        game.press("m" + RIGHT * 3 + " ", "Score 10", "Treasures 1", "Traps 7")
        assert game.has_mode(BRACKETED_PASTE)
        assert game.has_mode(FOCUS_REPORTS)
        game.press(DOWN * 3 + UP + LEFT * 3 + "\r", "You win", "Score 25")
        assert "You win" in printed_after_quitting(game)  # the last board stays behind
        assert game.modes() == game.modes_at_start
        assert not game.has_mode(BRACKETED_PASTE)
        assert not game.has_mode(FOCUS_REPORTS)


def printed_after_quitting(game):
    game.send("q")
    assert game.finish() == 0
    return game.output.rpartition(b"2004l")[2].decode()


def test_the_first_ever_board_is_easy_and_the_next_start_goes_on_with_it():
    with start_game() as game:
        game.wait_for("easy logic", "lessons", "expedition")
        game.press("m", "Traps 9")
        printed_after_quitting(game)
    with start_game() as game:
        game.wait_for("Traps 9", "q quit")


@pytest.mark.parametrize("as_code", [False, True])
def test_a_lost_campaign_board_or_code_leaves_no_layout_behind(cli, as_code):
    board = cli("deal --board expedition01 --code").out.strip() if as_code else "expedition01"
    with start_game("--board", board) as game:
        game.wait_for("Treasures")
        game.press(":mark 0 4\r:resign\r", "You lose")
        printed = printed_after_quitting(game)
    assert "F" in printed
    assert not re.search(r"[*$!]|possible", printed)
    assert ("Score" in printed) == as_code


def test_no_board_is_printed_beside_the_dailys_text_to_share():
    with start_game("--daily") as game:
        game.wait_for("Score 0")
        game.press(":resign\r", "You lose")
        printed = printed_after_quitting(game)
    assert "0 of 3 stars" in printed
    assert not re.search(r"[*#]", printed)


def test_a_game_is_lost_by_arrow_keys(small):
    with start_game("--board", small) as game:
        game.wait_for("Score 0")
        game.press(DOWN + "M" + DOWN + RIGHT + "D", "You lose", "X", "!")


def test_arrow_keys_leave_no_trail(small):
    with start_game("--board", small) as game:
        game.wait_for("Score 0")
        game.press(RIGHT + DOWN + RIGHT + "e", "[ ? ]")
        screen = game.screen

        def cursors():
            cells = (char for line in screen.buffer.values() for char in line.values())
            return sum(char.data == "[" for char in cells)

        game.press(LEFT, "[ ■ ]")
        game.wait_until(lambda: screen.display[screen.cursor.y][screen.cursor.x] == "■")
        assert cursors() == 1


def test_the_game_survives_any_size(small):
    with start_game("--board", small, size=(1, 1)) as game:
        game.wait_for("W")
        game.resize(24, 80)
        game.wait_for("Score 0")
        game.press("m", "Traps 7")
        for size, expected in (
            ((1, 1), "W"),
            ((3, 30), "too small"),
            ((50, 200), "Traps 7"),
            ((16, 40), "[ F ]"),
        ):
            game.screen.reset()
            game.resize(*size)
            game.wait_for(expected)


ENDINGS = {
    "ctrl-c": (lambda game: game.send("\x03"), 130),
    "ctrl-backslash": (lambda game: game.send("\x1c"), 131),
    "sigterm": (lambda game: game.process.send_signal(signal.SIGTERM), 143),
}


@pytest.mark.parametrize("mode", [[], ["--plain"]])
@pytest.mark.parametrize("ending", [*ENDINGS, "hang up"])
def test_every_ending_restores_the_terminal_and_loses_no_move(cli, small, mode, ending):
    with start_game("--board", small, "--record", "r", *mode) as game:
        game.wait_for("Score 0")
        game.press("mark\n" if mode else "m", "Traps 7")
        if ending == "hang up":
            game.hang_up()
            game.finish()
        else:
            end, status = ENDINGS[ending]
            end(game)
            assert game.finish() == status
            assert game.modes() == game.modes_at_start
            assert not game.has_mode(BRACKETED_PASTE)
    assert cli("--resume --moves - --json").json["marks"] == 1
    assert cli("--moves r --json").json["marks"] == 1


def test_a_terminal_that_closes_without_a_signal_ends_the_game(cli, small):
    with start_game("--board", small, controlling=False) as game:
        game.wait_for("Score 0")
        game.press("m", "Traps 7")
        game.hang_up()
        assert game.finish() == 0
    assert cli("--resume --moves - --json").json["marks"] == 1


@pytest.mark.parametrize("term", ["xterm-256color", "screen", "linux", "vt100", "xterm-unheard-of"])
@pytest.mark.parametrize("arrow", ["\x1b[C", "\x1bOC"])
def test_it_plays_on_each_terminal_with_either_kind_of_arrow(small, term, arrow):
    with start_game("--board", small, env={"TERM": term}) as game:
        game.wait_for("Score")
        game.press(arrow * 3 + " ", "Score 10")
        game.send("q")
        assert game.finish() == 0


@pytest.mark.parametrize(
    ("env", "flags"),
    [
        ({"LC_ALL": "C"}, []),
        ({"LC_ALL": None, "LC_CTYPE": None, "LANG": "C"}, []),
        ({}, ["--ascii"]),
    ],
)
def test_ascii_only(small, env, flags):
    with start_game("--board", small, *flags, env=env) as game:
        game.wait_for("#", "q quit")
        assert game.output.isascii()


@pytest.mark.parametrize(
    ("env", "flags", "coloured"),
    [({}, [], True), ({"NO_COLOR": "1"}, [], False), ({}, ["--no-color"], False)],
)
def test_colour_can_be_turned_off_and_text_keeps_the_background(small, env, flags, coloured):
    with start_game("--board", small, *flags, env=env) as game:
        game.wait_for("Score 0")
        game.press(RIGHT * 3 + " ", "Score 10")
        assert bool(re.search(rb"\x1b\[[\d;]*3[0-7]m", game.output)) == coloured
        keys = next(y for y, line in enumerate(game.screen.display) if "q quit" in line)
        assert {char.bg for char in game.screen.buffer[keys].values()} == {"default"}


def test_exported_lines_and_columns_do_not_freeze_the_size(small):
    with start_game("--board", small, env={"LINES": "3", "COLUMNS": "9"}) as game:
        game.wait_for("Score 0", "q quit")


@pytest.mark.parametrize(
    ("term", "reason"),
    [("dumb", "'dumb'"), (None, "TERM")],
)
def test_a_poor_terminal_falls_back_to_line_mode_and_says_why(small, term, reason):
    with start_game("--board", small, env={"TERM": term}) as game:
        game.wait_for(reason, ">")
        game.press("dig 0 3\n", "Score 10")


def test_line_mode_has_line_editing_and_history(small):
    pytest.importorskip("readline")
    with start_game("--board", small, "--plain") as game:
        game.wait_for(">")
        game.press("mark 0 " + LEFT * 2 + "0 " + "\n", "Traps 7")
        game.wait_until(lambda: game.words.endswith(">"))
        game.press(UP + "\x01un\n", "Traps 8 left")
        game.wait_until(lambda: "unmark 0 0" in game.words and game.words.endswith(">"))
        game.send(b"\xff\n")
        game.press("quit\n", "Saved")
        assert game.finish() == 0


def test_without_curses_it_falls_back_too():
    code = "import sys; sys.modules['curses'] = None; from game.cli.main import main; main([])"
    with PtyProgram([sys.executable, "-c", code], env={"PYTHONPATH": str(ROOT)}) as game:
        game.wait_for("curses", ">")


def test_no_key_is_lost_when_hundreds_arrive_at_once():
    with start_game("--size", "20x40", "--traps", "700", "--treasures", "0") as game:
        game.wait_for("Traps 700")
        game.press((("m" + RIGHT) * 40 + DOWN + LEFT * 39) * 15, "Traps 100 ")


def test_a_sequence_that_curses_does_not_know_is_not_taken_for_letters(small):
    with start_game("--board", small) as game:
        game.wait_for("Score 0")
        game.press("\x1b[1;5D\x1b[99Qm", "Traps 7")


def moves_played(keys):
    """Return the moves that some keys make on the small board, as its record lists them."""
    with start_game("--board", "small", "--record", "r") as game:
        game.wait_for("Score 0")
        game.send(keys + "q")
        assert game.finish() == 0
    return re.findall(r"^(?:dig|chord|mark|unmark) \d \d", Path("r").read_text(), re.M)


def test_pasted_text_is_not_played(small):
    assert moves_played("\x1b[200~" + "did I quit?\r" * 500 + "\x1b[201~m") == ["mark 0 0"]


def test_a_terminals_replies_are_not_played(small):
    replies = "\x1bP>|Konsole 24.08.1\x1b\\" + "\x1b]11;rgb:1d1d/1f1f/2121\a" + "\x1b[?62;4c"
    assert moves_played(replies + "m") == ["mark 0 0"]


def test_option_with_an_arrow_moves_far_and_alt_with_a_letter_does_nothing(small):
    keys = "\x1bfm" + "\x1b\x1b[Bm" + "\x1bbm" + "\x1bm\x1bd\x1bq" + UP + "m"
    assert moves_played(keys) == ["mark 0 3", "mark 3 3", "mark 3 0", "mark 2 0"]


def test_ctrl_s_does_not_freeze_the_screen(small):
    with start_game("--board", small) as game:
        game.wait_for("Score 0")
        game.press("\x13m", "Traps 7")


def test_escape_closes_help(small):
    with start_game("--board", small) as game:
        game.wait_for("Score 0")
        game.send("?")
        game.wait_until(lambda: "Treasures 2" not in game.words)
        game.press("\x1b", "Treasures 2")


@pytest.mark.parametrize("term", ["xterm-256color", "screen"])
@pytest.mark.parametrize("modern", [True, False])
def test_no_click_is_lost_when_several_arrive_at_once(cli, small, term, modern):
    with start_game("--board", small) as game:
        game.wait_for("[ ■ ]", "q quit")
        cells = [
            (y, x)
            for y, line in enumerate(game.screen.display)
            for x, char in enumerate(line)
            if char == "■"
        ]

    def click(button, row, col):
        y, x = cells[4 * row + col]
        if modern:
            return "".join(f"\x1b[<{button};{x + 1};{y + 1}{end}" for end in "Mm")
        where = chr(33 + x) + chr(33 + y)
        return f"\x1b[M{chr(32 + button)}{where}\x1b[M#{where}"

    with start_game("--board", small, "--ascii", "--record", "r", env={"TERM": term}) as game:
        game.wait_for("quit")
        assert game.has_mode(MOUSE_DRAGS)
        time.sleep(0.5)  # a press just after the board appears is ignored
        game.send(click(2, 0, 0) + click(2, 3, 3) + click(0, 0, 3) + click(0, 2, 0) + "q")
        game.finish()
    assert cli("--moves r --json").json["score"] == 30


def test_a_click_that_only_raises_the_window_is_no_move(small):
    with start_game("--board", small) as game:
        game.wait_for("[ ■ ]", "q quit")
        y, x = game.screen.cursor.y, game.screen.cursor.x
        time.sleep(0.5)
        click = f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"
        game.press("\x1b[I" + click + "m", "Traps 7")  # the cell is a trap


def test_with_the_mouse_off_the_terminal_keeps_it_until_it_is_turned_on(home, small):
    home.mkdir()
    (home / "settings.ini").write_text("[screen]\nmouse = off\n")
    with start_game("--board", small, env={"TERM": "xterm-256color"}) as game:
        game.wait_for("Score")
        game.press("z", "swapped")
        assert not re.search(rb"\?[\d;]*100[026][\d;]*h", game.output)
        game.send(DOWN * 2 + RIGHT)
        game.wait_until(lambda: game.has_mode(MOUSE_DRAGS))
        game.send(LEFT)
        game.wait_until(lambda: not game.has_mode(MOUSE_DRAGS))


def test_watch_plays_a_script_to_its_end():
    with start_game("--board", "classic", "--moves", "classic.moves", "--watch") as game:
        game.wait_for("Score")
        game.press("+++++", "You win", "Score 150")


def test_autoplay_shows_progress_and_stops_on_ctrl_c():
    with start_game("autoplay", "--games", "9999999", "--jobs", "2") as game:
        game.wait_for("/9999999")
        game.send("\x03")
        assert game.finish() == 130


def test_ctrl_c_stops_autoplay_in_the_middle_of_a_long_game():
    options = ["--size", "256x256", "--traps", "17500", "--logic", "hard", "--jobs", "2"]
    with start_game("autoplay", *options) as game:
        game.wait_for("0/1000")
        game.send("\x03")
        assert game.finish() == 130


def test_slow_dealing_says_so_and_can_be_stopped():
    with start_game("--size", "256x256", "--traps", "17500", "--logic", "hard") as game:
        game.wait_for("Working")
        game.send("\x03")
        assert game.finish() == 130


def test_waiting_for_a_pipe_to_be_read_can_be_stopped():
    os.mkfifo("pipe")
    with start_game("--plain", "--record", "pipe") as game:
        game.wait_for(">")
        game.press("resign\nquit\n", "Working")
        game.send("\x03")
        assert game.finish() == 130


def test_a_tmux_that_is_not_known_here_is_tried_as_screen(small, tmp_path):
    code = (
        "import curses; real = curses.setupterm\n"
        "curses.setupterm = lambda term, fd: real('none' if 'tmux' in term else term, fd)\n"
        "from game.cli.main import main; main([])"
    )
    env = {"PYTHONPATH": str(ROOT), "TERM": "tmux-256color"}
    with PtyProgram([sys.executable, "-c", code], env=env) as game:
        game.wait_for("q quit")


def test_a_locale_that_the_user_set_is_believed_in_utf8_mode(small):
    env = {"LC_ALL": None, "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}
    with start_game("--board", small, env=env) as game:
        game.wait_for("■")
        game.press("\u0444", "Latin")


def test_watching_a_script_first_names_the_lines_that_were_passed_over(small, tmp_path):
    (tmp_path / "script").write_text("My homework\ndig 0 3")
    with start_game("--board", small, "--moves", tmp_path / "script", "--watch") as game:
        game.wait_for("Passed over line 1")
