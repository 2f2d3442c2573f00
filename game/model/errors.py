"""The error for bad input, and helpers for wording it."""

import operator
from collections.abc import Iterable
from difflib import get_close_matches
from typing import SupportsIndex

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """A file, move or option is wrong. The message names the cause."""


class ImpossiblePosition(InputError):
    """No layout fits what a position shows."""


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, escaped and in quotes."""
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f"'{printable(text)}'"


def integer(name: str, value: SupportsIndex) -> int:
    """A caller's argument as an int. NumPy's integers will do."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None


def integer_pair(name: str, value: Iterable[SupportsIndex]) -> tuple[int, int]:
    try:
        first, second = map(operator.index, value)
    except (TypeError, ValueError):
        raise wrong_type(name, "a pair of whole numbers", value) from None
    return first, second


def wrong_type(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} must be {wanted}, not {printable(repr(value))[:_LONGEST_QUOTE]}")


def suggestion(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A clause naming the choice nearest to a mistyped word, or '' if none is near."""
    nearest = get_close_matches(word[:_LONGEST_QUOTE].lower(), list(choices), n=1, cutoff=cutoff)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def as_sentence(error: Exception) -> str:
    """An error's message as the game says it in the course of play."""
    text = str(error)
    return text[:1].upper() + text[1:] + ("" if text.endswith(("?", ".")) else ".")
