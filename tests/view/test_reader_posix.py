import curses
from types import SimpleNamespace

from game.view.terminal import reader


def test_an_arrow_key_that_arrives_in_two_parts_is_not_taken_for_a_d(monkeypatch):
    monkeypatch.setattr(reader, "time", SimpleNamespace(monotonic=lambda: 100))
    codes = iter([27, -1, ord("["), ord("D")])
    window = SimpleNamespace(keypad=bool, timeout=int, getch=lambda: next(codes))
    keys = reader.InputReader(window)
    assert [keys.read(1), keys.read(1)] == ["escape", "left"]


def test_a_wide_read_tells_a_letter_from_the_key_with_its_code():
    keys = iter(["\u0103", curses.KEY_UP, "\r"])
    window = SimpleNamespace(keypad=bool, timeout=int, get_wch=lambda: next(keys))
    wide = reader.InputReader(window, decodes_keys=False)
    assert [wide.read(1) for _ in range(3)] == ["\u0103", "up", "enter"]
