"""A program in a real pseudo-terminal, with its screen read by pyte. Not for Windows."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

from tests.support.paths import RUN

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

TIMEOUT_SECONDS = 20
WRITE_SIZE = 1024  # a larger write could fill the terminal's buffer, and block
READ_SIZE = 1 << 16


class PtyProgram:
    def __init__(self, command, size=(24, 80), env=None, controlling=True):
        """Start a command. A value of None in `env` unsets that variable.

        Only a controlling terminal sends signals, for Ctrl-C or when it closes.
        """
        rows, cols = size
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(cols, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(rows, cols)
        self.modes_at_start = self.modes()
        settings = {**os.environ, "TERM": "linux", "LC_ALL": "C.UTF-8", **(env or {})}
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={name: value for name, value in settings.items() if value is not None},
            start_new_session=True,
            preexec_fn=_take_terminal if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def words(self):
        """The screen as running text, so that a wrapped sentence can be found."""
        return " ".join(self.text.split())

    def modes(self):
        """Return the terminal's settings, as `stty` would show them."""
        return termios.tcgetattr(self.slave)

    def has_mode(self, number):
        """Return whether the program's escape sequences have left this private mode on."""
        return self.output.rfind(b"?%dh" % number) > self.output.rfind(b"?%dl" % number)

    def resize(self, rows, cols):
        self.screen.resize(rows, cols)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        for start in range(0, len(data), WRITE_SIZE):
            os.write(self.master, data[start : start + WRITE_SIZE])
            self.read(0)

    def read(self, timeout):
        """Take in any output that comes within the timeout. Return whether there was some."""
        if self.master is None or not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, READ_SIZE)
        self.output += data
        self._stream.feed(data)
        return True

    def first_frame_ms(self, marker):
        """Return the time from launch until these bytes arrive. Pyte is skipped: it is slow."""
        while marker not in self.output:
            assert select.select([self.master], [], [], 10)[0], f"no frame from {self.process.args}"
            self.output += os.read(self.master, READ_SIZE)
        return 1000 * (time.perf_counter() - self.launched)

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.text}"
            self.read(0.02)

    def wait_for(self, *texts):
        self.wait_until(lambda: all(text in self.words for text in texts), texts)

    def press(self, keys, *expected):
        self.send(keys)
        self.wait_for(*expected)

    def finish(self):
        """Wait for the program to end without a traceback, and return its exit status."""
        self.wait_until(lambda: self.process.poll() is not None, "the program to end")
        while self.read(0):
            pass
        assert b"Traceback" not in self.output
        return self.process.returncode


def start_game(*arguments, **options):
    return PtyProgram([sys.executable, RUN, *arguments], **options)


def _take_terminal():
    """In the child process, make the pseudo-terminal the controlling terminal."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A test runner in the background ignores these signals, and its children would too.
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)
