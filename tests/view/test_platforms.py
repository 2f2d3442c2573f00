"""What differs by platform: the set of symbols, and the advice when curses is missing."""

import sys
from types import SimpleNamespace

import pytest

from game.view import terminal
from game.view.screen.theme import ASCII, CONSOLE, UNICODE


@pytest.mark.parametrize(
    ("windows", "environment", "symbols"),
    [
        (False, {"TERM": "xterm-256color"}, UNICODE),
        (False, {"TERM": "linux"}, CONSOLE),
        (False, {"TERM": "linux-16color"}, CONSOLE),
        (True, {}, CONSOLE),
        (True, {"TERM": "xterm-256color"}, CONSOLE),
        (True, {"WT_SESSION": "1"}, UNICODE),
    ],
)
def test_consoles_with_small_fonts_get_the_small_set(monkeypatch, windows, environment, symbols):
    monkeypatch.setattr(terminal, "WINDOWS", windows)
    monkeypatch.setattr(terminal, "os", SimpleNamespace(environ=environment))
    assert terminal.symbols_for("utf-8") is symbols
    assert terminal.symbols_for("ascii") is ASCII


@pytest.mark.parametrize(
    ("version", "platform", "free_threaded", "has_wheel"),
    [
        ((3, 10, 0), "win32", None, True),
        ((3, 14, 2), "win-amd64", 0, True),
        ((3, 15, 0), "win-amd64", 0, False),
        ((3, 13, 0), "win-arm64", 0, False),
        ((3, 14, 0), "win-amd64", 1, False),
    ],
)
def test_pip_is_advised_only_where_it_would_work(
    monkeypatch, version, platform, free_threaded, has_wheel
):
    python = SimpleNamespace(
        version_info=version,
        implementation=SimpleNamespace(name="cpython"),
        executable=r"C:\My Python\python.exe",
    )
    build = SimpleNamespace(get_platform=lambda: platform, get_config_var=lambda _: free_threaded)
    monkeypatch.setattr(terminal, "WINDOWS", True)
    monkeypatch.setattr(terminal, "sys", python)
    monkeypatch.setitem(sys.modules, "sysconfig", build)
    advice = terminal.how_to_get_curses()
    assert (f'"{python.executable}" -m pip install windows-curses' in advice) == has_wheel
    assert ("3.14" in advice) != has_wheel
