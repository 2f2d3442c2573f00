"""One module for each way of playing, so that a start loads only the way that was asked for.

Each module has `play(options)`. The two for a person, `screen` and `lines`, also have `drill`.
"""

from argparse import Namespace
from importlib import import_module
from types import ModuleType

from game.view.terminal import why_unusable


def load_mode(name: str) -> ModuleType:
    return import_module(f"game.cli.modes.{name}")


def mode_for_person(options: Namespace) -> str:
    """Return "screen", or "lines" if line mode was asked for or there can be no screen."""
    if options.plain or options.quiet or why_unusable():
        return "lines"
    return "screen"
