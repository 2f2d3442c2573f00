"""The store under real processes: killed, crowded, and on a full disk."""

import os
import random
import resource
import subprocess
import sys
import time

from tests.support.paths import RUN

KILLS = int(os.environ.get("KILLS", "25"))


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, RUN, "--plain", *arguments], text=True, **pipes, **options
    )


def test_a_killed_game_resumes_with_at_most_the_last_move_missing(cli, tmp_path, monkeypatch):
    rng = random.Random(1)
    moves = "".join(f"mark {number // 40} {number % 40}\n" for number in range(250))
    for kill in range(KILLS):
        if kill % 5 == 0:  # some kills must hit while the store is being made
            monkeypatch.setenv("TRAPSWEEPER_HOME", str(tmp_path / f"home{kill}"))
        with start("--size", "40x40", "--seed", str(kill)) as game:
            game.stdin.write(moves)
            game.stdin.flush()
            output = "".join(game.stdout.readline() for _ in range(4 if kill % 5 == 0 else 6))
            time.sleep(rng.random() * 0.03)
            game.kill()
            answered = (output + game.stdout.read()).count("Marked")
        ran = cli("--resume --moves - --json")
        if answered:
            assert ran.json["marks"] in (answered, answered + 1)
        else:
            assert ran.status == 0 or "no unfinished game" in ran.err
    assert not list(tmp_path.glob("*/*damaged*"))


def test_several_games_at_once_all_keep_their_results(cli):
    games = [start("--seed", str(seed)) for seed in range(6)]
    for game in games:
        game.stdin.write("mark 0 0\nunmark 0 0\n" * 30 + "resign\n")
        game.stdin.flush()
    assert not any("Cannot save" in "".join(game.communicate()) for game in games)
    assert len(cli("scores --json").json["games"]) == 6


def test_on_a_full_disk_the_game_goes_on_and_old_scores_stay_whole(cli):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    cli("--plain", stdin="resign")
    before = cli("scores --json").out
    game = start(preexec_fn=no_room)
    output = "".join(game.communicate("dig 4 4\nmark 0 0\nresign\n"))
    assert (game.returncode, output.count("Cannot save"), "You lose" in output) == (0, 1, True)
    scores = subprocess.run(
        [sys.executable, RUN, "scores", "--json"],
        capture_output=True,
        text=True,
        preexec_fn=no_room,
    )
    assert scores.stdout == before == cli("scores --json").out
