"""How each cell is drawn. Every state has its own glyph, so none rests on colour."""

from game.model.position import SPRUNG, Face, Kind, Position
from game.view.screen.frame import BAD, GOOD, LOSS, MANY, MARK, ONE, PLAIN, THREE, TWO

_NUMBER_STYLES = (PLAIN, ONE, TWO, THREE, *[MANY] * 5)
_GLYPHS = {
    Kind.MARKED: ("F", MARK),
    Kind.SPRUNG: ("X", LOSS),
    Kind.TRAP: ("*", BAD),
    Kind.RIGHT_MARK: ("F", GOOD),
    Kind.WRONG_MARK: ("!", MARK),
}


class Glyphs:
    def __init__(self, covered: str, zero: str, box: str, arrows: str, bars: str) -> None:
        self.covered = covered
        self.zero = zero
        self.across, self.upright, self.top_corners, self.bottom_corners = box.split()
        self.up, self.down, self.left, self.right = tuple(arrows)
        self.bars = bars  # for a chart, lowest first

    def cell(self, face: Face) -> tuple[str, str]:
        """The glyph, without any `$`, and its style."""
        if face.kind is Kind.OPEN:
            return str(face.traps or self.zero), _NUMBER_STYLES[face.traps]
        return _GLYPHS.get(face.kind, (self.covered, PLAIN))

    def text(self, face: Face) -> str:
        return ("$" if face.treasure else "") + self.cell(face)[0]

    def legend(self) -> list[tuple[str, str]]:
        return [
            (self.covered, "a covered cell"),
            (
                f"1 2 {self.zero}",
                f"how many of the 8 cells around it are traps ({self.zero} is none)",
            ),
            ("$2", "a treasure that you dug up, with its number"),
            ("F", "your mark; at the end, a right one"),
            ("!", "at the end, a wrong mark"),
            ("X", "the trap that you dug"),
            ("*", "an unmarked trap: at the end, or when a hint proves it"),
            (f"${self.covered}", "at the end, a treasure that you missed"),
        ]

    def ending_legend(self, position: Position) -> str:
        """A key to the glyphs that the end of this game has brought out."""
        right = position.correct_marks or 0
        sprung = position.cells.count(SPRUNG)
        present = (
            (sprung, "X dug trap"),
            (position.traps - right - sprung, "* trap"),
            (right, "F right mark"),
            (len(position.marks) - right, "! wrong mark"),
            (position.treasures_left, f"${self.covered} missed treasure"),
        )
        meanings = ", ".join(meaning for count, meaning in present if count)
        return meanings and f"Key: {meanings}."


UNICODE = Glyphs("■", "·", "─ │ ┌┐ └┘", "▲▼◄►", "▁▂▃▄▅▆▇█")
ASCII = Glyphs("#", ".", "- | ++ ++", "^v<>", "_.-=+*%#")

# In printed text a 0 is written out, for screen readers and for scripts.
PRINTED = Glyphs("#", "0", "- | ++ ++", "^v<>", ASCII.bars)
