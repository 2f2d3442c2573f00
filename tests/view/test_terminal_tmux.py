"""Job control, which needs a shell and a terminal emulator."""

import shlex
import shutil
import sys

import pytest

from tests.support.paths import RUN
from tests.support.tmux import Tmux

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")


@pytest.fixture
def tmux():
    with Tmux(["bash", "--norc", "--noprofile", "+o", "history"]) as server:
        yield server


def test_ctrl_z_gives_the_shell_back_and_fg_the_game_at_its_new_size(tmux, small):
    tmux.press(
        shlex.join([sys.executable, str(RUN), "--board", str(small)]), "Enter", until="Score"
    )
    tmux.press("m", until="Traps 7")
    for _ in range(2):
        assert "Traps 7" not in tmux.press("C-z", until="Stopped")
        assert tmux("display-message", "-p", "#{mouse_any_flag}").strip() == "0"
        tmux("resize-window", "-x", "40", "-y", "16")
        tmux.press("clear; fg", "Enter", until="q quit")
        assert tmux("display-message", "-p", "#{mouse_any_flag}").strip() == "1"
    tmux.press("Right", "Right", "Right", "Space", until="Score 10")
    tmux.press("q", until="--resume")


def test_pastes_and_ctrl_s_are_harmless_in_the_game_and_normal_in_the_shell(tmux, small):
    def paste(text):
        tmux("set-buffer", text)
        tmux("paste-buffer", "-p")  # bracketed, if the program has asked for that

    tmux.press("bind 'set enable-bracketed-paste off'; clear; echo $((6 * 7))", "Enter", until="42")
    command = shlex.join([sys.executable, str(RUN), "--board", str(small)])
    tmux.press(command, "Enter", until="Score")
    tmux.press("C-z", until="Stopped")
    tmux.press("clear; stty -a; cat -v", "Enter", until=" ixon")
    paste("pasted")
    assert "200~" not in tmux.wait_for("pasted")
    tmux.press("Enter", "C-d", until="pasted pasted")
    tmux.press("clear; fg", "Enter", until="Score")
    paste("dig")
    assert "You lose" not in tmux.press("C-s", "m", until="Traps 7")
