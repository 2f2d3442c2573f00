"""Line mode, through the command line. Its output is words, so some of these tests read them."""

import re
from itertools import product
from pathlib import Path

import pytest

from game.controller.lines.dialogue import LINE_COMMANDS
from game.controller.lines.game import LineGame
from game.engine.drill import deal_drill
from game.engine.event import NOW_ASSISTED
from game.engine.session import GAME_OVER
from game.model.move import Action
from game.model.position import FaceKind, Status
from game.model.setup import Deal, Rules
from game.model.words import cell_text
from game.solver.proof.patterns import Pattern
from game.storage.catalog import lessons, load_origin
from game.storage.store import Store
from tests.support.fake_screen import context_of, dealt, screen_of
from tests.support.games import SMALL, play, winning_moves


def typing(lines):
    """Return a stand-in for `input` that types these lines, which are separated by slashes."""
    left = lines.split("/")

    def ask(prompt):
        print(prompt, end="")
        if not left:
            raise EOFError
        return left.pop(0)

    return ask


def converse(manager, lines, **options):
    """Type lines into the manager's game. Return the game it ends on."""
    LineGame(manager, typing(lines), **options).converse()
    return manager.session


def session_after(lines, origin=SMALL, **options):
    return converse(context_of(origin).manager, lines, **options)


def moves_of(session):
    return [str(logged.move) for logged in session.log]


def answers(out):
    """Split the output at the prompts. Item 0 is the introduction, and item N answers line N."""
    return re.split(r"^> ", out, flags=re.M)


