"""Fixtures that all the tests share."""

import io
import json
import os
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from game.cli.main import main

collect_ignore = ["benchmarks"]
collect_ignore_glob = ["*_pty.py", "*_tmux.py", "*_posix.py"] if os.name == "nt" else []

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "150")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder and a working folder of its own."""
    monkeypatch.setenv("TRAPSWEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


class Ran(NamedTuple):
    """The exit status, stdout and stderr of one run of the program."""

    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def json_lines(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """Check that the run was refused with one line and no output, and return that line."""
        assert (self.status, self.out) == (2, "")
        assert self.err.count("\n") == 1
        return self.err.strip()


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the program in this process. A single argument is split at its spaces."""

    def run(*arguments, stdin=""):
        words = arguments[0].split() if len(arguments) == 1 else list(map(str, arguments))
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        status = main(words)
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def small(tmp_path):
    """The board of the manual's examples, as the file `small`."""
    (tmp_path / "small").write_text("x o o $\no o o o\n$ x x x\nx x x x\n")
    return tmp_path / "small"


@pytest.fixture
def time_passes(monkeypatch):
    """Stop the game's clock, and return a function that moves it on."""
    now = [1000.0]

    class Time:
        @staticmethod
        def monotonic():
            return now[0]

    for module in ("engine.session", "view.screen.effects", "controller.screens.replay"):
        monkeypatch.setattr(f"game.{module}.time", Time)

    def advance(seconds):
        now[0] += seconds

    return advance
