"""The dealer of fair hunts.

Few random layouts are fair, so they are repaired. Where the logic gets stuck, an unreached treasure
is moved next to an open cell, and the hunt is played again from the start. No treasure is moved
next to the opening, since that would reward guessing there.
"""

from contextlib import suppress

from game.engine.deal import Layout, Search, SeededDraws, largest_opening
from game.model.progress import allow_cancel
from game.model.setup import Grade, Setup
from game.solver.grading.hunt import HuntGrader

# Drawing a layout counts as one "play", and so does playing a layout. The "cells played" are the
# plays times the board's area, so a limit on them makes the search take about as long at any size.
# Hard hunts are far rarer, so their limit is higher. A tiny board has few layouts to try, so the
# plays are also limited in proportion to the area.
_MOST_CELLS_PLAYED = 4_000_000
_MOST_CELLS_PLAYED_FOR_HARD = 24_000_000
_MOST_PLAYS_PER_CELL = 400

# In half of all fair hunts, one treasure number alone gives each dig: there is no "twist". So the
# search looks on for one with twists, until it has made this many plays in all.
_TWISTS_WANTED = 2
_MOST_PLAYS_FOR_TWISTS = 250

# A layout is given up when more than this many repairs in a row reach no more treasure. The limit
# rises by one for each treasure reached, since a layout that gets further is more worth saving.
_MOST_FAILED_REPAIRS = 8

# A hard step counts the layouts that fit all the clues. It is quick only while few cells are open,
# and at the very start it seldom proves anything. So a hard step is tried only while the number of
# treasures found is in this range, and only with a small budget.
_HARD_STEP_FROM = 3
_HARD_STEP_UNTIL = 12
_HARD_STEP_BUDGET = 4000  # steps of counting

_MOST_RESHUFFLES = 6  # other endings to try for a hunt that gets stuck after its hard step

# A repair moves one treasure on a board with up to 59 of them, two with up to 119, and so on.
_TREASURES_PER_EXTRA_MOVE = 60


class _OutOfPlays(Exception):
    """The search has played as many layouts as it may."""


def fair_hunt_layout(setup: Setup, draws: SeededDraws, start: int) -> Layout | None:
    """Its grade is `setup.logic` or, if that is None, easy or medium."""
    search = _HuntSearch(setup, draws, start)
    best = None
    most_twists = -1
    with suppress(_OutOfPlays):
        while most_twists < _TWISTS_WANTED:
            if best is not None and search.plays >= _MOST_PLAYS_FOR_TWISTS:
                break
            hunt = search.try_new_layout()
            if hunt is None:
                continue
            twists = HuntGrader(search.sets, hunt.traps, hunt.treasures, start).count_twists()
            if twists > most_twists:
                best = hunt
                most_twists = twists
    return Layout(best.traps, best.treasures, best.grade) if best else None


