"""The glyph for each kind of cell on a printed board, and what each one means."""

from game.model.move import Note
from game.model.position import Face, FaceKind, Position

NOTE = "?"  # the player's pencil note
NO_TREASURE = "-"  # on screen, a cell that is proved or noted to have no treasure

GLYPHS = {
    FaceKind.COVERED: "#",
    FaceKind.MARKED: "F",
    FaceKind.RIGHT_MARK: "F",
    FaceKind.WRONG_MARK: "!",
    FaceKind.TRAP: "*",
    FaceKind.TRAP_DUG: "X",
}

# Example faces for help.
MEANINGS = {
    Face(FaceKind.COVERED): "a covered cell",
    Face(FaceKind.OPEN, 2): "an open cell, with two traps among the 8 cells around it",
    Face(FaceKind.OPEN, 2, treasure=True): "the same, where you dug up a treasure",
    Face(FaceKind.OPEN, 1, buried=2): "in a hunt, one trap and two buried treasures around it",
    Face(FaceKind.MARKED): "your mark; at the end, a right one",
    Face(FaceKind.COVERED, note=Note.PLAIN): "your note; in a hunt it says: no treasure here",
    Face(FaceKind.TRAP): "an unmarked trap: at the end, or once it is proved",
    Face(FaceKind.TRAP_DUG): "the trap that you dug",
    Face(FaceKind.WRONG_MARK): "at the end, a wrong mark",
    Face(FaceKind.COVERED, treasure=True): "at the end, a treasure that you missed",
}

_ENDING_NAMES = {
    Face(FaceKind.TRAP_DUG): "dug trap",
    Face(FaceKind.TRAP): "trap",
    Face(FaceKind.RIGHT_MARK): "right mark",
    Face(FaceKind.WRONG_MARK): "wrong mark",
    Face(FaceKind.COVERED, treasure=True): "missed treasure",
}


def printed(face: Face) -> str:
    """Return a cell's text on a printed board. A 0 is written out, for screen readers."""
    if face.kind is FaceKind.OPEN:
        text = str(face.traps)
    elif face.note:
        text = {Note.PLAIN: NOTE, Note.SAFE: "s"}.get(face.note, face.note.value)
    else:
        text = GLYPHS[face.kind]
    if face.treasure:
        text = f"${text}"
    if face.buried:
        text += f"+{face.buried}"
    return text


def ending_legend(position: Position) -> list[tuple[Face, str]]:
    """Return each face that the end of this game has revealed, with its name."""
    seen = {face for row in position.faces() for face in row}
    # Add each face's kind alone, so that a wrong mark on a treasure still counts as a wrong mark.
    seen |= {Face(face.kind) for face in seen}
    return [(face, name) for face, name in _ENDING_NAMES.items() if face in seen]
