"""Helpers that put counts, lists, cells, chances and times into words."""

from collections.abc import Sequence
from enum import Enum


class TextEnum(str, Enum):
    """An enum whose members print, and are stored, as their values."""

    __str__ = str.__str__


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return "1 trap" or "2 traps". Give `plural` if it is not the noun with an "s"."""
    if count == 1:
        return f"{count} {noun}"
    return f"{count} {plural or noun + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """Return "a", "a and b" or "a, b and c". `last` is the word before the last item."""
    if len(items) <= 1:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def listed_at_most(items: Sequence[str], most: int) -> str:
    """Return "a, b and c" or, with more than `most` items, "a, b and 12 more"."""
    shown = list(items[:most])
    if len(items) > most:
        shown.append(f"{len(items) - most} more")
    return listed(shown)


def cell_text(cell: tuple[int, int]) -> str:
    """Return a cell as a player types it: its row, a space and its column."""
    return f"{cell[0]} {cell[1]}"


def line_text(line: tuple[str, int]) -> str:
    kind, number = line
    return f"row {number}" if kind == "row" else f"column {number}"


def percent(part: int, whole: int) -> int:
    """Return the nearest whole percentage, but never round to 0 or to 100."""
    if part == 0:
        return 0
    if part == whole:
        return 100
    nearest = (200 * part + whole) // (2 * whole)  # 100 * part / whole + 1/2, rounded down
    return min(99, max(1, nearest))


def duration(seconds: float) -> str:
    """Return a time as "2:05", or from an hour up as "1:02:05". Fractions are dropped."""
    minutes, whole_seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours > 0:
        return f"{hours}:{minutes:02}:{whole_seconds:02}"
    return f"{minutes}:{whole_seconds:02}"


def precise_duration(seconds: float) -> str:
    """Return a time with its hundredths of a second, as in "2:05.37"."""
    milliseconds = round(seconds * 1000)  # rounded, since the float 0.29 is a little under 0.29
    whole_seconds, hundredths = divmod(milliseconds // 10, 100)
    return f"{duration(whole_seconds)}.{hundredths:02}"
