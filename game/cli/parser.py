"""Parsing the command line. Only the chosen command's module is loaded."""

import os
from argparse import OPTIONAL, Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from game import __version__
from game.cli.arguments import add_appearance_arguments
from game.model.errors import InputError, as_sentence, printable, quoted, suggestion
from game.storage.catalog import find_file

# What each command does. Each has a module of the same name in `commands`.
SUBCOMMANDS = {
    "scores": "show your records and statistics",
    "drill": "practise a pattern on fresh small positions",
    "review": "judge each dig of a finished game",
    "boards": "list the shipped boards and lessons",
    "hint": "give the odds and the best move in a position",
    "analyse": "find the safe cells of a position from any Minesweeper",
    "check": "say whether a board can be won with no guess",
    "grade": "play a class's scripts or records, and give a row for each",
    "deal": "print new boards or their codes, or deal to a class",
    "autoplay": "let the solver play, and report how it did",
    "sweep": "count the mines around a cell of a file",
}

_OTHER_SPELLINGS = {"analyze": "analyse"}
_PROGRAM = "trapsweeper"
_FILE_OPTIONS = ("--board", "--moves", "--record", "--out", "--names", "--boards")


def parse_command_line(arguments: Sequence[str]) -> tuple[Callable[[Namespace], int], Namespace]:
    """Return the function that runs the chosen command, and the options to call it with."""
    command, other_arguments = _split_off_command(list(arguments))
    parser = _CommandParser(command)
    return parser.module.run, parser.parse(other_arguments)


def _split_off_command(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Return the command, if one is named, and the other arguments.

    A command may follow its options, as in `trapsweeper --json scores`. So the command is the first
    word that names one, unless that word is an option's value, like "deal" in `--board deal`.
    """
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    for place, word in enumerate(arguments):
        command = _OTHER_SPELLINGS.get(word, word)
        before = arguments[:place]
        if command in SUBCOMMANDS and not _ends_awaiting_value(before, command):
            return command, before + arguments[place + 1 :]
        if place == 0 and not word.startswith("-"):
            raise InputError(f"{quoted(word)} is not a command{_advice_for(word)}")
    return None, arguments


def _ends_awaiting_value(arguments: list[str], command: str) -> bool:
    """Return whether the last argument is an option that needs a value.

    The word `command` may turn out to be that value, and then no command is named. So the option
    is looked up both in the parser for playing and in the parser for `command`.
    """
    if not arguments:
        return False
    last = arguments[-1]
    return _CommandParser(None).needs_value(last) or _CommandParser(command).needs_value(last)


def _advice_for(word: str) -> str:
    """Return advice on a first word that is not a command."""
    if os.path.isfile(find_file(word)):
        return f": to play that board, write --board {printable(word)}"
    return suggestion(word, SUBCOMMANDS) or f": see '{_PROGRAM} --help'"


class _CommandParser(ArgumentParser):
    """The parser for one command, or for playing if the command is None."""

    def __init__(self, command: str | None) -> None:
        self.module = import_module(f"game.cli.commands.{command or 'play'}")
        super().__init__(
            prog=f"{_PROGRAM} {command}" if command else _PROGRAM,
            usage=f"%(prog)s {self.module.USAGE}",
            description=_description(command, self.module.EXAMPLES),
            formatter_class=partial(RawDescriptionHelpFormatter, max_help_position=26, width=79),
            allow_abbrev=False,  # or a new option could break a script that abbreviates an old one
        )
        self.color = False  # from Python 3.14, help would be coloured before --no-color is read
        self.register("action", None, _StoreValue)  # replaces argparse's default action, "store"
        if command is None:
            self.add_argument("--version", action="version", version=f"{_PROGRAM} {__version__}")
        self.module.add_arguments(self)
        add_appearance_arguments(self)

    def error(self, message: str) -> NoReturn:
        """Raise InputError, where argparse would print its usage and exit."""
        raise InputError(printable(message.removeprefix("argument ")))

    def parse(self, arguments: Sequence[str]) -> Namespace:
        """Return the options. Refuse an unknown argument, and suggest the option nearest to it."""
        options, unknown = self.parse_known_intermixed_args(arguments)
        if unknown:
            word = unknown[0].partition("=")[0]
            problem = "is not an option of" if word.startswith("-") else "is not expected by"
            names = [name for name in self._option_string_actions if name.startswith("--")]
            advice = suggestion(word, names) or f": see '{self.prog} --help'"
            raise InputError(f"{quoted(word)} {problem} '{self.prog}'{advice}")
        return options

    def needs_value(self, word: str) -> bool:
        """Return whether a word is one of this parser's options, and must have a value after it."""
        action = self._option_string_actions.get(word)
        if action is None:
            return False
        return action.nargs not in (0, OPTIONAL)  # 0 is for a switch, such as --json


def _description(command: str | None, examples: str) -> str:
    """Return the part of --help that stands above the options."""
    if command:
        return f"{as_sentence(SUBCOMMANDS[command])}\n\n{examples}"
    commands = "\n".join(f"  {name:10}{does}" for name, does in SUBCOMMANDS.items())
    return f"{examples}\n\ncommands (each has its own --help):\n{commands}"


class _StoreValue(Action):
    """Stores an option's last value, but refuses a second file for one of the `_FILE_OPTIONS`.

    Otherwise the first file would be ignored without a word.
    """

    def __call__(
        self, _: ArgumentParser, options: Namespace, value: Any, flag: str | None = None
    ) -> None:
        earlier = getattr(options, self.dest, None)
        if flag in _FILE_OPTIONS and earlier not in (None, value):
            raise InputError(f"{flag} is given twice: keep one of them")
        setattr(options, self.dest, value)
