import csv
import sys
from pathlib import Path

import game

WALL = "ooooo\nooooo\nxo$xo\nstart 0 0\n"


def test_deal_out_writes_a_file_a_board_and_replaces_nothing(cli):
    paths = cli("deal --out a/b --seed -1 --count 3 --logic medium").out.split()
    for seed, path in enumerate(paths, -1):
        assert game.load_board(path) == game.deal_board(seed=seed, logic="medium")
        comment = Path(path).read_text().splitlines()[0]
        assert {"#", str(seed), "medium"} <= set(comment.replace(".", " ").split())
    assert "board--1.txt" in cli("deal --out a/b --seed -3 --count 3").refusal
    assert len(list(Path("a/b").iterdir())) == len(paths) == 3
    assert cli("deal --out a/b --seed 2 --json").json["file"].endswith("board-2.txt")
    assert f"--out {paths[0]}: " in cli("deal", "--out", paths[0]).refusal


def test_deal_out_grades_a_board_that_is_not_fair(cli):
    cli("deal --board - --out .", stdin="oo\noo\n$x\nstart 0 0")
    assert "guess" in Path("board.txt").read_text()
    assert "board.txt" in cli("deal --board classic --out .").refusal


def test_grade_tells_how_a_game_was_won(cli):
    files = {
        "wall": WALL,
        "solved": "dig 2 2",
        "tried": "undo\ndig 2 0\nundo\nhint\nodds\nhelp\ndig\nundo\ndig 2 2\nhint",
        "typo": "dig 2 2\ndgi 1 1",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    cli("--board wall --moves tried --record record")
    cli("--board classic --moves classic.moves --record other")
    rows = cli("grade --board wall solved tried record typo missing other --json").json_lines
    assert [list(row.values()) for row in rows[:3]] == [
        ["solved", "won", 10, 1, 0, 0, 0, None],
        ["tried", "won", 10, 3, 2, 2, 2, None],
        ["record", "won", 10, 3, 2, 2, 2, None],
    ]
    for row, cause in zip(rows[3:], ("typo:2: ", "missing: ", "other: "), strict=True):
        assert row["error"].startswith(cause)
        assert row["status"] is row["score"] is None
    alone = cli("grade other solved --json").json_lines
    assert alone[0]["score"] == 150
    assert "--board" in alone[1]["error"]
    assert "--json" in cli("grade solved --csv --json").refusal


def test_no_text_in_the_csv_can_run_as_a_formula(cli):
    Path("=1+1").write_text("dig 0 0")
    table = cli("grade", "--board", "classic", "--csv", "=1+1", " @x;=2", "\x1b[2J").out
    rows = list(csv.DictReader(table.splitlines()))
    assert [row["file"] for row in rows] == ["'=1+1", "' @x;=2", "\\x1b[2J"]
    assert rows[1]["error"].startswith("' @x")


def test_grade_shows_progress_only_at_a_terminal(cli, monkeypatch):
    command = "grade --board classic classic.moves classic.moves"
    assert not cli(command).err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "50% 1/2" in cli(command).err


def test_a_record_is_graded_only_on_the_terms_that_were_set(cli):
    Path("wall").write_text(WALL)
    Path("moved").write_text(WALL.replace("start 0 0", "start 2 1"))
    for task, played, error in (
        ("--board wall", "--board moved", "start"),
        ("--board wall", "--board wall --rules hunt", "rules"),
        ("--seed 1", "--seed 2", "board"),
        ("--seed 1", "--seed 1", None),
        ("", "--board wall --rules hunt", None),
    ):
        Path("r").unlink(missing_ok=True)
        cli(f"{played} --moves - --record r", stdin="dig 2 2")
        found = cli(f"grade {task} r --json").json["error"]
        assert error in found if error else found is None
