"""Drawing only the changed part of a row leaves what drawing all of it would."""

import random

from game.view.screen.frame import PLAIN, Style, StyledText
from game.view.terminal.changes import changed_columns, spans_within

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


def test_redrawing_the_changed_columns_gives_the_new_row():
    rng = random.Random(1)
    for _ in range(500):
        shared = random_spans(rng)
        old = shared + random_spans(rng)
        new = shared + random_spans(rng)
        screen = painted(old)
        columns = changed_columns(old, new, WIDTH)
        for x in columns:
            screen[x] = (" ", PLAIN)
        for span in spans_within(new, columns):
            for x, cell in cells_of(*span):
                screen[x] = cell
        assert screen == painted(new)


def test_a_moved_cursor_changes_only_its_tiles_and_wide_text_the_whole_row():
    board = (0, StyledText("#" * WIDTH))
    cursor = StyledText("[]")
    assert changed_columns([board, (4, cursor)], [board, (6, cursor)], WIDTH) == range(4, 8)
    assert changed_columns([(4, StyledText("\u5b9d"))], [], WIDTH) == range(WIDTH)
