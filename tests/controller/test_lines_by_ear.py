"""Line mode for a listener: hints by the step, the expedition, endings and the daily."""

import re
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.controller.game_manager import GameManager
from game.controller.lines.dialogue import HOW_CELLS_ARE_NAMED
from game.controller.lines.game import LineGame
from game.engine.campaigns import EXPEDITION, VOYAGE
from game.engine.origin import daily_origin, fixed_origin, local_today
from game.engine.session import Session
from game.model.move import Action, Move
from game.model.position import Status
from game.model.setup import Rules
from game.solver.odds import find_odds
from game.storage.catalog import lessons, load_origin
from tests.controller.test_lines import answers, moves_of, numbers_in, typing
from tests.support.fake_screen import WALL
from tests.support.games import SMALL, board_of, session_after


@pytest.fixture
def talk(capsys):
    """Type lines into a game. Return the game that they end on, and the answers."""

    def talk(lines, origin=SMALL, **options):
        if isinstance(origin, str):
            origin = fixed_origin(board_of(origin))
        manager = GameManager(origin, autosave=True)
        LineGame(manager, typing(lines), **options).converse()
        manager.close()
        return manager.session, answers(capsys.readouterr().out)

    return talk


def logical_win(origin, *, marking=True):
    """Return the lines that win a board that starts open, with no guess."""
    session = Session(origin)
    position = session.position
    while not position.is_over:
        odds = find_odds(position)
        if marking:
            for index in sorted(set(odds.traps()) - position.marks):
                session.play(Move(Action.MARK, position.grid.cell(index)))
        session.play(Move(Action.DIG, position.grid.cell((odds.treasures() or odds.safe())[0])))
    return "/".join(moves_of(session))


def test_a_hint_comes_a_step_at_a_time_and_is_logged_once(talk):
    steps = session_after(WALL, "dig 0 0").hint().steps
    session, said = talk("dig 0 0/hint/mark 2 0" + "/hint" * len(steps), WALL)
    assert len(steps) > 1
    assert not any(step.text in said[2] for step in steps)
    for step, answer in zip(steps, said[4:-1], strict=True):
        assert [other for other in steps if other.text in answer] == [step]
    assert moves_of(session).count("hint") == 1


def test_a_dig_ends_the_hint_that_was_being_heard(talk):
    session, _ = talk("dig 0 0/hint/dig 2 1/hint", WALL)
    assert moves_of(session).count("hint") == 2


def test_a_script_gets_the_whole_hint():
    session = session_after(WALL, "dig 0 0")
    message = session.play(Move(Action.HINT)).message
    assert all(step.text in message for step in session.hint().steps)


def test_repeat_says_the_last_answer_again_past_slips_and_boards(talk):
    _, said = talk("dig 0 3/repeat/dug/board/repeat/repeat", quiet=True)
    assert said[1] == said[2] == said[5] == said[6]


def test_marks_lists_the_marks_and_the_notes(talk):
    _, said = talk("mark 2 1/mark 0 0/note 3 3/note 0 3/dig 0 3/marks")
    marks, notes = map(numbers_in, said[-2].splitlines())
    assert (marks, notes) == ([0, 0, 2, 1, 6], [3, 3])


def test_todo_in_a_hunt_skips_numbers_that_need_nothing_but_says_what_they_rule_out(talk):
    _, said = talk("mark 2 2/todo", load_origin("hunt01"))
    *needs, ruled_out = said[2].splitlines()
    assert [numbers_in(line)[1:3] for line in needs] == [[1, 2], [1, 3]]
    assert numbers_in(ruled_out) == [3, 2]


@pytest.mark.parametrize(
    ("words", "preset", "logic", "rules"),
    [
        ("deep", "classic", "deep", Rules.CLASSIC),
        ("hunt deep", "classic", "deep", Rules.HUNT),
        ("deep hunt/new", "classic", "deep", Rules.HUNT),
        ("medium", "medium", None, Rules.CLASSIC),
        ("medium logic", "classic", "medium", Rules.CLASSIC),
        ("expert medium", "expert", "medium", Rules.CLASSIC),
        ("easy medium", "medium", "easy", Rules.CLASSIC),
    ],
)
def test_new_takes_a_logic(talk, words, preset, logic, rules):
    session, _ = talk(f"new {words}")
    setup = session.origin.setup
    assert (setup.preset, setup.logic, setup.rules) == (preset, logic, rules)


