import pytest

import game
from game.controller.tutor import current_stage
from game.engine.session import Session
from game.model.move import Action, Move
from game.model.setup import Rules
from game.solver.proof.sentences import Role
from game.storage.catalog import lessons
from tests.support import naive
from tests.support.games import grade_of

GRADES = [*["easy"] * 3, *["medium"] * 5, "hard", "medium"]
LESSONS = [lesson for rules in Rules for lesson in lessons(rules)]


def test_a_lesson_needs_the_logic_that_it_teaches():
    for lesson, grade in zip(lessons(Rules.CLASSIC), GRADES, strict=True):
        board = game.load_board(lesson.name)
        assert naive.grade(board.layout, board.start) == grade_of(board, board.start) == grade


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_claim_of_a_lesson_is_provable_when_it_is_made(lesson):
    session, stages = Session(lesson.origin()), 0
    position, index = session.position, session.position.grid.index
    while any(step.proved for step in current_stage(session)):
        stage, odds, stages = current_stage(session), session.odds(), stages + 1
        provable = {
            Role.TRAP: odds.traps(),
            Role.SAFE: odds.safe(),
            Role.TREASURE: odds.treasures(),
        }
        for step in stage:
            assert len(step.text.split()) <= 40
            for mention in (each for each in step.mentions if each.role is not Role.LINE):
                is_covered = {index(cell) in odds.weights for cell in mention.cells}
                assert is_covered == {mention.role is not Role.NUMBER}
            assert set(step.lines) <= set(position.line_totals)
            for mention in (each for each in step.mentions if each.role is Role.GROUP):
                near = {n for cell in step.clues for n in naive.around(cell, 9, 9)}
                assert near.issuperset(mention.cells) or not step.clues
                if "no treasure" in step.text:
                    assert not any(odds.treasure_weights[index(cell)] for cell in mention.cells)
        for cell, role in (claim for step in stage for claim in step.proved.items()):
            assert index(cell) in provable[role]
            session.play(Move(Action.MARK if role is Role.TRAP else Action.DIG, cell))
    assert stages >= lesson.lesson_text.count("/")
    while not position.is_over:
        assert session.hint().certain
        session.play(session.hint().move)
    assert (position.status, position.misses) == ("won", set())


def test_the_classic_script_scores_the_full_150(cli):
    state = cli("--board classic --moves classic.moves --json").json
    assert (state["status"], state["score"], state["rows"], state["cols"]) == ("won", 150, 8, 8)


def test_boards_lists_them_all(cli):
    assert [line.split()[0] for line in cli("boards").out.splitlines()] == [
        *sorted(["classic", "mines4", "mines8", *(lesson.name for lesson in LESSONS)]),
        *(f"expedition{number:02}" for number in range(1, 51)),
        *(f"voyage{number:02}" for number in range(1, 31)),
    ]


@pytest.mark.parametrize("rules", Rules)
def test_a_lesson_carries_its_rules(rules):
    assert {game.load_board(lesson.name).rules for lesson in lessons(rules)} == {rules}
