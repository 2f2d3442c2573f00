"""The manual's examples are run, and its tables are held to those in the code."""

import doctest
import os
import re
import shlex
import subprocess
import sys

import pytest

import game
from game import dicts
from game.cli.main import SUBCOMMANDS
from game.controller.lines.dialogue import LINE_COMMANDS
from game.controller.screens.commands import BINDINGS, CLICKS, Keymap
from game.model.move import USAGE
from game.view.figures import MEANINGS, printed
from tests.support.paths import ROOT, RUN

PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").glob("*.md"))]
# A fenced block: its language, the file to save it as (if any), and its text.
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.M | re.S)
PROMPT = re.compile(r"^\$ (?=[a-z]{2})", re.M)  # a row of a board may begin with "$ " too


def table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def usage(name, follows):
    return f"`{name} {follows}`" if follows else f"`{name}`"


GLYPHS = [(printed(face), meaning) for face, meaning in MEANINGS.items()]

TABLES = {
    "keys": (
        "screen",
        table(
            ["key", "does", "name in settings"],
            [
                *(
                    (f"`{Keymap().labels(name)}`", does, f"`{name}`")
                    for name, (_, does) in BINDINGS.items()
                ),
                *((click, does, "") for click, does in CLICKS),
            ],
        ),
    ),
    "glyphs": (
        "screen",
        table(["shown", "meaning"], [(f"`{glyph}`", text) for glyph, text in GLYPHS]),
    ),
    "commands": (
        "line-mode",
        table(
            ["command", "does"],
            [(usage(name, follows), does) for name, (follows, does, _) in LINE_COMMANDS.items()],
        ),
    ),
    "moves": (
        "files",
        table(
            ["move", "does", "also"],
            [
                (usage(name, follows), does, " ".join(f"`{word}`" for word in others))
                for name, (follows, does, others) in USAGE.items()
            ],
        ),
    ),
}


def shell(command):
    """Run a command of the manual in bash, and return all that it prints."""
    python = shlex.quote(sys.executable)
    functions = (
        f'python3() {{ {python} "$@"; }}; trapsweeper() {{ python3 {shlex.quote(str(RUN))} "$@"; }}'
    )
    return subprocess.run(
        ["bash", "-c", f"{functions}; {command}"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    ).stdout


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_commands_print_what_the_page_shows(page, tmp_path):
    """Line breaks in the output do not matter, and `...` stands for anything."""
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for kind, file, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            (tmp_path / file).write_text(text)
        if kind != "console":
            continue
        for example in PROMPT.split(text)[1:]:
            command, _, shown = example.partition("\n")
            output = shell(command)
            assert doctest.OutputChecker().check_output(shown, output, flags), (
                f"{command}\n{output}"
            )


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```pycon" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_the_python_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("name", TABLES)
def test_a_table_matches_the_code(name):
    page, text = TABLES[name]
    assert f"\n\n{text}\n" in (ROOT / "docs" / f"{page}.md").read_text("utf-8"), f"paste:\n{text}"


def test_every_option_command_and_public_name_is_in_the_manual(cli):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    helps = "".join(cli(f"{command} --help").out for command in ("", *SUBCOMMANDS))
    names = {*re.findall(r"--[a-z-]+", helps), *SUBCOMMANDS, *game.__all__, *dicts.__all__}
    names |= {name for name in vars(game.Game) if not name.startswith("_")}
    assert not {name for name in names if name not in manual}


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")
        ):
            assert (page.parent / target).exists(), (page, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
