"""What a player's own games and drills say about each pattern."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.engine.drill import DrillAttempt
from game.engine.record import Record
from game.engine.session import Session
from game.model import digging
from game.model.grid import Cell
from game.model.move import Action
from game.model.position import Position
from game.model.progress import checkpoint
from game.solver.hint import proved_hint
from game.solver.odds import find_odds
from game.solver.one_clue import OneClueSolver, proved_by_number
from game.solver.proof.patterns import Pattern

GAMES_STUDIED = 50
FEWEST_GAMES = 3

_FEWEST_DRILLS = 10
_MOST_DIGS = 3000
_LARGEST_BOARD = 2500


class Skill(NamedTuple):
    needed: int = 0
    missed: int = 0
    asked: int = 0
    seconds: float = 0  # in all

    def plus(self, *, missed: bool, asked: bool, seconds: float) -> "Skill":
        return Skill(
            self.needed + 1, self.missed + missed, self.asked + asked, self.seconds + seconds
        )

    @property
    def pace(self) -> float:
        return self.seconds / self.needed if self.needed else 0

    @property
    def trouble(self) -> float:
        """The share that went wrong, held back while there are few to go by."""
        return (self.missed + self.asked) / (self.needed + 2)


class CoachReport(NamedTuple):
    skills: dict[Pattern, Skill]
    games: int
    drills: int

    @property
    def has_enough(self) -> bool:
        return self.games >= FEWEST_GAMES or self.drills >= _FEWEST_DRILLS

    @property
    def weakest(self) -> Pattern:
        """The one that goes wrong most, or else takes longest. With too little to go by, 1-1."""
        met = {pattern: skill for pattern, skill in self.skills.items() if skill.needed}
        if not (self.has_enough and met):
            return Pattern.ONE_ONE
        return max(met, key=lambda pattern: (met[pattern].trouble, met[pattern].pace))


def study(records: Iterable[Record], drills: Sequence[DrillAttempt]) -> CoachReport:
    """The records come latest first. Hunts are left out, as their patterns are not drilled."""
    skills = dict.fromkeys(Pattern, Skill())
    games = 0
    for record in records:
        setup = record.origin.setup
        if setup.rules.counts_treasure or setup.grid.area > _LARGEST_BOARD:
            continue
        games += 1
        for pattern, missed, asked, seconds in _turns(record):
            skills[pattern] = skills[pattern].plus(missed=missed, asked=asked, seconds=seconds)
        if sum(skill.needed for skill in skills.values()) > _MOST_DIGS:
            break
    for pattern, solved, seconds in drills:
        skills[pattern] = skills[pattern].plus(missed=not solved, asked=False, seconds=seconds)
    return CoachReport(skills, games, len(drills))


def _turns(record: Record) -> Iterator[tuple[Pattern, bool, bool, float]]:
    """For each dig made while a safe one was to be had: the simplest pattern that gave one,
    whether the dig was a gamble, whether help was asked, and the time since the dig before."""
    session = Session(record.origin, paused=True)
    position, asked, since = session.position, False, 0.0
    for logged in record.log:
        checkpoint()
        move = logged.move
        asked |= move.action in (Action.HINT, Action.ODDS) and position.opened > 0
        if move.cell and (cells := digging.targets(position, move)):
            if position.opened and (need := _need(position, move.cell, cells)):
                yield *need, asked, max(0, logged.seconds - since)
            asked, since = False, logged.seconds
        session.replay(logged)


def _need(position: Position, near: Cell, dug: list[int]) -> tuple[Pattern, bool] | None:
    reading = OneClueSolver(position)
    if set(reading.safe).issuperset(dug):  # as most are, and a whole proof would be slow
        marks = position.marks.intersection(reading.traps)
        numbers = (dug[0] + step for step in position.grid.offsets)
        is_plain = any(proved_by_number(position, number, marks)[0] for number in numbers)
        return Pattern.SATISFIED if is_plain else Pattern.FULL, False
    odds = find_odds(position)
    pattern = proved_hint(position, odds, near).pattern if odds.safe() else None
    return (pattern, any(odds.weights[cell] for cell in dug)) if pattern else None
