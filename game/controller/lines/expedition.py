"""The expedition in the words of line mode: its map, and the introduction to a hunt."""

from collections.abc import Iterator, Mapping

from game.engine.expedition import CHAPTERS, HUNT_NUMBERS, chapter_index
from game.engine.stars import MOST_STARS
from game.formats.move_text import whole_numbers
from game.model.errors import InputError
from game.model.position import Position
from game.model.words import listed
from game.storage.catalog import expedition_hunt
from game.view import figures


def hunt_named(words: list[str]) -> int:
    """Return the number of the one hunt that the words name."""
    match whole_numbers(words):
        case [number] if number in HUNT_NUMBERS:
            return number
    raise InputError(f"the expedition's hunts are numbered from 1 to {HUNT_NUMBERS[-1]}")


def next_hunt(stars: Mapping[int, int]) -> int:
    """Return the first of the hunts with the fewest stars. So one not yet won comes first."""
    return min(HUNT_NUMBERS, key=lambda number: stars.get(number, 0))


def map_lines(stars: Mapping[int, int]) -> Iterator[str]:
    """Yield the count of the player's stars, and then a short line for each chapter."""
    most = MOST_STARS * len(HUNT_NUMBERS)
    yield f"The expedition: you have {sum(stars.values())} of {most} stars."
    for index, chapter in enumerate(CHAPTERS):
        hunts = [number for number in HUNT_NUMBERS if chapter_index(number) == index]
        yield f"{chapter.name}, hunts {hunts[0]} to {hunts[-1]}: {_progress(hunts, stars)}."


def _progress(hunts: list[int], stars: Mapping[int, int]) -> str:
    won = [number for number in hunts if number in stars]
    if not won:
        return "none won"
    earned = sum(stars[number] for number in won)
    words = f"{len(won)} won, with {earned} of {MOST_STARS * len(won)} stars"
    short = [str(number) for number in won if stars[number] < MOST_STARS]
    if short:
        words += f"; more to earn in {listed(short)}"
    return words


def introduction(number: int, position: Position) -> Iterator[str]:
    """Yield a hunt's title, and the idea of its chapter. The first hunt gives the rules too."""
    yield f"{expedition_hunt(number).title}."
    if number == HUNT_NUMBERS[0]:
        yield figures.goal(position)
    yield CHAPTERS[chapter_index(number)].idea
