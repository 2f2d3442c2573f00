"""`python -m tests.benchmarks.bots`: a bot through JSON and Python, Gymnasium, and `grade`."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import gymnasium

import game
from tests.benchmarks.common import print_machine, print_table, timed
from tests.support.paths import ROOT, RUN

GAMES = 500
STEPS = 50_000
SCRIPTS = 1000


def next_dig(grid, rng):
    """Dig a cell that one number proves safe, given the traps that one proves; else guess."""
    covered = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "#"}
    clues = [
        (int(cell[-1]), covered & {(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)})
        for r, row in enumerate(grid)
        for c, cell in enumerate(row)
        if cell[-1] not in "#0"
    ]
    traps = set().union(*(near for count, near in clues if count == len(near)))
    safe = set().union(*(near for count, near in clues if count == len(near & traps))) - traps
    row, col = min(safe) if safe else rng.choice(sorted(covered - traps))
    return f"dig {row} {col}"


def through_python():
    rng = random.Random(1)
    wins = 0
    for seed in range(GAMES):
        played = game.Game.new(seed=seed)
        state = played.state()
        while state["status"] == "playing":
            played.play(next_dig(state["grid"], rng))
            state = played.state()
        if state["status"] == "won":
            wins += 1
    return wins


def through_json():
    rng = random.Random(1)
    wins = 0
    command = [sys.executable, RUN, "--plain", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def send(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        process.stdout.readline()
        for seed in range(GAMES):
            state = send(f"new {seed}")
            while state["status"] == "playing":
                state = send(next_dig(state["grid"], rng))
            if state["status"] == "won":
                wins += 1
    return wins


def random_steps(deal):
    env = gymnasium.make("game.gym:Trapsweeper-v0", deal=deal)
    rng = random.Random(1)
    _, info = env.reset(seed=1)
    for _ in range(STEPS):
        _, _, over, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0].tolist()))
        if over:
            _, info = env.reset()


def grade(folder):
    """Each script is the shipped win, in an order of its own, so most have gambles to judge."""
    lines = (ROOT / "boards" / "classic.moves").read_text().splitlines()
    moves = [line for line in lines if not line.startswith("#")]
    rng = random.Random(1)
    for number in range(SCRIPTS):
        Path(folder, f"{number}.txt").write_text("\n".join(rng.sample(moves, len(moves))))
    command = [sys.executable, RUN, "grade", "--board", "classic", "--csv", f"{folder}/*.txt"]
    table, milliseconds = timed(subprocess.check_output, command)
    assert table.count(b"won") == SCRIPTS
    return milliseconds


def main():
    print_machine()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRAPSWEEPER_HOME"] = folder
        wins, direct = timed(through_python)
        piped_wins, piped = timed(through_json)
        assert wins == piped_wins
        rows = [
            (f"A bot plays {GAMES} games through Python", f"{direct / 1000:.2f} s"),
            ("The same through JSON", f"{piped / 1000:.2f} s ({piped / direct:.1f} times)"),
        ]
        for deal in ("fair", "safe"):
            rate = 1000 * STEPS / timed(random_steps, deal)[1]
            rows.append((f"Gymnasium, random digs, {deal} deals", f"{rate:,.0f} steps a second"))
        rows.append((f"`grade`, {SCRIPTS:,} classic scripts", f"{grade(folder) / 1000:.1f} s"))
    print_table(["work", "time"], rows)


if __name__ == "__main__":
    main()
