"""Draw, read, act."""

from __future__ import annotations

from game.controller.screens.base import Mode
from game.view.terminal import Terminal
from game.view.terminal.input import SUSPEND, Click, Input

# Keys that arrive together are drawn once, but a flood of them must not freeze the picture.
_KEYS_PER_FRAME = 500


def run_screen(first: Mode, terminal: Terminal) -> None:
    mode: Mode | None = first
    while mode:
        terminal.draw(mode.compose(terminal.size()))
        if mode.settle():
            continue
        key = terminal.read(mode.patience())
        mode.tick()
        keys = 0
        while mode and key is not None:
            mode.settle()  # so that never more than one move is unsaved
            mode = _act(mode, key, terminal)
            keys += 1
            key = terminal.read(0) if mode and keys < _KEYS_PER_FRAME else None


def _act(mode: Mode, key: Input, terminal: Terminal) -> Mode | None:
    if isinstance(key, Click):
        mode.click(key)
    elif key == SUSPEND:
        mode.set_hidden(True)
        terminal.suspend()
        mode.set_hidden(False)
    else:
        mode.press(key)
    following, mode.next = mode.next, mode
    return following
