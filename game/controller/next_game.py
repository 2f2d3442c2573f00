"""Decides what to play after a finished game: the obvious next one, and perhaps a harder one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.controller.game_manager import GameManager
from game.controller.tutor import lesson_of
from game.engine import expedition
from game.engine.origin import fresh_origin
from game.model.position import Status
from game.model.setup import Deal, Rules, make_setup
from game.storage.catalog import ShippedBoard, expedition_hunt, lessons
from game.view.figures import expedition_number


class NextGame(NamedTuple):
    """A game to go on to, or the expedition's map."""

    label: str  # a word or two for the key bar, such as "next hunt"
    template: str  # a sentence, in which {instruction} stands for how to follow it
    start: Callable[[], None] | None  # starts the game; None means that the map is to be shown
    is_progress: bool = False  # it is the next part of a course or of the expedition
    is_retry: bool = False  # it is the same board again

    def sentence(self, instruction: str) -> str:
        """Return the advice, given how to follow it, such as "Press Enter" or "Type 'new'"."""
        return self.template.replace("{instruction}", instruction)


def next_game(manager: GameManager) -> NextGame:
    """Return the obvious next step after the manager's game, which is over."""
    session = manager.session
    lesson = lesson_of(session)
    hunt = expedition_number(session.origin)
    won = session.position.status is Status.WON
    if lesson and won:
        return _after_lesson(manager, lesson)
    if hunt and won:
        return _after_hunt(manager, hunt)
    if lesson or hunt:
        return NextGame("try again", "{instruction} to try again.", manager.retry, is_retry=True)
    return NextGame("new game", "{instruction} for a new game.", partial(start_another, manager))


def start_another(manager: GameManager) -> None:
    setup = manager.session.origin.setup
    if setup.deal is Deal.FIXED:
        setup = make_setup(rules=setup.rules)
    manager.start(fresh_origin(setup))


def _after_lesson(manager: GameManager, lesson: ShippedBoard) -> NextGame:
    following = manager.next_lesson()
    if following is None and lesson.rules is Rules.CLASSIC:
        following = lessons(Rules.HUNT)[0]
    if following is None:
        template = "{instruction} to set out on the expedition: fifty hunts, in five chapters."
        return NextGame("expedition", template, None, is_progress=True)
    return _on_to(manager, following, "next lesson")


def _after_hunt(manager: GameManager, number: int) -> NextGame:
    if number % expedition.HUNTS_PER_CHAPTER == 0:
        return NextGame("map", "{instruction} for the map.", None, is_progress=True)
    return _on_to(manager, expedition_hunt(number + 1), "next hunt")


def _on_to(manager: GameManager, board: ShippedBoard, label: str) -> NextGame:
    template = f"{{instruction}} for {board.title}."
    return NextGame(label, template, lambda: manager.start(board.origin()), is_progress=True)


def suggestion(manager: GameManager) -> NextGame | None:
    """Return something harder to play, if the player has won this kind cleanly a few times."""
    return None
