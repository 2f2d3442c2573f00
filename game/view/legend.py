"""The glyph for each kind of cell, on screen and in print. None rests on colour."""

from game.model.position import Face, Kind, Position

NOTE = "?"

GLYPHS = {
    Kind.COVERED: "#",
    Kind.MARKED: "F",
    Kind.RIGHT_MARK: "F",
    Kind.WRONG_MARK: "!",
    Kind.TRAP: "*",
    Kind.SPRUNG: "X",
}

MEANINGS = {
    Face(Kind.COVERED): "a covered cell",
    Face(Kind.OPEN, 2): "an open cell, with two traps among the 8 cells around it",
    Face(Kind.OPEN, 2, treasure=True): "the same, where you dug up a treasure",
    Face(Kind.OPEN, 1, buried=2): "in a hunt, one trap and two buried treasures around it",
    Face(Kind.MARKED): "your mark; at the end, a right one",
    Face(Kind.COVERED, noted=True): "your pencil note",
    Face(Kind.TRAP): "an unmarked trap: at the end, or once it is proved",
    Face(Kind.SPRUNG): "the trap that you dug",
    Face(Kind.WRONG_MARK): "at the end, a wrong mark",
    Face(Kind.COVERED, treasure=True): "at the end, a treasure that you missed",
}


def printed(face: Face) -> str:
    """In print a 0 is written out, for screen readers and for scripts."""
    glyph = str(face.traps) if face.kind is Kind.OPEN else NOTE if face.noted else GLYPHS[face.kind]
    return f"{'$' if face.treasure else ''}{glyph}{f'+{face.buried}' if face.buried else ''}"


def ending_legend(position: Position) -> list[tuple[Face, str]]:
    """The faces that the end of this game has brought out, and what they are."""
    seen = {face for row in position.faces() for face in row}
    seen |= {Face(face.kind) for face in seen}  # a wrong mark may stand on a treasure
    names = {
        Face(Kind.SPRUNG): "dug trap",
        Face(Kind.TRAP): "trap",
        Face(Kind.RIGHT_MARK): "right mark",
        Face(Kind.WRONG_MARK): "wrong mark",
        Face(Kind.COVERED, treasure=True): "missed treasure",
    }
    return [(face, name) for face, name in names.items() if face in seen]
