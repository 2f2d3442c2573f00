"""Parsing the command line. Only the chosen command's module is loaded."""

from __future__ import annotations

import os
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from game import __version__
from game.cli.arguments import add_look_arguments
from game.cli.options import Options
from game.model.errors import InputError, printable, quoted, suggestion
from game.storage.catalog import find_file

COMMANDS = {
    "scores": "show your records and statistics",
    "review": "judge each dig of a finished game",
    "boards": "list the shipped boards and lessons",
    "hint": "give the odds and the best move in a position",
    "deal": "print new boards",
    "autoplay": "let the solver play, and report how it did",
    "sweep": "count the mines around a cell of a file",
}

_PROGRAM = "trapsweeper"
_USAGE = "%(prog)s [COMMAND] [options]"


class _Parser(ArgumentParser):
    def __init__(self, name: str, usage: str, description: str) -> None:
        super().__init__(
            name,
            usage,
            description,
            # A fixed width spares loading shutil, which argparse would ask for the terminal's.
            formatter_class=lambda prog: RawDescriptionHelpFormatter(
                prog, max_help_position=26, width=79
            ),
            allow_abbrev=False,  # or a new option could break a script that abbreviates an old one
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(printable(message.removeprefix("argument ")))

    def read(self, arguments: Sequence[str]) -> Options:
        options, extra = self.parse_known_intermixed_args(arguments, Options())
        if extra:
            word = extra[0].partition("=")[0]
            kind = "an option of" if word.startswith("-") else "expected by"
            names = [name for name in self._option_string_actions if len(name) > 2]
            advice = suggestion(word, names) or f": see '{self.prog} --help'"
            raise InputError(f"{quoted(word)} is not {kind} '{self.prog}'{advice}")
        return options


def parse(arguments: Sequence[str]) -> tuple[Callable[[Options], int], Options]:
    command, arguments = _split_off_command(list(arguments))
    module = import_module(f"game.cli.commands.{command or 'play'}")
    if command:
        summary = f"{COMMANDS[command].capitalize()}.\n\n{module.EXAMPLES}"
        parser = _Parser(f"{_PROGRAM} {command}", f"%(prog)s {module.USAGE}", summary)
    else:
        commands = "".join(f"\n  {name:10}{does}" for name, does in COMMANDS.items())
        summary = f"{module.EXAMPLES}\n\ncommands (each has its own --help):{commands}"
        parser = _Parser(_PROGRAM, _USAGE, summary)
        parser.add_argument("--version", action="version", version=f"{_PROGRAM} {__version__}")
    module.add_arguments(parser)
    add_look_arguments(parser)
    return module.run, parser.read(arguments)


def _split_off_command(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The command is the first word that is neither an option nor an option's value."""
    for place, word in enumerate(arguments):
        before = arguments[place - 1] if place else ""
        is_value = before.startswith("--") and "=" not in before and not _is_flag(before)
        if word in COMMANDS and (not is_value or before == "--daily"):
            return word, arguments[:place] + arguments[place + 1 :]
        if not place and word == "help":
            return _split_off_command([*arguments[1:], "--help"])
        if not place and not word.startswith("-"):
            raise InputError(f"{quoted(word)} is not a command{_advice_for(word)}")
    return None, arguments


def _is_flag(option: str) -> bool:
    return getattr(Options, option[2:].replace("-", "_"), False) is False


def _advice_for(word: str) -> str:
    if os.path.isfile(find_file(word)):
        return f": to play that board, write --board {printable(word)}"
    return suggestion(word, COMMANDS) or f": see '{_PROGRAM} --help'"