def numbers_in(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


@pytest.fixture
def plain(cli, small):
    def talk(lines, game="--board small"):
        ran = cli(f"--plain {game}", stdin=lines.replace("/", "\n"))
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return talk


def test_a_whole_game_in_words(plain):
    _, dug, marked, won, _ = answers(plain("dig 0 3/mark 0 0/dig 2 0"))
    assert "+10" in dug
    assert re.search(r"Score 10 .*\+5.*Treasures 1 .*Traps 7 ", marked)
    assert re.search(r"You win.* 25", won)


def test_a_row_and_the_cells_around_one_can_be_heard(plain):
    *_, row_0, row_2, around, _ = answers(plain("dig 0 3/mark 0 0/row 0/row 2/around 0 0"))
    assert re.search(r"0: marked.*1: a 1.*2: a 0.*3: a 0.*treasure", row_0)
    assert re.search(r"0 to 3: covered", row_2)
    assert re.search(r"0 0, marked.*0 1: a 1.*1 0: covered.*1 1: a 3", around)


def test_coordinates_alone_ask_for_the_action(capsys):
    session = session_after("0 0/f/0 3/dig/1 0/cancel/3 3//dig")
    assert moves_of(session) == ["mark 0 0", "dig 0 3", "dig 0 3"]  # the last is at the cursor
    assert capsys.readouterr().out.count("chord): ") == 4


def test_a_bad_line_is_told_and_asked_again(plain):
    _, *refusals, dug, _ = answers(plain("dig 9 9/arond/row 7/board 1/dig 0 3"))
    for refusal, token in zip(refusals, ["9 9", "'around'", "0 to 3", "'board'"], strict=True):
        assert token in refusal
        assert refusal.count("\n") == 1
    assert "Score 10" in dug


def test_quiet_stops_the_board_being_read_out(plain):
    assert plain("quiet/mark 0 0/mark 0 1/board").count("0  1  2  3") == 2


def test_when_quiet_it_reads_the_new_edge_and_says_the_score_only_when_it_changes(plain):
    out = plain("dig 0 3/mark 0 0/dig 1 0", "--board small --quiet")
    edge = answers(out)[1].splitlines()[1]
    assert numbers_in(edge) == [0, 1, 1, 1, 1, 3, 1, 2, 3, 1, 3, 2]  # row, column, number
    assert re.findall(r"Score (\d+)", out) == ["0", "10"]
    assert "#" not in out


def test_todo_and_around_say_what_each_number_still_needs(plain):
    out = plain("dig 0 3/mark 2 2/todo/around 1 3")
    assert "The 1 at 0 1 needs one trap among 0 0 and 1 0.\n" in out
    assert "> The 2 at 1 3 needs one more trap at 2 3. Above left" in out
    assert "needs one trap and one treasure among 2 2 and 2 3" in plain("todo", "--board hunt01")


@pytest.mark.parametrize("game", ["--seed 3", "--seed 3 --rules hunt"])
def test_a_value_never_runs_into_a_row_and_column(plain, game):
    out = plain(
        "dig 2 1/todo/around 3 3/row 3/hint/odds/mark 0 0/down/dig 4 3/resign", f"{game} --quiet"
    )
    assert not re.findall(r"(?<!\d )\d+%?[.,:;]? \d+ \d+|\d+ \d+[.:;] \d", out)


def test_drills_and_the_coach_work_in_words(cli, plain):
    row, col = deal_drill(Pattern.ONE_TWO, 5).hint.cell
    out = cli("drill 1-2 --seed 5 --quiet", stdin=f"dig 99 0\n{row} {col}\nhint\nquit").out
    _, off_the_board, right, given_up, _ = answers(out)
    assert "99 0" in off_the_board
    assert "1 of 1" in right
    assert "1 of 2" in given_up
    assert "1-2" in given_up
    _, coach, drill, _, status, _ = answers(plain("coach/drill chain/quit/status"))
    assert re.search(r"1-2 pattern: \D*2\D*1", coach)
    assert "chain" in drill
    assert "Treasures 2" in status


def test_a_drill_refuses_the_marks_that_a_game_would(cli):
    position = deal_drill(Pattern.ONE_TWO, 5).position
    cells = list(product(range(position.grid.rows), range(position.grid.cols)))
    covered = [cell_text(at) for at in cells if position.face_at(at).kind is FaceKind.COVERED]
    number = next(cell_text(at) for at in cells if position.face_at(at).kind is FaceKind.OPEN)
    lines = [f"unmark {number}", f"unmark {covered[0]}", *(f"mark {cell}" for cell in covered)]
    out = cli("drill 1-2 --seed 5 --quiet", stdin="\n".join(lines)).out
    assert out.count("is not marked") == 2
    assert out.count("Marked") == position.traps_left < len(covered)


def test_drills_are_printed_for_programs(cli, home):
    drills = cli("drill count --seed 1 --json --count 3").json_lines
    assert [list(drill) for drill in drills] == [
        ["pattern", "grid", "traps", "safe", "trapped"]
    ] * 3
    assert drills[2] == cli("drill count --seed 3 --json").json
    assert "'chain'" in cli("drill chian").refusal
    assert not home.exists()


def test_the_review_sums_up_the_safe_digs_in_one_line(plain):
    out = plain("dig 2 3/dig 3 3/review", "--board lesson01")
    [summary] = answers(out)[3].splitlines()
    assert numbers_in(summary) == [2, 2]


def test_help_is_short_with_everything_behind_it(plain):
    _, short, same, everything, one, refusal, _ = answers(plain("help/?/help all/help m/help tdo"))
    assert short == same
    assert short.count("\n") <= 5
    assert "'help all'" in short
    assert all(f"\n{name}" in everything for name in (*Action, *LINE_COMMANDS))
    assert one.startswith("mark")
    assert one in everything
    assert "'todo'" in refusal


def test_after_a_loss_it_says_why_and_offers_more(plain):
    _, _, ending, review, _ = answers(plain("dig 0 3/dig 2 2/review"))
    verdict = ending.splitlines()[1]
    assert "2 2" in verdict
    assert verdict[:40] in review
    assert all(f"'{command}'" in ending for command in ("new", "retry", "review", "undo"))
    retried = session_after("dig 2 2/retry")
    assert (retried.origin.deal, retried.log) == (Deal.FIXED, [])


def test_a_lesson_leads_to_the_next(plain):
    start, dug, won, _ = answers(plain("dig 2 3/dig 3 3", "--board lesson01"))
    assert start.splitlines()[-1] != dug.splitlines()[-1]  # each ends with the lesson's stage
    assert "'continue'" in won
    session = session_after("dig 2 3/dig 3 3/continue", load_origin("lesson01"))
    assert session.origin.name == "lesson02"


def test_a_start_with_no_options_goes_on_where_the_player_stopped(plain):
    plain("mark 0 0")
    assert "Traps 7" in plain("", "")
    plain("dig 2 3/dig 3 3", "--board lesson01")
    start, continued, _ = answers(plain("continue", ""))
    assert "Lesson 2" in start
    assert "Traps 7" in continued


def test_lessons_lists_them_all_and_offers_the_first_that_is_not_won(plain):
    *_, listing, started, _ = answers(plain("dig 2 3/dig 3 3/lessons/continue", "--board lesson01"))
    assert all(lesson.title in listing for rules in Rules for lesson in lessons(rules))
    assert listing.count("(won)") == 1
    assert "Lesson 2" in started


@pytest.mark.parametrize("board", ["lesson01", "hunt01", "expedition01"])
def test_lessons_and_campaigns_keep_no_score(plain, board):
    out = plain("status/resign", f"--board {board}")
    assert "Treasures" in out
    assert "Score" not in out


def test_lines_that_arrive_together_share_one_save(plain, monkeypatch):
    saves = []
    save = Store.save
    monkeypatch.setattr(Store, "save", lambda *args, **more: saves.append(1) or save(*args, **more))
    plain("mark 0 0/unmark 0 0/" * 50 + "mark 0 0/")
    assert len(saves) == 2  # the second is on leaving
    assert "Traps 7" in plain("", "--resume")


def test_a_lesson_has_no_clock(plain):
    assert "Time" not in plain("status/dig 2 3/dig 3 3", "--board lesson01")


def test_a_player_who_has_won_a_few_games_is_not_told_the_rules(plain):
    greetings = [answers(plain("dig 0 3/dig 2 0"))[0] for _ in range(4)]
    assert ["counts the traps" in each for each in greetings] == [True, True, True, False]


def test_lines_that_the_reader_passed_over_are_named_first(cli):
    Path("titled.txt").write_text("My first board\n2 2\no x\no $\n")
    ran = cli("--plain --board titled.txt")
    assert "My first board" in (ran.err + ran.out).splitlines()[0]


def test_without_a_terminal_it_falls_back_and_says_why(cli):
    ran = cli("--seed 1", stdin="dig 4 4")
    assert "--plain" in ran.err
    assert "terminal" in ran.err
    assert answers(ran.out)[:2] == answers(cli("--seed 1 --plain", stdin="dig 4 4").out)[:2]


def test_columns_scores_and_other_games_can_be_asked_for(plain):
    out = plain("dig 0 3/column 3/resign/scores/new huge/q/board")
    _, _, column, _, scores, refusal, _ = answers(out)  # nothing is read after q
    assert re.search(r"0: a 0.*treasure.*1: a 2.*2 to 3: covered", column)
    assert "0 of 1" in scores
    assert "expert" in refusal


def test_odds_name_the_telling_cells_and_sum_up_the_rest(plain):
    odds = answers(plain("dig 2 1/odds", "--seed 3"))[2]
    assert re.search(r"\b0%\D+0 5, 1 6, 4 3, 4 5, 5 4 and 7 4\D+80%\D+2 6", odds)
    assert re.search(r"20%\D+16 ", odds)


def test_every_command_has_a_handler():
    assert set(LineGame(context_of("x$").manager, None).handlers) == set(LINE_COMMANDS)


def test_help_from_the_solver_is_said_to_assist(plain):
    told = [NOW_ASSISTED in answer for answer in answers(plain("hint/dig 4 4/hint/odds", ""))]
    assert told == [False, False, False, True, False, False]


@pytest.mark.parametrize(
    ("words", "rows", "rules", "name", "is_daily"),
    [
        ("", 8, Rules.CLASSIC, None, False),
        ("medium", 16, Rules.CLASSIC, None, False),
        ("hunt", 8, Rules.HUNT, None, False),
        ("hunt medium/new", 16, Rules.HUNT, None, False),
        ("daily hunt", 8, Rules.HUNT, None, True),
        ("lesson 1", 4, Rules.CLASSIC, "lesson01", False),
        ("expedition", 4, Rules.HUNT, "expedition01", False),
        ("expedition 2", 5, Rules.HUNT, "expedition02", False),
        ("survey", 8, Rules.SURVEY, None, False),
        ("daily survey", 8, Rules.SURVEY, None, True),
        ("voyage 2", None, Rules.SURVEY, "voyage02", False),
        ("survey 2", None, Rules.SURVEY, "survey02", False),
        ("hunt1", 4, Rules.HUNT, "hunt01", False),
    ],
)
def test_new_starts_the_game_that_its_words_name(words, rows, rules, name, is_daily):
    origin = session_after(f"new {words}").origin
    assert origin.setup.rules is rules
    assert rows in (origin.setup.grid.rows, None)
    assert (origin.name, bool(origin.daily)) == (name, is_daily)


def test_a_hunt_does_not_offer_the_chord(plain):
    assert "chord" not in plain("help all/2 3/cancel", "--board hunt01")


@pytest.mark.parametrize(
    ("lines", "assisted"), [("hint", False), ("hint/odds", False), ("hint/hint", True)]
)
def test_help_in_a_game_that_counts_can_need_asking_twice(lines, assisted):
    session = session_after(f"dig 4 4/{lines}", dealt(None), ask_first=True)
    assert session.assisted == assisted


def test_undoing_an_unassisted_win_needs_asking_twice():
    manager = context_of(dealt(None)).manager
    play(manager.session, "dig 4 4")
    play(manager.session, "/".join(winning_moves(manager.session)))
    assert converse(manager, "undo").position.status is Status.WON
    assert converse(manager, "undo/undo").position.status is Status.PLAYING


def test_a_move_after_the_end_is_answered_and_not_logged(capsys):
    session = session_after("dig 0 0/dig 0 3/hint/resign")
    assert (moves_of(session), session.cursor) == (["dig 0 0"], (0, 3))
    assert capsys.readouterr().out.count(GAME_OVER) == 3


@pytest.mark.parametrize("board", ["lesson01", "lesson04", "hunt01"])
def test_the_screen_and_line_mode_allow_the_same_moves(board):
    cells = [f"{row} {col}" for row in (2, 3) for col in range(4)]
    lines = ["mark 2 2", "mark 2 3", "mark 3 3", *(f"dig {cell}" for cell in cells * 2)]
    on_screen = screen_of(load_origin(board)).type(*lines).moves
    assert moves_of(session_after("/".join(lines), load_origin(board))) == on_screen
    assert 0 < len(on_screen) < len(lines)


def test_a_campaign_has_no_score_so_no_dig_speaks_of_points(cli):
    assert "points" not in cli("--quiet --board expedition01", stdin="dig 2 2\ndig 2 0").out
    assert "+10 points" in cli("--quiet --board classic", stdin="dig 0 0").out
