import os
import random
import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences
from game.engine.origin import daily_origin, fixed_origin, fresh_origin, local_today
from game.model.board import Board
from game.model.errors import StoreError
from game.model.setup import make_setup
from game.storage.catalog import load_origin
from game.storage.files import store_path
from game.storage.store import Store
from tests.support.games import play, winning_moves
from tests.support.managers import go_on, manager_after, resumed, solve, store_locked, win
from tests.support.paths import FIXTURES


def test_resume_brings_back_board_marks_clock_history_and_assistance(time_passes):
    origin = fresh_origin(make_setup())._replace(seed=3)
    first = manager_after("dig 2 1/mark 0 0/mark 4 2/undo", origin)
    time_passes(12)
    first.session.move_cursor(6, 5)
    first.close()
    time_passes(100)
    again = resumed()
    session = again.session
    assert session.position.cells == first.session.position.cells
    assert (session.clock.seconds, session.cursor, session.assisted) == (12, (6, 5), False)
    assert play(session, "redo").result == "redone"
    go_on(again, "hint")
    again.close()
    assert resumed().session.assisted


def test_marks_made_before_the_deal_are_resumed_and_the_first_dig_is_still_safe():
    manager_after("mark 0 0").close()
    again = resumed()
    go_on(again, "dig 7 7")
    again.close()
    session = resumed().session
    assert (session.origin.board.start, len(session.position.marks), session.assisted) == (
        (7, 7),
        1,
        False,
    )


def test_only_games_that_people_play_are_stored(cli, home):
    cli("--moves -", stdin="dig 4 4")
    cli("--plain --json", stdin="dig 4 4")
    cli("--plain", stdin="right\nquit")
    cli("scores")
    assert not home.exists()
    assert cli("--resume --plain").refusal
    cli("--plain", stdin="dig 4 4")
    assert cli("--resume --moves - --json").json["grid"][4][4] == "0"


def test_resume_with_moves_plays_on_a_copy(cli):
    cli("--plain", stdin="dig 4 4")
    before = cli("--resume --moves - --json").json
    assert cli("--resume --moves - --json", stdin="resign").json["status"] == "lost"
    assert cli("--resume --moves - --json").json == before


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [("--moves - --record r", ""), ("--plain --record r", ""), ("--plain", "retry\nhint")],
)
def test_a_saved_game_whose_layout_was_shown_is_assisted(cli, arguments, stdin):
    cli("--plain", stdin="dig 4 4")
    cli(f"--resume {arguments}", stdin=stdin)
    assert cli("--resume --moves - --json").json["assisted"]


@pytest.mark.parametrize(
    ("lines", "assisted"),
    [("retry", False), ("retry\nretry\ndig 4 4", False), ("retry\nretry\nresign", True)],
)
def test_a_retry_spoils_the_unfinished_game_only_once_it_is_played(cli, lines, assisted):
    cli("--plain", stdin=f"dig 4 4\n{lines}")
    state = cli("--resume --moves - --json").json
    assert (state["grid"][4][4], state["assisted"]) == ("0", assisted)


def test_a_new_game_keeps_the_old_one_and_counts_it_as_not_won(cli):
    cli("--plain --seed 1", stdin="dig 0 0")
    assert cli("scores --json").json["records"] == []
    manager = manager_after("dig 4 4")
    win(manager)
    scores = cli("scores --json").json
    assert [game["status"] for game in scores["games"]] == ["won"]
    assert (scores["records"][0]["played"], scores["records"][0]["won"]) == (2, 1)
    assert cli("--resume --moves - --json", stdin="resign").json["seed"] == 1


def test_a_game_is_stored_once_with_its_last_result(cli, small):
    cli("--plain --board small", stdin="dig 0 0\nundo\ndig 0 3\ndig 2 0")
    (stored,) = cli("scores --json").json["games"]
    assert (stored["status"], stored["score"], stored["assisted"]) == ("won", 20, True)
    assert [dig["move"] for dig in cli("review --json").json["digs"]] == [
        "dig 0 0",
        "dig 0 3",
        "dig 2 0",
    ]


def test_records_fall_only_to_unassisted_games(cli, time_passes):
    def win_in(seconds, moves="dig 4 4"):
        manager = manager_after(moves)
        time_passes(seconds)
        return win(manager)

    def times_announced(seconds):
        (announcement,) = win_in(seconds)
        return re.findall(r"0:(\d\d)\.00", announcement)

    assert times_announced(50) == ["50"]
    assert win_in(60) == []
    assert times_announced(40) == ["40", "50"]
    assert win_in(1, "dig 4 4/hint") == []
    (record,) = cli("scores --json").json["records"]
    assert (record["best_times"], record["best_streak"], record["streak"]) == ([40, 50, 60], 3, 0)
    report = cli("scores").out
    assert all(
        figure in report for figure in ("100% (4 of 4)", "0:40.00 (mean 0:50.00)", "assisted")
    )
    assert times_announced(30) == ["30", "40"]


