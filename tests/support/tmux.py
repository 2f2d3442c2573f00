"""A command in an 80x24 window of a private tmux server."""

import os
import shlex
import subprocess
import time

PATIENCE = 60


class Tmux:
    def __init__(self, command):
        self.socket = f"trapsweeper-{os.urandom(4).hex()}"
        line = f"{shlex.join(command)}; echo exit status $?; exec cat"
        self("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", line)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self("kill-server")

    def __call__(self, *words):
        command = ["tmux", "-u", "-f", os.devnull, "-L", self.socket, *words]
        return subprocess.check_output(command, text=True, errors="replace")

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in " ".join((screen := self("capture-pane", "-p")).split()):
            assert time.monotonic() < deadline, f"waited in vain for {text!r}:\n{screen}"
            time.sleep(0.02)
        return screen

    def press(self, *keys, until):
        self("send-keys", *keys)
        return self.wait_for(until)
