import itertools
import re

import pytest

from game.model.move import Note
from game.model.position import Face, FaceKind
from game.model.setup import Rules
from game.view.figures import MEANINGS
from game.view.screen.frame import StyledText, wrap
from game.view.screen.theme import ASCII, CONSOLE, THEMES, UNICODE, Look, Tier
from game.view.screen.tiles import face_label
from game.view.terminal import symbols_for
from tests.support.fake_screen import BARE, RICH, WALL, dealt, screen_of
from tests.support.games import SMALL


def papers_of(screen):
    return {style.paper for row in screen.cells for _, style in row}


def area_of_board(screen):
    view = screen.stack[0].view
    return sum(bool(view.cell_at(y, x)) for y in range(screen.height) for x in range(screen.width))


@pytest.mark.parametrize("size", [(24, 80), (16, 40), (55, 200)])
@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_the_first_screen_gives_the_goal_the_keys_and_the_whole_board(size, abilities):
    screen = screen_of(dealt(), size, abilities)
    scene = screen.stack[0].scene()
    assert "avoid" in screen.said
    assert set(screen.said.split()) <= set(screen.words.split())
    for figure in scene.figures:
        assert f"{figure.name} {figure.value}" in screen.words
    for key in (*scene.keys[:2], *scene.keys[-2:]):
        assert f"{key.key} {key.word}" in screen.words
    assert screen.text_at((7, 7))
    assert screen.caret == screen.place_of((0, 0))
    assert not screen.clipped
    assert scene.next_page_key.word not in screen.words


def test_the_board_fills_a_third_of_the_window_and_grows_with_it():
    screen = screen_of(dealt())
    assert area_of_board(screen) >= 24 * 80 / 3
    assert area_of_board(screen.resize(55, 200)) > 55 * 200 / 3


def test_expert_fits_80_by_24_with_its_odds_and_a_label_for_every_column():
    screen = screen_of(dealt(preset="expert")).type("dig 8 15").press("o")
    top = screen.place_of((0, 0))[0]
    for col in range(30):
        x = screen.place_of((15, col))[1]
        assert int(screen.lines[top - 2][x] + screen.lines[top - 1][x]) == col
    assert screen.text_at((8, 17)) in (".1", ".2")


@pytest.mark.parametrize("size", [(24, 80), (16, 40)])
def test_odds_stand_apart_without_colour(size):
    words = screen_of(WALL, size, BARE).press("space", "o").words
    assert re.search(r"50%? 50%? ok 50%? 50", words)


def test_a_large_board_scrolls_with_its_numbers_and_shows_that_there_is_more():
    screen = screen_of(dealt(size=(200, 120)))
    assert set(screen.words) & set(UNICODE.arrows) == set("\u25bc\u25ba")
    screen.press(*["page-down"] * 20, "end", "m")
    assert set(screen.words) & set(UNICODE.arrows) == set("\u25b2\u25c4")
    assert re.search(r"199 .*\[⚑\]", screen.words)


@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_the_cursor_stays_in_sight_at_every_size_that_shows_a_board(abilities):
    screen = screen_of(dealt(size=(30, 30)), abilities=abilities).type("mark 17 29")
    for height, width in itertools.product(range(1, 45, 2), (1, 9, 13, 25, 40, 80, 130)):
        screen.resize(height, width)
        if height > 6 and width > 9:
            assert screen.lines[screen.caret[0]][screen.caret[1]] == screen.top.look.symbols.mark, (
                height,
                width,
            )


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("tier", Tier)
def test_every_face_looks_different_and_without_colour_reads_differently(theme, tier):
    faces = [
        *MEANINGS,
        Face(FaceKind.OPEN),
        Face(FaceKind.OPEN, 2, buried=1),
        Face(FaceKind.OPEN, buried=2),
        Face(FaceKind.OPEN, treasure=True),
        *(Face(FaceKind.COVERED, note=note) for note in Note if note is not Note.PLAIN),
    ]
    colours = THEMES[theme][tier]
    for symbols, width in itertools.product((UNICODE, CONSOLE, ASCII), (2, 3, 4, 5, 9)):
        labels = [face_label(face, Look(colours, symbols), Rules.HUNT, width) for face in faces]
        texts = ["".join(piece.text for piece in line) for line in labels]
        papers = [tuple(piece.style.paper for piece in line) for line in labels]
        looks = list(zip(texts, papers, strict=True))
        assert len(set(looks)) == len(faces)
        assert {len(text) for text in texts} == {width}
    numbers = [int(number) for number in re.findall(r"\d+", repr(colours))]
    assert max(numbers, default=-1) < {Tier.MANY: 256, Tier.EIGHT: 8, Tier.NONE: 0}[tier]


def test_effects_are_brief_end_at_the_next_key_and_can_be_turned_off(time_passes, home):
    def glints(screen):
        return screen.colours.glint.paper in papers_of(screen)

    screen = screen_of(SMALL, (16, 40)).type("dig 0 3")
    assert glints(screen)
    assert not glints(screen.press("left"))
    screen.type("dig 2 0")
    time_passes(0.5)
    assert screen.colours.confetti[0].paper in papers_of(screen.press())
    time_passes(5)
    assert screen.press().stack[0].seconds_until_redraw() > 1
    (home / "settings.ini").write_text("[screen]\nanimation = off")
    assert not glints(screen_of(SMALL, (16, 40)).type("dig 0 3"))


def test_a_row_and_its_column_stay_on_one_line():
    lines = wrap([StyledText("so 12 34, and more")], 7)
    assert ["".join(piece.text for piece in line) for line in lines] == [
        "so",
        "12 34,",
        "and",
        "more",
    ]


@pytest.mark.parametrize(
    ("term", "locale", "symbols"),
    [
        ("vte-256color", "en_GB.UTF-8", UNICODE),
        ("vt220", "en_GB.UTF-8", ASCII),
        ("linux", "C.UTF-8", CONSOLE),
        ("xterm", "ja_JP.UTF-8", ASCII),
    ],
)
def test_symbols_suit_the_terminal(monkeypatch, term, locale, symbols):
    monkeypatch.setenv("TERM", term)
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.setenv("WT_SESSION", "1")  # on Windows, not the classic console
    monkeypatch.delenv("LC_CTYPE", raising=False)
    assert symbols_for("UTF-8") == symbols