def test_only_the_first_try_of_the_daily_counts(cli):
    moves = "\n".join(
        winning_moves(GameManager(daily_origin(local_today()), autosave=False).session)
    )
    first, rest = moves.split("\n", 1)
    cli("--daily --plain", stdin=first)
    shared = cli("--daily --plain", stdin=rest).out
    assert f"Trapsweeper daily {local_today()}\n" in shared
    assert cli("scores --json").json["daily_streak"] == 1
    cli("--daily --plain", stdin=f"retry\n{moves}")
    assert [game["assisted"] for game in cli("scores --json").json["games"]] == [False, True]
    assert "practice" in cli("--daily 2020-01-01 --plain").out


def test_a_hint_spends_the_first_try_of_the_daily(cli):
    cli("--daily --plain", stdin="hint")
    manager = manager_after("")
    manager.start_daily()
    assert manager.session.assisted
    manager.close()


def test_the_daily_streak_counts_days_in_a_row(cli, monkeypatch):
    for day in ("2026-02-25", "2026-02-27", "2026-02-28", "2026-03-01"):
        win(manager_after("", daily_origin(day, first_try=True)))
    for now, streak in (("2026-03-01", 3), ("2026-03-02", 3), ("2026-03-03", 0)):
        monkeypatch.setattr("game.cli.commands.scores.utc_today", lambda now=now: now)
        assert cli("scores --json").json["daily_streak"] == streak


def test_a_folder_that_cannot_be_made_is_told_once_and_the_game_goes_on(cli, small, home):
    home.write_text("a file is in the way")
    ran = cli("--plain --board small", stdin="dig 0 3\nmark 0 0\ndig 2 0")
    assert (ran.status, (ran.out + ran.err).count(store_path())) == (0, 1)
    assert "You win" in ran.out


def test_moves_that_could_not_be_saved_are_saved_when_they_can():
    manager = manager_after("mark 0 0")
    with store_locked(manager):
        go_on(manager, "mark 0 1/mark 0 2")
    assert len(manager.take_notices()) == 1
    manager.close()
    assert len(resumed().session.position.marks) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"junk" * 999,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_store_is_set_aside_and_never_deleted(cli, home, damage):
    cli("--plain", stdin="resign")
    store = home / "games.sqlite3"
    damaged = damage(store.read_bytes())
    store.write_bytes(damaged)
    out = cli("--plain", stdin="resign").out
    (set_aside,) = home.glob("*.damaged-*")
    assert set_aside.read_bytes() == damaged
    assert set_aside.name in out
    assert len(cli("scores --json").json["games"]) == 1


def test_a_board_that_is_won_with_no_move_leaves_no_damaged_game():
    win(manager_after("dig 4 4"))
    manager = manager_after("", fixed_origin(Board.from_layout(["ooo", "oo$"], start=(0, 0))))
    assert manager.session.position.is_over
    manager.close()
    with closing(Store(tell=pytest.fail)) as store:
        assert len(store.scores(local_today()).finished) == 1


def test_a_win_in_no_time_is_the_best_time_and_has_no_speed(time_passes):
    origin = fresh_origin(make_setup())
    win(manager_after("dig 4 4", origin))
    with closing(Store(tell=pytest.fail)) as store:
        best = store.bests(origin, besides=0)
        (played,) = store.scores(local_today()).finished
    assert (best.seconds, best.speed, played.speed) == (0, None, None)


def test_a_store_from_a_newer_version_is_left_untouched(cli, home):
    cli("--plain", stdin="dig 4 4")
    with closing(sqlite3.connect(store_path())) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (home / "games.sqlite3").read_bytes()
    assert cli("--plain", stdin="dig 4 4\nresign").out.count(store_path()) == 1
    for arguments in ("scores", "--resume", "review"):
        assert store_path() in cli(arguments).refusal
    assert [path.read_bytes() for path in home.iterdir()] == [before]


def test_a_store_of_format_1_opens_whole(cli, home):
    home.mkdir()
    shutil.copyfile(FIXTURES / "format-1" / "games.sqlite3", home / "games.sqlite3")
    games = cli("scores --json").json["games"]
    assert [
        (game["status"], game["score"], game["seconds"], game["assisted"]) for game in games
    ] == [("won", 105, 22.5, True), ("won", 100, 13.5, False), ("lost", 0, 0.0, True)]
    state = cli("--resume --moves - --json", stdin="redo").json
    assert (state["marks"], state["assisted"], state["grid"][2][:3]) == (2, False, ["0", "0", "0"])
    assert cli("review --json").json["digs"]


