"""Recognising kinds of file that we do not read, so that a message can say what to do instead."""

import re
from collections.abc import Sequence

_AS_CSV = "save it as CSV"
_AS_TEXT = "save it as plain text"

# A pattern for the first bytes of a file, then what the file is and what to do about it.
_SIGNATURES = (
    (rb"PK\x03\x04.*(xl/|spreadsheet|\.iwa)", f"a spreadsheet (.xlsx, .ods): {_AS_CSV}"),
    (rb"PK\x03\x04.*(word/|opendocument)", f"a word processor's document: {_AS_TEXT}"),
    (rb"PK\x03\x04", f"a zip archive or an .xlsx: unpack it, or {_AS_CSV}"),
    (rb"\xd0\xcf\x11\xe0", "an .xls or a .doc: save it as CSV or plain text"),
    (rb"\{\\rtf", f"rich text (.rtf): {_AS_TEXT}"),
    (rb"%PDF-", "a PDF: copy its text into a plain text file"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.*\x00", "a picture: type what it shows as text"),
    (rb"\x1f\x8b\x08", "a gzip archive: unpack it"),
)
_REPLAY_EXTENSIONS = (".avf", ".mvf", ".rmv", ".evf")  # other games' replays, known only by name


def why_not_text(head: bytes, name: str) -> str | None:
    """Return a message if a file's first bytes and name show a binary format we know, or None."""
    for signature, kind in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return f"it is not a text file, but {kind}"
    for extension in _REPLAY_EXTENSIONS:
        if name.lower().endswith(extension) and b"\0" in head:
            return f"it is not a text file, but a replay ({extension}): convert it to RAWVF"
    return None


def is_toollib_board(lines: Sequence[tuple[int, str]]) -> bool:
    """Return whether numbered lines are a `.board` file of ms-toollib, a Minesweeper library."""
    if not lines:
        return False
    _, first_line = lines[0]
    return first_line.startswith("# MINESWEEPER-BOARD")
