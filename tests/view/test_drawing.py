"""Drawing only the changed part of a row leaves what drawing all of it would."""

import random

import pytest

from game.view.screen.frame import PLAIN, Style, StyledText
from game.view.terminal.window import writes_for_change, writes_for_row

WIDTH = 20


def random_spans(rng):
    return tuple(
        (
            rng.randrange(WIDTH + 3),
            StyledText("abcdef"[: rng.randrange(7)], Style(rng.randrange(3))),
        )
        for _ in range(rng.randrange(4))
    )


def painted(row):
    cells = {x: each for left, piece in row for x, each in cells_of(left, piece.text, piece.style)}
    return [cells.get(x, (" ", PLAIN)) for x in range(WIDTH)]


def cells_of(left, text, style):
    return [(x, (character, style)) for x, character in enumerate(text, left)]


def test_redrawing_only_what_changed_gives_the_new_row():
    rng = random.Random(1)
    for _ in range(500):
        shared = random_spans(rng)
        old = shared + random_spans(rng)
        new = shared + random_spans(rng)
        screen = painted(old)
        for write in writes_for_change(old, new, WIDTH):
            for x, cell in cells_of(*write):
                screen[x] = cell
        assert screen == painted(new)


def columns_written(old, new):
    return {x for write in writes_for_change(old, new, WIDTH) for x, _ in cells_of(*write)}


def test_a_moved_cursor_redraws_only_its_tiles_and_wide_text_the_whole_row():
    board = (0, StyledText("#" * WIDTH))
    cursor = StyledText("[]")
    assert columns_written([board, (4, cursor)], [board, (9, cursor)]) == {4, 5, 9, 10}
    assert len(columns_written([board, (4, StyledText("\u5b9d"))], [board])) == WIDTH


@pytest.mark.parametrize("text", ["\u5b9d" * 4, "\u5b9dabcdefg", "e\u0301abcdefg"])
def test_text_that_is_not_one_column_a_character_is_redrawn_whole(text):
    beneath = (0, StyledText(text))
    writes = writes_for_change([beneath, (6, StyledText("[]"))], [beneath], WIDTH)
    assert writes[-1] == (0, text, PLAIN)


def test_wide_text_does_not_run_over_into_the_next_row():
    row = [(0, StyledText(">")), (1, StyledText("\u5b9d" * 15))]
    assert writes_for_row(row, WIDTH)[-1] == (1, "\u5b9d" * 9, PLAIN)
    assert writes_for_change(row[:1], row, WIDTH)[-1] == (1, "\u5b9d" * 9, PLAIN)
