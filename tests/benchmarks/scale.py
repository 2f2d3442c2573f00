"""How time and memory grow with the moves, the cells and the games stored. Linux only.

python3 -m tests.benchmarks.scale [hunt] [growth] [store] [replay]
"""

import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

import game
from game.controller.screens.replay import ReplayScreen
from game.engine.deal import deal
from game.engine.origin import fresh_origin
from game.engine.playback import Playback
from game.engine.session import Session
from game.formats.move_text import parse_move
from game.model.setup import make_setup
from tests.benchmarks.common import print_machine, print_table
from tests.support.fake_screen import FakeScreen, context_of
from tests.support.paths import ROOT, RUN
from tests.support.pty_game import PtyProgram

ROUNDS = 5
STORED_GAMES = 100_000
REPLAY_SIDE = 160
REPLAY_STEPS = 128

# Runs the game and prints its own peak memory. getrusage would report that of this larger
# process, from which it was forked.
RUN_AND_REPORT_MEMORY = """
import atexit, runpy, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
runpy.run_module("game", run_name="__main__")
"""


class Cost(NamedTuple):
    seconds: float  # of CPU time
    mebibytes: float


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(arguments, home, stdin=""):
    """Run the game with `home` as its data folder, and return what that cost."""
    before = children_cpu_seconds()
    ran = subprocess.run(
        [sys.executable, "-c", RUN_AND_REPORT_MEMORY, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"TRAPSWEEPER_HOME": str(home)},
        input=stdin,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
    )
    kibibytes = int(ran.stderr.partition("VmHWM:")[2].split()[0])
    return Cost(children_cpu_seconds() - before, kibibytes / 1024)


def side_by_side(first, second):
    """Call two runs in turn, and return table cells for their median time and memory."""
    pairs = [(first(), second()) for _ in range(ROUNDS)]
    cells = []
    for field, unit in (("seconds", "s"), ("mebibytes", "MiB")):
        before = median(getattr(cost, field) for cost, _ in pairs)
        after = median(getattr(cost, field) for _, cost in pairs)
        cells.append(f"{before:.3g} to {after:.3g} {unit} ({after / before:.2f} x)")
    return cells


def clearing_moves(side):
    """Return a move for each cell of seed 1's board, in rows: a mark on a trap, or else a dig."""
    board = game.deal_board(size=(side, side), treasures=0, seed=1)
    cells = [(row, col) for row in range(side) for col in range(side)]
    return [f"{'mark' if board.is_trap(row, col) else 'dig'} {row} {col}" for row, col in cells]


def first_dig(side):
    return f"dig {side // 2} {side // 2}"


def script_options(folder, side, length=None):
    """Write a script that clears a board, and return the options that play it.

    With a `length`, the script has that many moves: shuffled, and each one undone and redone.
    """
    moves = clearing_moves(side)
    if length:
        random.Random(1).shuffle(moves)
        moves = [step for move in moves for step in (move, "undo", "redo", move)]
    path = folder / f"{side}-{length}.moves"
    path.write_text("\n".join([first_dig(side), *moves][:length]))
    return ["--size", f"{side}x{side}", "--treasures", 0, "--seed", 1, "--moves", path, "--json"]


def autoplay_options(side):
    traps = side * side * 24 // 100
    return ["autoplay", "--size", f"{side}x{side}", "--traps", traps, "--seed", 1, "--games", 1]


def measure_growth(folder):
    def row(name, small, large):
        return [name, *side_by_side(lambda: run(small, folder), lambda: run(large, folder))]

    rows = [
        row(
            "20,000 to 200,000 moves on 256x256",
            script_options(folder, 256, 20_000),
            script_options(folder, 256, 200_000),
        ),
        row(
            "81x81 to 256x256, dealt and cleared",
            script_options(folder, 81),
            script_options(folder, 256),
        ),
        row(
            "`autoplay` at 24% traps, 128x128 to 256x256",
            autoplay_options(128),
            autoplay_options(256),
        ),
    ]
    print_table(["more work", "time", "peak memory"], rows)


