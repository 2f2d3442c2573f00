import os
import re
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.controller.game_manager import GameManager
from game.engine.playback import restore
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError
from game.storage.catalog import load_origin
from game.storage.files import write_whole
from tests.support.managers import go_on
from tests.support.paths import FIXTURES

RECORD_V1 = FIXTURES / "format-1" / "record.txt"
CODE = "ts1-gq8wsc4xk6bbbqheqgvj4"  # xoo$/oooo/$xxx/xxxx, from 0 2


def without_lines(state):
    return state | {"events": [event | {"line": 0} for event in state["events"]]}


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--seed 4",
        "--deal random",
        "--deal safe",
        "--board lesson04",
        "--daily 2026-01-02",
        "--size 3x4 --traps 6",
        "--rules hunt --seed 2",
        "--rules survey --seed 2",
        "--board ts1-vkkzm1aekgqqd1j3yqfg",
    ],
)
@pytest.mark.parametrize(
    "moves",
    ["", "resign", "mark 1 1/dig 1 2/hint/down/dig/undo/right 2/mark", "note 0 0 b/dig 0 0/resign"],
)
def test_a_record_replays_alone_to_the_same_state(cli, options, moves):
    played = cli(f"{options} --moves - --record r --json", stdin=moves.replace("/", "\n")).json
    replayed = cli("--moves r --json").json
    if not moves:  # the record had to be dealt, and says how that went
        replayed["deal"] = played["deal"]
    assert without_lines(replayed) == without_lines(played)


def test_only_a_game_recorded_before_its_end_becomes_assisted(cli):
    assert cli("--moves - --record r --json", stdin="dig 4 4").json["assisted"]
    assert not cli("--moves - --record r --json", stdin="dig 4 4\nresign").json["assisted"]


def test_a_record_is_a_board_to_play_afresh_from_its_first_dig(cli):
    opening = cli("--seed 9 --moves - --json", stdin="dig 1 2").json
    cli("--seed 9 --moves - --record r", stdin="dig 1 2\nmark 7 7\nresign")
    fresh = cli("--board r --moves - --json").json
    assert (fresh["grid"], fresh["status"], fresh["deal"]) == (opening["grid"], "playing", "fixed")


def test_a_record_of_format_1_opens_whole(cli, tmp_path):
    state = cli("--moves", RECORD_V1, "--json", "--record", "again").json
    assert (state["status"], state["score"], state["seed"], state["assisted"]) == (
        "won",
        105,
        3,
        True,
    )
    assert len(cli("review", RECORD_V1, "--json").json["digs"]) == 12
    assert (tmp_path / "again").read_text() == RECORD_V1.read_text()


def test_a_record_from_a_newer_version_is_refused(cli, tmp_path):
    (tmp_path / "r").write_text(RECORD_V1.read_text().replace("record 1", "record 4"))
    for arguments in ("--moves r", "--board r --plain", "review r"):
        assert re.match(r"r:1: .*\b4\b", cli(arguments).refusal)


def test_a_record_from_a_newer_version_is_not_overwritten(cli, tmp_path):
    (tmp_path / "r").write_text("trapsweeper record 4\n")
    assert re.match(r"r:1: .*\b4\b", cli("--moves - --record r").refusal)
    assert (tmp_path / "r").read_text() == "trapsweeper record 4\n"


def test_a_record_cut_short_at_any_line_is_refused():
    lines = RECORD_V1.read_text().splitlines()
    for kept in range(len(lines)):
        with pytest.raises(InputError):
            read_record(Source.of_text("\n".join(lines[:kept]), "r"))


@given(
    st.integers(0, 700),
    st.integers(0, 6),
    st.text("0123456789 x@-\nabdefir\x1c\x85\xa0\u0663", max_size=4),
)
def test_a_damaged_record_replays_or_gives_our_own_error(at, removed, inserted):
    text = RECORD_V1.read_text()
    try:
        session = restore(
            read_record(Source.of_text(text[:at] + inserted + text[at + removed :], "r"))
        )
    except InputError as error:
        assert str(error).startswith("r:")
    else:
        assert len(session.log) == text.count("@")


@pytest.mark.parametrize("target", ["small", "./small", "script"])
def test_a_record_never_overwrites_an_input(cli, small, tmp_path, target):
    (tmp_path / "script").write_text("dig 0 3")
    before = (tmp_path / target).read_text()
    assert f"--record {target} " in cli(f"--board small --moves script --record {target}").refusal
    assert (tmp_path / target).read_text() == before