@pytest.mark.parametrize(
    ("platform", "part"), [("linux", "xdg"), ("darwin", "Application Support"), ("win32", "local")]
)
def test_the_data_folder_follows_the_platform(monkeypatch, tmp_path, platform, part):
    monkeypatch.delenv("TRAPSWEEPER_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    monkeypatch.setattr(sys, "platform", platform)
    assert store_path().replace("\\", "/").endswith(f"{part}/trapsweeper/games.sqlite3")


def test_a_retry_before_the_first_dig_does_not_give_the_first_game_away(cli):
    manager = manager_after("mark 0 0")
    first = manager.session
    manager.retry()
    manager.close()
    assert manager.session.origin.seed != first.origin.seed
    assert not (first.assisted or manager.session.assisted)


def test_a_game_left_for_a_new_one_counts_at_once(cli):
    cli("--plain", stdin="dig 4 4\nnew\nquit")
    (record,) = cli("scores --json").json["records"]
    assert (record["played"], record["won"]) == (1, 0)


def test_continue_comes_round_to_every_unfinished_game(cli):
    for side in (5, 6, 7):
        cli(f"--plain --size {side}x{side}", stdin="mark 0 0")
    out = cli("--plain", stdin="continue\n" * 4).out
    assert re.findall(r"(\d)x\d\.", out) == ["7", "6", "5", "7", "6"]


def test_one_unreadable_game_does_not_hide_the_others(cli):
    for side in (5, 6):
        cli(f"--plain --size {side}x{side}", stdin="mark 0 0")
    with closing(sqlite3.connect(store_path())) as connection, connection:
        connection.execute("UPDATE moves SET text = 'junk' WHERE game = 2")
    out = cli("--resume --plain").out
    assert "5x5" in out
    assert "(game 2)" in out


def test_each_failure_to_save_is_told_and_a_game_left_meanwhile_is_saved_later(cli):
    manager = manager_after("dig 4 4")
    for moves in ("mark 0 0", "/".join(winning_moves(manager.session))):
        go_on(manager, "unmark 0 0")
        manager.take_notices()
        with store_locked(manager):
            go_on(manager, moves)
            assert (len(manager.take_notices()), manager.is_saved) == (1, False)
            if manager.session.position.is_over:
                manager.store.database.set_lock_timeout = lambda *_: None
                manager.start(fresh_origin(make_setup()))
    manager.close()
    assert [game["status"] for game in cli("scores --json").json["games"]] == ["won"]


def test_what_is_unsaved_at_the_end_is_told(cli, home):
    home.write_text("a file is in the way")
    (message,) = cli("--plain", stdin="resign\nnew\nresign").err.splitlines()
    assert re.findall(r"\d+", message) == ["2"]


def test_no_single_damage_gives_a_traceback_or_removes_the_file(cli, home):
    for moves in ("dig 4 4\nresign", "dig 4 4\nhint", "dig 0 0"):
        cli("--plain", stdin=moves)
    store, rng = home / "games.sqlite3", random.Random(1)
    whole = store.read_bytes()
    used = [offset for offset, byte in enumerate(whole) if byte]
    for _ in range(int(os.environ.get("EXAMPLES", "60"))):
        shutil.rmtree(home)
        home.mkdir()
        damaged = bytearray(whole)
        damaged[rng.choice(used)] ^= 1 << rng.randrange(8)
        store.write_bytes(damaged)
        for arguments in ("scores", "scores --json", "review", "--resume --plain", "--plain"):
            assert cli(arguments, stdin="mark 7 7\nresign\nscores").status in (0, 1, 2)
        assert list(home.glob("games.sqlite3*"))


@pytest.mark.parametrize("value", ["'text'", "x'00ff'", "1e300", "-1e300", "NULL"])
def test_a_cell_of_the_wrong_type_costs_no_other_game(cli, home, value):
    cli("--plain", stdin="dig 4 4\nresign\nnew\ndig 4 4\nresign")
    store = home / "games.sqlite3"
    whole = store.read_bytes()
    with closing(sqlite3.connect(store)) as connection:
        columns = [row[1] for row in connection.execute("PRAGMA table_info(games)")][1:]
    for column in columns:
        store.write_bytes(whole)
        with closing(sqlite3.connect(store)) as connection, connection:
            connection.execute(f"UPDATE OR IGNORE games SET {column} = {value} WHERE id = 1")
        assert str(store) not in cli("--plain", stdin="dig 4 4\nresign\nscores").out, column
        assert len(cli("scores --json").json["games"]) >= 2, column


def durability(store):
    """Return the journal mode and the level of `synchronous` with which the store writes."""

    def settings(connection):
        (mode,) = connection.execute("PRAGMA journal_mode").fetchone()
        (level,) = connection.execute("PRAGMA synchronous").fetchone()
        return mode, {1: "normal", 2: "full"}[level]

    return store.database.write(settings)


def test_every_save_waits_for_the_disk_and_needs_no_shared_memory(home):
    shutil.copytree(FIXTURES / "format-3", home)
    with closing(sqlite3.connect(store_path())) as old:
        old.execute("PRAGMA journal_mode = WAL")
    with closing(Store(print)) as store:
        assert durability(store) == ("truncate", "full")
    assert [path.name for path in home.glob("games*")] == ["games.sqlite3"]


def turn_back_to_version_3():
    with closing(sqlite3.connect(store_path())) as connection:
        connection.executescript(
            "ALTER TABLE games DROP COLUMN logic; ALTER TABLE games DROP COLUMN record_file;"
            "PRAGMA user_version = 3"
        )


def test_each_logic_has_records_of_its_own_also_in_an_older_store(cli, time_passes):
    for logic, seconds in (("easy", 10), ("hard", 50), (None, 30), ("hard", 40)):
        manager = manager_after("dig 4 4", fresh_origin(make_setup(logic=logic)))
        time_passes(seconds)
        assert win(manager)  # each is a best time
    records = cli("scores --json").json["records"]
    best_times = {record["logic"]: record["best_times"] for record in records}
    assert best_times == {None: [30], "easy": [10], "hard": [40, 50]}

    turn_back_to_version_3()
    assert cli("scores --json").json["records"] == records


def test_stars_are_saved_with_a_game_whose_save_is_made_up_later():
    manager = manager_after("dig 4 4")
    with store_locked(manager):
        manager.store.database.set_lock_timeout = lambda *_: None
        solve(manager, marking=True)
        manager.start(fresh_origin(make_setup()))
    manager.close()
    with closing(Store(tell=pytest.fail)) as store:
        assert [game.stars for game in store.scores(local_today()).finished] == [3]


@pytest.mark.parametrize("day", ["junk", "2026-13-01", "2026-02-30", "0000-01-01", ""])
def test_a_damaged_date_costs_only_its_own_game(cli, day):
    cli("--plain --daily", stdin="resign\nnew\nresign")
    with closing(sqlite3.connect(store_path())) as connection, connection:
        connection.execute("UPDATE games SET daily = ?, status = 'won' WHERE id = 1", (day,))
    assert "Left out as damaged: 1 saved game" in cli("--plain", stdin="scores").out
    assert len(cli("scores --json").json["games"]) == 1


def test_a_store_a_record_and_settings_of_format_2_open_whole(cli, home, tmp_path):
    shutil.copytree(FIXTURES / "format-2", home)
    games = cli("scores --json").json["games"]
    assert [game["score"] for game in games] == [105, 100, 0, 25]
    state = cli("--resume --moves - --json").json
    assert (state["rules"], state["notes"], state["assisted"]) == ("hunt", [[0, 0]], False)
    with closing(Store(print)) as store:
        assert store.last_choice() == make_setup("medium", logic="easy", rules="hunt")
        assert store.coach_report().drills == 1
    assert cli("--moves", home / "record.txt", "--json", "--record", "again").json["score"] == 25
    assert (tmp_path / "again").read_text() == (home / "record.txt").read_text()
    preferences = Preferences()
    assert not preferences.complaints
    chosen = [value for setting, value in preferences.values.items() if value != setting.choices[0]]
    assert sorted(chosen) == ["contrast", "off", "on", "on", "wasd"]


def test_a_half_written_change_is_never_read():
    manager = manager_after("dig 4 4")
    manager.close()
    store = Store(print)
    store.database.set_lock_timeout(0.01)
    with closing(sqlite3.connect(store_path(), isolation_level=None)) as writer, closing(store):
        writer.execute("PRAGMA cache_size = 1")  # so that the change spills into the file
        writer.execute("BEGIN EXCLUSIVE")
        writer.executemany("INSERT INTO drills VALUES ('pair', 1, 1, ?)", [[0]] * 5000)
        with pytest.raises(StoreError):
            store.database.read(lambda open_store: open_store.execute("SELECT 1").fetchone())


@pytest.mark.parametrize(
    ("board", "version", "is_secret"),
    [("small", 3, True), ("classic", 3, False), ("small", 4, False)],
)
def test_a_game_of_store_3_that_may_be_on_a_code_is_kept_secret(
    cli, small, board, version, is_secret
):
    cli(f"--plain --board {board}", stdin="mark 0 0")
    if version == 3:
        turn_back_to_version_3()
    cli("--plain", stdin="unmark 0 0")
    with closing(resumed()) as manager:
        assert manager.session.origin.is_secret == is_secret
        assert manager.session.origin.board == load_origin(board).board