@pytest.mark.parametrize(
    "line",
    [
        "new easy hard",
        "new hunt deep 2",
        "expedition 51",
        "expedition x",
        "new lesson 99",
        "new survey expert",
        "new daily 2026-02-30",
        "new daily 2999-1-1",
    ],
)
def test_a_game_that_cannot_be_had_is_refused_in_one_line(talk, line):
    session, said = talk(f"mark 0 0/{line}")
    assert moves_of(session) == ["mark 0 0"]
    assert said[2].count("\n") == 1


def test_the_first_launch_is_easy_and_names_the_expedition(cli):
    first = answers(cli("--plain", stdin="dig 4 4").out)[0]
    assert "easy logic" in first
    assert "assisted" not in first
    assert "'expedition'" in first


@pytest.mark.parametrize("options", ["--quiet", "--quiet --rules hunt"])
def test_the_first_dealt_board_is_easy_even_after_a_daily(cli, options):
    cli("--daily --quiet", stdin="resign")
    assert "easy logic" in cli(options).out


@pytest.mark.parametrize("start", ["--daily", "--board lesson01", "--board expedition01", "drill"])
def test_the_row_is_said_to_come_first_before_any_cell_is_named(cli, start):
    cli("--daily --quiet", stdin="resign")
    before, said, _ = cli(f"{start} --quiet", stdin="todo").out.partition(HOW_CELLS_ARE_NAMED)
    assert said
    assert not re.search(r"\d \d", before)


def test_a_lesson_says_again_that_the_row_comes_first(talk):
    _, said = talk("new lesson1/new")
    assert [HOW_CELLS_ARE_NAMED in answer for answer in said[:3]] == [True, True, False]


def test_the_last_lesson_leads_to_the_expedition(talk):
    origin = lessons(Rules.HUNT)[-1].origin()
    session, said = talk(f"{logical_win(origin)}/continue/continue", origin)
    assert all(chapter.name in said[-3] for chapter in EXPEDITION.chapters)
    assert session.origin.name == "expedition01"
    assert EXPEDITION.chapters[0].idea in said[-2]


def test_a_won_hunt_keeps_its_stars_and_leads_on(talk):
    origin = load_origin("expedition01")
    session, said = talk(f"{logical_win(origin, marking=False)}/continue", origin)
    assert "2 of 3 stars" in said[-3]
    assert session.origin.name == "expedition02"
    session, said = talk("expedition/continue")
    assert numbers_in(said[1].splitlines()[0]) == [2, 150]
    assert session.origin.name == "expedition02"


def test_the_end_of_a_chapter_offers_the_voyage_which_keeps_its_own_stars(talk):
    origin = load_origin("expedition10")
    first_survey = logical_win(load_origin("voyage01"))
    _, said = talk(logical_win(origin), origin)
    assert "'voyage'" in said[-2]
    session, said = talk(f"voyage/continue/{first_survey}/voyage/continue")
    assert all(island.name in said[1] for island in VOYAGE.chapters)
    assert [numbers_in(said[line])[:2] for line in (1, -3)] == [[0, 90], [3, 90]]
    assert session.origin.name == "voyage02"


def test_a_lost_hunt_keeps_its_layout_to_itself(talk):
    lines = "resign/board/row 0/row 1/row 2/around 1 1"
    session, said = talk(f"expedition 2/{lines}")
    assert session.position.status is Status.LOST
    assert not re.search(r"[*$]|missed|: trap", "".join(said[2:]))


@pytest.mark.parametrize("ending", ["resign", "dig 0 0"])
def test_a_lost_code_keeps_its_layout_to_itself(cli, small, ending):
    code = cli(f"deal --board {small} --code").out.strip()
    lines = f"mark 0 1/{ending}/board/row 1/column 0/around 2 2/marks/todo/status/review/hint"
    out = cli(f"--plain --board {code}", stdin=lines.replace("/", "\n")).out
    assert "You lose" in out
    assert not re.search(r"[*$]| !|missed|: trap\b(?! dug)|wrong mark|right mark", out)


