"""Start-up, keys, idle CPU and memory in a pty, beside a bare curses program and the peers.

    python3 -m tests.benchmarks.terminal [ROUNDS]

Linux only. Peers that are not on the PATH are left out. Each round runs every program once,
and ratios are taken within a round, because a shared machine changes speed.
"""

import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.common import print_machine, print_table
from tests.support.paths import RUN
from tests.support.pty_game import PtyProgram

ARROWS = {
    "application": [b"\x1bOC", b"\x1bOB", b"\x1bOD", b"\x1bOA"],
    "normal": [b"\x1b[C", b"\x1b[B", b"\x1b[D", b"\x1b[A"],
}
# Right, down, left and up, three cells each way: a square that fits every program's board.
CURSOR_PATH = [side for side in range(4) for _ in range(3)] * 2
USUAL_WINDOW = (24, 80)
LARGE_WINDOW = (55, 200)
QUIET_SECONDS = 0.02
IDLE_SECONDS = 5
IDLE_ROUNDS = 3


def programs(python, window):
    """Return each program's command, text that marks its first frame, and keys to begin with."""
    found = {
        "floor": ([python, Path(__file__).with_name("floor.py")], b"Score", " "),
        "trapsweeper": ([python, RUN], b"quit", " "),
    }
    if window != USUAL_WINDOW:
        return found
    for size in ("32x32", "256x256"):
        found[f"trapsweeper --size {size}"] = ([python, RUN, "--size", size], b"quit", " ")
    peers = {
        "freesweep": (["-f", "-h", "8", "-w", "8", "-%", "16"], b"Time", ""),
        "pmine": ([], b"MineSweeper", " "),
        "sweepy": ([], b"sweepy", "n0"),
    }
    path = os.environ["PATH"] + ":/usr/games"
    for name, (arguments, marker, keys) in peers.items():
        program = shutil.which(name, path=path)
        if program:
            found[name] = ([program, *arguments], marker, keys)
    return found


def drain(descriptor, first_wait=1.0):
    """Read until the program falls quiet. Return its output, and when the last of it came."""
    data = b""
    last = None
    wait = first_wait
    deadline = time.perf_counter() + first_wait + 0.5
    while time.perf_counter() < deadline and select.select([descriptor], [], [], wait)[0]:
        data += os.read(descriptor, 1 << 16)
        last = time.perf_counter()
        wait = QUIET_SECONDS
    return data, last


def cpu_seconds(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def resident_mib(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def measure(command, marker, keys, window, home, figures, idle):
    """Run a program once, and add what is measured to the lists in `figures`."""
    env = {
        "TERM": "xterm-256color",
        "HOME": home,
        "TRAPSWEEPER_HOME": home,
        "PYTHONDONTWRITEBYTECODE": None,
        "PYTHONPATH": None,
    }
    size = (40, 80) if str(command[0]).endswith("sweepy") else window  # it fails in 24 rows
    # Without a controlling terminal there is no Python to run between fork and exec.
    with PtyProgram(command, size, env=env, controlling=False) as program:
        figures["start"].append(program.first_frame_ms(marker))
        terminal = program.master
        output = program.output + drain(terminal, 0.3)[0]
        arrows = ARROWS["application" if b"\x1b[?1h" in output else "normal"]
        for key in keys:  # ours digs, so that the cursor crosses numbers and the clock runs
            os.write(terminal, key.encode())
            drain(terminal)
            drain(terminal, 0.3)
        paints = []
        for side in CURSOR_PATH:
            sent = time.perf_counter()
            os.write(terminal, arrows[side])
            painted, when = drain(terminal, 0.3)
            if painted:
                paints.append(1000 * (when - sent))
                figures["bytes"].append(len(painted))
        figures["key"].append(median(paints))
        if program.process.poll() is not None:
            sys.exit(f"{command} ended with status {program.process.returncode}")
        figures["memory"].append(resident_mib(program.process.pid))
        if idle:
            before = cpu_seconds(program.process.pid)
            began = time.perf_counter()
            while time.perf_counter() - began < IDLE_SECONDS:
                drain(terminal, 0.5)
            used = cpu_seconds(program.process.pid) - before
            figures["idle"].append(100 * used / (time.perf_counter() - began))


def main(rounds=30):
    print_machine()
    for window in (USUAL_WINDOW, LARGE_WINDOW):
        height, width = window
        print(f"\nIn a window of {width}x{height}:\n")
        compare(window, rounds)


def compare(window, rounds):
    """Print a table of each program's figures in a window of this size."""
    figures = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        # An empty environment, so that nothing installed slows the floor's start.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        found = programs(f"{folder}/bin/python", window)
        for number in range(-1, rounds):  # the first round only warms the caches
            for name, program in found.items():
                kept = figures[name] if number >= 0 else defaultdict(list)
                measure(*program, window, folder, kept, idle=0 <= number < IDLE_ROUNDS)

    def beside_floor(name, figure, unit):
        values = figures[name][figure]
        ratios = [
            value / floor for value, floor in zip(values, figures["floor"][figure], strict=True)
        ]
        return f"{median(values):.3g} {unit} ({median(ratios):.2f} x)"

    print_table(
        ["", "first frame", "arrow key to paint", "bytes a key", "idle CPU", "memory"],
        [
            [
                name,
                beside_floor(name, "start", "ms"),
                beside_floor(name, "key", "ms"),
                f"{median(figures[name]['bytes'] or [0]):.0f}",
                f"{median(figures[name]['idle']):.2f}%",
                beside_floor(name, "memory", "MiB"),
            ]
            for name in found
        ],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
