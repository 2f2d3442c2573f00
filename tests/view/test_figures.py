"""The figures of the game screen are whole, and the symbols suit the terminal."""

import itertools

import pytest

import game
from game.engine.origin import fixed_origin
from game.engine.session import Session
from game.model.grid import Grid
from game.model.position import Position
from game.model.setup import Rules
from game.view.screen.bars import KeyHint
from game.view.screen.game import GameView
from game.view.screen.scene import Figure, Scene
from game.view.screen.theme import ASCII, CONSOLE, THEMES, UNICODE, Look, Tier
from game.view.terminal import Abilities
from game.view.text import board_text, parting_lines
from tests.support.fake_screen import dealt, screen_of

DRILL = [Figure("Right", "108 of 120", "(12.5 s each)"), Figure("Traps", "10")]
HUNT = [
    Figure("Score", "-1205", "+1500 if marks hold"),
    Figure("Treasures", "10240"),
    Figure("Traps", "10239"),
    Figure("Misses", "241"),
]
SIZES = list(itertools.product((16, 17, 20, 24, 40), (*range(40, 84, 2), 41, 47, 73, 120, 200)))


def words_on_screen(grid, figures, clock, size, tier=Tier.MANY):
    """Return the words that are left of the figures once all else is drawn and clipped."""
    scene = Scene(Position(grid, 1, 1, Rules.HUNT), [], figures, [], [], KeyHint(">", "more"))
    look = Look(THEMES["meadow"][tier], UNICODE)
    words = []
    for row in GameView().compose(scene, look, (0, 0), clock, size).rows:
        line = [" "] * 2 * size[1]
        for x, piece in row:
            line[x : x + len(piece.text)] = piece.text
        words += "".join(line[: size[1]]).split()
    return " ".join(words)


@pytest.mark.parametrize("tier", [Tier.MANY, Tier.NONE])
@pytest.mark.parametrize(
    ("grid", "figures"), [(Grid(8, 8), DRILL), (Grid(8, 8), HUNT), (Grid(9, 20), HUNT)]
)
def test_no_figure_is_cut_off_from_40_by_16_up(grid, figures, tier):
    for size in SIZES:
        words = words_on_screen(grid, figures, "1:02:03.45", size, tier)
        assert "1:02:03.45" in words, size
        for figure in figures:
            assert figure.name in words, size
            assert figure.value in words, size


@pytest.mark.parametrize("size", [(16, 40), (20, 60), (24, 80)])
@pytest.mark.parametrize("grid", [Grid(8, 8), Grid(16, 30)])
def test_an_empty_clock_is_not_drawn_or_named(grid, size):
    assert "Time 0:07" in words_on_screen(grid, DRILL, "0:07", size)
    assert "Time" not in words_on_screen(grid, DRILL, "", size)


@pytest.mark.parametrize("tier", Tier)
@pytest.mark.parametrize(("symbols", "allowed"), [(ASCII, ""), (CONSOLE, "■·░▒█♦─│┌┐└┘")])
def test_a_terminal_is_sent_only_what_its_font_has(tier, symbols, allowed):
    seen = set("".join("".join(symbol) for symbol in symbols if not isinstance(symbol, bool)))
    for board, size in (((8, 8), (40, 140)), ((8, 8), (24, 80)), ((40, 40), (16, 40))):
        screen = screen_of(dealt(rules="hunt", size=board), size, Abilities(tier, symbols))
        for key in ("space", "i", "i", "n", "escape", "?", "end", "escape"):
            seen.update(screen.press(key).words)
        seen.update(screen.type("resign").words)
    assert {char for char in seen if not char.isascii()} <= set(allowed)


def test_the_points_at_stake_show_beside_the_board_at_every_width():
    screen = screen_of(dealt()).type("dig 3 3", "mark 0 0")
    note = screen.top.scene().figures[0].note
    for width in range(70, 82):
        assert note in screen.resize(24, width).words, width


def test_a_survey_is_printed_on_quitting_only_if_its_totals_fit_too():
    position = Session(fixed_origin(game.load_board("survey02"))).position
    board = board_text(position)
    width = max(map(len, board.splitlines()))
    assert board in parting_lines(position, width, with_score=False)
    assert board not in parting_lines(position, width - 1, with_score=False)
