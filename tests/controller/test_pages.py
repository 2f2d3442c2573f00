"""Help, and what all pages have in common."""

from itertools import product

import pytest

from game.model.setup import Rules
from game.view.terminal.input import Paste
from tests.support.fake_screen import BARE, RICH, dealt, screen_of
from tests.support.games import SMALL

KINDS = {**{rules.value: {"rules": rules} for rules in Rules}, "plain": {"treasures": 0}}


def text_of(lines):
    return " ".join("".join(piece.text for piece in line) for line in lines)


def help_pages(screen):
    pages = []
    while not pages or "PgDn more" in screen.words:
        screen.press("page-down" if pages else "?")
        pages.append([line.strip() for line in screen.lines[1:-1] if line.strip()])
    return pages


@pytest.mark.parametrize("abilities", [RICH, BARE])
@pytest.mark.parametrize("kind", KINDS)
def test_help_is_two_pages_at_80x24(kind, abilities):
    _, look_up = help_pages(screen_of(dealt(**KINDS[kind]), abilities=abilities))
    assert look_up[0].split() == ["The", "board", "More", "keys"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_first_page_of_help_is_enough_to_play_at_every_size(kind):
    needed = ["trap loses", "8 cells", "Arrows", "Space", " m ", " e ", " i ", " n "]
    needed += {"hunt": ["dull"], "survey": ["dull", "its line"]}.get(kind, [])
    screen = screen_of(dealt(**KINDS[kind])).press("?")
    for size in product([16, 17, 19, 21, 24, 55], [40, 41, 50, 79, 80, 200]):
        screen.resize(*size)
        assert all(words in screen.words for words in needed), size
        assert not screen.clipped


@pytest.mark.parametrize("size", [(16, 40), (19, 60), (24, 80), (55, 200)])
def test_turning_the_pages_of_help_shows_all_of_it_once(size):
    screen = screen_of(dealt(rules="survey"), size)
    shown = " ".join(line for page in help_pages(screen) for line in page)
    assert shown.split() == text_of(screen.top.lines(min(76, size[1] - 2))).split()


def test_an_arrow_turns_a_whole_page_of_help():
    by_arrow = screen_of(dealt(), (16, 40)).press("?", "down", "down", "up")
    assert by_arrow.lines == screen_of(dealt(), (16, 40)).press("?", "page-down").lines


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("dig around it", {"classic", "plain"}),
        ("3BV", {"plain"}),
        ("earns a star", {"classic", "hunt", "survey"}),
        ("dull", {"hunt", "survey"}),
        ("its line", {"survey"}),
    ],
)
def test_help_speaks_only_of_the_game_in_play(words, kinds):
    helps = {kind: screen_of(dealt(**KINDS[kind])).press("?").top.lines(76) for kind in KINDS}
    assert {kind for kind in KINDS if words in text_of(helps[kind])} == kinds


@pytest.mark.parametrize("size", [(16, 40), (24, 80), (55, 200)])
def test_the_title_and_the_keys_keep_their_places_from_screen_to_screen(size):
    screen = screen_of(dealt(), size)
    for keys in ([], ["n"], ["n", "home", "enter"], ["?"], ["p"], ["s"], ["z"]):
        screen.press("escape", "escape", *keys)
        for bar in (screen.lines[0], screen.lines[-1]):
            assert bar[:3].strip()
        assert "quit" in screen.lines[-1]


@pytest.mark.parametrize("opening_keys", [[], ["n"], ["z"], ["?"], ["z", "end", "enter"]])
def test_a_paste_does_nothing_away_from_the_prompt(opening_keys):
    screen = screen_of(SMALL).press(*opening_keys)
    top = screen.top
    keymap = top.keymap
    screen.press(Paste("d"), Paste("dig 0 3\nq"))
    assert screen.top is top
    assert top.keymap is keymap
    assert not screen.session.log
