import csv
import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import game
from game.cli.commands import deal
from game.formats.board_code import board_of_code
from tests.support.paths import FIXTURES, RUN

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
    assert [list(row.values())[:8] for row in rows[:3]] == [
        ["solved", "won", 10, 1, 0, 0, 0, None],
        ["tried", "won", 10, 3, 2, 2, 2, None],
        ["record", "won", 10, 3, 2, 2, 2, None],
    ]
    code = cli("deal --board wall --code").out.strip()
    assert list(rows[0])[8:] == ["board", "stars", "misses", "passed_over", "name"]
    assert list(rows[0].values())[8:] == [code, 3, 0, None, None]
    assert [row["stars"] for row in rows[1:4]] == [1, 1, None]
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


def csv_rows(ran):
    assert ran.status == 0, ran.err
    return list(csv.DictReader(ran.out.splitlines()))


def write_win(path, board):
    """Write a script that wins the board by following the hints."""
    played = game.Game(board)
    moves = []
    while played.state()["status"] == "playing":
        moves.append(played.hint()["move"])
        played.play(moves[-1])
    Path(path).write_text("\n".join(moves))


def test_files_sort_in_the_order_of_their_seeds(cli):
    assert cli("deal --seed 1 --count 3 --out a").status == 0
    assert sorted(os.listdir("a")) == ["board-1.txt", "board-2.txt", "board-3.txt"]
    paths = cli("deal --seed 8 --count 4 --out b").out.split()
    assert paths == sorted(paths)
    assert game.load_board("b/board-09.txt") == game.deal_board(seed=9)


@pytest.mark.parametrize(
    "options",
    [
        *("", "--logic deep", "--rules hunt --logic easy --start 0 1", "--preset medium"),
        *("--size 5x7 --treasures 0 --deal safe", "--deal random --seed -4", "--traps 5"),
        *("--daily", "--daily 2026-03-04 --rules hunt", "--size 4x4 --traps 11 --treasures 1"),
    ],
)
def test_a_files_comment_deals_it_again(cli, options):
    text = Path(cli(f"deal {options} --out a").out.strip()).read_text()
    again = text.splitlines()[0].partition(" trapsweeper ")[2]
    assert Path(cli(f"{again} --out b").out.strip()).read_text() == text


def test_deal_prints_a_code_for_each_board(cli):
    codes = cli("deal --seed 1 --count 2 --rules hunt --code").out.splitlines()
    boards = [game.deal_board(seed=seed, rules="hunt") for seed in (1, 2)]
    assert list(map(board_of_code, codes)) == boards
    assert cli("deal --seed 1 --rules hunt --code --json --out a").json["code"] == codes[0]
    assert cli("deal --board a/board-1.txt --code").out.split() == codes[:1]
    assert "code" not in cli("deal --json").json


@pytest.mark.parametrize(
    "data",
    [
        "Byron, Ada\nO'Neil, Zo\xeb\n".encode(),
        "# class 7\n\n  Byron, Ada \nO'Neil,  Zo\xeb".encode(),
        'Name\r\n"Byron, Ada"\r\n"O\'Neil, Zo\xeb"\r\n""\r\n'.encode("utf-8-sig"),
        "Student name\nByron, Ada\nO'Neil, Zo\xeb".encode(),
        "Surname, Name\nByron, Ada\nO'Neil, Zo\xeb".encode(),
        "sep=;\nID;Last Name;First Name;\n1;Byron;Ada;\n;;;\n2;O'Neil;Zo\xeb;".encode(),
        "#\tName\tEmail\r\n1\tByron, Ada\ta@b\r\n2\tO'Neil, Zo\xeb\t\r\n".encode("utf-16"),
        'Name,Role\n"Byron, Ada",Student\n"O\'Neil, Zo\xeb",Pupil'.encode(),
        "Surname,First name,Role\nByron,Ada,Student\nO'Neil,Zo\xeb".encode(),
        "#;Name\n1;Byron, Ada\n2;O'Neil, Zo\xeb".encode(),
        ',name\n0,"Byron, Ada"\n1,"O\'Neil, Zo\xeb"'.encode(),
    ],
)
def test_a_list_of_names_as_people_save_it(cli, data):
    rows = csv_rows(cli("deal --seed 1 --names - --out week", stdin=data))
    assert [row["name"] for row in rows] == ["Byron, Ada", "O'Neil, Zo\xeb"]
    for seed, row in enumerate(rows, 1):
        assert list(row) == ["name", "code"]
        board = game.load_board(f"week/{row['name']}.txt")
        assert board == game.parse_board(row["code"]) == game.deal_board(seed=seed)


