import errno
import json
import os
import subprocess
import sys

import pytest

import game
from game.cli.main import SUBCOMMANDS
from game.engine.event import UNFAIR_DEAL
from tests.support.paths import FIXTURES, ROOT, RUN


def test_the_state_as_json(cli, small):
    state = cli("--board small --moves - --json", stdin="dig 0 3\nmark 0 0").json
    assert all(event.pop("message") for event in state["events"])
    assert state == json.loads("""
        {"format": 1, "rows": 4, "cols": 4, "status": "playing", "deal": "fixed", "assisted": true,
         "score": 10, "treasures": 2, "treasures_found": 1, "treasures_left": 1,
         "traps": 8, "marks": 1, "traps_left": 7, "correct_marks": null, "cursor": [0, 0],
         "grid": [["F","1","0","$0"], ["#","3","3","2"], ["#","#","#","#"], ["#","#","#","#"]],
         "layout": null, "seed": null, "rules": "classic", "notes": [], "bv": null,
         "note_kinds": [],
         "events": [{"line": 1, "move": "dig 0 3", "result": "treasure"},
                    {"line": 2, "move": "mark 0 0", "result": "marked"}]}""")


def test_every_result(cli, small):
    moves = "dig 1 0/dig 0 3/mark 0 0/unmark 0 0/down/dig 0 0/dig 2 0/undo/redo/undo/hint/resign"
    state = cli("--board small --moves - --json", stdin=moves.replace("/", "\n")).json
    assert " ".join(event["result"] for event in state["events"]) == (
        "opened treasure marked unmarked moved trap ignored undone redone undone answered resigned"
    )
    assert (state["layout"], state["correct_marks"]) == (["xoo$", "oooo", "$xxx", "xxxx"], 0)


def test_the_seed_is_told_only_at_the_end_and_deals_the_same_board(cli):
    during, after = cli("--plain --json", stdin="dig 2 3\nresign").json_lines[1:]
    assert (during["seed"], during["layout"], during["assisted"]) == (None, None, False)
    assert cli(f"deal --seed {after['seed']} --start 2 3 --json").json["layout"] == after["layout"]


def test_a_bot_gets_a_line_for_every_line(cli, small):
    states = cli(
        "--board small --plain --json", stdin=b"dig 0 3\n\n1 1\ndig 9 9\n\0\xff\nquit\nup"
    ).json_lines
    assert ["error" in state for state in states] == [False, False, False, True, True, True, False]
    assert [len(state["events"]) for state in states] == [0] + [1] * 6
    assert all(state["score"] == 10 for state in states[1:])


def test_a_bot_is_answered_before_it_sends_more():
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen([sys.executable, RUN, "--plain", "--json"], env=env, **pipes) as bot:
        assert json.loads(bot.stdout.readline())["events"] == []
        bot.stdin.write(b"dig 4 4\n")
        bot.stdin.flush()
        assert json.loads(bot.stdout.readline())["grid"][4][4] == "0"


def test_deal_prints_boards_by_consecutive_seeds(cli):
    boards = cli("deal --seed -1 --count 3 --size 5x9 --start 1 2 --json").json_lines
    assert [(board["seed"], board["start"]) for board in boards] == [
        (seed, [1, 2]) for seed in (-1, 0, 1)
    ]
    texts = cli("--seed -1 deal --count 3 --size 5x9 --start 1 2").out.split("\n\n")
    assert [game.parse_board(text).layout for text in texts] == [
        board["layout"] for board in boards
    ]
    assert "".join(boards[0]["layout"]).count("x") == 7
    assert cli("deal --deal random --json").json["start"] is None


def test_deal_says_when_it_cannot_be_fair(cli):
    assert cli("deal --size 3x3 --count 2").err == UNFAIR_DEAL + "\n"
    assert cli("deal").err == ""


