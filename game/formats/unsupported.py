"""Files that we know and do not read, and the way out of each."""

import re

_AS_CSV = "save it as CSV"
_AS_TEXT = "save it as plain text"

# By how the file begins.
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
_REPLAYS = (".avf", ".mvf", ".rmv", ".evf")  # which have no signature in common


def why_not_text(head: bytes, name: str) -> str | None:
    """What a file that begins like this is, if we know it for one that we do not read."""
    for signature, kind in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return f"it is not a text file, but {kind}"
    if name.lower().endswith(_REPLAYS) and b"\0" in head:
        return f"it is not a text file, but a replay ({name[-4:]}): convert it to RAWVF"
    return None
