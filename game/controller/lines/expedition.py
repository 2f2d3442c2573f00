"""What line mode, the game played by typed lines, says about the expedition.

The expedition is a fixed series of numbered puzzles, called hunts, which are grouped in chapters.
Throughout, `stars` has the stars earned in each hunt that has been won, by the hunt's number.
"""

from collections.abc import Iterator, Mapping

from game.controller.commentary import chapter_idea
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


def map_lines(stars: Mapping[int, int]) -> Iterator[str]:
    """Yield the count of the player's stars, and then a short line for each chapter."""
    most = MOST_STARS * len(HUNT_NUMBERS)
    yield f"The expedition: you have {sum(stars.values())} of {most} stars."
    for index, chapter in enumerate(CHAPTERS):
        hunts = [number for number in HUNT_NUMBERS if chapter_index(number) == index]
        yield f"{chapter.name}, hunts {hunts[0]} to {hunts[-1]}: {_progress(hunts, stars)}."


def _progress(hunts: list[int], stars: Mapping[int, int]) -> str:
    """Return words that say how many of these hunts are won, and which have stars left to earn."""
    won = [number for number in hunts if number in stars]
    if not won:
        return "none won"
    earned = sum(stars[number] for number in won)
    words = f"{len(won)} won, with {earned} of {MOST_STARS * len(won)} stars"
    short_of_stars = [str(number) for number in won if stars[number] < MOST_STARS]
    if short_of_stars:
        noun = "hunt" if len(short_of_stars) == 1 else "hunts"
        words += f"; more to earn in {noun} {listed(short_of_stars)}"
    return words


def introduction(number: int, position: Position) -> Iterator[str]:
    """Yield a hunt's title, how to play if it is the first hunt, and what its chapter teaches."""
    yield f"{expedition_hunt(number).title}."
    if number == HUNT_NUMBERS[0]:
        yield figures.goal(position)
    yield chapter_idea(number)
