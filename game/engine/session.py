"""The session, whose `play` every way of playing calls: screen, lines, script and API."""

from __future__ import annotations

import copy
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.engine.event import (
    FIRST_DIG_IS_SAFE,
    UNFAIR_DEAL,
    Event,
    Result,
    dig_message,
    help_message,
    mark_message,
    marks_message,
    note_message,
    odds_message,
)
from game.engine.origin import LoggedMove, Origin, Record
from game.model import digging
from game.model.grid import Cell
from game.model.move import CELL_ACTIONS, DIRECTIONS, QUESTIONS, Action, Move
from game.model.position import Position, Status
from game.model.words import cell_text, counted

if TYPE_CHECKING:
    from game.solver.hint import Hint
    from game.solver.odds import Odds

GAME_OVER = "The game is over."

# The moves that ask the solver for help. Action.HELP is not one: it only lists the moves.
SOLVER_ACTIONS = frozenset((Action.HINT, Action.ODDS))


class Clock:
    """A stopwatch. It begins stopped, at 0."""

    def __init__(self) -> None:
        self._earlier_seconds = 0.0  # the reading when it was last started, stopped or set
        self._started_at: float | None = None

    @property
    def running(self) -> bool:
        return self._started_at is not None

    @property
    def seconds(self) -> float:
        if self._started_at is None:
            return self._earlier_seconds
        return self._earlier_seconds + time.monotonic() - self._started_at

    def until_next_second(self) -> float:
        if not self.running:
            return 60  # any long wait would do
        return 1 - (self.seconds % 1) + 0.002  # just after the change, never just before

    def start(self) -> None:
        if not self.running:
            self._started_at = time.monotonic()

    def stop(self) -> None:
        self._earlier_seconds = self.seconds
        self._started_at = None

    def set(self, seconds: float) -> None:
        """Change the reading, without starting or stopping the clock."""
        self._earlier_seconds = seconds
        if self._started_at is not None:
            self._started_at = time.monotonic()


class _Undoable(NamedTuple):
    """A dig, chord, mark or unmark that can be taken back."""

    move: Move
    dug: Sequence[int] = ()


