"""Help fits the game in play, and the replay opens where the game went wrong."""

from itertools import product

import pytest

from game.controller.screens.replay import ReplayScreen
from game.model.position import FaceKind
from game.solver.proof.sentences import Role
from game.storage.catalog import load_origin
from tests.support.fake_screen import BARE, RICH, WALL, FakeScreen, context_of, dealt, screen_of
from tests.support.games import session_after

KINDS = {"classic": {}, "hunt": {"rules": "hunt"}, "plain": {"treasures": 0}}
MOST_KEYS = 7


def whole_help(kind):
    lines = screen_of(dealt(**KINDS[kind])).press("?").top.lines(200)
    return " ".join("".join(piece.text for piece in line) for line in lines)


def replay_of(layout, moves):
    return FakeScreen(ReplayScreen(context_of(layout), session_after(layout, moves).record()))


def help_pages(screen):
    """Return the text of each page of help, without the title and the key bar."""
    pages = []
    while not pages or "PgDn more" in screen.words:
        screen.press("page-down" if pages else "?")
        lines = [line.strip() for line in screen.lines if line.strip(" ▀")]
        pages.append(lines[1:-1])
    return pages


@pytest.mark.parametrize("abilities", [RICH, BARE])
@pytest.mark.parametrize("kind", KINDS)
def test_help_is_three_pages_at_80x24_and_each_later_one_opens_with_a_heading(kind, abilities):
    _, board, keys = help_pages(screen_of(dealt(**KINDS[kind]), abilities=abilities))
    assert board[0] == "The board"
    assert keys[0].split() == ["Moving", "Hints"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_first_page_of_help_is_enough_to_play_at_every_size(kind):
    needed = ["trap loses", "8 cells", "Arrows", "Space", " m ", " i ", " n "]
    if kind == "hunt":
        needed += ["dull", " e "]
    screen = screen_of(dealt(**KINDS[kind])).press("?")
    for size in product([16, 17, 19, 21, 24, 55], [40, 41, 50, 79, 80, 200]):
        screen.resize(*size)
        assert all(words in screen.words for words in needed), size
        assert not screen.clipped


@pytest.mark.parametrize("size", [(16, 40), (19, 60), (24, 80), (55, 200)])
def test_turning_the_pages_of_help_shows_all_of_it_once(size):
    screen = screen_of(dealt(rules="hunt"), size)
    shown = " ".join(line for page in help_pages(screen) for line in page)
    lines = screen.top.lines(min(76, size[1] - 2))
    whole = " ".join("".join(piece.text for piece in line) for line in lines)
    assert shown.split() == whole.split()


def test_an_arrow_turns_a_whole_page_of_help():
    by_arrow = screen_of(dealt()).press("?", "down", "down", "up")
    assert by_arrow.lines == screen_of(dealt()).press("?", "page-down").lines


@pytest.mark.parametrize(
    ("word", "kinds"),
    [
        ("chord", {"classic", "plain"}),
        ("3BV", {"plain"}),
        ("earns one star", {"classic", "hunt"}),
        ("a treasure", {"classic", "hunt"}),
        ("dull", {"hunt"}),
    ],
)
def test_help_speaks_only_of_the_game_in_play(word, kinds):
    assert {kind for kind in KINDS if word in whole_help(kind)} == kinds


@pytest.mark.parametrize(
    ("moves", "opens_at", "title"),
    [
        ("dig 0 0/note 2 4/dig 2 0", 2, "gamble"),
        ("dig 0 0/dig 2 0/undo/note 2 4/redo", 1, "gamble"),
        ("dig 0 0/dig 2 1/dig 2 0", 2, "proved trap"),
        ("dig 0 0/dig 2 1/dig 2 2", 1, "gamble"),  # won, with one star
    ],
)
def test_the_review_opens_at_the_dig_that_lost_the_game_or_a_star(moves, opens_at, title):
    replay = replay_of(WALL, moves).top
    assert f"move {opens_at} " in replay.scene().tags[0]
    assert replay.proof.title.endswith(title)


def test_the_review_opens_on_a_trap_that_was_left_unmarked():
    replay = replay_of("oooo/oooo/oox$", "dig 0 0/dig 2 3").top
    assert replay.cursor == (2, 3)
    assert replay.proof.steps[-1].proves(Role.TRAP) == [(2, 2)]


def test_the_replay_of_a_lost_expedition_hunt_keeps_the_layout_hidden():
    origin = load_origin("expedition01")
    row, col = next(
        (r, line.index("x")) for r, line in enumerate(origin.board.layout) if "x" in line
    )
    screen = screen_of(origin).type(f"dig {row} {col}").press("v", "end")
    faces = [face for line in screen.top.scene().position.faces() for face in line]
    assert {face.kind for face in faces} == {FaceKind.OPEN, FaceKind.COVERED, FaceKind.TRAP_DUG}
    assert not any(face.treasure for face in faces)


def test_the_replay_has_a_few_keys_that_fit_one_line():
    screen = replay_of(WALL, "dig 0 0/dig 2 0")
    for key in ("home", "space", "tab", "end"):
        keys = screen.press(key).top.scene().keys
        assert len(keys) <= MOST_KEYS
        assert any(all(hint.word in line for hint in keys) for line in screen.lines)