@pytest.mark.parametrize(
    "name",
    [
        *(b"../x", b"/x", b"..\\x", b"a/b", b"C:x", b"..", b".x", b"NUL", b"com1.a", b"a*"),
        *(b"a\x1bb", b"x" * 300, b"Zo\xeb", b"a,b,c", b"_", b"Bo,7B", b"Bo, b@c", b'"Bo'),
    ],
)
def test_a_name_that_cannot_be_a_file_of_its_own_stops_the_deal(cli, name):
    assert ":2: " in cli("deal --names - --out a/week", stdin=b"Ada\n" + name).refusal
    assert not os.listdir()


def dealt_names(cli, text):
    return [row["name"] for row in csv_rows(cli("deal --names - --out week", stdin=text))]


@pytest.mark.parametrize(
    "text",
    [
        *(path.read_text() for path in sorted((FIXTURES / "same-names").iterdir())),
        "Students\nName,Email\nAda Byron,a@b\nBo Chen,",
        "Class 7,Students\nName,Email\nAda Byron,a@b\nBo Chen,",
        "Class 7B\nAda Byron\nBo Chen",
        "Maths club\n\nAda Byron\nBo Chen",
        "Maths club\n- Ada Byron\n- Bo Chen",
        "Pr\xe9nom;Nom\nAda;Byron\nBo;Chen",
        "Teacher name,Student's name\nMs Li,Ada Byron\nMs Li,Bo Chen",
        "Student surname\tStudent forename\nByron\tAda\nChen\tBo",
        # Canvas, Google Classroom, Moodle, Blackboard and Brightspace
        "Student,ID,Section,Quiz (7)\n,,,Manual Posting\n    Points Possible,,,10\n"
        '"Byron, Ada",1,A,\n"Chen, Bo",2,A,\n"Student, Test",3,A,',
        "Last Name,First Name,Email Address,Quiz\nDate,,,3 May\nPoints,,,100\n"
        "Byron,Ada,a@b,\nChen,Bo,b@c,",
        "First name / Last name\tRoles\nAda Byron\tStudent\nJo Li\tTeacher\nBo Chen\tStudent",
        '"Last Name"\t"First Name"\t"Student ID"\n"Byron"\t"Ada"\t""\n"Chen"\t"Bo"\t""',
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#1,Byron,Ada,#\n#2,Chen,Bo,#",
        "No,Name,Mark\nGroup A,,\n1,Ada Byron,7\n,Group B,\n2,Bo Chen,9\n3,,\n,Class average,8",
        "Group A\nAda Byron\n\nGroup B\nBo Chen",
        "Class 7B\nMaths homework\nAda Byron\nPeriod 2\nBo Chen",
        "Foxes:\nAda Byron\nOwls:\nBo Chen",
        "7A\n1. Ada Byron\n7B\n1. Bo Chen",
    ],
)
def test_only_the_students_whole_names_are_dealt_to(cli, text):
    names = [sorted(name.replace(",", "").split()) for name in dealt_names(cli, text)]
    assert names == [["Ada", "Byron"], ["Bo", "Chen"]]


def test_a_title_above_the_names_is_named(cli):
    assert "'Class 7B'" in cli("deal --names - --out a", stdin="Class 7B\nAda\nBo").err


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Ada Byron,ada@example.org\nBo Chen,bo@example.org", 1),
        ("Student,Role\nStudent,Role\nAda,Student", 2),
        ("Ada,Student\nBo,Student", 2),
        ("Surname,Etunimi\nByron,Ada", 1),
        ("Name,Name\nAda,Ms Li", 1),
        ("Name,Form\nByron, Ada,7B", 2),
        ('Name,Notes\nAda,"sits in front\nBo,', 2),
        ("ID,Name\n7,Ada\n7,Ada", 3),
        ("Ada\nRed Group\nBo", 2),
        ("1. Ada\n2. Bo\nOwls\n1. Cy", 3),
        ("Name,Email\nAda,a@b\n,b@c", 3),
    ],
)
def test_an_unclear_list_is_refused(cli, text, line):
    assert f":{line}: " in cli("deal --names - --out a", stdin=text).refusal


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada\nBo\nADA", ["Ada 1", "Bo", "ADA 2"]),
        ("Team 1\nTeam 2\nTeam 3", ["Team 1", "Team 2", "Team 3"]),
        ("Red team\nBlue team\nOwl team", ["Red team", "Blue team", "Owl team"]),
        ("Ada\n1. Ana Class\nBo", ["Ada", "Ana Class", "Bo"]),
        ("Name,Student ID\nAda,71\nBo,72\nAda,73", ["Ada 71", "Bo", "Ada 73"]),
        ("Child, Julia\nMartin Luther King, Jr.", ["Child, Julia", "Martin Luther King, Jr."]),
    ],
)
def test_every_student_gets_a_name_of_their_own(cli, text, names):
    assert dealt_names(cli, text) == names


