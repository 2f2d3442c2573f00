"""The error for bad input, and helpers for wording it."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """A file, move or option is wrong. The message names the cause."""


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


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A clause naming the choice nearest to a mistyped word, or '' if none is near."""
    nearest = get_close_matches(word[:_LONGEST_QUOTE].lower(), list(choices), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def as_sentence(error: Exception) -> str:
    """An error's message as the game says it in the course of play."""
    text = str(error)
    return text[:1].upper() + text[1:] + ("" if text.endswith("?") else ".")
