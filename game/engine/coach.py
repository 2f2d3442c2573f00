"""The coach: finding which patterns give a player trouble, from their games and drills."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.engine.drill import DrillAttempt
from game.engine.record import Record
from game.engine.session import HELP_ACTIONS, Session
from game.model import digging
from game.model.grid import Cell
from game.model.position import Position
from game.model.progress import checkpoint
from game.solver.hint import proved_hint
from game.solver.odds import find_odds
from game.solver.one_clue import OneClueSolver, proved_by_number
from game.solver.proof.patterns import Pattern

GAMES_STUDIED = 50

# The coach gives a verdict once it has this many games, or this many drills.
FEWEST_GAMES = 3
_FEWEST_DRILLS = 10

# These limits keep the report quick to make.
_ENOUGH_DIGS = 3000
_HUNT_DIG_COST = 20  # a dig in a hunt takes about as long to study as this many others
_LARGEST_AREA = 2500

# Every pattern is credited with this many successes, so that one slip is not 100% trouble.
_ASSUMED_SUCCESSES = 2


class _Challenge(NamedTuple):
    """One dig or drill in which a pattern proved a move, and how the player did."""

    pattern: Pattern
    missed: bool  # the player dug a cell that nothing proved, or gave the drill up
    asked: bool  # the player first asked for a hint or the odds
    seconds: float


class Skill(NamedTuple):
    """A player's totals for one pattern."""

    needed: int = 0  # how many times the pattern came up
    missed: int = 0
    asked: int = 0
    seconds: float = 0
    solved: int = 0  # neither missed nor asked about

    def plus(self, challenge: _Challenge) -> "Skill":
        """Return these totals with one more challenge counted."""
        return Skill(
            needed=self.needed + 1,
            missed=self.missed + 1 if challenge.missed else self.missed,
            asked=self.asked + 1 if challenge.asked else self.asked,
            seconds=self.seconds + challenge.seconds,
            solved=self.solved if challenge.missed or challenge.asked else self.solved + 1,
        )

    @property
    def pace(self) -> float:
        """The mean number of seconds that the pattern took."""
        return self.seconds / self.needed if self.needed else 0

    @property
    def trouble(self) -> float:
        """How often the player missed the pattern or asked for help with it."""
        return (self.missed + self.asked) / (self.needed + _ASSUMED_SUCCESSES)


class CoachReport(NamedTuple):
    """A player's skill at each pattern, and how many games and drills it is based on."""

    skills: dict[Pattern, Skill]
    games: int
    drills: int

    @property
    def has_enough(self) -> bool:
        """Whether there are enough games or drills to judge by."""
        return self.games >= FEWEST_GAMES or self.drills >= _FEWEST_DRILLS

    @property
    def weakest(self) -> Pattern:
        """The pattern with most trouble, and among equals the slowest. It is 1-1 by default."""
        met = {pattern: skill for pattern, skill in self.skills.items() if skill.needed}
        if not self.has_enough or not met:
            return Pattern.ONE_ONE
        return max(met, key=lambda pattern: (met[pattern].trouble, met[pattern].pace))


def study(records: Iterable[Record], drills: Sequence[DrillAttempt]) -> CoachReport:
    """Return a report on these drills and games. Give the latest game first.

    Very large boards are left out, and so are older games once enough digs have been seen.
    """
    skills = dict.fromkeys(Pattern, Skill())
    games = 0
    work = 0
    for record in records:
        setup = record.origin.setup
        if setup.grid.area > _LARGEST_AREA:
            continue
        games += 1
        for challenge in _challenges_in(record):
            skills[challenge.pattern] = skills[challenge.pattern].plus(challenge)
            work += _HUNT_DIG_COST if setup.rules.counts_treasure else 1
        if work > _ENOUGH_DIGS and games >= FEWEST_GAMES:
            break
    for pattern, solved, seconds in drills:
        challenge = _Challenge(pattern, missed=not solved, asked=False, seconds=seconds)
        skills[pattern] = skills[pattern].plus(challenge)
    return CoachReport(skills, games, len(drills))


def _challenges_in(record: Record) -> Iterator[_Challenge]:
    """Yield a challenge for each dig that was made while there was a provable move."""
    session = Session(record.origin, paused=True)
    position = session.position
    asked = False
    last_dig_at = 0.0
    for logged in record.log:
        checkpoint()
        move = logged.move
        if move.action in HELP_ACTIONS and position.opened:
            asked = True
        dug = digging.targets(position, move)
        if move.cell and dug:
            pattern, missed = _pattern_needed(position, move.cell, dug)
            if pattern:
                seconds = max(0, logged.seconds - last_dig_at)
                yield _Challenge(pattern, missed, asked, seconds)
            asked = False
            last_dig_at = logged.seconds
        session.replay(logged)


def _pattern_needed(position: Position, near: Cell, dug: list[int]) -> tuple[Pattern | None, bool]:
    """Return the simplest pattern that proved a move, if any, and whether `dug` missed it."""
    if not position.opened:
        return None, False
    if position.rules.counts_treasure:
        return _pattern_needed_in_hunt(position, near, dug)
    # Most digs follow from one number, and finding a whole proof for each would be slow.
    solver = OneClueSolver(position)
    if set(solver.safe).issuperset(dug):
        proved_marks = position.marks.intersection(solver.traps)
        for offset in position.grid.offsets:
            safe = proved_by_number(position, dug[0] + offset, proved_marks)[0]
            if safe:
                return Pattern.SATISFIED, False
        return Pattern.FULL, False
    odds = find_odds(position)
    if not odds.safe():
        return None, False
    was_risky = any(odds.weights[index] for index in dug)
    return proved_hint(position, odds, near).pattern, was_risky


def _pattern_needed_in_hunt(
    position: Position, near: Cell, dug: list[int]
) -> tuple[Pattern | None, bool]:
    """Do as `_pattern_needed` does. While a treasure is provable, any other dig misses it."""
    odds = find_odds(position)
    right_digs = odds.treasures() or odds.safe()
    if not right_digs:
        return None, False
    return proved_hint(position, odds, near).pattern, dug[0] not in right_digs
