"""The entry point: it runs the chosen command, and turns a failure into a message and a status."""

import gc
import os
import re
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from errno import EINVAL
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from game import __version__
from game.cli import BAD_INPUT, INTERRUPTED, SYSTEM_FAILED
from game.cli.arguments import OWN_START
from game.controller.interrupts import Stopped
from game.model.errors import InputError, as_sentence, printable, quoted, suggestion
from game.storage.catalog import find_file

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

_FILE_OPTIONS = ("--board", "--moves", "--record", "--out", "--names", "--boards")


def main(arguments: Sequence[str] | None = None) -> int:
    # Loading modules and playing moves make many lasting objects and little garbage. At Python's
    # default threshold of 700, the collector takes up to a tenth of the run time.
    gc.set_threshold(50_000)
    _prepare_output()
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        return _fail(error.for_command_line(), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Stopped as stopped:
        return stopped.exit_status
    except MemoryError:
        return _fail("there is not enough memory", SYSTEM_FAILED)
    except OSError as error:
        _flush_or_discard_output()
        is_windows_broken_pipe = os.name == "nt" and error.errno == EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or is_windows_broken_pipe:
            return 0  # the program reading our output, such as `head`, has all that it wanted
        where = f"{printable(str(error.filename))}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}", SYSTEM_FAILED)


def _run(arguments: Sequence[str]) -> int:
    try:
        command, words = _split_off_command(_with_own_start_joined(arguments))
        parser = _CommandParser(command)
        status: int = parser.module.run(parser.parse(words))
        return status
    except SystemExit:  # argparse has printed --help or --version
        return 0
    finally:
        sys.stdout.flush()  # now, while a failure to write can still be reported


def _prepare_output() -> None:
    """Make sure that stdout and stderr exist, and can take any character on any code page."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def _flush_or_discard_output() -> None:
    """Flush stdout, or else point it at the null device, so that the flush at exit cannot fail."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    with suppress(OSError):  # stderr itself may be broken
        print(message, file=sys.stderr)
    return status


def _with_own_start_joined(arguments: Sequence[str]) -> list[str]:
    """Make one word of "--start own", since --start otherwise takes two values."""
    words: list[str] = []
    for word in arguments:
        if words and f"{words[-1]} {word}" == OWN_START:
            words[-1] = OWN_START
        else:
            words.append(word)
    return words


def _split_off_command(words: list[str]) -> tuple[str | None, list[str]]:
    """A command may follow its options, as in `trapsweeper --json scores`.

    So it is the first word that names one and is no option's value, as "deal" is in `--board deal`.
    """
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    for place, word in enumerate(words):
        command = "analyse" if word == "analyze" else word
        if command in SUBCOMMANDS and not (place and _needs_value(words[place - 1], command)):
            return command, words[:place] + words[place + 1 :]
        if place == 0 and not word.startswith("-"):
            advice = suggestion(word, SUBCOMMANDS) or ": see 'trapsweeper --help'"
            if os.path.isfile(find_file(word)):
                advice = f": to play that board, write --board {printable(word)}"
            raise InputError(f"{quoted(word)} is not a command{advice}")
    return None, words


def _needs_value(word: str, command: str) -> bool:
    """Return whether a word is an option that cannot stand alone, in the command or in playing."""
    if word in ("-h", "--help", "--version") or "=" in word or not word.startswith("-"):
        return False
    try:
        _CommandParser(None).parse_known_args([word])
        _CommandParser(command).parse_known_args([word])
    except InputError:
        return True
    return False


class _CommandParser(ArgumentParser):
    """The parser for one command, or for playing if the command is None."""

    def __init__(self, command: str | None) -> None:
        self.module = import_module(f"game.cli.commands.{command or 'play'}")
        super().__init__(
            prog=f"trapsweeper {command}" if command else "trapsweeper",
            usage=f"%(prog)s {self.module.USAGE}",
            description=_description(command, self.module.EXAMPLES),
            formatter_class=partial(RawDescriptionHelpFormatter, max_help_position=26, width=79),
            allow_abbrev=False,  # or a new option could break a script that abbreviates an old one
        )
        self.color = False  # from Python 3.14, help would be coloured before --no-color is read
        self.register("action", None, _StoreValue)  # in place of the default action
        add = self.add_argument
        if command is None:
            add("--version", action="version", version=f"trapsweeper {__version__}")
        self.module.add_arguments(self)
        add("--ascii", action="store_true", help="use ASCII characters only")
        add("--no-color", action="store_true", help="use no colour (or set NO_COLOR)")

    def error(self, message: str) -> NoReturn:
        raise InputError(printable(message.removeprefix("argument ")))

    def parse(self, words: Sequence[str]) -> Namespace:
        options, unknown = self.parse_known_intermixed_args(words)
        if unknown:
            word = unknown[0].partition("=")[0]
            problem = "is not an option of" if word.startswith("-") else "is not expected by"
            names = re.findall(r"(?m)^  (?:-h, )?(--[a-z-]+)", self.format_help())
            advice = suggestion(word, names) or f": see '{self.prog} --help'"
            raise InputError(f"{quoted(word)} {problem} '{self.prog}'{advice}")
        return options


def _description(command: str | None, examples: str) -> str:
    if command:
        return f"{as_sentence(SUBCOMMANDS[command])}\n\n{examples}"
    commands = "\n".join(f"  {name:10}{does}" for name, does in SUBCOMMANDS.items())
    return f"{examples}\n\ncommands (each has its own --help):\n{commands}"


class _StoreValue(Action):
    """Stores an option's last value, but refuses a second file, or the first would be ignored."""

    def __call__(
        self, _: ArgumentParser, options: Namespace, value: Any, flag: str | None = None
    ) -> None:
        if flag in _FILE_OPTIONS and getattr(options, self.dest) not in (None, value):
            raise InputError(f"{flag} is given twice: keep one of them")
        setattr(options, self.dest, value)