def fill_store(home):
    """Play one game, and then store copies of it with other results."""
    run(["--plain"], home, stdin="dig 4 4\nresign")
    varied = {
        "id": ":id",
        "turn": "turn + :id",
        "status": "iif(:id % 3, 'won', 'lost')",
        "moves": "12",
        "score": ":id % 150",
        "seconds": "20 + :id % 97",
    }
    with closing(sqlite3.connect(home / "games.sqlite3")) as store, store:
        columns = [name for (name,) in store.execute("SELECT name FROM pragma_table_info('games')")]
        values = ", ".join(varied.get(column, column) for column in columns)
        store.executemany(
            f"INSERT INTO games SELECT {values} FROM games WHERE id = 1",
            [{"id": game_id} for game_id in range(2, STORED_GAMES + 1)],
        )
        store.execute(
            "INSERT INTO layouts SELECT id, text FROM games, layouts WHERE game = 1 AND id > 1"
        )
        store.execute(
            "INSERT INTO moves SELECT id, first, text FROM games, moves WHERE game = 1 AND id > 1"
        )
        store.execute(
            "INSERT INTO streaks SELECT turn, id, iif(status = 'won', 'won', 'broken')"
            " FROM games WHERE id > 1"
        )


def first_frame_ms(home):
    environment = {"TRAPSWEEPER_HOME": str(home)}
    with PtyProgram([sys.executable, RUN], env=environment, controlling=False) as program:
        return program.first_frame_ms(b"quit")


def measure_store(folder):
    home = folder / "store"
    fill_store(home)

    def row(*arguments):
        cells = side_by_side(lambda: run(arguments, folder / "empty"), lambda: run(arguments, home))
        return [f"`{' '.join(arguments)}`", *cells]

    header = [f"from no games stored to {STORED_GAMES:,}", "time", "peak memory"]
    print_table(header, [row("scores"), row("scores", "--json")])
    ratio = median(first_frame_ms(home) / first_frame_ms(folder / "empty") for _ in range(40))
    print(f"The first frame takes {ratio:.2f} x as long as with no store.\n")


def step_times(step):
    """Go back and forth over one stretch, and return table cells for the CPU time of a step."""

    def mean_milliseconds(direction):
        began = time.process_time()
        for _ in range(REPLAY_STEPS):
            step(direction)
        return 1000 * (time.process_time() - began) / REPLAY_STEPS

    rounds = [(mean_milliseconds(-1), mean_milliseconds(1)) for _ in range(ROUNDS)]
    back = median(back for back, _ in rounds)
    forward = median(forward for _, forward in rounds)
    return [f"{forward:.3g} ms", f"{back:.3g} ms", f"{back / forward:.2f} x"]


def measure_replay(folder):
    os.environ["TRAPSWEEPER_HOME"] = str(folder)
    setup = make_setup(size=(REPLAY_SIDE, REPLAY_SIDE), treasures=0)
    session = Session(fresh_origin(setup, seed=1), paused=True)
    for move in (first_dig(REPLAY_SIDE), *clearing_moves(REPLAY_SIDE)):
        session.play(parse_move(move))
    record = session.record()

    screen = FakeScreen(ReplayScreen(context_of(record.origin), record))
    screen.press("end")
    playback = Playback(record)
    playback.before(len(record.log))

    def press(direction):
        screen.press("right" if direction > 0 else "left")

    def seek(direction):
        playback.before(len(playback.session.log) + direction)

    rows = [["a key, drawn", *step_times(press)], ["`Playback` alone", *step_times(seek)]]
    title = f"the last {REPLAY_STEPS} steps of a {REPLAY_SIDE}x{REPLAY_SIDE} replay"
    print_table([title, "forward", "back", "ratio"], rows)


def hunt_deal_seconds(side, seed):
    setup = make_setup(size=(side, side), rules="hunt")
    began = time.process_time()
    deal(setup, seed, setup.grid.centre)
    return time.process_time() - began


def measure_hunt(_):
    """Time the deal alone, on about ten times the cells."""
    pairs = [(hunt_deal_seconds(80, seed), hunt_deal_seconds(256, seed)) for seed in range(ROUNDS)]
    small, large = map(median, zip(*pairs, strict=True))
    row = ["80x80 to 256x256", f"{small:.2f} to {large:.2f} s ({large / small:.1f} x)"]
    print_table(["dealing a fair hunt", "time"], [row])


PARTS = {
    "hunt": measure_hunt,
    "growth": measure_growth,
    "store": measure_store,
    "replay": measure_replay,
}


def main(names):
    print_machine()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        for name in names or PARTS:
            PARTS[name](Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
