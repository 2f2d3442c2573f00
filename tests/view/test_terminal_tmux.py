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
    tmux.press("Right", "Right", "Right", "Space", until="Treasure!")
    tmux.press("q", until="--resume")
