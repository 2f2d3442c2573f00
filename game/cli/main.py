"""Choosing the command, and turning every failure into one message and an exit status."""

import os
import sys
from collections.abc import Sequence
from errno import EINVAL

from game.cli.parser import parse
from game.cli.status import BAD_INPUT, INTERRUPTED, SYSTEM_FAILED
from game.controller.interrupts import Stopped
from game.model.errors import InputError, printable


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _prepare_output()
    try:
        try:
            return _run(arguments)
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Stopped as stopped:
        return stopped.exit_status
    except MemoryError:
        return _fail("there is not enough memory", SYSTEM_FAILED)
    except OSError as error:
        _discard_output()
        if _is_closed_pipe(error):
            return 0  # the reader has all that it wanted
        where = f"{printable(str(error.filename))}: " if error.filename else ""
        return _fail(where + (error.strerror or str(error)), SYSTEM_FAILED)


def _run(arguments: Sequence[str]) -> int:
    try:
        run, options = parse(arguments)
    except SystemExit:  # --help or --version has been printed
        return 0
    return run(options)


def _prepare_output() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a legacy code page must never raise


def _is_closed_pipe(error: OSError) -> bool:
    as_windows_says_it = os.name == "nt" and error.errno == EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_windows_says_it


def _discard_output() -> None:
    """Keep Python from failing again when it flushes a dead stdout on its way out."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    try:
        print(message, file=sys.stderr)
    except OSError:
        return status  # there is nowhere left to say it
    return status
