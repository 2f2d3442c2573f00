import pytest

from game.controller.lines import LineCommand, LineGame
from game.model.move import Action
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
    assert "Row 0, column 0: marked; column 1: 1; column 2: 0; column 3: 0 with treasure." in out
    assert "Row 2, columns 0 to 3: covered." in out
    assert "0 0 is marked. Right, 0 1: 1. Below, 1 0: covered. Below right, 1 1: 3." in out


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


def test_when_quiet_it_says_what_a_move_opened(plain):
    assert "0 1 is 1. 0 2 is 0. 0 3 is 0 with treasure. 1 1 is 3." in plain("quiet/dig 0 3")
    assert "They lie in rows 0 to 3, columns 0 to 3." in plain(
        "quiet/dig 0 0", "--size 4x4 --traps 1 --treasures 1 --seed 1"
    )


def test_help_lists_every_move_and_command(plain):
    out = plain("help")
    assert all(f"\n{name}" in out for name in (*Action, *LineCommand))


def test_after_a_loss_it_says_why_and_offers_more(plain):
    out = plain("dig 0 3/dig 2 2/review/retry/status/new/status")
    assert out.count("proved that 2 2 was a trap") == 2
    assert out.index("Game: fixed board") < out.index("Game: fair deal")


def test_a_lesson_leads_to_the_next(plain):
    out = plain("dig 2 3/dig 3 3/continue", "--board lesson01")
    assert out.index("Lesson 1: A 1 in a corner. A number") < out.index(
        "Lesson 2: A satisfied number. The 2"
    )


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
    assert "Column 3, row 0: 0 with treasure; row 1: 2; rows 2 to 3: covered." in out
    for words in ("0 of 1 (0%)", "16x16", "Lesson 2", "daily, fair deal", "'huge' is not a preset"):
        assert words in out


def test_odds_name_the_telling_cells_and_sum_up_the_rest(plain):
    out = plain("dig 2 1/odds", "--seed 3")
    assert "0% at 0 5, 1 6, 4 3, 4 5, 5 4 and 7 4. It is 80% at 2 6." in out
    assert "20% at the other 16 covered cells." in out


def test_every_command_has_a_handler():
    assert set(LineGame(context_of("x$").keeper, None).handlers) == set(LineCommand)


def test_help_from_the_solver_is_said_to_assist(plain):
    assert plain("hint/dig 4 4/hint/odds", "").count("now assisted") == 1