def test_a_bad_script_writes_no_record(cli, tmp_path):
    assert "<stdin>:2:" in cli("--moves - --record r", stdin="dig 0 0\ndgi 1 1").refusal
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_is_refused_before_the_game(cli):
    assert "--record nowhere/r: " in cli("--plain --record nowhere/r").refusal


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "r").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(OSError, match="No space"):
        write_whole("r", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("r", "old")]


def test_later_games_of_a_run_are_recorded_beside_the_first(cli, small, tmp_path):
    (tmp_path / "r-2.txt").write_text("someone's notes")
    ran = cli("--board small --plain --record r.txt", stdin="dig 0 0\nretry\ndig 0 3\nretry")
    assert "r-3.txt" in ran.out
    states = [cli(f"--moves {name} --json").json for name in ("r.txt", "r-3.txt")]
    assert [(state["status"], state["score"]) for state in states] == [("lost", 0), ("playing", 10)]
    assert (tmp_path / "r-2.txt").read_text() == "someone's notes"


def test_a_game_with_no_move_replaces_nothing(cli, tmp_path):
    (tmp_path / "r").write_text("precious")
    assert re.search(r"\br\b", cli("--plain --record r", stdin="right\nq").err)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("r", "precious")]


def test_only_a_programs_record_is_replaced_without_a_copy(cli, tmp_path):
    (tmp_path / "r").write_text("notes")
    assert "r.bak" in cli("--moves - --record r", stdin="resign").err
    assert cli("--plain --json --record r", stdin="dig 4 4\nresign").err == ""
    assert cli("--moves - --record r", stdin="resign").err == ""
    scripted = (tmp_path / "r").read_text()
    assert "r.bak2" in cli("--plain --record r", stdin="resign").out
    played = (tmp_path / "r").read_text()
    assert "r.bak3" in cli("--moves - --record r", stdin="resign").err
    kept = [path.read_text() for path in sorted(tmp_path.glob("r.*"))]
    assert kept == ["notes", scripted, played]


@pytest.mark.parametrize("space", ["\x1c", "\x1f", "\x85", "\xa0", "\u2028"])
def test_any_white_space_may_stand_before_a_time(space):
    text = RECORD_V1.read_text()
    spaced = read_record(Source.of_text(text.replace("@", f"@{space}"), "r"))
    assert spaced == read_record(Source.of_text(text, "r"))


def test_a_day_that_no_calendar_has_is_refused(cli):
    text = RECORD_V1.read_text().replace("first-dig", "daily 2026-13-45\nfirst-dig")
    assert "header" in cli("review -", stdin=text).refusal


@pytest.mark.parametrize(
    ("options", "move", "version"),
    [
        ("", "note 0 0", 1),
        ("--rules hunt", "note 0 0", 2),
        ("", "note 0 0 safe", 3),
        ("--rules survey", "resign", 3),
        (f"--board {CODE}", "resign", 3),
    ],
)
def test_a_record_has_the_oldest_format_that_holds_its_game(cli, tmp_path, options, move, version):
    cli(f"{options} --moves - --record r", stdin=move)
    header, _, board = (tmp_path / "r").read_text().partition("[board]")
    assert header.startswith(f"trapsweeper record {version}\n")
    assert version == 3 or "rules" not in board


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-*/record*.txt")), ids=str)
def test_a_released_record_is_written_again_as_it_was(cli, tmp_path, path):
    assert cli("--moves", path, "--record", "again").status == 0
    assert (tmp_path / "again").read_text() == path.read_text()


def test_records_of_format_3_open_whole(cli):
    survey = cli("--moves", FIXTURES / "format-3" / "record-survey.txt", "--json").json
    assert (survey["rules"], survey["note_kinds"]) == ("survey", ["a", "safe"])
    assert survey["row_totals"] == [2, None, 1, None]
    coded = cli("--moves", FIXTURES / "format-3" / "record-code.txt", "--json").json
    assert (coded["status"], coded["layout"]) == ("lost", ["xoo$", "oooo", "$xxx", "xxxx"])


