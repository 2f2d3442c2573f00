"""One module for each way of playing, loaded by name.

Each has `play(options)`. Those in which a person plays, `screen` and `lines`, also have `drill`.
"""

from argparse import Namespace
from importlib import import_module
from types import ModuleType


def load_mode(options: Namespace) -> ModuleType:
    if getattr(options, "moves", None) is not None:
        name = "watch" if options.watch and _has_screen() else "script"
    elif options.json:
        name = "bot"
    else:
        name = "lines" if options.plain or options.quiet or not _has_screen() else "screen"
    return import_module(f"game.cli.modes.{name}")


def _has_screen() -> bool:
    from game.view.terminal import why_unusable

    return why_unusable() is None
