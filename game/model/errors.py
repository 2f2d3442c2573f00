"""The game's errors, and helpers for wording their messages."""

import operator
import re
import unicodedata
from collections.abc import Iterable
from typing import SupportsIndex

_LONGEST_QUOTE = 40
_OPTION_IN_BACKTICKS = r"`(.+?)`"


class InputError(ValueError):
    """A file, move or option is wrong. The message names the cause."""

    def for_command_line(self) -> str:
        return str(self)


class OptionError(InputError):
    """An error whose message names options, each in backticks: "lower `traps`".

    In the API and on screen that reads "lower traps", and on the command line "lower --traps".
    """

    def __str__(self) -> str:
        return re.sub(_OPTION_IN_BACKTICKS, r"\1", super().__str__())

    def for_command_line(self) -> str:
        return re.sub(_OPTION_IN_BACKTICKS, r"--\1", super().__str__())


class ImpossiblePosition(InputError):
    """No placing of the traps agrees with all the numbers that the player sees."""


class StoreError(OSError):
    """The store cannot be read or written just now."""


class NewerStore(StoreError, InputError):
    """A later release made the store. That is reported as plainly as any other bad input."""


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(char if _is_harmless(char) else ascii(char).strip("'") for char in text)


def _is_harmless(char: str) -> bool:
    """Names in Persian need the two joiners, and names in Japanese a wide space."""
    return char.isprintable() or char in "\u200c\u200d" or unicodedata.category(char) == "Zs"


def quoted(text: str) -> str:
    """Return a user's text as a message shows it: shortened, escaped and in quotes."""
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f"'{printable(text)}'"


def integer(name: str, value: SupportsIndex) -> int:
    """Return an API argument as an int, or raise. NumPy's integers are accepted."""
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
    shown = printable(repr(value))[:_LONGEST_QUOTE]
    return InputError(f"{name} must be {wanted}, not {shown}")


def suggestion(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """Return "; did you mean ...?" with the choice nearest to a mistyped word.

    Return "" if no choice is at least as similar as `cutoff`, on a scale from 0 to 1. For
    example, "lft" scores 0.86 against "left", and "lid" scores 0.29.
    """
    from difflib import get_close_matches

    word = word[:_LONGEST_QUOTE].lower()  # comparing a huge word would be slow
    nearest = get_close_matches(word, list(choices), n=1, cutoff=cutoff)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def as_sentence(message: Exception | str) -> str:
    """Return a text, or an error's message, with a capital first and "." or "?" at its end."""
    text = str(message)
    if not text.endswith(("?", ".")):
        text += "."
    return text[0].upper() + text[1:]
