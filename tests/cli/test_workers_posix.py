"""A signal during `autoplay` ends every process, and prints nothing."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys

import pytest

from game.engine.origin import fresh_origin
from game.model.setup import make_setup
from tests.support.paths import ROOT

# Prints a line once a worker has finished a batch.
AUTOPLAY = """
import multiprocessing, sys
from game.cli.main import main
from game.cli.batch import ProgressBar

multiprocessing.set_start_method(sys.argv[1])
ProgressBar.show = lambda bar, done: done and print(done, flush=True)
sys.exit(main(["autoplay", "--games", "10000000", "--jobs", "2"]))
"""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGTERM), (os.killpg, signal.SIGINT)],
    ids=["kill", "timeout", "ctrl-c"],
)
def test_a_signal_ends_autoplay_quietly(method, send, number):
    with subprocess.Popen(
        [sys.executable, "-c", AUTOPLAY, method],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as autoplay:
        assert autoplay.stdout.readline()
        send(autoplay.pid, number)
        _, errors = autoplay.communicate(timeout=60)  # waits for every process that has the pipes
    assert (autoplay.returncode, errors) == (128 + number, b"")


def test_a_task_is_small_whatever_the_board():
    origin = fresh_origin(make_setup(size=(256, 256), traps=9000), seed=1)
    sent = pickle.dumps(origin)
    assert len(sent) < 1000
    assert pickle.loads(sent) == origin
