import pytest

from game.engine.coach import study
from game.engine.drill import DrillAttempt, DrillRun, deal_drill
from game.formats.json_data import drill_data
from game.solver.proof.patterns import Pattern
from tests.support import naive
from tests.support.games import session_after


def one_clue_proves_a_safe_cell(grid, total):
    covered, numbers = naive.clues_of(grid)
    clues = [*numbers.values(), (total, covered)]
    traps = set().union(*(cells for count, cells in clues if count == len(cells)))
    return any(len(cells & traps) == count and cells - traps for count, cells in clues)


@pytest.mark.parametrize("pattern", Pattern)
def test_drills_turn_on_their_pattern_and_are_fresh(pattern):
    drills = [deal_drill(pattern, seed) for seed in range(20)]
    for drill in drills:
        data = drill_data(drill)
        easy = pattern in (Pattern.FULL, Pattern.SATISFIED)
        assert one_clue_proves_a_safe_cell(data["grid"], data["traps"]) == easy
        covered, numbers = naive.clues_of(data["grid"])
        assert data["safe"]
        for cell in map(tuple, data["safe"]):
            assert not naive.can_be_trap(cell, numbers.values(), (data["traps"], covered))
        assert drill.hint.pattern is pattern
    assert len({bytes(drill.position.cells) for drill in drills}) > 15
    assert drill_data(deal_drill(pattern, 3)) == drill_data(drills[3])


def test_a_run_counts_answers_and_explains_a_slip():
    run = DrillRun(Pattern.ONE_ONE, seed=1)
    assert run.answer(run.drill.hint.cell) == []
    run.advance()
    risky = max(run.drill.odds.weights, key=run.drill.odds.weights.get)
    slip, *answer = run.answer(run.drill.position.grid.cell(risky))
    assert (slip.text[:9], tuple(answer)) == ("Not quite", run.drill.hint.steps)
    assert (run.solved, len(run.attempts)) == (1, 2)


def test_the_coach_counts_what_was_needed_missed_and_asked_about():
    wall = "ooooo/ooooo/xo$xo"
    games = [
        session_after(wall, f"dig 0 0/{moves}") for moves in ("dig 2 0", "hint/dig 2 2", "dig 2 2")
    ]
    drills = [DrillAttempt(Pattern.CHAIN, True, 4.0)]
    report = study([each.record() for each in games], drills)
    assert report.skills[Pattern.ONE_ONE][:3] == (3, 1, 1)
    assert report.skills[Pattern.CHAIN] == (1, 0, 0, 4.0)
    assert (report.has_enough, report.weakest) == (True, Pattern.ONE_ONE)
    assert not study([games[0].record()], drills).has_enough
    assert study([], [DrillAttempt(Pattern.PAIR, False, 1.0)] * 10).weakest is Pattern.PAIR
