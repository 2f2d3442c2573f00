"""Parsing the command line. Only the chosen command's module is loaded."""

import os
import re
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from game import __version__
from game.cli.arguments import add_look_arguments
from game.model.errors import InputError, printable, quoted, suggestion
from game.storage.catalog import find_file

# Each has a module of its name in `commands`.
SUBCOMMANDS = {
    "scores": "show your records and statistics",
    "drill": "practise a pattern on fresh small positions",
    "review": "judge each dig of a finished game",
    "boards": "list the shipped boards and lessons",
    "hint": "give the odds and the best move in a position",
    "analyse": "find the safe cells of a position from any Minesweeper",
    "check": "say whether a board can be won with no guess",
    "grade": "play a class's scripts or records, and give a row for each",
    "deal": "print new boards",
    "autoplay": "let the solver play, and report how it did",
    "sweep": "count the mines around a cell of a file",
}

_SPELLINGS = {"analyze": "analyse"}
_PROGRAM = "trapsweeper"
_FILE_OPTIONS = ("--board", "--moves", "--record", "--out")


class _Store(Action):
    """Stores an option's last value. A second file is refused, as the first would go unused."""

    def __call__(
        self, _: ArgumentParser, options: Namespace, value: Any, name: str | None = None
    ) -> None:
        if name in _FILE_OPTIONS and getattr(options, self.dest) not in (None, value):
            raise InputError(f"{name} is given twice: keep one of them")
        setattr(options, self.dest, value)


class _Parser(ArgumentParser):
    def __init__(self, command: str | None) -> None:
        super().__init__(
            f"{_PROGRAM} {command}" if command else _PROGRAM,
            formatter_class=lambda prog: RawDescriptionHelpFormatter(
                prog, max_help_position=26, width=79
            ),
            allow_abbrev=False,  # or a new option could break a script that abbreviates an old one
        )
        self.color = False  # from Python 3.14, help would be coloured before --no-color is read
        self.register("action", None, _Store)
        self.module: ModuleType = import_module(f"game.cli.commands.{command or 'play'}")
        self.usage = f"%(prog)s {self.module.USAGE}"
        if command:
            does = SUBCOMMANDS[command]
            self.description = f"{does[0].upper()}{does[1:]}.\n\n{self.module.EXAMPLES}"
        else:
            commands = "".join(f"\n  {name:10}{does}" for name, does in SUBCOMMANDS.items())
            self.description = (
                f"{self.module.EXAMPLES}\n\ncommands (each has its own --help):{commands}"
            )
            self.add_argument("--version", action="version", version=f"{_PROGRAM} {__version__}")
        self.module.add_arguments(self)
        add_look_arguments(self)

    def error(self, message: str) -> NoReturn:
        raise InputError(printable(message.removeprefix("argument ")))

    def read(self, arguments: Sequence[str]) -> Namespace:
        options, extra = self.parse_known_intermixed_args(arguments)
        if extra:
            word = extra[0].partition("=")[0]
            kind = "an option of" if word.startswith("-") else "expected by"
            names = re.findall(r"--[a-z-]+", self.format_help())
            advice = suggestion(word, names) or f": see '{self.prog} --help'"
            raise InputError(f"{quoted(word)} is not {kind} '{self.prog}'{advice}")
        return options

    def needs_value(self, option: str) -> bool:
        """Whether help shows it as `--option VALUE`, with the value not in brackets."""
        return bool(re.search(rf"^  {re.escape(option)} [^ \[]", self.format_help(), re.M))


def parse(arguments: Sequence[str]) -> tuple[Callable[[Namespace], int], Namespace]:
    command, arguments = _split_off_command(list(arguments))
    parser = _Parser(command)
    return parser.module.run, parser.read(arguments)


def _split_off_command(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The command is the first word that is neither an option nor an option's value."""
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    for place, word in enumerate(arguments):
        if (command := _SPELLINGS.get(word, word)) in SUBCOMMANDS:
            before = arguments[place - 1] if place else ""
            if not (before and any(_Parser(name).needs_value(before) for name in (None, command))):
                return command, arguments[:place] + arguments[place + 1 :]
        elif not place and not word.startswith("-"):
            raise InputError(f"{quoted(word)} is not a command{_advice_for(word)}")
    return None, arguments


def _advice_for(word: str) -> str:
    if os.path.isfile(find_file(word)):
        return f": to play that board, write --board {printable(word)}"
    return suggestion(word, SUBCOMMANDS) or f": see '{_PROGRAM} --help'"
