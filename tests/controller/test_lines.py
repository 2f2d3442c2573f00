import re

import pytest

from game.controller.lines.commands import LineCommand
from game.controller.lines.game import LineGame
from game.engine.drill import deal_drill
from game.model.move import Action
from game.solver.proof.patterns import Pattern
from tests.support.fake_screen import context_of


@pytest.fixture
def plain(cli, small):
    def talk(lines, game="--board small"):
        ran = cli(f"--plain {game}", stdin=lines.replace("/", "\n"))
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return talk


def test_a_whole_game_in_words(plain):
    out = plain("dig 0 3/mark 0 0/dig 2 0")
    assert "Treasure! +10 points." in out
    assert "Score 10 (+5 if your marks hold). Treasures 1 left. Traps 7 left." in out
    assert "You win! 2 treasures x 10 + 1 right mark x 5 = 25" in out


def test_a_row_and_the_cells_around_one_can_be_heard(plain):
    out = plain("dig 0 3/mark 0 0/row 0/row 2/around 0 0")
    assert (
        "Row 0, column 0: marked; column 1: a 1; column 2: a 0; column 3: a 0 on a dug treasure."
        in out
    )
    assert "Row 2, columns 0 to 3: covered." in out
    assert "At 0 0, marked. Right, 0 1: a 1. Below, 1 0: covered. Below right, 1 1: a 3." in out


def test_coordinates_alone_ask_for_the_action(plain):
    out = plain("0 0/f/0 3/dig/3 3//dig")
    assert out.count("Action at") == 3
    assert "Marked 0 0" in out
    assert "0 3 is already open" in out


def test_a_bad_line_is_told_and_asked_again(plain):
    out = plain("dig 9 9/arond/row 7/board 1/dig 0 3")
    for words in (
        "off the board",
        "did you mean 'around'",
        "from 0 to 3",
        "nothing after it",
        "Treasure!",
    ):
        assert words in out


def test_quiet_stops_the_board_being_read_out(plain):
    assert plain("quiet/mark 0 0/mark 0 1/board").count("0  1  2  3") == 2


def test_when_quiet_it_reads_the_new_edge_and_says_the_score_only_when_it_changes(plain):
    out = plain("dig 0 3/mark 0 0/dig 1 0", "--board small --quiet")
    assert "The new edge: At 0 1, a 1. At 1 1, a 3. At 1 2, a 3. At 1 3, a 2.\n" in out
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
    assert re.search(r"off the board.*Right, in.*A 1-2 pattern.*You have 1 of 2 right", out, re.S)
    out = plain("coach/drill chain/quit/status")
    assert re.search(
        r"1-2 pattern: needed 2 times, missed 1.*Drill: a chain.*Back in your game", out, re.S
    )


def test_drills_are_printed_for_programs(cli, home):
    drills = cli("drill count --seed 1 --json --count 3").json_lines
    assert [list(drill) for drill in drills] == [
        ["pattern", "grid", "traps", "safe", "trapped"]
    ] * 3
    assert drills[2] == cli("drill count --seed 3 --json").json
    assert "did you mean 'chain'" in cli("drill chian").refusal
    assert not home.exists()


def test_the_review_sums_up_the_safe_digs_in_one_line(plain):
    out = plain("dig 2 3/dig 3 3/review", "--board lesson01")
    assert "> 2 digs: 2 provably safe.\n" in out


def test_help_lists_every_move_and_command(plain):
    out = plain("help")
    assert all(f"\n{name}" in out for name in (*Action, *LineCommand))


def test_after_a_loss_it_says_why_and_offers_more(plain):
    out = plain("dig 0 3/dig 2 2/review/retry/status/new/status")
    assert out.count("proved that 2 2 was a trap") == 2
    assert out.index("Game: fixed board") < out.index("Game: fair deal")


def test_a_lesson_leads_to_the_next(plain):
    out = plain("dig 2 3/dig 3 3/continue", "--board lesson01")
    assert out.index("A number counts") < out.index("A treasure shows") < out.index("The 2 at 2 1")


def test_an_unfinished_game_is_offered(plain):
    plain("mark 0 0")
    out = plain("continue", "")
    assert out.index("unfinished game") < out.index("(+5 if your marks hold)")


def test_without_a_terminal_it_falls_back_and_says_why(cli):
    ran = cli("--seed 1", stdin="dig 4 4")
    assert "line mode (--plain), because input or output is not a terminal" in ran.err
    assert "4 4 is safe" in ran.out


def test_columns_scores_and_other_games_can_be_asked_for(plain):
    out = plain("dig 0 3/column 3/resign/scores/new medium/new lesson 2/new daily/new huge/q/board")
    assert "Column 3, row 0: a 0 on a dug treasure; row 1: a 2; rows 2 to 3: covered." in out
    for words in ("0 of 1 (0%)", "16x16", "Lesson 2", "daily, fair deal", "'new' takes classic"):
        assert words in out


def test_odds_name_the_telling_cells_and_sum_up_the_rest(plain):
    out = plain("dig 2 1/odds", "--seed 3")
    assert "0% at 0 5, 1 6, 4 3, 4 5, 5 4 and 7 4. It is 80% at 2 6." in out
    assert "20% at the other 16 covered cells." in out


def test_every_command_has_a_handler():
    assert set(LineGame(context_of("x$").manager, None).handlers) == set(LineCommand)


def test_help_from_the_solver_is_said_to_assist(plain):
    assert plain("hint/dig 4 4/hint/odds", "").count("now assisted") == 1
