"""The lines of settings.ini. What they mean is decided elsewhere.

configparser neither says on which line a value stands, nor keeps comments when it writes.
"""

import re
from itertools import islice
from typing import NamedTuple

from game.formats.source import MissingFile, Source
from game.storage.files import write_whole
from game.storage.folders import make_folder_for, settings_path

_MOST_LINES = 1000


class Entry(NamedTuple):
    line: int
    section: str
    name: str
    value: str | None  # None if the line has no equals sign


def read_entries() -> list[Entry]:
    return _entries(_read_lines())


def write_entry(section: str, name: str, value: str) -> None:
    """Change one setting, and leave every other line as it is."""
    lines, text = _read_lines(), f"{name} = {value}"
    entries = [entry for entry in _entries(lines) if entry.section == section]
    if same := [entry for entry in entries if entry.name == name]:
        lines[same[-1].line - 1] = text
    elif entries:
        lines.insert(entries[-1].line, text)
    else:
        lines += [f"[{section}]", text]
    make_folder_for(settings_path())
    write_whole(settings_path(), "\n".join(lines) + "\n")


def _read_lines() -> list[str]:
    try:
        with Source.open(settings_path()) as source:
            lines = [line for _, line in islice(source, _MOST_LINES + 1)]
    except MissingFile:
        return []
    if len(lines) > _MOST_LINES:
        raise source.error(None, f"too long: the limit is {_MOST_LINES:,} lines")
    return lines


def _entries(lines: list[str]) -> list[Entry]:
    entries, section = [], ""
    for number, line in enumerate(lines, 1):
        text = re.sub(r"^\s*[#;].*|\s[#;]\s.*", "", line).strip().lower()
        if heading := re.fullmatch(r"\[\s*(.*?)\s*\]", text):
            section = heading[1]
        elif text:
            pair = re.fullmatch(r"(.*?)\s*[=:]\s*(.*)", text)
            name, value = pair.groups() if pair else (text, None)
            entries.append(Entry(number, section, re.sub("[_ ]", "-", name), value))
    return entries
