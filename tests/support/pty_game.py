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

PATIENCE = 20


class PtyProgram:
    def __init__(self, command, size=(24, 80), env=None, controlling=True):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(size[1], size[0])
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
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
        return termios.tcgetattr(self.slave)

    def resize(self, rows, cols):
        self.screen.resize(rows, cols)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        for at in range(0, len(data), 1024):
            os.write(self.master, data[at : at + 1024])
            self.read(0)

    def read(self, timeout):
        if self.master is None or not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.output += data
        self._stream.feed(data)
        return True

    def first_frame_ms(self, marker):
        """The time from launch until these bytes arrive. It skips pyte, which would add to it."""
        while marker not in self.output:
            assert select.select([self.master], [], [], 10)[0], f"no frame from {self.process.args}"
            self.output += os.read(self.master, 1 << 16)
        return 1000 * (time.perf_counter() - self.launched)

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.text}"
            self.read(0.02)

    def wait_for(self, *texts):
        self.wait_until(lambda: all(text in self.words for text in texts), texts)

    def press(self, keys, *expected):
        self.send(keys)
        self.wait_for(*expected)

    def finish(self):
        """The exit status."""
        self.wait_until(lambda: self.process.poll() is not None, "the program to end")
        while self.read(0):
            pass
        assert b"Traceback" not in self.output
        return self.process.returncode


def start_game(*arguments, **options):
    return PtyProgram([sys.executable, RUN, *arguments], **options)


def _take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (
        signal.SIGINT,
        signal.SIGHUP,
        signal.SIGQUIT,
    ):  # a runner in the background ignores these
        signal.signal(number, signal.SIG_DFL)
