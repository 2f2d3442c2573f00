"""Decides what to play after a finished game: the obvious next one, and perhaps a harder one.

The *hunt* is the set of rules under which treasure is found by logic too. Each set of rules has a
*course* of lessons. The *expedition* is a series of numbered hunts, in chapters, chosen from a map.
A board's *logic* is how hard its reasoning is.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.controller.commentary import hunt_title
from game.controller.game_manager import GameManager
from game.controller.tutor import lesson_of
from game.engine import expedition
from game.engine.origin import fresh_origin
from game.model.position import Status
from game.model.setup import Deal, Depth, Grade, Logic, Rules, Setup, make_setup
from game.storage.catalog import ShippedBoard, lesson_after, lessons
from game.view.figures import expedition_number

CLEAN_WINS_TO_MOVE_UP = 3  # a clean win is by logic alone, which earns two stars or more

_NEXT_LOGIC: dict[Logic | None, Logic] = {
    None: Grade.MEDIUM,  # with no logic chosen, most boards come out easy
    Grade.EASY: Grade.MEDIUM,
    Grade.MEDIUM: Grade.HARD,
    Grade.HARD: Depth.DEEP,
}


class NextGame(NamedTuple):
    """A game to go on to, or the expedition's map."""

    label: str  # a word or two for the key bar, such as "next hunt"
    template: str  # a sentence of advice, such as "{instruction} for a new game."
    start: Callable[[], None] | None  # starts the game; None means that the map is to be shown
    is_next_in_series: bool = False  # it is the next part of a course or of the expedition
    is_retry: bool = False  # it is the same board again

    def sentence(self, instruction: str) -> str:
        """Return the advice, with an instruction such as "Press Enter" or "Type 'new'" in it."""
        return self.template.format(instruction=instruction)


def first_lesson(manager: GameManager) -> NextGame:
    """Return what is suggested to a player who has never played."""
    template = "New here? {instruction} for the lessons and the expedition."
    lesson = lessons(Rules.CLASSIC)[0]
    return NextGame("the first lesson", template, partial(manager.start, lesson.origin()))


def next_game(manager: GameManager) -> NextGame:
    """Return the obvious next step after the manager's game, which is over."""
    session = manager.session
    lesson = lesson_of(session)
    hunt_number = expedition_number(session.origin)
    won = session.position.status is Status.WON
    if lesson and won:
        return _after_lesson(manager, lesson)
    if hunt_number and won:
        return _after_hunt(manager, hunt_number)
    if lesson or hunt_number:
        return NextGame("try again", "{instruction} to try again.", manager.retry, is_retry=True)
    return NextGame("new game", "{instruction} for a new game.", manager.start_another)


def _after_lesson(manager: GameManager, lesson: ShippedBoard) -> NextGame:
    following = lesson_after(lesson)
    if following is None and lesson.rules is Rules.CLASSIC:
        following = lessons(Rules.HUNT)[0]
    if following is None:
        template = "{instruction} to set out on the expedition: fifty hunts, in five chapters."
        return NextGame("expedition", template, start=None, is_next_in_series=True)
    template = f"{{instruction}} for {following.title}."
    start = partial(manager.start, following.origin())
    return NextGame("next lesson", template, start, is_next_in_series=True)


def _after_hunt(manager: GameManager, number: int) -> NextGame:
    if expedition.ends_chapter(number):
        return NextGame("map", "{instruction} for the map.", start=None, is_next_in_series=True)
    template = f"{{instruction}} for the next hunt, {hunt_title(number + 1)}."
    start = partial(manager.start_expedition, number + 1)
    return NextGame("next hunt", template, start, is_next_in_series=True)


def suggestion(manager: GameManager) -> NextGame | None:
    """Return something harder to play, if the player has won this kind cleanly a few times."""
    origin = manager.session.origin
    # Only an ordinary game counts: dealt to need no guess, and begun with no cell open.
    is_ordinary = origin.deal is Deal.FAIR and not origin.pre_opened
    if not is_ordinary or manager.session.position.status is not Status.WON:
        return None
    setup = origin.setup
    wins = manager.store.clean_wins_in_a_row(setup)
    if wins < CLEAN_WINS_TO_MOVE_UP:
        return None
    praise = f"{wins} clean wins in a row!"

    if setup.logic in _NEXT_LOGIC:
        harder = setup._replace(deal=Deal.FAIR, logic=_NEXT_LOGIC[setup.logic])
        if harder.is_always_dealable:  # never suggest a board that the dealer may fail to find
            template = f"{praise} {{instruction}} to try {harder.logic} logic."
            start = partial(_start_and_remember, manager, harder)
            return NextGame(f"{harder.logic} logic", template, start)
    if setup.treasures and setup.rules is Rules.CLASSIC:
        template = f"{praise} {{instruction}} to try the hunt, where logic finds the treasure too."
        return NextGame("the hunt", template, partial(_take_up_the_hunt, manager))
    return None


def _start_and_remember(manager: GameManager, setup: Setup) -> None:
    """Start a game of this kind, and remember the kind as the player's choice for later games."""
    manager.start(fresh_origin(setup))
    manager.store.remember_choice(setup)


def _take_up_the_hunt(manager: GameManager) -> None:
    """Start the first lesson on the hunt or, if the player has won that lesson, an easy hunt."""
    lesson = lessons(Rules.HUNT)[0]
    if lesson.name in manager.store.boards_won():
        _start_and_remember(manager, make_setup(logic=Grade.EASY, rules=Rules.HUNT))
    else:
        manager.start(lesson.origin())
