"""The store under real processes: killed, crowded, and on a full disk."""

import json
import os
import random
import resource
import shlex
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from game.storage.files import store_path, write_whole
from game.storage.recorder import copy_to_new_file
from tests.support.managers import go_on, manager_after, resumed
from tests.support.paths import FIXTURES, RUN

KILLS = int(os.environ.get("KILLS", "25"))


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, RUN, "--plain", *arguments], text=True, **pipes, **options
    )


def test_a_killed_game_resumes_with_at_most_the_last_move_missing(cli, tmp_path, monkeypatch):
    rng = random.Random(1)
    for kill in range(KILLS):
        if kill % 5 == 0:  # some kills must hit while the store is being made
            monkeypatch.setenv("TRAPSWEEPER_HOME", str(tmp_path / f"home{kill}"))
        with start("--size", "40x40", "--seed", str(kill)) as game:
            output = ""
            for col in range(1 if kill % 5 == 0 else 3):  # each move waits for the last's answer
                while output.count("> ") <= col:
                    output += os.read(game.stdout.fileno(), 4096).decode() or pytest.fail()
                print(f"mark 0 {col}", file=game.stdin, flush=True)
            time.sleep(rng.random() * 0.03)
            game.kill()
            answered = (output + game.stdout.read()).count("Marked")
        ran = cli("--resume --moves - --json")
        marks = 0 if "no unfinished game" in ran.err else ran.json["marks"]
        assert marks in (answered - 1, answered)
    assert not list(tmp_path.glob("*/*damaged*"))


def test_a_burst_of_lines_is_saved_while_the_game_waits_for_more(cli):
    with start("--size", "40x40") as game:
        print(*(f"mark 0 {col}" for col in range(40)), sep="\n", file=game.stdin, flush=True)
        deadline = time.monotonic() + 60
        while (ran := cli("--resume --moves - --json")).status or ran.json["marks"] < 40:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_several_games_at_once_all_keep_their_results(cli):
    games = [start("--seed", str(seed)) for seed in range(6)]
    for game in games:
        game.stdin.write("mark 0 0\nunmark 0 0\n" * 30 + "resign\n")
        game.stdin.flush()
    assert not any(store_path() in "".join(game.communicate()) for game in games)
    assert len(cli("scores --json").json["games"]) == 6


def test_on_a_full_disk_the_game_goes_on_and_old_scores_stay_whole(cli):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    cli("--plain", stdin="resign")
    before = cli("scores --json").out
    game = start(preexec_fn=no_room)
    output = "".join(game.communicate("dig 4 4\nmark 0 0\nresign\n"))
    assert (game.returncode, output.count(store_path()), "You lose" in output) == (0, 1, True)
    scores = subprocess.run(
        [sys.executable, RUN, "scores", "--json"],
        capture_output=True,
        text=True,
        preexec_fn=no_room,
    )
    assert scores.stdout == before == cli("scores --json").out


@contextmanager
def files_limited_to(size):
    """Make every write fail that would go beyond this many bytes of a file, as on a full disk."""
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


@pytest.mark.parametrize("size", [0, 8192, 20_000])
def test_moves_missed_on_a_full_disk_are_saved_once_there_is_room(size):
    manager = manager_after("mark 0 0")
    manager.store.close()
    with files_limited_to(size):
        go_on(manager, "mark 0 1/mark 0 2/mark 0 3/mark 0 4/mark 0 5")
    assert not manager.is_saved
    go_on(manager, "mark 0 6")
    manager.close()
    assert len(resumed().session.position.marks) == 7


def test_a_file_that_cannot_be_written_whole_stays_as_it_was(tmp_path):
    path = tmp_path / "record"
    path.write_text("old")
    with files_limited_to(10), pytest.raises(OSError, match="record"):
        write_whole(str(path), "new" * 10)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_written_file_has_the_usual_permissions_or_keeps_its_own(tmp_path):
    ordinary, path, backup = (tmp_path / name for name in ("ordinary", "record", "backup"))
    ordinary.touch()
    write_whole(str(path), "first")
    assert path.stat().st_mode == ordinary.stat().st_mode
    path.chmod(0o640)
    write_whole(str(path), "second")
    copy_to_new_file(str(path), str(backup))
    assert [each.stat().st_mode & 0o777 for each in (path, backup)] == [0o640, 0o640]
    with pytest.raises(FileExistsError):
        copy_to_new_file(str(ordinary), str(backup))
    assert backup.read_text() == "second"


@pytest.mark.parametrize("was_killed", [False, True])
def test_an_older_store_can_be_read_where_nothing_can_be_written(tmp_path, monkeypatch, was_killed):
    home = tmp_path / "é 100%?#"  # the store is then opened by a URL, in which these are special
    monkeypatch.setenv("TRAPSWEEPER_HOME", str(home))
    shutil.copytree(FIXTURES / "format-3", "old")
    with closing(sqlite3.connect("old/games.sqlite3", isolation_level=None)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        old.execute("UPDATE games SET score = 77")
        if not was_killed:
            old.close()
        shutil.copytree("old", home, ignore=shutil.ignore_patterns("*-shm"))
    scores = subprocess.run(
        [sys.executable, RUN, "scores", "--json"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert {game["score"] for game in json.loads(scores.stdout)["games"]} == {77}


def test_the_store_works_without_shared_memory(cli, monkeypatch):
    cli("--plain", stdin="resign")
    connect = sqlite3.connect

    def without_shared_memory(path, **options):
        return connect(f"file:{path}?vfs=unix-dotfile", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", without_shared_memory)
    assert store_path() not in cli("--plain", stdin="resign").out
    assert len(cli("scores --json").json["games"]) == 2


def test_our_folder_is_private(cli, home):
    cli("--plain", stdin="resign")
    assert home.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("target", ["/dev/stdout >>", "log >>", "/dev/fd/3 3>>"])
def test_a_record_sent_to_an_open_file_is_added_to_it(tmp_path, target):
    (tmp_path / "log").write_text("earlier\n")
    program = shlex.join([sys.executable, str(RUN)])
    subprocess.run(f"echo resign | {program} --moves - --record {target} log", shell=True)
    assert (tmp_path / "log").read_text().startswith("earlier\ntrapsweeper record 1\n")


def test_a_record_never_replaces_the_file_on_standard_input(tmp_path):
    (script := tmp_path / "script").write_text("resign")
    with script.open() as stdin:
        ran = subprocess.run([sys.executable, RUN, "--plain", "--record", script], stdin=stdin)
    assert (ran.returncode, script.read_text()) == (2, "resign")