def test_too_many_files_are_refused_at_once(cli):
    assert "100,000" in cli("deal --count 1000000000 --out d").refusal
    assert "limit" in cli("deal --size 256 --count 1000 --out d").refusal
    assert not os.listdir()


def test_csv_is_utf_8_and_has_a_mark_at_the_start_of_a_file():
    names = ["Zo\xeb", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"]  # the second has a joiner

    def deal_into(folder, stdout):
        return subprocess.run(
            [sys.executable, RUN, "deal", "--names", "-", "--out", folder],
            input="\n".join(names).encode(),
            stdout=stdout,
            env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        ).stdout

    piped = deal_into("a", subprocess.PIPE).decode()
    assert [row["name"] for row in csv.DictReader(piped.splitlines())] == names
    for folder in "bc":
        with open("codes.csv", "ab") as file:
            deal_into(folder, file)
    saved = Path("codes.csv").read_text("utf-8")
    assert saved.startswith("\ufeffname,code")
    assert (saved.count("\ufeff"), saved.count(names[1])) == (1, 2)


def test_names_replace_nothing_and_run_no_formula(cli):
    assert csv_rows(cli("deal --names - --out a", stdin="=1+1\nAda"))[0]["name"] == "'=1+1"
    assert "Ada.txt" in cli("deal --names - --out a", stdin="Bo\nADA").refusal
    assert sorted(os.listdir("a")) == ["=1+1.txt", "Ada.txt"]
    assert "--out" in cli("deal --names -", stdin="Bo").refusal
    assert "--count" in cli("deal --names - --out a --count 1", stdin="Bo").refusal
    assert "<stdin>" in cli("deal --names - --out a", stdin="Name").refusal


def test_the_students_who_got_the_same_board_are_named(cli):
    names = "\n".join(f"S{number:02}" for number in range(30))
    command = "deal --treasures 2 --logic easy --seed 1 --names -"
    ran = cli(f"{command} --size 4x5 --traps 3 --out a", stdin=names)
    rows = csv_rows(ran)
    codes = [row["code"] for row in rows]
    assert len(set(codes)) < len(codes)
    for row in rows:
        assert (row["name"] in ran.err) == (codes.count(row["code"]) > 1)
    assert not cli(f"{command} --size 5x6 --traps 4 --out b", stdin=names).err


def test_the_table_lines_up_whatever_the_alphabet(cli):
    columns_by_name = {"Ada": 3, "Jose\u0301_Nu\u0301n\u0303ez": 10, "\u674e\u660e": 4}
    for name in columns_by_name:
        Path(name).write_text("up")
    header, *lines = cli("grade", "--board", "classic", *columns_by_name).out.splitlines()
    for line, (name, columns) in zip(lines, columns_by_name.items(), strict=True):
        assert line.replace(name, "x" * columns).index("playing") == header.index("status")


def test_a_class_may_share_one_board(cli):
    ran = cli("deal --board classic --names - --out a --json", stdin="Ada\nBo")
    assert not ran.err
    rows = ran.json_lines
    assert [row["name"] for row in rows] == ["Ada", "Bo"]
    assert rows[0]["code"] == rows[1]["code"]


def test_a_full_disk_leaves_no_board_and_prints_no_code(cli, monkeypatch):
    def open_until_full(path, *arguments, **keywords):
        if os.listdir("a"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return open(path, *arguments, **keywords)

    monkeypatch.setattr(deal, "open", open_until_full, raising=False)
    status, out, err = cli("deal --names - --out a", stdin="Ada\nBo")
    assert (status, out, os.listdir("a")) == (1, "", [])
    assert "Bo.txt" in err


@pytest.mark.parametrize("rules", ["classic", "hunt", "survey"])
def test_each_student_gets_a_row_on_their_own_board(cli, rules):
    names = "Ada Byron\nB. Li\nCy\nDee"
    dealt = csv_rows(cli(f"deal --rules {rules} --seed 1 --names - --out week", stdin=names))
    Path("in").mkdir()
    write_win("in/ada_byron.MOVES", game.load_board("week/Ada Byron.txt"))
    write_win("in/b. li", game.load_board("week/B. Li.txt"))
    write_win("cy", game.load_board("week/Cy.txt"))
    cli("--board", dealt[2]["code"], "--moves", "cy", "--record", "in/dee helped.txt")
    Path("in/ed.txt").write_text("dig 0 0")
    Path("in/.DS_Store").write_bytes(b"\0")
    rows = cli("grade --boards week in --json").json_lines
    assert [row["name"] for row in rows] == ["Ada Byron", "B. Li", "Cy", None, "Dee"]
    assert [row["status"] for row in rows] == ["won", "won", "won", None, None]
    assert [row["board"] for row in rows[:3]] == [row["code"] for row in dealt[:3]]
    assert "ed.txt" in rows[3]["error"]
    assert [key for key, value in rows[4].items() if value is not None] == ["error", "name"]
    alone = cli("grade --board week/Cy.txt cy --json").json
    assert alone | {"file": None, "name": "Cy"} == rows[2] | {"file": None}

    assert "--seed" in cli("grade --boards week --seed 1 in").refusal
    assert "nowhere" in cli("grade --boards nowhere in").refusal


CLASS = [
    *("Ada Byron", "Bo", "Zo\xeb M\xfcller", "S\xf8ren O'Neil", "Ann Lee", "Mary Ann Lee"),
    *("Li Wei", "Wei Li", "Cy 1", "Cy 11", "Li", "Li Li", "An Na", "Anna", "ed@example.org"),
    "\u674e\u660e",
]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("Zoe Muller homework.txt", CLASS[2]),
        ("MU\u0308LLER, Zoe\u0308.txt", CLASS[2]),
        ("Ada Byron (1).txt", "Ada Byron"),
        ("Ada Byron_4711_assignsubmission_file_/my board.txt", "Ada Byron"),
        ("byronada_12_34_week1.txt", "Ada Byron"),
        ("AdaByronWeek1.txt", "Ada Byron"),
        ("soren-oneil.txt", CLASS[3]),
        ("Mary Ann Lee.txt", "Mary Ann Lee"),
        ("Lee, Ann.txt", "Ann Lee"),
        ("Wei Li.txt", "Wei Li"),
        ("Li Li.txt", "Li Li"),
        ("Anna_1_file/Anna.txt", "Anna"),
        ("ed@example.org.txt", "ed@example.org"),
        ("cy11.txt", "Cy 11"),
        ("\u674e\u660e\u4f5c\u4e1a.txt", CLASS[-1]),
        ("Cy (1).txt", None),
        ("Cy week 1.txt", None),
        ("board.txt", None),
        ("Ada.txt", None),
        ("Bo/Ada Byron.txt", None),
    ],
)
def test_a_script_belongs_to_the_student_whose_names_are_in_its_path(cli, path, name):
    cli("deal --board classic --names - --out week", stdin="\n".join(CLASS))
    file = Path("marked by Bo", path)
    file.parent.mkdir(parents=True)
    file.write_text("up")
    row, *absent = cli("grade", "--boards", "week", "marked by Bo", "--json").json_lines
    assert (row["name"], row["error"] is None) == (name, name is not None)
    assert {other["name"] for other in absent} == set(CLASS) - {name}


