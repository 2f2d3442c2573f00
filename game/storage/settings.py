"""Reading and writing the lines of settings.ini. controller/preferences.py says what they mean.

configparser is not used, because it does not say which line a value is on, and it drops comments
when it writes.
"""

import re
from itertools import islice
from typing import NamedTuple

from game.formats.source import MissingFile, Source
from game.storage.files import make_folder_for, settings_path, write_whole

_MOST_LINES = 1000

# Within a line, # or ; starts a comment only if it has a space on each side. That is because a
# value can be a keyboard key, as in "mark = #".
_TRAILING_COMMENT = re.compile(r"\s[#;]\s")
_HEADING_BEFORE_COMMENT = re.compile(r"(\s*\[\w+\])\s*[#;]")  # after a heading, no space is needed


class Entry(NamedTuple):
    """A line that is not blank, a comment or a [section] heading. All its text is in lower case."""

    line: int  # counted from 1
    section: str
    name: str  # with a hyphen in place of each space or underscore
    value: str | None  # None if the line has no equals sign or colon


def read_entries() -> list[Entry]:
    return _entries(_read_lines())


def write_entry(section: str, name: str, value: str) -> None:
    """Replace one setting's whole line, or add one, and leave every other line as it is."""
    lines = _read_lines()
    new_line = f"{name} = {value}"
    in_section = [entry for entry in _entries(lines) if entry.section == section]
    same_name = [entry for entry in in_section if entry.name == name]
    if same_name:
        in_force = same_name[-1]  # a later line overrides an earlier one
        lines[in_force.line - 1] = new_line
    elif in_section:
        lines.insert(in_section[-1].line, new_line)  # just after the section's last entry
    else:
        lines += [f"[{section}]", new_line]
    make_folder_for(settings_path())
    write_whole(settings_path(), "\n".join(lines) + "\n")


def _read_lines() -> list[str]:
    try:
        with Source.open(settings_path()) as source:
            lines = [line for _number, line in islice(source, _MOST_LINES + 1)]
    except MissingFile:
        return []
    if len(lines) > _MOST_LINES:
        raise source.error(None, f"too long: the limit is {_MOST_LINES:,} lines")
    return lines


def _entries(lines: list[str]) -> list[Entry]:
    entries = []
    section = ""
    for line_number, line in enumerate(lines, 1):
        text = _without_comment(line).strip().lower()
        if text.startswith("[") and text.endswith("]"):
            section = text[1:-1].strip()
        elif text:
            name, *value = re.split("[=:]", text, maxsplit=1)
            name = re.sub("[_ ]", "-", name.strip())
            entries.append(Entry(line_number, section, name, value[0].strip() if value else None))
    return entries


def _without_comment(line: str) -> str:
    if line.lstrip().startswith(("#", ";")):
        return ""
    heading = _HEADING_BEFORE_COMMENT.match(line)
    return heading[1] if heading else _TRAILING_COMMENT.split(line, maxsplit=1)[0]
