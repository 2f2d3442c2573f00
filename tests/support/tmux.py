"""A command in an 80x24 window of a private tmux server."""

import os
import shlex
import subprocess
import time

TIMEOUT_SECONDS = 60


class Tmux:
    def __init__(self, command):
        self.socket = f"trapsweeper-{os.urandom(4).hex()}"
        line = f"{shlex.join(command)}; status=$?; echo; echo exit status $status; exec cat"
        self("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", line)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self("kill-server")

    def __call__(self, *words):
        """Run a tmux command on this server, and return its output."""
        command = ["tmux", "-u", "-f", os.devnull, "-L", self.socket, *words]
        return subprocess.check_output(command, text=True, errors="replace")

    def wait_for(self, text):
        """Wait until some text is on screen, however it is wrapped, and return the screen."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while True:
            screen = self("capture-pane", "-p", "-J")  # -J joins what tmux wrapped in mid-word
            if text in " ".join(screen.split()):
                return screen
            assert time.monotonic() < deadline, f"waited in vain for {text!r}:\n{screen}"
            time.sleep(0.02)

    def press(self, *keys, until):
        self("send-keys", *keys)
        return self.wait_for(until)
