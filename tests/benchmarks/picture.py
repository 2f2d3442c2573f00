"""Photograph the real game, for the README or to look a screen over.

    python3 -m tests.benchmarks.picture                      writes docs/screen.png
    python3 -m tests.benchmarks.picture OUT.png ROWSxCOLS dark|light KEYS [OPTION...]

In KEYS a slash stands for Enter. Needs Pillow and the DejaVu Sans Mono font.
"""

import sys
import tempfile

from PIL import Image, ImageDraw, ImageFont

from tests.support.paths import ROOT
from tests.support.pty_game import start_game

FONT_SIZE, CELL_WIDTH, CELL_HEIGHT, MARGIN = 20, 12, 24, 12
THEMES = {"dark": ("#d3d7cf", "#16181d"), "light": ("#1c1c1c", "#ffffff")}
COLOURS = {
    "black": "#000000", "red": "#e0342e", "green": "#3fa62a", "brown": "#d9b310",
    "blue": "#3f78c4", "magenta": "#b05fb8", "cyan": "#12a0a6", "white": "#eeeeec",
}  # fmt: skip
README_SCENE = (
    ROOT / "docs" / "screen.png",
    "22x80",
    "dark",
    ":dig 2 1/:mark 0 0/:mark 4 2/:mark 4 4/:dig 4 3/:dig 4 5/:dig 5 4/ii",
    "--seed",
    "3",
)


def render(screen, theme):
    ink, paper = THEMES[theme]
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, paper)
    canvas = ImageDraw.Draw(image)
    fonts = [
        ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")
    ]
    for row in range(screen.lines):
        for col in range(screen.columns):
            char = screen.buffer[row][col]
            colours = (COLOURS.get(char.fg, ink), COLOURS.get(char.bg, paper))
            front, back = reversed(colours) if char.reverse else colours
            x, y = MARGIN + col * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            canvas.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), back)
            canvas.text((x, y), char.data, front, fonts[char.bold])
    return image


def main(path, size, theme, keys, *options):
    rows, cols = map(int, size.split("x"))
    with (
        tempfile.TemporaryDirectory() as home,
        start_game(*options, size=(rows, cols), env={"TRAPSWEEPER_HOME": home}) as game,
    ):
        game.wait_for("Score")
        game.send(keys.replace("/", "\r"))
        while game.read(0.7):
            pass
        render(game.screen, theme).quantize(256, Image.Quantize.FASTOCTREE).save(
            path, optimize=True
        )


if __name__ == "__main__":
    main(*(sys.argv[1:] or README_SCENE))
