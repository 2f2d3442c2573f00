import pytest

from game.engine.origin import fixed_origin
from game.engine.review import Shortfall, explain_shortfall, stars_of
from game.engine.session import Session
from game.formats.move_text import parse_move
from game.model.board import Board
from game.model.setup import Rules
from game.solver.proof.sentences import Role

# The first dig opens the top two rows, which show 1 1 2 1 1 and so prove the whole third row.
WALL = ["ooooo", "ooooo", "$x$xo"]
MARKS = ["mark 2 1", "mark 2 3"]
DIGS = ["dig 2 0", "dig 2 2"]

# The top rows prove that 2 2 is safe, and say nothing of the bottom row.
DEEPER = ["ooooo", "ooooo", "ox$xo", "oooox", "$oooo"]


def played(layout, moves, rules=Rules.CLASSIC):
    session = Session(fixed_origin(Board.from_layout(layout, (0, 0)), rules=rules))
    for move in moves:
        session.play(parse_move(move))
    return session.record()


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(
    ("moves", "earned", "shortfall"),
    [
        ([], 0, Shortfall.NOT_WON),
        (["dig 2 1"], 0, Shortfall.NOT_WON),
        (["dig 2 0", "resign"], 0, Shortfall.NOT_WON),
        (["hint", *MARKS, *DIGS], 1, Shortfall.HELP),
        (["odds", *MARKS, *DIGS], 1, Shortfall.HELP),
        ([*MARKS, "dig 2 0", "undo", *DIGS], 1, Shortfall.UNDO),
        (DIGS, 2, Shortfall.UNMARKED_TRAP),
        (["mark 2 1", *DIGS], 2, Shortfall.UNMARKED_TRAP),
        ([*MARKS, *DIGS], 3, None),
        (["help", "mark 2 4", "undo", *MARKS, *DIGS, "hint"], 3, None),
    ],
)
def test_each_star_needs_those_before_it(moves, earned, shortfall, rules):
    stars = stars_of(played(WALL, moves, rules))
    assert (stars.earned, stars.shortfall) == (earned, shortfall)


def test_a_trap_that_was_dug_and_taken_back_was_a_gamble():
    stars = stars_of(played(WALL, ["dig 2 1", "undo", *MARKS, *DIGS]))
    assert (stars.earned, stars.shortfall, stars.moves_before) == (1, Shortfall.GAMBLE, 0)


def test_a_lucky_guess_costs_the_second_star_and_is_shown_with_the_sure_move():
    record = played(DEEPER, ["mark 2 1", "dig 4 0", "dig 2 2"])
    stars = stars_of(record)
    assert (stars.earned, stars.shortfall, stars.moves_before) == (1, Shortfall.GAMBLE, 1)
    position, steps = explain_shortfall(record, stars)
    assert position.opened == 10
    assert set(steps[-1].proves(Role.SAFE)) & {(2, 0), (2, 2), (2, 4)}


def test_a_guess_that_was_forced_costs_nothing():
    assert stars_of(played(["oo", "oo", "$x"], ["dig 2 0"])).earned == 3


def test_in_a_hunt_a_safe_dig_must_also_be_of_a_provable_treasure():
    moves = [*MARKS, "dig 2 4", *DIGS]
    assert stars_of(played(WALL, moves)).earned == 3
    stars = stars_of(played(WALL, moves, Rules.HUNT))
    assert (stars.earned, stars.shortfall, stars.moves_before) == (1, Shortfall.UNPROVED_DIG, 2)


def test_the_trap_that_cost_the_third_star_is_proved():
    record = played(WALL, ["mark 2 1", *DIGS])
    position, steps = explain_shortfall(record, stars_of(record))
    assert position.treasures_left == 1
    assert (2, 3) in steps[-1].proves(Role.TRAP)


def test_without_treasures_the_second_star_brings_the_third():
    layout = [row.replace("$", "o") for row in WALL]
    assert stars_of(played(layout, [*DIGS, "dig 2 4"])).earned == 3


@pytest.mark.parametrize(
    ("marks", "earned", "shortfall"),
    [([], 3, None), (["mark 0 1"], 3, None), (["mark 0 6"], 2, Shortfall.WRONG_MARK)],
)
def test_a_cascade_that_takes_the_last_treasures_asks_only_that_no_mark_is_wrong(
    marks, earned, shortfall
):
    stars = stars_of(played(["oxoo$$o"], [*marks, "dig 0 4"]))
    assert (stars.earned, stars.shortfall) == (earned, shortfall)


@pytest.mark.parametrize(("rules", "earned"), [(Rules.HUNT, 3), (Rules.SURVEY, 1)])
def test_a_hint_before_the_first_dig_is_help_if_lines_give_clues(rules, earned):
    session = Session(fixed_origin(Board.from_layout(["$o", "ox"]), rules=rules))
    for move in ("hint", "dig 0 0"):
        session.play(parse_move(move))
    assert stars_of(session.record()).earned == earned
