"""The layers import one way, and a start loads only what it needs."""

import ast
import configparser
import graphlib
import os
import signal
import subprocess
import sys

import pytest

import game
from tests.support.paths import ROOT

# A part may import from itself and from any line below its own.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"api", "controller", "gym"},
    {"view"},
    {"storage"},
    {"formats"},
    {"engine"},
    {"solver"},
    {"model"},
    {"dicts"},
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
            if not name.startswith("game."):
                continue
            imported = name.split(".")[1].replace("__version__", "__init__")
            if imported != part_of(path):
                assert RANK[imported] > RANK[part_of(path)], (path, name)


@pytest.mark.parametrize(
    ("module", "allowed"),
    [
        ("curses", {"view"}),
        ("sqlite3", {"storage"}),
        ("argparse", {"cli"}),
        ("multiprocessing", {"cli"}),
        ("concurrent", {"cli"}),
        ("gymnasium", {"gym"}),
        ("numpy", {"gym"}),
    ],
)
def test_each_outside_service_has_one_home(module, allowed):
    users = [
        path for path in SOURCES if any(name.split(".")[0] == module for name in imports(path))
    ]
    assert {part_of(path) for path in users} == allowed


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_module_is_in_a_circle():
    modules = set(map(module_of, SOURCES))
    needs = {
        module_of(path): {
            name if name in modules else name.rpartition(".")[0] for name in imports(path)
        }
        for path in SOURCES
    }
    assert modules <= set(graphlib.TopologicalSorter(needs).static_order())


def modules_loaded_by(code):
    """Run code in a new Python, and return the names of the modules that it loaded."""
    program = f"import sys; {code}; print(*sys.modules)"
    output = subprocess.check_output(
        [sys.executable, "-c", program], cwd=ROOT, stdin=subprocess.DEVNULL, text=True
    )
    return set(output.splitlines()[-1].split())


@pytest.mark.skipif(os.name == "nt", reason="it needs a pty")
def test_the_first_frame_loads_only_a_small_core(tmp_path):
    from tests.support.pty_game import PtyProgram

    # SIGUSR1 makes the game list its modules, and end.
    code = """if True:
        import os, signal, sys
        def report(*_):
            with open("loaded", "w") as file:
                print(*sys.modules, file=file)
            os._exit(0)
        signal.signal(signal.SIGUSR1, report)
        from game.cli.main import main
        main([])
    """
    with PtyProgram([sys.executable, "-c", code], env={"PYTHONPATH": str(ROOT)}) as program:
        program.wait_for("q quit")
        program.process.send_signal(signal.SIGUSR1)
        program.finish()
    loaded = (tmp_path / "loaded").read_text().split()
    ours = [name.removeprefix("game.") for name in loaded if name.startswith("game.")]
    assert "controller.screens.play" in ours
    assert len(ours) <= 80
    late = (
        "api",
        "controller.lines",
        "controller.screens.menu",
        "engine.deal_hunt",
        "engine.review",
    )
    late += ("formats.any_board", "solver.guess", "solver.proof.search", "storage.recorder")
    assert not [name for name in ours if name.startswith(late)]
    assert not {"difflib", "multiprocessing", "numpy", "sqlite3"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "modules"),
    [
        ("boards", {"commands.boards"}),
        ("--plain", {"commands.play", "modes.lines"}),
        ("--plain --json", {"commands.play", "modes.bot"}),
        ("--moves -", {"commands.play", "modes.script"}),
    ],
)
def test_only_the_command_and_the_way_of_playing_asked_for_are_loaded(arguments, modules):
    loaded = modules_loaded_by(f"from game.cli.main import main; main({arguments.split()})")
    chosen = {name for name in loaded if name.startswith(("game.cli.commands.", "game.cli.modes."))}
    assert chosen == {f"game.cli.{module}" for module in modules}
    assert "game.controller.screens.play" not in loaded


def test_the_promised_names_are_there_however_they_are_asked_for():
    promised = {"Board", "Game", "InputError", "deal_board", "load_board", "parse_board"}
    promised |= {"analyse", "check"}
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