def test_hint_as_json(cli, tmp_path):
    (tmp_path / "f").write_text("ooooo\nooooo\nxo$xo\nstart 0 0")
    advice = cli("hint --board f --json").json
    assert advice["exact"]
    assert advice["odds"] == [[None] * 5, [None] * 5, ["1/2", "1/2", "0/1", "1/2", "1/2"]]
    assert advice["hint"].pop("text")
    assert [step["safe"] for step in advice["hint"].pop("steps")] == [[], [[2, 2]]]
    assert advice["hint"] == {
        "move": "dig 2 2",
        "certain": True,
        "because": [[1, 0], [1, 1]],
        "uses_total": False,
        "pattern": "1-1",
        "lines": [],
    }
    assert cli("hint --board f --moves - --json", stdin="dig 2 0").json["hint"] is None


def test_review_as_json_and_in_words(cli, tmp_path):
    (tmp_path / "f").write_text("ooooo\nooooo\nxo$xo")
    cli("--board f --moves - --record r", stdin="dig 0 0\ndig 0 0\ndig 2 1\ndig 2 2")
    assert cli("review r --json").json["digs"] == [
        {"move": "dig 0 0", "risk": "2/15", "verdict": "first"},
        {"move": "dig 2 1", "risk": "1/2", "verdict": "gamble", "missed": "1-1"},
        {"move": "dig 2 2", "risk": "0/1", "verdict": "safe"},
    ]
    missed_hint = cli("hint --board f --moves - --json", stdin="dig 0 0").json["hint"]
    assert missed_hint["steps"][-1]["text"] in " ".join(cli("review r").out.split())
    assert cli("review f").refusal.startswith("f:1: ")
    assert cli("review").refusal


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("--size 3x3 --traps 9", "9 3x3 8"),
        ("--size 3x3 --traps 5 --treasures 5", "3x3 --traps --treasures"),
        ("--size 257x2", "256"),
        ("--size 0x4", "1 row"),
        ("--size big", "--size 'big' ROWSxCOLS"),
        ("--traps -1", "traps 0"),
        ("--seed 1.5", "--seed '1.5'"),
        ("--seed", "--seed"),
        ("--daily 2026-02-30", "--daily '2026-02-30' YYYY-MM-DD"),
        ("--preset expret", "'expret' 'expert'"),
        ("--bord classic", "'--bord' '--board'"),
        ("deal --cuont=2", "'--cuont' '--count'"),
        ("scroes", "'scroes' 'scores'"),
        ("lesson01", "--board lesson01"),
        ("scores --seed 1", "'--seed' scores"),
        ("--moves a --moves b", "--moves"),
        ("deal --board a --board b", "--board"),
        ("--moves nothing", "nothing:"),
        ("--board classic --seed 0", "--board --seed"),
        ("--daily --traps 0", "--daily --traps"),
        ("--preset medium --size 9x9", "--preset --size"),
        ("--logic easy --deal safe", "--logic --deal safe"),
        ("--resume --daily", "--resume --daily"),
        ("--json", "--json --moves --plain"),
        ("--watch", "--watch --moves"),
        ("--watch --moves - --json", "--watch --json"),
        ("--size 4x4 --traps 13 --deal fair --plain", "4x4 --traps --deal"),
        ("--size 4x4 --traps 13 --deal fair --moves -", "4x4 --traps --deal"),
        ("deal --size 2x2 --logic hard", "2x2 --logic"),
        ("deal --start 8 0", "8 7"),
        ("autoplay --games 0", "--games 0 1"),
        ("autoplay --size 3x3 --deal fair --games 900 --jobs 2", "3x3 --deal"),
    ],
)
def test_bad_options_get_one_message_that_names_them(cli, arguments, named):
    message = cli(arguments).refusal
    assert [word for word in named.split() if word not in message] == []


def test_a_deal_that_fails_in_a_script_names_the_line_and_the_flag(cli):
    message = cli("--size 4x4 --traps 13 --deal fair --moves -", stdin="up\ndig 0 0").refusal
    assert message.startswith("<stdin>:2: ")
    assert "--traps" in message


