"""Finding a fair hunt. A seed must give the same one for ever, so the order of draws is fixed.

Few random layouts can be hunted to the end. So where the logic sticks, a treasure that it
has not reached is moved next to the open ground, and the hunt is played again from the start.
No treasure is ever moved beside the opening, where it would be worth guessing at.
"""

from contextlib import suppress

from game.engine.draws import SeededDraws
from game.model.progress import checkpoint
from game.model.setup import Grade, Setup
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.hunt import HuntGrader

# Layouts played, scaled so that giving up takes about as long at any size.
# A hard one is far rarer, and a tiny board has few layouts to try.
_WORK, _WORK_FOR_HARD = 4_000_000, 24_000_000
_MOST_PLAYS_A_CELL = 400

_SMALLEST_OPENING_LIMIT = 9

# Half of all fair hunts can be won by reading the gold numbers one by one, which is dull. So
# for this many plays the search goes on, for one that twice needs the traps or a pair of clues.
_TWISTS_WANTED, _CHOOSY_PLAYS = 2, 250

# Moves in a row that reach no more treasure, before the layout is given up. One more is
# allowed for each treasure reached, since there is then more to lose.
_PATIENCE = 8

# Counting with every clue is quick only while few cells are open, and at the very start it
# seldom proves anything. So a hard step is looked for while this many treasures are found.
_HARD_STEP_FROM, _HARD_STEP_UNTIL = 3, 12
_HARD_STEPS = 4000

# Tries at the rest of a hard hunt, where most of the board is still unseen at its hard step.
_ENDINGS = 6

# On a large board, one treasure in this many is moved at a time.
_MOVED_TOGETHER = 60


class _GiveUp(Exception):
    pass


def fair_hunt(setup: Setup, draws: SeededDraws, start: int) -> HuntGrader | None:
    """A hunt that has been played to its end, by logic of the grade asked for."""
    search = _Search(setup, draws, start)
    if setup.traps + setup.treasures > len(search.allowed):
        return None
    best, most_twists = None, -1
    with suppress(_GiveUp):
        while best is None or (most_twists < _TWISTS_WANTED and search.plays < _CHOOSY_PLAYS):
            if hunt := search.try_a_layout():
                twists = HuntGrader(search.sets, hunt.traps, hunt.treasures, start).count_twists()
                if twists > most_twists:
                    best, most_twists = hunt, twists
    return best


class _Search:
    def __init__(self, setup: Setup, draws: SeededDraws, start: int) -> None:
        self.setup, self.draws, self.start = setup, draws, start
        self.sets = sets = cell_sets(setup.grid)
        self.allowed = sets.members(sets.everything & ~sets.grow(1 << start))
        self.plays = 0
        work, area = _WORK_FOR_HARD if setup.logic is Grade.HARD else _WORK, setup.grid.area
        self._most_plays = min(_MOST_PLAYS_A_CELL * area, work // area)
        earliest = min(_HARD_STEP_FROM, setup.treasures // 3)
        self._hard_step_after = range(earliest, _HARD_STEP_UNTIL + 1)

    def try_a_layout(self) -> HuntGrader | None:
        setup, sets = self.setup, self.sets
        self._spend()
        traps = sets.of(self.draws.some(self.allowed, setup.traps))
        opening = sets.spread(1 << self.start, sets.everything & ~sets.grow(traps))
        room = sets.everything & ~opening & ~traps
        too_open = opening.bit_count() > max(_SMALLEST_OPENING_LIMIT, setup.grid.area // 3)
        if too_open or room.bit_count() < setup.treasures:
            return None
        hunt = self._play(traps, sets.of(self.draws.some(sets.members(room), setup.treasures)))
        hunt = self._repaired(hunt, opening)
        if hunt.grade is Grade.HARD:
            hunt = self._with_an_ending(hunt, opening)
        return hunt if not hunt.buried and setup.logic in (None, hunt.grade) else None

    def _repaired(self, hunt: HuntGrader, opening: int) -> HuntGrader:
        failures = 0
        while hunt.buried and failures <= _PATIENCE + hunt.found and not self._is_too_easy(hunt):
            if not (treasures := self._moved(hunt, opening)):
                break
            other = self._play(hunt.traps, treasures)
            failures = 0 if _progress(other) > _progress(hunt) else failures + 1
            hunt = max(other, hunt, key=_progress)
        return hunt

    def _with_an_ending(self, hunt: HuntGrader, opening: int) -> HuntGrader:
        """A hard step is too rare to lose because the hunt sticks later. So shuffle the cells
        that no number had told of by then, which leaves that step as it is."""
        sets = self.sets
        unseen = sets.everything & ~sets.grow(hunt.open_at_hard_step)
        cells = sets.members(unseen)
        for _ in range(_ENDINGS if len(cells) > self.setup.grid.area // 2 else 0):
            if not hunt.buried:
                break
            filled = self.draws.some(cells, (unseen & ~hunt.empty).bit_count())
            count = (unseen & hunt.traps).bit_count()
            traps = hunt.traps & ~unseen | sets.of(filled[:count])
            treasures = hunt.treasures & ~unseen | sets.of(filled[count:])
            hunt = max(self._repaired(self._play(traps, treasures), opening), hunt, key=_progress)
        return hunt

    def _spend(self) -> None:
        checkpoint()
        self.plays += 1
        if self.plays > self._most_plays:
            raise _GiveUp

    def _play(self, traps: int, treasures: int) -> HuntGrader:
        self._spend()
        hunt, logic = HuntGrader(self.sets, traps, treasures, self.start), self.setup.logic
        while not hunt.run(Grade.EASY if logic is Grade.EASY else Grade.MEDIUM):
            wanted = self._lacks_hard_step(hunt) and hunt.found in self._hard_step_after
            if not (wanted and hunt.has_lone_treasure() and hunt.harder_step(_HARD_STEPS)):
                break
        return hunt

    def _lacks_hard_step(self, hunt: HuntGrader) -> bool:
        return self.setup.logic is Grade.HARD and hunt.grade is not Grade.HARD

    def _is_too_easy(self, hunt: HuntGrader) -> bool:
        return self._lacks_hard_step(hunt) and hunt.found > _HARD_STEP_UNTIL

    def _moved(self, hunt: HuntGrader, opening: int) -> int:
        """The treasures, with some that are still buried moved to the edge of the open ground,
        though not beside the opening."""
        sets = self.sets
        near = sets.grow(hunt.opened)
        edge = sets.members(near & hunt.empty & ~hunt.opened & ~sets.grow(opening))
        buried = sets.members(hunt.buried & ~near or hunt.buried)
        count = min(len(edge), len(buried), 1 + self.setup.treasures // _MOVED_TOGETHER)
        moves = [*self.draws.some(buried, count), *self.draws.some(edge, count)]
        return hunt.treasures ^ sets.of(moves) if count else 0


def _progress(hunt: HuntGrader) -> tuple[bool, int]:
    return hunt.grade is Grade.HARD, hunt.found
