"""Small pieces of English that every layer's sentences share."""

from collections.abc import Sequence
from enum import Enum


class TextEnum(str, Enum):
    """An enum whose members print, and are stored, as their values."""

    __str__ = str.__str__


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    if len(items) <= 1:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def cell_text(cell: tuple[int, int]) -> str:
    return f"{cell[0]} {cell[1]}"


def percent(part: int, whole: int) -> int:
    """The nearest whole percentage, but 0 and 100 only for certainties."""
    if part in (0, whole):
        return 100 if part else 0
    return min(99, max(1, (200 * part + whole) // (2 * whole)))


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def precise_duration(seconds: float) -> str:
    whole, hundredths = divmod(round(seconds * 1000) // 10, 100)
    return f"{duration(whole)}.{hundredths:02}"
