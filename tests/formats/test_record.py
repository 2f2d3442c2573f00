import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.playback import restore
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError
from game.storage.files import write_whole
from tests.support.paths import FIXTURES

RECORD_V1 = FIXTURES / "format-1" / "record.txt"


def without_lines(state):
    return state | {"events": [event | {"line": 0} for event in state["events"]]}


@pytest.mark.parametrize(
    "game",
    [
        "",
        "--seed 4",
        "--deal random",
        "--deal safe",
        "--board lesson04",
        "--daily 2026-01-02",
        "--size 3x4 --traps 6",
    ],
)
@pytest.mark.parametrize(
    "moves", ["", "resign", "mark 1 1/dig 1 2/hint/down/dig/undo/right 2/mark", "dig 0 0/resign"]
)
def test_a_record_replays_alone_to_the_same_state(cli, game, moves):
    played = cli(f"{game} --moves - --record r --json", stdin=moves.replace("/", "\n")).json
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
    (tmp_path / "r").write_text(RECORD_V1.read_text().replace("record 1", "record 3"))
    for arguments in ("--moves r", "--board r --plain", "review r"):
        assert re.match(r"r:1: .*\b3\b", cli(arguments).refusal)


def test_a_record_from_a_newer_version_is_not_overwritten(cli, tmp_path):
    (tmp_path / "r").write_text("trapsweeper record 3\n")
    assert re.match(r"r:1: .*\b3\b", cli("--moves - --record r").refusal)
    assert (tmp_path / "r").read_text() == "trapsweeper record 3\n"


def test_a_record_cut_short_at_any_line_is_refused():
    lines = RECORD_V1.read_text().splitlines()
    for kept in range(len(lines)):
        with pytest.raises(InputError):
            read_record(Source.of_text("\n".join(lines[:kept]), "r"))


@given(st.integers(0, 700), st.integers(0, 6), st.text("0123456789 x@-\nabdefir", max_size=4))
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
    assert "<stdin>:2:" in cli("--moves - --record r", stdin="dig 0 0\noops").refusal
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


def test_only_a_script_replaces_a_record_without_keeping_it(cli, tmp_path):
    (tmp_path / "r").write_text("notes")
    assert "r.bak" in cli("--moves - --record r", stdin="resign").err
    assert cli("--moves - --record r", stdin="resign").err == ""
    scripted = (tmp_path / "r").read_text()
    assert "r.bak2" in cli("--plain --record r", stdin="resign").out
    assert [path.read_text() for path in sorted(tmp_path.glob("r.*"))] == ["notes", scripted]
