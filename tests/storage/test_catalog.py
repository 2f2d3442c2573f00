import re

import pytest

import game
from game.storage.catalog import lessons
from tests.support import naive
from tests.support.games import grade_of

# For each lesson: the logic that it needs, and words that its first hint must have.
TAUGHT = {
    "lesson01": ("easy", "The 1 at 1 1 touches only one"),
    "lesson02": ("easy", "The 2 at 2 1 touches only two"),
    "lesson03": ("easy", "The 3 at 2 2 touches only three"),
    "lesson04": ("medium", "The 1 at 1 0 has one trap"),
    "lesson05": ("medium", "The 2 at 1 2 needs two traps"),
    "lesson06": ("medium", "The 2 at 1 2 needs two traps"),
    "lesson07": ("medium", "The 2 at 1 3 needs two traps"),
    "lesson08": ("medium", "With the trap at 2 1, that satisfies the 2 at 3 1"),
    "lesson09": ("hard", "That satisfies the 2 at 1 1"),
    "lesson10": ("medium", "uses up the one trap"),
}


def test_the_course_is_the_lessons_tested_here():
    assert [lesson.name for lesson in lessons()] == list(TAUGHT)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_lesson_needs_the_logic_that_it_teaches_and_no_guess(lesson):
    grade, words = TAUGHT[lesson.name]
    board = game.load_board(lesson.name)
    assert naive.grade(board.layout, board.start) == grade_of(board, board.start) == grade
    played = game.Game(board)
    assert words in played.hint()["text"]
    shown = played.state()["grid"]
    for number, row, col in re.findall(r"(\d) at (\d) (\d)", lesson.idea):
        assert shown[int(row)][int(col)] == number
    if pattern := re.search(r"\d(-\d)+", lesson.title):
        assert pattern[0] in "-".join(shown[1])
    while hint := played.hint():
        assert hint["certain"]
        played.play(hint["move"])
    assert played.status == "won"


def test_the_classic_script_scores_the_full_150(cli):
    state = cli("--board classic --moves classic.moves --json").json
    assert (state["status"], state["score"], state["rows"], state["cols"]) == ("won", 150, 8, 8)


def test_boards_lists_them_all(cli):
    assert [line.split()[0] for line in cli("boards").out.splitlines()] == [
        "classic",
        *TAUGHT,
        "mines4",
        "mines8",
    ]