def test_the_ending_names_the_gamble_and_hint_says_why(talk):
    session, said = talk("dig 0 0/dig 2 1/dig 2 2/hint", WALL, quiet=True)
    assert re.search(r"1 of 3 stars.*\n.*2 1", said[3])
    assert "2 1" in said[4]
    assert "hint" not in moves_of(session)


def test_a_daily_ends_on_its_result_with_no_board_and_reopens_on_it(talk):
    today = local_today()
    _, said = talk(f"new daily/{logical_win(daily_origin(today))}")
    share = said[-2][said[-2].index(f"Trapsweeper daily {today}") :].splitlines()[:4]
    assert "Streak 1 day" in share[2]
    assert "0  1  2  3" not in said[-2]

    yesterday = str(date.fromisoformat(today) - timedelta(days=1))
    session, said = talk("new daily/new daily yesterday")
    assert "\n".join(share) in said[1]
    assert f"'new daily {yesterday}'" in said[1]
    assert "0  1  2  3" not in said[1]
    assert (session.origin.daily, session.assisted) == (yesterday, True)


def test_a_daily_that_was_begun_goes_on_after_midnight(talk, monkeypatch):
    yesterday = str(date.fromisoformat(local_today()) - timedelta(days=1))
    with monkeypatch.context() as before_midnight:
        before_midnight.setattr("game.controller.game_manager.local_today", lambda: yesterday)
        talk("new daily yesterday/down")
    session, _ = talk("new daily yesterday")
    assert (session.origin.daily, moves_of(session), session.assisted) == (
        yesterday,
        ["down"],
        False,
    )


SURVEY = """\
4 5
o o o $ $
o o o x o
o x $ $ o
o o o o o
start 0 0
rules survey
surveyed rows 0 1 2 cols 4
"""


@pytest.fixture
def survey():
    Path("survey.txt").write_text(SURVEY)
    return load_origin("survey.txt")


def test_a_printed_survey_has_its_totals_in_the_margins(talk, survey):
    _, said = talk("note 3 0 safe/3 1/note a/dig 0 4/board", survey, quiet=True)
    _headings, *rows, below = (line.split() for line in said[-2].splitlines())
    assert [row[6:] for row in rows] == [["=1"], ["=0"], ["=2"], []]
    assert below == [".", ".", ".", ".", "=0"]
    assert rows[3][1:3] == ["?s", "?a"]


def test_when_quiet_each_total_is_said_at_the_start_and_as_it_changes(talk, survey):
    _, said = talk("dig 0 4/mark 1 3", survey, quiet=True)
    assert [re.findall(r"(\w+ \d) has (\w+) treasure", answer) for answer in said[:3]] == [
        [("Row 0", "two"), ("Row 1", "no"), ("Row 2", "two"), ("Column 4", "one")],
        [("Row 0", "one"), ("Column 4", "no")],
        [],
    ]


def test_the_totals_and_the_kinds_of_note_are_said(talk, survey):
    _, said = talk("note 3 0 safe/note 3 1 b/todo/row 2/column 4/row 3/marks", survey, quiet=True)
    todo, row, column, plain_row, marks = said[3:-1]
    assert "Row 0 needs two treasures among 0 3 and 0 4.\n" in todo
    assert "Column 4 needs one treasure among 0 4, 2 4 and 3 4.\n" in todo
    assert "No treasure is left in row 1.\n" in todo
    assert row.startswith("Row 2, with two treasures still buried")
    assert column.startswith("Column 4, with one treasure still buried")
    assert re.match(r"Row 3, column 0: .* safe; column 1: .* group B", plain_row)
    assert "safe: 3 0.\nNoted as group B: 3 1." in marks


@pytest.mark.parametrize(
    "board", ["hunt01", "hunt02", "hunt03", "expedition01", "survey01", "survey02"]
)
def test_nothing_is_named_by_its_colour(talk, board):
    origin = load_origin(board)
    _, said = talk(f"help all/hint/hint/hint/{logical_win(origin)}/review", origin)
    assert "gold" not in "".join(said).lower()


def test_the_review_does_not_count_a_proved_trap_as_a_gamble(talk):
    _, said = talk("dig 0 0/dig 2 2/review", "oooo/oooo/oox$")
    assert "proved trap" in said[-2]
    assert "gamble" not in said[-2]