@pytest.mark.parametrize("board", [CODE, "code.txt", "earlier.txt"])
def test_a_code_stays_a_code(cli, tmp_path, board):
    (tmp_path / "code.txt").write_text(f"# For Monday\n{CODE}")
    (tmp_path / "earlier.txt").write_text(game.Game(game.load_board(CODE)).record())
    lost = cli(f"--board {board} --moves - --record r", stdin="dig 0 0").out
    assert f"[board]\n{CODE}\n\n[moves]" in (tmp_path / "r").read_text()
    assert "3   #  #  #  #" in lost
    assert cli("--moves r").out == lost


def test_the_line_at_exit_goes_on_with_the_game_and_its_record(cli, tmp_path):
    moves = "dig 0 0\nretry\nmark 0 0\nquit"
    left = cli("--board", CODE, "--plain", "--record", "Ada B.txt", stdin=moves).out
    words = shlex.split(left[left.rindex("--resume") :])
    assert words == ["--resume", "--record", "Ada B-2.txt", "--plain"]
    cli(*words, stdin="dig 2 0")
    assert CODE in (tmp_path / "Ada B-2.txt").read_text()
    assert cli("--moves", "Ada B-2.txt", "--json").json["status"] == "won"


def status_of(cli, path):
    return cli("--moves", path, "--json").json["status"]


@pytest.mark.parametrize("again", ["--plain", "--resume --plain", "--plain --seed 1"])
def test_a_recorded_game_goes_on_in_its_file_however_it_is_resumed(
    cli, tmp_path, monkeypatch, again
):
    cli(f"--board {CODE} --plain --record Ada.txt", stdin="mark 0 0")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    cli("--resume --moves -", stdin="dig 2 0")  # which plays on a copy
    assert status_of(cli, tmp_path / "Ada.txt") == "playing"
    switch = "continue\n" if "--seed" in again else ""
    ran = cli(again, stdin=f"{switch}dig 2 0\nnew\ndig 4 4")
    assert "Ada.txt" in ran.out
    assert status_of(cli, tmp_path / "Ada.txt") == "won"
    assert [path.name for path in tmp_path.rglob("Ada*")] == ["Ada.txt"]


def test_the_line_at_exit_still_finds_its_game_after_another_was_begun(cli):
    cli(f"--board {CODE} --plain --record Ada.txt", stdin="mark 0 0")
    cli("--plain --seed 1", stdin="dig 3 3")
    cli("--resume --record Ada.txt --plain", stdin="dig 2 0")
    assert status_of(cli, "Ada.txt") == "won"


def test_a_record_whose_folder_was_moved_goes_on_in_the_current_one(cli, tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    cli(f"--board {CODE} --plain --record old/Ada.txt", stdin="mark 0 0")
    monkeypatch.chdir((tmp_path / "old").rename(tmp_path / "new"))
    cli("--plain", stdin="dig 2 0")
    assert status_of(cli, "Ada.txt") == "won"


def test_the_retry_of_a_resumed_game_is_recorded_too(cli):
    cli(f"--board {CODE} --plain --record Ada.txt", stdin="mark 0 0")
    cli("--plain", stdin="dig 3 3\nretry\ndig 2 0")
    assert [status_of(cli, name) for name in ("Ada.txt", "Ada-2.txt")] == ["lost", "won"]


@pytest.mark.parametrize("other", ["my notes", RECORD_V1.read_text()])
def test_a_resumed_game_leaves_its_file_to_whatever_has_taken_it(cli, tmp_path, other):
    cli(f"--board {CODE} --plain --record Ada.txt", stdin="mark 0 0")
    (tmp_path / "Ada.txt").write_text(other)
    assert "Ada-2.txt" in cli("--plain", stdin="dig 2 0").out
    assert ((tmp_path / "Ada.txt").read_text(), status_of(cli, "Ada-2.txt")) == (other, "won")


def test_a_game_that_was_killed_before_it_was_recorded_is_recorded_later(cli):
    killed = GameManager(load_origin(CODE), autosave=True, record_path="Ada.txt")
    go_on(killed, "mark 0 0")
    killed.store.close()
    cli("--plain", stdin="dig 2 0")
    assert status_of(cli, "Ada.txt") == "won"


def test_a_game_that_a_run_comes_back_to_keeps_its_file(cli, tmp_path):
    cli(f"--board {CODE} --plain --record r", stdin="mark 0 0\nnew\nresign\ncontinue\ndig 2 0")
    assert [status_of(cli, path) for path in sorted(tmp_path.glob("r*"))] == ["won", "lost"]
