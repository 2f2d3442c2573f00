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
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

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

FLOOR = Path(__file__).with_name("floor.py")
# Every dig along the top row opens one cell, and none ends the game.
CORRIDOR = "\n".join(["3 60", "o " * 60, "x " * 60, "$ " * 60])
DIGS = 9
BURST = (b"m" + ARROWS["normal"][0]) * 25


class Program(NamedTuple):
    command: list
    marker: bytes = b"quit"  # text in its first frame
    keys: str = " "  # to begin with: ours digs, so that the cursor crosses numbers
    played_before: str = "dig/resign"  # our last game, whose store the run starts with


def programs(python, window):
    found = {"floor": Program([python, FLOOR], b"Score"), "trapsweeper": Program([python, RUN])}
    if window != USUAL_WINDOW:
        return found
    found["trapsweeper, resuming a game"] = Program([python, RUN], played_before="dig 4 4")
    for size in ("32x32", "256x256"):
        found[f"trapsweeper --size {size}"] = Program([python, RUN, "--size", size])
    peers = {
        "freesweep": (["-f", "-h", "8", "-w", "8", "-%", "16"], b"Time", ""),
        "pmine": ([], b"MineSweeper", " "),
        "sweepy": ([], b"sweepy", "n0"),
    }
    for name, (arguments, marker, keys) in peers.items():
        path = shutil.which(name, path=os.environ["PATH"] + ":/usr/games")
        if path:
            found[name] = Program([path, *arguments], marker, keys)
    return found


@contextmanager
def launched(program, window):
    """Start a program in a home of its own. Yield it, and the time to its first frame."""
    with tempfile.TemporaryDirectory() as home:
        env = {"TERM": "xterm-256color", "HOME": home, "TRAPSWEEPER_HOME": home}
        python, script, *_ = *program.command, None
        if str(script).endswith("run.py"):
            subprocess.run(
                [python, script, "--quiet", "--seed", "1"],
                input=program.played_before.replace("/", "\n").encode(),
                env=env,
                check=True,
                capture_output=True,
            )
        env |= {"PYTHONDONTWRITEBYTECODE": None, "PYTHONPATH": None}
        size = (40, 80) if program.marker == b"sweepy" else window  # it fails in 24 rows
        # Without a controlling terminal there is no Python to run between fork and exec.
        with PtyProgram(program.command, size, env=env, controlling=False) as running:
            yield running, running.first_frame_ms(program.marker)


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


def press(terminal, keys):
    """Return the milliseconds until all that these keys draw has come, and its bytes."""
    sent = time.perf_counter()
    os.write(terminal, keys)
    painted, when = drain(terminal, 0.3)
    return (1000 * (when - sent) if painted else None), len(painted)


def measure(program, window, figures, idle):
    """Run a program once, and add what is measured to the lists in `figures`."""
    with launched(program, window) as (running, first_frame_ms):
        figures["start"].append(first_frame_ms)
        terminal = running.master
        output = running.output + drain(terminal, 0.3)[0]
        arrows = ARROWS["application" if b"\x1b[?1h" in output else "normal"]
        for key in program.keys:
            os.write(terminal, key.encode())
            drain(terminal)
            drain(terminal, 0.3)
        paints = [press(terminal, arrows[side]) for side in CURSOR_PATH]
        figures["key"].append(median(ms for ms, size in paints if size))
        figures["bytes"] += [size for _, size in paints if size]
        if running.process.poll() is not None:
            sys.exit(f"{program.command} ended with status {running.process.returncode}")
        figures["memory"].append(resident_mib(running.process.pid))
        if idle:
            before = cpu_seconds(running.process.pid)
            began = time.perf_counter()
            while time.perf_counter() - began < IDLE_SECONDS:
                drain(terminal, 0.5)
            used = cpu_seconds(running.process.pid) - before
            figures["idle"].append(100 * used / (time.perf_counter() - began))


def measure_saved_moves(program):
    """Return the milliseconds from a dig to its paint, and from 50 keys at once to theirs."""
    with launched(program, USUAL_WINDOW) as (running, _):
        terminal = running.master
        drain(terminal, 0.3)
        digs = []
        for _ in range(DIGS):
            digs.append(press(terminal, b" ")[0])
            time.sleep(0.1)  # as a person would; the save is done by then
            press(terminal, ARROWS["normal"][0])
        return median(digs), press(terminal, BURST)[0]


def beside(values, floors, unit):
    ratios = [value / floor for value, floor in zip(values, floors, strict=True)]
    return f"{median(values):.3g} {unit} ({median(ratios):.2f} x)"


def compare_saved_moves(found, rounds):
    runs = [[measure_saved_moves(program) for program in found.values()] for _ in range(rounds)]
    floor_digs, floor_bursts = zip(*(run[0] for run in runs), strict=True)
    rows = []
    for column, name in enumerate(found):
        digs, bursts = zip(*(run[column] for run in runs), strict=True)
        rows.append([name, beside(digs, floor_digs, "ms"), beside(bursts, floor_bursts, "ms")])
    print_table(["", "dig to paint", "50 keys at once, 25 of them marks"], rows)


def compare(found, window, rounds):
    figures = defaultdict(lambda: defaultdict(list))
    for number in range(-1, rounds):  # the first round only warms the caches
        for name, program in found.items():
            kept = figures[name] if number >= 0 else defaultdict(list)
            measure(program, window, kept, idle=0 <= number < IDLE_ROUNDS)
    floor = figures["floor"]
    print_table(
        ["", "first frame", "arrow key to paint", "bytes a key", "idle CPU", "memory"],
        [
            [
                name,
                beside(each["start"], floor["start"], "ms"),
                beside(each["key"], floor["key"], "ms"),
                f"{median(each['bytes']):.0f}",
                f"{median(each['idle']):.2f}%",
                beside(each["memory"], floor["memory"], "MiB"),
            ]
            for name, each in figures.items()
        ],
    )


def main(rounds=30):
    print_machine()
    with tempfile.TemporaryDirectory() as folder:
        # An empty environment, so that nothing installed slows the floor's start.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        python = f"{folder}/bin/python"
        for window in (USUAL_WINDOW, LARGE_WINDOW):
            height, width = window
            print(f"\nIn a window of {width}x{height}:\n")
            compare(programs(python, window), window, rounds)

        print("\nMoves that are saved:\n")
        board = Path(folder, "corridor.txt")
        board.write_text(CORRIDOR)
        floor = Program([python, FLOOR], b"Score")
        ours = Program([python, RUN, "--board", board])
        compare_saved_moves({"floor": floor, "trapsweeper": ours}, rounds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
