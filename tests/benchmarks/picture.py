"""Photograph the real game, for the README and the manual.

    python3 -m tests.benchmarks.picture

Needs Pillow and the DejaVu Sans Mono font.
"""

import os
import tempfile
import time
from collections import Counter
from contextlib import contextmanager

from PIL import Image, ImageDraw, ImageFont

from game.controller.game_manager import GameManager
from game.engine.campaigns import EXPEDITION, VOYAGE
from game.engine.session import Session
from game.model.move import Action, Move
from game.solver.hint import find_hint
from game.solver.odds import find_odds
from game.storage.catalog import load_origin
from tests.support.paths import ROOT
from tests.support.pty_game import DOWN, RIGHT, start_game

CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 10
INK, PAPER = "#d8d8d8", "#181818"
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
# A font's blocks leave gaps, so they are drawn as rectangles: left, top, right, bottom, in halves.
BLOCKS = {
    "▀": (0, 0, 2, 1),
    "▄": (0, 1, 2, 2),
    "█": (0, 0, 2, 2),
    "▌": (0, 0, 1, 2),
    "▐": (1, 0, 2, 2),
    "▘": (0, 0, 1, 1),
    "▝": (1, 0, 2, 1),
}
FRAME_SECONDS = 0.06
HOME = "\x1b[1~"

# Keys, and for how many seconds to film what follows.
CLASSIC = [
    *((key, 0.2) for key in (DOWN, DOWN, RIGHT)),
    (" ", 1.4),
    ("i", 1.6),
    ("i", 2.6),
    ("i", 2.6),
    ("t", 0.8),
    (" ", 1.4),
    ("o", 2.6),
]
MAP = [("n", 0.5), (HOME + RIGHT + "\r", 1)]


def colour(name, default):
    """pyte gives the colours of a 256-colour palette in hex."""
    return default if name == "default" else f"#{name}"


def render(screen):
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, PAPER)
    canvas = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for col in range(screen.columns):
            char = screen.buffer[row][col]
            front, back = colour(char.fg, INK), colour(char.bg, PAPER)
            x, y = MARGIN + col * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            canvas.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), back)
            if char.data in BLOCKS:
                left, top, right, bottom = BLOCKS[char.data]
                across, down = CELL_WIDTH // 2, CELL_HEIGHT // 2
                corners = (
                    x + left * across,
                    y + top * down,
                    x + right * across - 1,
                    y + bottom * down - 1,
                )
                canvas.rectangle(corners, front)
            elif char.data != " ":
                canvas.text((x, y), char.data, front, FONTS[char.bold])
    return image


def next_moves(session):
    """Return the next hint, and moves that mark each provable trap and make its dig."""
    position = session.position
    odds = find_odds(position)
    hint = find_hint(position, odds, session.origin.deal, session.cursor)
    unmarked = sorted(set(odds.traps()) - position.marks)
    return hint, [*(Move(Action.MARK, position.grid.cell(index)) for index in unmarked), hint.move]


def win(stage):
    """Store a win of one of a campaign's boards. Every fourth leaves its traps unmarked."""
    manager = GameManager(load_origin(stage.name), autosave=True)
    position = manager.session.position
    while not position.is_over:
        odds = find_odds(position)
        for index in set(odds.traps()) - position.marks if stage.number % 4 else []:
            manager.play(Move(Action.MARK, position.grid.cell(index)))
        manager.play(Move(Action.DIG, position.grid.cell(odds.treasures()[0])))
    manager.save_new_moves()
    manager.close()


def find_a_hint(stages, is_wanted):
    """Follow the hints to a wanted one, in mid-game.

    Return the options and keys that show its last step.
    """
    for stage in stages:
        session = Session(load_origin(stage.name))
        typed = ""
        while not session.position.is_over:
            hint, moves = next_moves(session)
            position = session.position
            if min(len(position.found), position.treasures_left) >= 4 and is_wanted(hint):
                return ["--board", stage.name], [(typed, 1.5), ("i" * (len(hint.steps) + 1), 1)]
            for move in moves:
                session.play(move)
                typed += f":{move}\r"
    raise LookupError("no board has such a hint")


def uses_one_line(hint):
    return len(hint.steps) <= 2 and len(hint.steps[-1].lines) == 1


@contextmanager
def playing(*options, won=(), size=(24, 80)):
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRAPSWEEPER_HOME"] = home
        for stage in won:
            win(stage)
        env = {"TRAPSWEEPER_HOME": home, "TERM": "screen-256color"}
        with start_game(*options, env=env, size=size) as game:
            game.wait_for("q quit")
            yield game


def film(game, script):
    """Each picture that differs from the last, and its milliseconds."""
    shots = []
    for keys, seconds in script:
        game.send(keys)
        for _ in range(round(seconds / FRAME_SECONDS)):
            deadline = time.monotonic() + FRAME_SECONDS
            while (left := deadline - time.monotonic()) > 0:
                game.read(left)
            if game.screen.dirty or not shots:
                game.screen.dirty.clear()
                shots.append([{y: row.copy() for y, row in game.screen.buffer.items()}, 0])
            shots[-1][1] += round(1000 * FRAME_SECONDS)
    for buffer, milliseconds in shots:  # only now, since drawing would slow the filming
        for y, row in buffer.items():
            game.screen.buffer[y].clear()
            game.screen.buffer[y].update(row)
        yield render(game.screen), milliseconds


def in_one_palette(pictures):
    """Their commonest colours, so that no tile or background shifts from frame to frame."""
    pixels = Counter()
    for picture in pictures:
        counts = picture.getcolors(picture.width * picture.height)
        pixels.update({colour: count for count, colour in counts})
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour, _ in pixels.most_common(255) for part in colour])
    return [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]


def photograph(name, options, script, **how):
    with playing(*options, **how) as game:
        *_, (picture, _) = film(game, script)
    picture.save(ROOT / "docs" / name, optimize=True)


def main():
    with playing("--seed", "3") as game:
        pictures, durations = zip(*film(game, CLASSIC), strict=True)
    first, *rest = in_one_palette(pictures)
    first.save(
        ROOT / "docs" / "screen.gif",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        optimize=True,
    )
    photograph("survey.png", *find_a_hint(VOYAGE.stages[18:], uses_one_line), size=(49, 152))
    photograph("hunt.png", *find_a_hint(EXPEDITION.stages[9:], bool), size=(34, 120))
    photograph("map.png", [], MAP, won=VOYAGE.stages[:14])


if __name__ == "__main__":
    main()
