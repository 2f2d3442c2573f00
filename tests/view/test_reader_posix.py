"""The two readers, on a stand-in for a curses window."""

import curses
from types import SimpleNamespace

from game.view.terminal.input import RESIZE, Paste
from game.view.terminal.reader import ByteReader, KeyCodeReader

NOTHING = -1


def test_a_paste_outlasts_reads_that_time_out_and_a_resize():
    codes = iter([*b"\x1b[200~di", NOTHING, curses.KEY_RESIZE, *b"g\x1b[201~\x1b", NOTHING])
    window = SimpleNamespace(keypad=bool, timeout=int, encoding="utf-8", getch=lambda: next(codes))
    reader = ByteReader(window)
    assert [reader.read(1) for _ in range(4)] == [None, RESIZE, Paste("dig"), "escape"]


def test_a_letter_is_told_from_the_key_with_the_same_code():
    keys = iter(["\u0103", curses.KEY_UP, "\r"])
    window = SimpleNamespace(keypad=bool, timeout=int, get_wch=lambda: next(keys))
    reader = KeyCodeReader(window)
    assert [reader.read(1) for _ in range(3)] == ["\u0103", "up", "enter"]