def test_files_that_cannot_be_played_are_still_their_students(cli):
    cli("deal --board classic --names - --out week", stdin="Ada\nBo\nCy")
    for student in ("Ada", "Bo", "Cy"):
        os.makedirs(f"in/{student}")
    Path("in/Ada/work.docx").write_bytes(b"PK\3\4\0\0")
    cli("--board classic --moves classic.moves --record in/Bo/work.txt")
    cli("--board lesson01 --moves - --record in/Cy/work.txt", stdin="resign")
    for given in ("in", "in/*"):
        rows = cli(f"grade --boards week {given} --json").json_lines
        assert [(row["name"], row["status"]) for row in rows] == [
            ("Ada", None),
            ("Bo", "won"),
            ("Cy", None),
        ]


def test_only_a_board_in_the_folder_makes_a_student(cli):
    codes = cli("deal --names - --out week", stdin="Ada\nBo").out
    Path("week/codes.csv").write_text(codes)
    Path("week/class.txt").write_text("Ada\nBo")
    Path("week/Cy.txt").write_text("damaged")
    for name in ("Ada class 7", "Cy"):
        Path(name).write_text("up")
    ran = cli("grade", "--boards", "week", "Ada class 7", "Cy", "--json")
    ada, cy, bo = ran.json_lines
    assert (ada["name"], ada["error"], cy["name"], bo["name"]) == ("Ada", None, "Cy", "Bo")
    assert "Cy.txt" in cy["error"]
    assert "codes.csv" in ran.err


