"""The program's entry point, which turns each expected failure into a message and a status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from errno import EINVAL

from game.cli import BAD_INPUT, INTERRUPTED, SYSTEM_FAILED
from game.cli.parser import parse_command_line
from game.controller.interrupts import Stopped
from game.model.errors import InputError, printable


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
        run_command, options = parse_command_line(arguments)
        return run_command(options)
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
