"""How time and memory grow with the moves, the cells and the games stored. Linux only.

python3 -m tests.benchmarks.scale
"""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import game
from tests.benchmarks.common import print_machine, print_table
from tests.support.paths import RUN
from tests.support.pty_game import PtyProgram

ROUNDS = 5
STORED_GAMES = 100_000

# A child's own peak: getrusage would report this larger process, from which it was forked.
REPORT_PEAK = (
    f"import atexit, runpy, sys; del sys.argv[0]; sys.path.insert(0, {str(RUN.parent)!r});"
    "atexit.register(lambda: sys.stderr.write(open('/proc/self/status').read()));"
    "runpy.run_module('game', run_name='__main__')"
)


def run(*arguments):
    """Seconds, and peak MiB."""
    began = time.perf_counter()
    command = [sys.executable, "-c", REPORT_PEAK, "trapsweeper", *map(str, arguments)]
    ran = subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True
    )
    return time.perf_counter() - began, int(ran.stderr.partition("VmHWM:")[2].split()[0]) / 1024


def script(folder, side, moves=None):
    """Options that dig a board's safe cells: once each, or with marks and undos for `moves`."""
    board = game.deal_board(size=(side, side), treasures=0, seed=1)
    cells = [(row, col) for row in range(side) for col in range(side)]
    lines = [f"{'mark' if board.is_trap(*cell) else 'dig'} {cell[0]} {cell[1]}" for cell in cells]
    if moves:
        random.Random(1).shuffle(lines)
        lines = [step for line in lines for step in (line, "undo", "redo", line)][:moves]
    path = Path(folder, f"{side}-{moves}")
    path.write_text("\n".join([f"dig {side // 2} {side // 2}", *lines][:moves]))
    return ["--size", f"{side}x{side}", "--treasures", 0, "--seed", 1, "--moves", path, "--json"]


def autoplay(side):
    options = ["--size", f"{side}x{side}", "--traps", side * side * 24 // 100]
    return ["autoplay", *options, "--seed", 1, "--games", 1]


def compare(name, small, large):
    runs = [(run(*small), run(*large)) for _ in range(ROUNDS)]
    row = [name]
    for figure, unit in enumerate(("s", "MiB")):
        before, after = (median(pair[which][figure] for pair in runs) for which in (0, 1))
        row.append(f"{before:.3g} to {after:.3g} {unit} ({after / before:.1f} x)")
    return row


def fill_store(home):
    """One game played for real, then copies of it with other results."""
    subprocess.run(
        [sys.executable, RUN, "--plain"], input=b"dig 4 4\nresign", capture_output=True, check=True
    )
    with closing(sqlite3.connect(f"{home}/games.sqlite3")) as store, store:
        store.executemany(
            "INSERT INTO games SELECT ?1, token, ?1 + 9, played, rows, cols, traps, treasures,"
            " deal, daily, name, iif(?1 % 3, 'won', 'lost'), 0, ?1 % 150, 20 + ?1 % 97, 0,"
            " moves, header, rules, 1, bv, clicks FROM games WHERE id = 1",
            [(number,) for number in range(2, STORED_GAMES + 1)],
        )
        store.execute(
            "INSERT INTO streaks SELECT turn, id, iif(status = 'won', 'won', 'broken')"
            " FROM games WHERE id > 1"
        )
        store.execute(
            "INSERT INTO layouts SELECT id, text FROM games, layouts WHERE game = 1 AND id > 1"
        )
        store.execute(
            "INSERT INTO moves SELECT id, first, text FROM games, moves WHERE game = 1 AND id > 1"
        )


def first_frame_ms(home):
    with PtyProgram(
        [sys.executable, RUN], env={"TRAPSWEEPER_HOME": home}, controlling=False
    ) as program:
        return program.first_frame_ms(b"quit")


def main():
    print_machine()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRAPSWEEPER_HOME"] = folder
        rows = [
            compare(
                "20,000 to 200,000 moves on 256x256",
                script(folder, 256, 20_000),
                script(folder, 256, 200_000),
            ),
            compare("81x81 to 256x256, dealt and cleared", script(folder, 81), script(folder, 256)),
            compare("`autoplay` at 24% traps, 128x128 to 256x256", autoplay(128), autoplay(256)),
        ]
        print_table(["more work", "time", "peak memory"], rows)

        fill_store(folder)
        starts = [(first_frame_ms(f"{folder}/empty"), first_frame_ms(folder)) for _ in range(40)]
        ratio = median(full / empty for empty, full in starts)
        rows = [["first frame", f"{ratio:.2f} x that with no store"]]
        for command in ("scores", "scores --json"):
            rows.append(
                [f"`{command}`", f"{median(run(*command.split())[0] for _ in range(ROUNDS)):.2f} s"]
            )
        print_table([f"with {STORED_GAMES:,} games stored", ""], rows)


if __name__ == "__main__":
    main()
