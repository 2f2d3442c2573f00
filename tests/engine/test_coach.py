import pytest

from game.engine.coach import Skill, study
from game.engine.drill import DrillAttempt
from game.engine.origin import fixed_origin
from game.engine.session import Session
from game.model.setup import Rules
from game.solver.proof.patterns import Pattern
from tests.support.games import board_of, play, session_after

# Digging 0 0 opens the top two rows. The 1-1 pattern then proves 2 2 safe, and 2 0 is a gamble.
WALL = "ooooo/ooooo/xo$xo"


def record_of(moves):
    return session_after(WALL, moves).record()


def counts(skill):
    return skill.tries, skill.missed, skill.asked


@pytest.mark.parametrize(
    ("moves", "needed", "missed", "asked"),
    [
        ("dig 0 0/dig 2 2", 1, 0, 0),
        ("dig 0 0/dig 2 0", 1, 1, 0),
        ("dig 0 0/hint/dig 2 2", 1, 0, 1),
        ("dig 0 0/odds/dig 2 2", 1, 0, 1),
        ("dig 0 0/odds/hint/mark 2 0/dig 2 2", 1, 0, 1),
        ("dig 0 0/help/dig 2 2", 1, 0, 0),
        ("hint/odds/dig 0 0/dig 2 2", 1, 0, 0),
        ("dig 0 0/odds/dig 2 2/undo/dig 2 2", 2, 0, 1),
    ],
)
def test_each_dig_counts_as_needed_and_perhaps_as_missed_or_asked(moves, needed, missed, asked):
    report = study([record_of(moves)], [])
    assert counts(report.skills[Pattern.ONE_ONE]) == (needed, missed, asked)


def test_games_and_drills_add_up():
    records = [record_of(f"dig 0 0/{moves}") for moves in ("dig 2 0", "hint/dig 2 2", "dig 2 2")]
    report = study(records, [DrillAttempt(Pattern.CHAIN, solved=True, seconds=4.0)])
    assert counts(report.skills[Pattern.ONE_ONE]) == (3, 1, 1)
    assert report.skills[Pattern.CHAIN] == Skill(tries=1, seconds=4.0, solved=1)
    assert (report.has_enough, report.weakest) == (True, Pattern.ONE_ONE)


@pytest.mark.parametrize(("drills", "weakest"), [(9, Pattern.ONE_ONE), (10, Pattern.PAIR)])
def test_the_coach_names_the_default_pattern_until_it_has_enough_to_judge_by(drills, weakest):
    failed = DrillAttempt(Pattern.PAIR, solved=False, seconds=1.0)
    report = study([record_of("dig 0 0/dig 2 2")], [failed] * drills)
    assert (report.has_enough, report.weakest) == (drills == 10, weakest)


def test_a_dig_that_was_asked_about_and_missed_is_not_solved_twice_over():
    records = [record_of("dig 0 0/hint/dig 2 0"), record_of("dig 0 0/dig 2 2")]
    skill = study(records, []).skills[Pattern.ONE_ONE]
    assert (*counts(skill), skill.solved) == (2, 1, 1, 1)


@pytest.mark.parametrize(("dig", "missed"), [("dig 2 2", 0), ("dig 2 1", 1), ("dig 2 0", 1)])
def test_in_a_hunt_any_dig_but_a_provable_treasure_is_missed(dig, missed):
    session = Session(fixed_origin(board_of(WALL), rules=Rules.HUNT))
    for move in ("dig 0 0", dig):
        play(session, move)
    report = study([session.record()], [])
    met = [counts(skill) for skill in report.skills.values() if skill.tries]
    assert (report.games, met) == (1, [(1, missed, 0)])
