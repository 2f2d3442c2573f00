"""The coach: finding which patterns give a player trouble, from their games and drills.

The player *missed* a pattern if it proved a cell safe, and they made a risky dig instead. In a
hunt, passing up a proved treasure misses the pattern too.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.engine.drill import DrillAttempt
from game.engine.origin import Record
from game.engine.session import SOLVER_ACTIONS, Session
from game.model import digging
from game.model.grid import Cell
from game.model.position import Position
from game.model.progress import allow_cancel
from game.solver.hint import proved_hint
from game.solver.odds import find_odds
from game.solver.one_clue import OneClueSolver, proved_by_number
from game.solver.proof.patterns import Pattern

GAMES_STUDIED = 50  # the most games that a caller should give to `study`

# The coach gives advice once it has this many games, or this many drills.
FEWEST_GAMES = 3
_FEWEST_DRILLS = 10

# These limits keep the report quick to make.
_ENOUGH_DIGS = 3000  # once more than this many are studied, older games are left out
_HUNT_DIG_WORK = 20  # a dig in a hunt takes about as long to study as this many classic digs
_LARGEST_AREA = 2500  # of a board that is studied

# Every pattern is credited with this many successes, so that one slip is not 100% trouble.
_ASSUMED_SUCCESSES = 2


class _Challenge(NamedTuple):
    """One dig or drill in which a pattern proved a move, and how the player did."""

    pattern: Pattern
    missed: bool
    asked: bool  # the player first asked for a hint or the odds
    seconds: float


class Skill(NamedTuple):
    """A player's totals for one pattern."""

    tries: int = 0
    missed: int = 0
    asked: int = 0
    seconds: float = 0  # in all
    solved: int = 0  # neither missed nor asked

    def plus(self, challenge: _Challenge) -> "Skill":
        return Skill(
            tries=self.tries + 1,
            missed=self.missed + challenge.missed,
            asked=self.asked + challenge.asked,
            seconds=self.seconds + challenge.seconds,
            solved=self.solved if challenge.missed or challenge.asked else self.solved + 1,
        )

    @property
    def mean_seconds(self) -> float:
        return self.seconds / self.tries if self.tries else 0

    @property
    def trouble(self) -> float:
        """Roughly the share of tries that were missed, plus the share that needed help."""
        return (self.missed + self.asked) / (self.tries + _ASSUMED_SUCCESSES)


class CoachReport(NamedTuple):
    skills: dict[Pattern, Skill]
    games: int
    drills: int

    @property
    def has_enough(self) -> bool:
        return self.games >= FEWEST_GAMES or self.drills >= _FEWEST_DRILLS

    @property
    def weakest(self) -> Pattern:
        """The pattern with most trouble (the slowest, in a tie), or 1-1 if too little is known."""
        met = {pattern: skill for pattern, skill in self.skills.items() if skill.tries}
        if not self.has_enough or not met:
            return Pattern.ONE_ONE
        return max(met, key=lambda pattern: (met[pattern].trouble, met[pattern].mean_seconds))


def study(records: Iterable[Record], drills: Sequence[DrillAttempt]) -> CoachReport:
    """`records` must have the latest game first."""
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
            work += _HUNT_DIG_WORK if setup.rules.counts_treasure else 1
        if work > _ENOUGH_DIGS and games >= FEWEST_GAMES:
            break
    for pattern, solved, seconds in drills:
        challenge = _Challenge(pattern, missed=not solved, asked=False, seconds=seconds)
        skills[pattern] = skills[pattern].plus(challenge)
    return CoachReport(skills, games, len(drills))


def _challenges_in(record: Record) -> Iterator[_Challenge]:
    session = Session(record.origin, paused=True)
    position = session.position  # this changes as the moves are replayed
    asked = False
    last_dig_at = 0.0
    for logged in record.log:
        allow_cancel()
        move = logged.move
        if move.action in SOLVER_ACTIONS and position.opened:  # no help before the first dig
            asked = True
        dug = digging.targets(position, move)
        if move.cell and dug:
            if position.opened:
                pattern, missed = _pattern_needed(position, move.cell, dug)
                if pattern:
                    yield _Challenge(pattern, missed, asked, max(0, logged.seconds - last_dig_at))
            asked = False
            last_dig_at = logged.seconds
        session.replay(logged)


def _pattern_needed(position: Position, near: Cell, dug: list[int]) -> tuple[Pattern | None, bool]:
    """Return the pattern that a dig called for, if any, and whether the player missed it."""
    if not position.rules.counts_treasure:
        # Most digs follow from one number, and finding a whole proof for each would be slow.
        solver = OneClueSolver(position)
        if set(solver.safe).issuperset(dug):
            return _one_clue_pattern(position, dug[0], solver.traps), False
    odds = find_odds(position)
    right_digs = odds.treasures() or odds.safe()
    if not (right_digs and odds.exact):
        return None, False
    return proved_hint(position, odds, near).pattern, not set(right_digs).issuperset(dug)


def _one_clue_pattern(position: Position, index: int, proved_traps: Iterable[int]) -> Pattern:
    """Return the pattern needed to dig a cell that one clue at a time proves safe.

    The pattern is SATISFIED if a number beside the cell already has all its traps rightly marked.
    If not, a trap had to be found first, by FULL: a number's covered neighbours are all traps.
    """
    right_marks = position.marks.intersection(proved_traps)
    for neighbour in position.grid.neighbours(index):
        safe, _traps = proved_by_number(position, neighbour, right_marks)
        if safe:
            return Pattern.SATISFIED
    return Pattern.FULL