class _HuntSearch(Search):
    """Draws and repairs layouts. A "hunt" here is a grader that has played as far as it can."""

    def __init__(self, setup: Setup, draws: SeededDraws, start: int) -> None:
        super().__init__(setup, draws, start)
        self.plays = 0
        area = setup.grid.area
        most_cells = (
            _MOST_CELLS_PLAYED_FOR_HARD if setup.logic is Grade.HARD else _MOST_CELLS_PLAYED
        )
        self._most_plays = min(_MOST_PLAYS_PER_CELL * area, most_cells // area)
        # With few treasures, the hard step may come as soon as a third of them are found.
        self._hard_step_from = min(_HARD_STEP_FROM, setup.treasures // 3)

    def try_new_layout(self) -> HuntGrader | None:
        """Draw and repair a layout. Return its hunt if won at the grade asked for, or else None."""
        setup = self.setup
        sets = self.sets
        self._count_play()
        traps = self.draw_traps()
        opening = sets.cascade(1 << self.start, sets.zeros(traps))
        if opening.bit_count() > largest_opening(setup.grid):
            return None
        room_for_treasures = sets.members(sets.everything & ~(opening | traps))
        if len(room_for_treasures) < setup.treasures:
            return None
        treasures = sets.of(self.draws.some(room_for_treasures, setup.treasures))
        hunt = self._repair(self._play(traps, treasures), opening)
        if hunt.grade is Grade.HARD:
            hunt = self._reshuffle_after_hard_step(hunt, opening)
        is_wrong_grade = setup.logic is not None and hunt.grade is not setup.logic
        if hunt.buried or is_wrong_grade:
            return None
        return hunt

    def _repair(self, hunt: HuntGrader, opening: int) -> HuntGrader:
        """Move treasures until the hunt is won or stops improving. Return the best hunt played."""
        failures = 0
        while hunt.buried and failures <= _MOST_FAILED_REPAIRS + hunt.treasures_found:
            if self._lacks_hard_step(hunt) and hunt.treasures_found > _HARD_STEP_UNTIL:
                break  # too many treasures are found for a hard step to be tried
            treasures = self._move_buried_treasures(hunt, opening)
            if treasures is None:
                break
            changed = self._play(hunt.traps, treasures)
            if _progress(changed) > _progress(hunt):
                failures = 0
            else:
                failures += 1
            if _progress(changed) >= _progress(hunt):
                hunt = changed
        return hunt

    def _move_buried_treasures(self, hunt: HuntGrader, opening: int) -> int | None:
        """Return the set of all the treasures, after moving a few buried ones next to open cells.

        Return None if there is no room next to the open cells.
        """
        sets = self.sets
        near_open_ground = sets.grow(hunt.opened)
        edge = near_open_ground & ~hunt.opened & ~sets.grow(opening)
        destinations = sets.members(edge & hunt.empty)
        far_away = hunt.buried & ~near_open_ground
        movable = sets.members(far_away or hunt.buried)
        wanted = 1 + self.setup.treasures // _TREASURES_PER_EXTRA_MOVE
        count = min(wanted, len(destinations), len(movable))
        if not count:
            return None
        taken_away = self.draws.some(movable, count)
        put_down = self.draws.some(destinations, count)
        return (hunt.treasures & ~sets.of(taken_away)) | sets.of(put_down)

    def _reshuffle_after_hard_step(self, hunt: HuntGrader, opening: int) -> HuntGrader:
        """Try other endings for a hunt that has a hard step and then gets stuck.

        A hard step is too rare to throw away. So only the *unseen* cells are shuffled: the cells
        that no number touched when the step was taken. This leaves the step intact, but is worth
        doing only if most of the board is unseen.
        """
        sets = self.sets
        unseen = sets.everything & ~sets.grow(hunt.open_at_hard_step)
        unseen_cells = sets.members(unseen)
        if len(unseen_cells) <= self.setup.grid.area // 2:
            return hunt
        for _ in range(_MOST_RESHUFFLES):
            if not hunt.buried:
                break
            trap_count = (unseen & hunt.traps).bit_count()
            treasure_count = (unseen & hunt.treasures).bit_count()
            filled = self.draws.some(unseen_cells, trap_count + treasure_count)
            traps = (hunt.traps & ~unseen) | sets.of(filled[:trap_count])
            treasures = (hunt.treasures & ~unseen) | sets.of(filled[trap_count:])
            shuffled = self._repair(self._play(traps, treasures), opening)
            if _progress(shuffled) >= _progress(hunt):
                hunt = shuffled
        return hunt

    def _play(self, traps: int, treasures: int) -> HuntGrader:
        """Play a layout by easy or medium logic and, for a hard hunt, with one hard step."""
        self._count_play()
        hunt = HuntGrader(self.sets, traps, treasures, self.start)
        logic = Grade.EASY if self.setup.logic is Grade.EASY else Grade.MEDIUM
        while not hunt.run(logic):
            if not (self._is_worth_a_hard_step(hunt) and hunt.take_hard_step(_HARD_STEP_BUDGET)):
                break
        return hunt

    def _is_worth_a_hard_step(self, hunt: HuntGrader) -> bool:
        return (
            self._lacks_hard_step(hunt)
            and self._hard_step_from <= hunt.treasures_found <= _HARD_STEP_UNTIL
            and hunt.might_prove_treasure()
        )

    def _lacks_hard_step(self, hunt: HuntGrader) -> bool:
        return self.setup.logic is Grade.HARD and hunt.grade is not Grade.HARD

    def _count_play(self) -> None:
        allow_cancel()
        self.plays += 1
        if self.plays > self._most_plays:
            raise _OutOfPlays


def _progress(hunt: HuntGrader) -> tuple[bool, int]:
    """Return a key that ranks hunts: first by having a hard step, then by treasures found."""
    return hunt.grade is Grade.HARD, hunt.treasures_found
