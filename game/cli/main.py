"""The program's entry point, which turns each expected failure into an exit status.

Bad input and failures of the system also get one message on stderr.
"""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from errno import EINVAL

from game.cli.parser import parse_command_line
from game.cli.status import BAD_INPUT, INTERRUPTED, SYSTEM_FAILED
from game.controller.interrupts import Stopped
from game.model.errors import InputError, printable

# The program makes many lasting objects and little garbage when it loads modules or plays many
# moves. At Python's default threshold of 700, the collector takes up to a tenth of the run time.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the program, and return its exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _prepare_output()
    try:
        return _run(arguments)
    except InputError as error:
        return _fail(error.for_command_line(), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Stopped as stopped:  # by a signal, such as SIGTERM
        return stopped.exit_status
    except MemoryError:
        return _fail("there is not enough memory", SYSTEM_FAILED)
    except OSError as error:
        _flush_or_discard_output()
        if _is_closed_pipe(error):
            return 0  # the program reading our output, such as `head`, has all that it wanted
        return _fail(_describe(error), SYSTEM_FAILED)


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


def _is_closed_pipe(error: OSError) -> bool:
    is_windows_broken_pipe = os.name == "nt" and error.errno == EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_broken_pipe


def _flush_or_discard_output() -> None:
    """Flush stdout, or else point it at the null device, so that the flush at exit cannot fail."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _describe(error: OSError) -> str:
    cause = error.strerror or str(error)
    if error.filename:
        return f"{printable(str(error.filename))}: {cause}"
    return cause


def _fail(message: str, status: int) -> int:
    """Print a message, unless stderr itself is broken, and return the status."""
    with suppress(OSError):
        print(message, file=sys.stderr)
    return status
