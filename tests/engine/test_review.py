import random
from fractions import Fraction

import pytest

import game
from game.engine import review as reviewing
from game.engine.origin import fixed_origin, fresh_origin
from game.engine.playback import session_before
from game.engine.review import Verdict, explain_loss, review, stars_of
from game.engine.session import Session
from game.formats.json_data import state_data
from game.model.board import Board
from game.model.move import Action, Move
from game.model.setup import make_setup
from game.solver.odds import find_odds
from game.solver.proof.sentences import Role, steps_text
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
                if len(covered) == 12:
                    verdict = "first"
                elif not risk:
                    verdict = "safe"
                elif covered.difference(*fitting):
                    verdict = "gamble"
                else:
                    verdict = "forced"
                expected.append((str(event.move), risk, verdict))
                seen.add((action, verdict))
        judged = [dig.judgement for dig in review(session.record())]
        assert [(str(each.move), each.risk, each.verdict) for each in judged] == expected
    assert len(seen) == 7


def test_the_first_dig_of_a_fair_deal_has_no_risk():
    session = Session(fresh_origin(make_setup(), seed=1))
    play(session, "mark 0 0/dig 4 4")
    (dig,) = review(session.record())
    assert (dig.judgement.verdict, dig.judgement.risk) == ("first", 0)


def loss_on(rows, cell):
    """Dig 0 0 and then a trap. Return the judgement on that, and the steps that explain it."""
    session = session_after(rows, f"dig 0 0/dig {cell}")
    before, steps = explain_loss(session)
    assert not before.is_over
    *_, last = review(session.record())
    assert steps == last.steps
    return last.judgement, steps


def test_a_lost_gamble_gives_its_risk_and_then_proves_the_cell_that_was_safe():
    judgement, steps = loss_on("ooooo/ooooo/xo$xo", "2 0")
    assert (judgement.verdict, judgement.better.cell) == ("gamble", (2, 2))
    assert "gamble" in steps[0].text
    assert "50%" in steps[0].text
    assert tuple(steps[-len(judgement.better.steps) :]) == judgement.better.steps
    assert steps[-1].proved[2, 2] is Role.SAFE


def test_a_lost_forced_guess_gives_its_risk_and_no_better_move():
    judgement, steps = loss_on("oo/oo/x$", "2 0")
    assert (judgement.verdict, judgement.better) == ("forced", None)
    assert "forced" in steps[0].text
    assert "50%" in steps[0].text


def test_a_loss_on_a_provable_trap_proves_it_and_then_a_safe_cell():
    judgement, steps = loss_on("oooo/oooo/oox$/ooo$", "2 2")
    assert judgement.risk == 1
    assert "2 2" in steps[0].text
    assert steps[1].proved[2, 2] is Role.TRAP
    assert "1 1" in steps[1].text
    assert steps[-1].proved[judgement.better.cell] is Role.SAFE


@pytest.mark.parametrize("small_area", [0, 100])
@pytest.mark.parametrize("rules", ["classic", "hunt", "survey"])
def test_no_shortcut_changes_a_judgement(monkeypatch, rules, small_area):
    session = Session(fresh_origin(make_setup(size=(10, 10), rules=rules), seed=1))
    play(session, "dig 5 5")
    for _ in range(3):
        session.play(session.hint().move)
    play(session, "undo")
    safe = sorted(naive.cells_of(session.origin.board.layout, "o$"))
    for cell in random.Random(1).sample(safe, len(safe)):
        session.play(Move(Action.DIG, cell))
    monkeypatch.setattr(reviewing, "_SMALL_BOARD_AREA", small_area)
    quick = [dig.judgement for dig in review(session.record(), explain=False)]
    monkeypatch.setattr(reviewing, "_sound_cells", lambda position, cell: iter(()))
    monkeypatch.setattr(reviewing, "_sound_by", lambda position, odds: [])
    assert [dig.judgement for dig in review(session.record(), explain=False)] == quick
    assert {"safe", "gamble"} <= {judgement.verdict for judgement in quick}


def test_a_large_hunt_is_reviewed_with_the_odds_of_few_positions(monkeypatch):
    session = Session(fresh_origin(make_setup(size=(24, 24), rules="hunt"), seed=1))
    while not session.position.is_over:
        session.play(session.hint().move)
    counted = []
    find_odds = reviewing.find_odds
    monkeypatch.setattr(reviewing, "find_odds", lambda each: counted.append(1) or find_odds(each))
    assert len(list(review(session.record()))) > 50
    assert len(counted) <= 3


def test_a_safe_dig_that_passes_up_a_line_s_treasure_is_a_miss_and_no_guess():
    board = Board.from_layout(["oxoo", "ooo$"], (0, 0), "survey", [("row", 0), ("col", 3)])
    session = Session(fixed_origin(board))
    play(session, "dig 0 2")
    *_, last = review(session.record())
    assert (last.judgement.label, last.judgement.needless_miss) == ("miss", True)
    assert last.judgement.better.cell == (1, 3)
    assert last.judgement.better.lines
    assert "guess" not in steps_text(last.steps)


def test_a_sure_move_that_the_trap_s_proof_has_shown_is_not_proved_again():
    lines = [("row", 0), ("row", 2), ("col", 4)]
    board = Board.from_layout(["ooo$$", "oooxo", "ox$$o", "ooooo"], (0, 0), "survey", lines)
    session = Session(fixed_origin(board))
    play(session, "dig 3 4/dig 2 1")
    texts = [step.text for step in explain_loss(session)[1]]
    assert len(set(texts)) == len(texts)
    assert texts[-1] == "There was a sure move instead: 0 3 was provably a treasure."


def test_digging_a_proved_trap_is_a_gamble_only_to_programs():
    session = session_after("ooooo/ooooo/xo$xo", "dig 0 0/dig 2 1/dig 2 0")
    *_, last = review(session.record())
    assert last.judgement.verdict == "gamble"
    assert "gamble" not in last.judgement.label + steps_text(last.steps)


def test_a_survey_too_hard_to_count_blames_no_dig_that_had_a_proof(monkeypatch):
    records = []
    for seed in range(6):
        session = Session(fixed_origin(game.deal_board(rules="survey", logic="hard", seed=seed)))
        while not session.position.is_over:
            treasure = find_odds(session.position).treasures()[-1]
            session.play(Move(Action.DIG, session.position.grid.cell(treasure)))
        records.append(session.record())

    monkeypatch.setattr("game.solver.odds._SURVEY_BUDGETS", 0)
    verdicts = set()
    for record in records:
        assert stars_of(record).earned >= 2
        for dig in review(record):
            verdicts.add(dig.judgement.verdict)
            assert not dig.judgement.passed_up_treasure
            hint = session_before(record, dig.moves_before).hint()
            assert "no treasure is provable" not in hint.text.lower()
            assert "no cell is provably safe" not in hint.text.lower()
    assert verdicts == {Verdict.SAFE, Verdict.UNKNOWN}