@pytest.mark.parametrize("command", ["", *SUBCOMMANDS])
def test_help_puts_examples_before_options(cli, command):
    text = cli(f"{command} --help").out
    assert text.index("examples:") < text.index("options:")
    assert max(map(len, text.splitlines())) <= 80


def test_the_module_and_the_script_are_one_program():
    for program in ([RUN], ["-m", "game"]):
        output = subprocess.check_output(
            [sys.executable, *program, "--version"], cwd=ROOT, text=True
        )
        assert output == f"trapsweeper {game.__version__}\n"


def test_an_old_python_gets_one_line():
    code = "import sys; sys.version_info = (3, 9); import game"
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "3.10" in ran.stderr
    assert "python.org" in ran.stderr


def test_a_legacy_code_page_never_raises():
    env = os.environ | {"PYTHONIOENCODING": "cp437"}
    ran = subprocess.run(
        [sys.executable, RUN, "--plain"], input="\u5b9d\n".encode(), env=env, capture_output=True
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"\\u5b9d" in ran.stdout


def test_a_pipe_that_closes_early_is_no_error():
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, RUN, "deal", "--count", "999999"], **pipes) as dealer:
        dealer.stdout.close()
        assert (dealer.stderr.read(), dealer.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_exit_1():
    with open("/dev/full", "w") as full:
        ran = subprocess.run([sys.executable, RUN, "deal"], stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (1, os.strerror(errno.ENOSPC).encode() + b"\n")


@pytest.mark.parametrize("arguments", ["--daily --plain", "--resume", "scores", "review"])
def test_a_python_without_sqlite_says_so(cli, arguments):
    cli("--plain", stdin="dig 0 0")
    code = "import sys; sys.modules['_sqlite3'] = None; from game.cli.main import main; main()"
    command = [sys.executable, "-c", code, *arguments.split()]
    ran = subprocess.run(command, input="dig 0 0", cwd=ROOT, capture_output=True, text=True)
    assert "sqlite3" in ran.stdout + ran.stderr
    assert "Traceback" not in ran.stderr


def test_drills_need_no_sqlite():
    code = "import sys; sys.modules['_sqlite3'] = None; from game.cli.main import main; main()"
    ran = subprocess.run(
        [sys.executable, "-c", code, "drill", "--json"], cwd=ROOT, capture_output=True
    )
    assert b'"pattern": "1-1"' in ran.stdout


def test_a_value_is_not_taken_for_a_command(cli, tmp_path):
    (tmp_path / "deal").write_text("x$")
    assert cli("--board deal --json deal").json["layout"] == ["x$"]
    assert cli("--out deal deal").refusal.startswith("--out deal: ")


@pytest.mark.parametrize("options", ["--json", "--json --daily", "--rules=hunt --json --seed 1"])
def test_a_command_may_follow_its_options(cli, options):
    assert cli(f"{options} hint").json["odds"] == cli(f"hint {options}").json["odds"]


@pytest.mark.parametrize("beginning", ["up\n", (FIXTURES / "format-1" / "record.txt").read_text()])
def test_slow_reading_of_moves_gives_a_sign_of_life_at_a_terminal(cli, monkeypatch, beginning):
    monkeypatch.setattr("game.model.progress.NOTICEABLE_SECONDS", 0)
    never_played = beginning + "oops"
    assert cli("--moves -", stdin=never_played).err.count("\n") == 1
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert cli("--moves -", stdin=never_played).err.count("\n") == 2


def test_a_later_option_overrides_a_wrappers_default(cli):
    assert cli("deal --seed 1 --seed 2").out == cli("deal --seed 2").out


def test_a_start_with_no_options_goes_on_unless_it_is_recorded(cli, small):
    cli("--board small --plain", stdin="dig 0 3")
    assert "You win" in cli("--plain", stdin="dig 2 0").out
    cli("--board small --plain", stdin="dig 0 3")
    cli("--plain --record r", stdin="resign")
    assert cli("--moves r --json").json["rows"] == 8