def test_lines_that_were_passed_over_are_named(cli):
    Path("wall").write_text("My first island\n" + WALL)
    script = "Ada Byron\ndig 2 2"
    graded = cli("grade --board wall - --json", stdin=script)
    assert "'Ada Byron'" in graded.json["passed_over"]
    assert "'Ada Byron'" in cli("grade --board wall -", stdin=script).out
    assert "'Ada Byron'" in cli("--board wall --moves -", stdin=script).err
    for command in ("deal --board", "hint --board", "check", "sweep --all", "--plain --board"):
        _, out, err = cli(f"{command} wall")
        assert "'My first island'" in (out if "--plain" in command else err)


def test_a_hint_costs_a_star_and_a_hunt_counts_misses(cli):
    Path("wall").write_text(WALL)
    for script, stars in (("mark 2 0\nmark 2 3\ndig 2 2", 3), ("hint\ndig 2 2", 1), ("up", 0)):
        assert cli("grade --board wall - --json", stdin=script).json["stars"] == stars
    assert cli("grade --board wall --rules hunt - --json", stdin="dig 2 1").json["misses"] == 1


def test_start_grades_a_seed_on_the_board_that_deal_makes(cli):
    dealt = cli("deal --seed 1 --logic easy --code").out.strip()
    write_win("ada", game.parse_board(dealt))
    assert "--start 4 4" in cli("grade --seed 1 --logic easy ada --json").refusal
    own = cli("grade --seed 1 --start own - --json", stdin="dig 0 1").json
    assert own["board"] == cli("deal --seed 1 --start 0 1 --code").out.strip()
    assert cli("grade --seed 1 --deal random - --json", stdin="up").json["error"] is None
    assert "--seed" in cli("grade --board classic --start own ada").refusal
    started = cli("grade --seed 1 --logic easy --start 4 4 ada --json")
    assert (started.json["status"], started.json["board"], started.err) == ("won", dealt, "")
    for options in ("", "--daily", "--seed 1 --deal random"):
        assert "--start" in cli(f"grade {options} --start 4 4 ada").refusal
    assert "9 9" in cli("grade --seed 1 --start 9 9 ada").refusal


def test_check_takes_several_boards_and_goes_on_after_a_bad_one(cli):
    cli("deal --seed 1 --count 2 --out a")
    rows = cli("check a classic --json").json_lines
    assert [Path(row["file"]).name for row in rows] == ["board-1.txt", "board-2.txt", "classic"]
    assert rows[2] == {"file": "classic", **cli("check classic --json").json, "error": None}
    status, out, err = cli("check missing classic")
    assert status == 2
    assert out.endswith(cli("check classic").out)
    assert err.startswith("missing: ")


def test_today_is_local_for_a_person_and_utc_for_a_program(cli, monkeypatch):
    monkeypatch.setattr(
        time, "gmtime", lambda *_: time.struct_time((2026, 3, 4, 23, 0, 0, 2, 63, 0))
    )
    monkeypatch.setattr(
        time, "localtime", lambda *_: time.struct_time((2026, 3, 5, 1, 0, 0, 3, 64, 0))
    )
    assert cli("deal --daily --json").json["seed"] == 20260304
    assert cli("--daily --plain --json", stdin="resign").json_lines[-1]["seed"] == 20260304
    assert cli("--daily --moves - --json", stdin="resign").json["seed"] == 20260304
    assert "2026-03-06" in cli("--daily 2026-03-06 --plain").refusal
    assert cli("--daily 2026-03-06 --moves -").status == 0
    cli("--daily --plain --record r", stdin="resign")
    replay = cli("--moves r --json").json
    assert (replay["seed"], replay["assisted"]) == (20260305, False)
