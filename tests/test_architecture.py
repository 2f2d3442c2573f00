import ast
import configparser

import pytest

import game
from tests.support.paths import ROOT

# A part may import from itself and from any line below its own.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"api", "controller"},
    {"view"},
    {"storage"},
    {"formats"},
    {"engine"},
    {"solver"},
    {"model"},
]
RANK = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
SOURCES = sorted((ROOT / "game").rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(path):
    return path.relative_to(ROOT / "game").parts[0].removesuffix(".py")


def test_imports_point_one_way():
    for path in SOURCES:
        for name in imports(path):
            if name.startswith("game.") and (other := name.split(".")[1]) != part_of(path):
                assert RANK[other.replace("__version__", "__init__")] > RANK[part_of(path)], (
                    path,
                    name,
                )


@pytest.mark.parametrize(
    ("module", "allowed"), [("curses", {"view"}), ("sqlite3", {"storage"}), ("argparse", {"cli"})]
)
def test_each_outside_service_has_one_home(module, allowed):
    users = [
        path for path in SOURCES if any(name.split(".")[0] == module for name in imports(path))
    ]
    assert {part_of(path) for path in users} == allowed


def test_the_promised_names_are_there_however_they_are_asked_for():
    promised = {"Board", "Game", "InputError", "deal_board", "load_board", "parse_board"}
    starred = {}
    exec("from game import *", starred)
    assert promised == set(starred) - {"__builtins__"}
    assert promised <= set(dir(game))
    assert not hasattr(game, "Session")


def test_every_package_goes_into_the_wheel():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    folders = {".".join(path.parent.relative_to(ROOT).parts) for path in SOURCES}
    assert set(settings["options"]["packages"].split()) == folders | {"game.boards"}
