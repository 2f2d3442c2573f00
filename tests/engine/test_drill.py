from hashlib import sha256

import pytest

from game.engine.drill import DrillRun, deal_drill
from game.formats.json_data import drill_data
from game.solver.proof.patterns import Pattern
from tests.support import naive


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
    assert "{} {}".format(*run.drill.position.grid.cell(risky)) in slip.text
    assert tuple(answer) == run.drill.hint.steps
    assert (run.solved, len(run.attempts)) == (1, 2)


# What release 1.2 dealt for seeds 0 to 11.
RELEASED_DRILLS = {
    "satisfied": "ca86c629f7da",
    "full": "d8a2a53c764d",
    "1-1": "452b97b0423b",
    "1-2": "1370c8deabf6",
    "1-2-1": "0599fe3bcdcc",
    "1-2-2-1": "e2ac4ea8efee",
    "pair": "68f6ad773561",
    "chain": "e72f6c6f47e6",
    "count": "37e7e06e6a00",
}


@pytest.mark.parametrize("pattern", Pattern)
def test_a_seed_gives_the_drill_that_it_always_has(pattern):
    drills = [deal_drill(pattern, seed) for seed in range(12)]
    shown = [
        (str(position.grid), bytes(position.cells), sorted(position.marks), hint.cell)
        for _, position, _, hint in drills
    ]
    assert sha256(repr(shown).encode()).hexdigest()[:12] == RELEASED_DRILLS[pattern.value]
