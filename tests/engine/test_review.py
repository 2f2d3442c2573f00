import random
from fractions import Fraction

import pytest

from game.engine.origin import fresh_origin
from game.engine.review import explain_loss, review
from game.engine.session import Session
from game.formats.json_data import state_data
from game.model.move import Action, Move
from game.model.setup import make_setup
from game.solver.proof.sentences import steps_text
from tests.support import naive
from tests.support.games import play, session_after


def test_every_verdict_and_risk_equals_brute_force():
    rng = random.Random(1)
    seen = set()
    for _ in range(250):
        session = session_after("/".join("".join(rng.choices("xo", (1, 4), k=4)) for _ in range(3)))
        expected = []
        for _ in range(25):
            action = rng.choice(["dig", "mark", "chord", "chord", "chord", "undo"])
            cell = (rng.randrange(3), rng.randrange(4))
            state = state_data(session, [])
            event = session.play(Move(Action(action), None if action == "undo" else cell))
            if event.result in ("opened", "trap"):
                covered, fitting = naive.fitting_layouts(state["grid"], state["traps"])
                dug = [cell] if action == "dig" else naive.around(cell, 3, 4)
                dug = {(r, c) for r, c in dug if state["grid"][r][c] == "#"}
                risk = Fraction(sum(bool(dug & traps) for traps in fitting), len(fitting))
                verdict = (
                    "safe" if not risk else "gamble" if covered.difference(*fitting) else "forced"
                )
                expected.append((str(event.move), risk, "first" if len(covered) == 12 else verdict))
                seen.add((action, expected[-1][2]))
        judged = [dig.judgement for dig in review(session.record())]
        assert [(str(each.move), each.risk, each.verdict) for each in judged] == expected
    assert len(seen) == 7


def test_the_first_dig_of_a_fair_deal_has_no_risk():
    session = Session(fresh_origin(make_setup(), seed=1))
    play(session, "mark 0 0/dig 4 4")
    (dig,) = review(session.record())
    assert (dig.judgement.verdict, dig.judgement.risk) == ("first", 0)


@pytest.mark.parametrize(
    ("rows", "dig", "phrases"),
    [
        (
            "ooooo/ooooo/xo$xo",
            "2 0",
            ["a gamble", "risk was 50%", "2 2 was provably safe", "so 2 2 is safe"],
        ),
        ("oo/oo/x$", "2 0", ["was forced: no cell was provably safe, and its risk was 50%"]),
        (
            "oooo/oooo/oox$/ooo$",
            "2 2",
            ["proved that 2 2 was a trap", "1 at 1 1 touches only one", "is safe"],
        ),
    ],
)
def test_a_loss_shows_why_the_cell_was_a_trap_or_a_risk_and_what_was_safe(rows, dig, phrases):
    text = steps_text(explain_loss(session_after(rows, f"dig 0 0/dig {dig}"))[1])
    assert [text.index(phrase) for phrase in phrases] == sorted(map(text.index, phrases))


def test_on_a_large_board_judging_from_nearby_numbers_changes_no_verdict(monkeypatch):
    session = Session(fresh_origin(make_setup(size=(20, 20), treasures=0), seed=1))
    play(session, "dig 10 10")
    safe = sorted(naive.cells_of(session.origin.board.layout, "o"))
    for cell in random.Random(1).sample(safe, len(safe)):
        session.play(Move(Action.DIG, cell))
    whole = [dig.judgement[:3] for dig in review(session.record(), explain=False)]
    monkeypatch.setattr("game.engine.review._SMALL_BOARD_AREA", 0)
    monkeypatch.setattr("game.engine.review._NEARBY_RADIUS", 2)
    assert [dig.judgement[:3] for dig in review(session.record(), explain=False)] == whole
    assert {"safe", "gamble"} <= {verdict for _, verdict, _ in whole}
