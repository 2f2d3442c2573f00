"""One module for each way of playing, so that the program loads only the module that it needs.

Each module has `play(options)`. The two in which a person makes the moves, `screen` (full screen)
and `lines` (typed commands), also have `drill`, which runs practice positions.
"""

from argparse import Namespace
from importlib import import_module
from types import ModuleType

from game.view.terminal import why_unusable


def load_mode(name: str) -> ModuleType:
    """Import and return the module of this package that has this name."""
    return import_module(f"game.cli.modes.{name}")


def interactive_mode_name(options: Namespace) -> str:
    """Return the mode in which a person plays: "screen" or "lines".

    It is "lines" if --plain or --quiet was given, or if the terminal cannot show the full screen.
    """
    if options.plain or options.quiet or why_unusable():
        return "lines"
    return "screen"
