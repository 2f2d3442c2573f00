"""Decides what the end of a game says and offers next. The screen and line mode each present it."""

from enum import Enum, auto
from typing import NamedTuple

from game.controller.commentary import records_broken
from game.controller.game_manager import GameManager
from game.controller.rules_profile import PROFILES
from game.controller.tutor import lesson_of
from game.engine.effort import effort_of
from game.engine.review import explain_loss
from game.model.position import Face, Position, Status
from game.model.words import precise_duration
from game.solver.proof.sentences import HintStep
from game.view.legend import ending_legend


class LossOnTrap(NamedTuple):
    """Why the player dug a trap. Such a loss can be undone, to play on as practice."""

    position_before: Position
    steps: list[HintStep]  # the first is the verdict on the dig


class Statistic(NamedTuple):
    name: str
    value: str
    comparison: str = ""  # with the best of earlier wins


class Destination(Enum):
    NEXT_LESSON = auto()
    CHOICE_OF_GAME = auto()


class NextStep(NamedTuple):
    """What the player is advised to play next."""

    destination: Destination
    template: str

    def sentence(self, instruction: str) -> str:
        """Return the advice, given how to follow it, such as "Press c" or "Type 'new'"."""
        return self.template.replace("{instruction}", instruction)


class Ending(NamedTuple):
    won: bool
    loss: LossOnTrap | None  # None after a win, and after resigning
    news: list[str]  # praise, and records that were broken
    statistics: list[Statistic]
    legend: list[tuple[Face, str]]  # the faces that the end has brought out, with their names
    next_step: NextStep | None


def ending_of(manager: GameManager) -> Ending:
    """Return the ending of the manager's game, which must be finished and saved."""
    session = manager.session
    position = session.position
    won = position.status is Status.WON
    loss = None
    if not won and not session.resigned:
        loss = LossOnTrap(*explain_loss(session))
    return Ending(
        won=won,
        loss=loss,
        news=[*_praise(position), *records_broken(manager)],
        statistics=_statistics(manager),
        legend=ending_legend(position),
        next_step=_next_step(manager),
    )


def _praise(position: Position) -> list[str]:
    praise = PROFILES[position.rules].praise_for_no_miss
    if praise and position.status is Status.WON and not position.misses:
        return [praise]
    return []


def _statistics(manager: GameManager) -> list[Statistic]:
    session = manager.session
    effort = effort_of(session.record(), session.position)
    best = manager.store.bests(session.origin, manager.slot.game)
    best_speed = f"(best {best.speed:.2f})" if best.speed else ""
    best_efficiency = f"(best {best.efficiency:.0%})" if best.efficiency else ""
    statistics = [
        Statistic("3BV", f"{effort.solved} of {effort.bv}"),
        Statistic("3BV/s", f"{effort.speed:.2f}", best_speed),
        Statistic("Clicks", str(effort.clicks)),
        Statistic("Efficiency", f"{effort.efficiency:.0%}", best_efficiency),
    ]
    if best.seconds is not None:
        statistics.insert(0, Statistic("Best time", precise_duration(best.seconds)))
    return statistics


def _next_step(manager: GameManager) -> NextStep | None:
    """Return where a won lesson leads. No other game has advice."""
    lesson = lesson_of(manager.session)
    if not lesson or manager.session.position.status is not Status.WON:
        return None
    following = manager.next_lesson()
    if following:
        return NextStep(Destination.NEXT_LESSON, f"{{instruction}} to go on to {following.title}.")
    return NextStep(Destination.CHOICE_OF_GAME, PROFILES[lesson.rules].after_last_lesson)