class Session:
    """A game's position, cursor, clock and history, and the moves that change them.

    Other code may read the public fields, but changes them only through the methods.
    """

    def __init__(self, origin: Origin, *, paused: bool = False) -> None:
        self.origin = origin
        setup = origin.setup
        self.position = Position(setup.grid, setup.traps, setup.treasures, setup.rules)
        self.position.is_secret = origin.is_secret
        if origin.board and origin.pre_opened:  # a dealt board shows its totals at the first dig
            self.position.survey(origin.board)
        self.cursor: Cell = (0, 0)
        self.assisted = origin.layout_known
        self.counts_for_streak = False
        self.clock = Clock()
        self.log: list[LoggedMove] = []
        self.change_count = 0  # how many moves have changed the board
        self.last_change = 0  # the place in the log of the latest of them
        self.last_dig: Event | None = None  # the latest dig, even if it was undone
        self.first_help: int | None = None  # the place in the log of the move that `had_help` means
        self.resigned = False
        self._paused = paused

        self._undo_stack: list[_Undoable] = []
        self._redo_stack: list[Move] = []
        # Marks that are undone and redone together, as ranges of indexes into the undo stack.
        self._mark_groups: list[range] = []

        # The solver's answers, kept until they are out of date.
        self._odds: Odds | None = None
        self._odds_message: str | None = None
        self._hint: Hint | None = None
        self._hint_asked_at = (self.change_count, self.cursor)

        given_dig = origin.given_dig
        if given_dig is not None:  # the first dig is made for the player
            self.cursor = given_dig
            digging.dig(self.position, origin.dealt_board(), [setup.grid.index(given_dig)])
        # A board that starts open can be studied at once, so its clock does not wait for a dig.
        self._started = self.position.opened > 0
        self._update_clock()

    def copy(self) -> Session:
        """Return an independent session in the same state, with the same moves to undo and redo."""
        twin = copy.copy(self)
        twin.position = self.position.copy()
        twin.clock = copy.copy(self.clock)
        twin.log = self.log.copy()
        twin._undo_stack = self._undo_stack.copy()
        twin._redo_stack = self._redo_stack.copy()
        twin._mark_groups = self._mark_groups.copy()
        return twin

    def play(self, move: Move) -> Event:
        """Play a move, log it, and return what came of it. A move that raises changes nothing."""
        mark_count = self._grouped_marks_affected(move.action)
        if not mark_count:
            return self._play_one(move)
        for _ in range(mark_count):
            event = self._play_one(move)
        done = "Took back" if move.action is Action.UNDO else "Put back"
        return event._replace(message=f"{done} {counted(mark_count, 'mark')}.")

    def play_by_hand(self, move: Move) -> Event:
        """Play a person's move, in which a mark on an open number marks the cells around it.

        One undo takes them all back. The log still has a move for each mark, and gets an undo for
        each, so a record knows nothing of groups.
        """
        position = self.position
        number = digging.number_to_mark_around(position, move, self.cursor)
        if number is None:
            return self.play(move)
        marks = digging.marks_around(position, move, self.cursor)
        for mark in marks:
            self.play(mark)
        self.cursor = position.grid.cell(number)
        if not marks:
            return _ignored(move, str(digging.mark_around_refusal(position, number)))
        if len(marks) > 1:
            depth = len(self._undo_stack)
            self._mark_groups.append(range(depth - len(marks), depth))
        cells = [mark.cell for mark in marks if mark.cell]
        return Event(move, Result.MARKED, marks_message(position, cells))

    def _grouped_marks_affected(self, action: Action) -> int:
        """Return how many grouped marks this action would undo or redo, which is usually 0."""
        if self.resigned:
            return 0
        depth = len(self._undo_stack)
        for group in self._mark_groups:
            undoes_it = action is Action.UNDO and depth == group.stop
            redoes_it = action is Action.REDO and depth == group.start
            if undoes_it or redoes_it:
                return len(group)
        return 0

    def _play_one(self, move: Move) -> Event:
        was_assisted = self.assisted
        if move.action in CELL_ACTIONS:
            event = self._play_at_cell(move)
        else:
            event = HANDLERS[move.action](self, move)
        if not was_assisted and self._makes_game_count(event):
            self.counts_for_streak = True
        if event.changed_board:
            self.change_count += 1
            self.last_change = len(self.log)
        if move.action is not Action.QUIT:
            self._log(LoggedMove(event.move, self.clock.seconds))
        return event

    def _log(self, logged: LoggedMove) -> None:
        position = self.position
        if logged.move.action in SOLVER_ACTIONS and position.has_clues and not position.is_over:
            self._note_help()
        self.log.append(logged)

    def _note_help(self) -> None:
        if self.first_help is None:
            self.first_help = len(self.log)

    @property
    def had_help(self) -> bool:
        """Whether a move undid a dig, or asked for a hint or the odds once there was a clue."""
        return self.first_help is not None

    def replay(self, logged: LoggedMove) -> None:
        """Play a logged move at its time. A request for a hint, odds or help is only logged."""
        self.clock.set(logged.seconds)
        if logged.move.action in QUESTIONS:
            self._log(logged)
        else:
            self.play(logged.move)

    def end_as(self, record: Record) -> None:
        self.clock.set(record.seconds)
        self.cursor = record.cursor
        if record.assisted:
            self.mark_assisted()

    def record(self) -> Record:
        return Record(self.origin, self.log, self.clock.seconds, self.cursor, self.assisted)

    def move_cursor(self, row: int, col: int) -> None:
        """This logs no move."""
        self.cursor = self.position.grid.nearest(row, col)

    def mark_assisted(self) -> None:
        self.assisted = True

    def pause(self) -> None:
        self._paused = True
        self._update_clock()

    def unpause(self) -> None:
        self._paused = False
        self._update_clock()

    def odds(self) -> Odds:
        """Asking makes an unfinished game assisted."""
        odds = self._cached_odds()
        if not self.position.is_over:
            self.mark_assisted()
        return odds

    def hint(self) -> Hint:
        """The game must not be over. Asking makes it assisted, once there is a clue."""
        from game.solver.hint import find_hint

        asked_at = (self.change_count, self.cursor)
        if self._hint is None or self._hint_asked_at != asked_at:
            odds = self._cached_odds()
            self._hint = find_hint(self.position, odds, self.origin.deal, self.cursor)
            self._hint_asked_at = asked_at
        if self.position.has_clues:
            self.mark_assisted()
        return self._hint

    @property
    def first_dig_is_safe(self) -> bool:
        """Whether the next dig is the first, and the deal promises that it will hit no trap."""
        return not self.position.opened and self.origin.deal.spares_first_dig

    def _makes_game_count(self, event: Event) -> bool:
        """Return whether this event makes an unassisted game count for the streak.

        Usually only a dig does. But a daily starts open, and can be studied without digging. So it
        counts after any change to the board, and after a request for help, which sets `assisted`.
        """
        if self.origin.daily:
            return event.changed_board or self.assisted
        return bool(event.dug)

    def _cached_odds(self) -> Odds:
        from game.solver.odds import find_odds

        if self._odds is None:
            self._odds = find_odds(self.position)
        return self._odds

    def _after_cells_change(self) -> None:
        self._odds = None
        self._odds_message = None
        self._update_clock()

    def _update_clock(self) -> None:
        if self._started and not self._paused and not self.position.is_over:
            self.clock.start()
        else:
            self.clock.stop()

    def _play_at_cell(self, move: Move) -> Event:
        """Play a move that acts on a cell, which is the cursor's if the move names none."""
        cell = move.cell
        if cell is None:
            cell = self.cursor
            move = move._replace(cell=cell)
        position = self.position
        position.grid.check(cell)
        if position.is_over:
            refusal: str | None = GAME_OVER
        else:
            refusal = _REFUSALS[move.action](position, position.grid.index(cell))
        if refusal:
            event = _ignored(move, refusal)
        else:
            event = HANDLERS[move.action](self, move)
            if event.changed_board:
                self._forget_undone_moves()
        self.cursor = cell
        return event

    def _forget_undone_moves(self) -> None:
        """Drop what could be redone, now that a new move is on top of the undo stack."""
        self._redo_stack.clear()
        # A group of marks that ends at or above the new move is no longer on the stack.
        top_of_stack = len(self._undo_stack) - 1
        while self._mark_groups and self._mark_groups[-1].stop > top_of_stack:
            self._mark_groups.pop()

    def _index_of(self, move: Move) -> int:
        assert move.cell is not None
        return self.position.grid.index(move.cell)

    # The handlers, one for each action. A move at a cell gets here only if it was not refused.

    def _dig(self, move: Move) -> Event:
        return self._uncover(move, [self._index_of(move)])

    def _chord(self, move: Move) -> Event:
        return self._uncover(move, digging.targets(self.position, move))

    def _uncover(self, move: Move, targets: list[int]) -> Event:
        position = self.position
        is_safe_first_dig = self.first_dig_is_safe  # read now, since the dig makes it False
        if self.origin.board is None:
            self.origin = self.origin.dealt(move.cell)
        assert self.origin.board is not None
        dug = digging.dig(position, self.origin.board, targets)
        self._started = True
        self._after_cells_change()

        message = dig_message(position, move, dug)
        if is_safe_first_dig:
            self._undo_stack.clear()
            if self.origin.fell_back:
                message += f" {UNFAIR_DEAL}"
        else:
            self._undo_stack.append(_Undoable(move, dug))

        if position.status is Status.LOST:
            result = Result.TRAP
        elif position.found.isdisjoint(dug):
            result = Result.OPENED
        else:
            result = Result.TREASURE
        self.last_dig = Event(move, result, message, dug)
        return self.last_dig

    def _toggle_mark(self, move: Move) -> Event:
        digging.toggle_mark(self.position, self._index_of(move))
        self._undo_stack.append(_Undoable(move))
        result = Result.MARKED if move.action is Action.MARK else Result.UNMARKED
        return Event(move, result, mark_message(self.position, move))

    def _toggle_note(self, move: Move) -> Event:
        index = self._index_of(move)
        digging.toggle_note(self.position, index, move.note)
        return Event(move, Result.NOTED, note_message(self.position, index))

    def _step_cursor(self, move: Move) -> Event:
        row, col = self.cursor
        down, across = DIRECTIONS[move.action]
        self.move_cursor(row + down * move.steps, col + across * move.steps)
        if self.cursor == (row, col):
            return _ignored(move, f"The cursor stays at {cell_text(self.cursor)}.")
        return Event(move, Result.MOVED, f"The cursor is at {cell_text(self.cursor)}.")

    def _undo(self, move: Move) -> Event:
        if self.resigned:
            return _ignored(move, "Resigning cannot be undone.")
        if not self._undo_stack:
            if self.position.opened and self.origin.given_dig is None:
                return _ignored(
                    move, "Nothing to undo: the first dig deals the board, so it stays."
                )
            return _ignored(move, "Nothing to undo.")
        last, dug = self._undo_stack.pop()
        if dug:
            digging.cover(self.position, dug)
            self.mark_assisted()  # the player has seen what was under those cells
            self._note_help()
            self._after_cells_change()
        else:
            digging.toggle_mark(self.position, self._index_of(last))
        self._redo_stack.append(last)
        return Event(move, Result.UNDONE, f"Took back '{last}'.")

    def _redo(self, move: Move) -> Event:
        if self.resigned or not self._redo_stack:
            return _ignored(move, "Nothing to redo.")
        last = self._redo_stack.pop()
        again = HANDLERS[last.action](self, last)
        return Event(move, Result.REDONE, f"Played '{last}' again. {again.message}", again.dug)

    def _resign(self, move: Move) -> Event:
        if self.position.is_over:
            return _ignored(move, GAME_OVER)
        self.origin = self.origin.dealt()
        digging.finish(self.position, self.origin.dealt_board(), Status.LOST)
        self.resigned = True
        self._update_clock()
        return Event(move, Result.RESIGNED, "You resigned. You lose.")

    def _give_hint(self, move: Move) -> Event:
        if self.position.is_over:
            return _ignored(move, GAME_OVER)
        return Event(move, Result.ANSWERED, self.hint().text)

    def _give_odds(self, move: Move) -> Event:
        if self.position.is_over:
            return _ignored(move, GAME_OVER)
        odds = self.odds()
        if self._odds_message is None:
            self._odds_message = odds_message(self.position, odds)
            if self.first_dig_is_safe:
                self._odds_message += FIRST_DIG_IS_SAFE
        return Event(move, Result.ANSWERED, self._odds_message)

    def _list_moves(self, move: Move) -> Event:
        return Event(move, Result.ANSWERED, help_message())

    def _quit(self, move: Move) -> Event:
        farewell = "Bye." if self.position.is_over else "Left the game unfinished."
        return Event(move, Result.ANSWERED, farewell)


def _ignored(move: Move, reason: str) -> Event:
    return Event(move, Result.IGNORED, reason)


_REFUSALS = {
    Action.DIG: digging.dig_refusal,
    Action.MARK: digging.mark_refusal,
    Action.UNMARK: digging.unmark_refusal,
    Action.CHORD: digging.chord_refusal,
    Action.NOTE: digging.note_refusal,
}

HANDLERS: dict[Action, Callable[[Session, Move], Event]] = {
    Action.DIG: Session._dig,
    Action.MARK: Session._toggle_mark,
    Action.UNMARK: Session._toggle_mark,
    Action.CHORD: Session._chord,
    Action.NOTE: Session._toggle_note,
    **dict.fromkeys(DIRECTIONS, Session._step_cursor),
    Action.UNDO: Session._undo,
    Action.REDO: Session._redo,
    Action.HINT: Session._give_hint,
    Action.ODDS: Session._give_odds,
    Action.HELP: Session._list_moves,
    Action.RESIGN: Session._resign,
    Action.QUIT: Session._quit,
}
