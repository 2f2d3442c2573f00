"""One game in progress. Every way of playing ends in `Session.play`."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine import narrate
from game.engine.clock import Clock
from game.engine.event import Event, Result
from game.engine.origin import Origin
from game.engine.record import LoggedMove, Record
from game.model import digging
from game.model.grid import Cell
from game.model.move import CELL_ACTIONS, DIRECTIONS, QUESTIONS, Action, Move
from game.model.position import Position, Status
from game.model.words import cell_text
from game.solver.hint import Hint, find_hint
from game.solver.odds import Odds, find_odds

GAME_OVER = "The game is over."


class Session:
    """Read its fields freely. Only its own methods assign to them."""

    def __init__(self, origin: Origin, *, paused: bool = False) -> None:
        self.origin = origin
        setup = origin.setup
        self.position = Position(setup.grid, setup.traps, setup.treasures, setup.rules)
        self.cursor: Cell = (0, 0)
        self.assisted = origin.layout_known
        self.counts_for_streak = False  # towards a streak: it was unassisted at its first dig
        self.clock = Clock()
        self.log: list[LoggedMove] = []
        self.changes = 0  # how many moves have changed the board
        self.last_dig: Event | None = None  # the latest dig, undone or not
        self.resigned = False
        self._paused = paused
        self._done: list[tuple[Move, Callable[[], None]]] = []  # each with how to take it back
        self._undone: list[Move] = []
        self._odds: Odds | None = None
        self._odds_message: tuple[Odds, str] | None = None
        self._hint: tuple[int, Cell, Hint] | None = None
        board = origin.board
        if origin.pre_opened and board and board.start:
            self.cursor = board.start
            digging.dig(self.position, board, [setup.grid.index(board.start)])
        self._started = self.position.opened > 0  # a board that starts open can be studied
        self._update_clock()

    def play(self, move: Move) -> Event:
        """Play a move. If it raises, nothing has changed."""
        was_assisted = self.assisted
        if move.action in CELL_ACTIONS:
            event = self._play_at(move.action, move.cell or self.cursor)
        else:
            event = HANDLERS[move.action](self, move)
        tells = event.changed_board or self.assisted  # of a daily, which is open from the start
        self.counts_for_streak |= not was_assisted and bool(
            event.dug or (self.origin.daily and tells)
        )
        if event.changed_board:
            self.changes += 1
            self._update_clock()
        if move.action is not Action.QUIT:
            self.log.append(LoggedMove(event.move, self.clock.seconds))
        return event

    def replay(self, logged: LoggedMove) -> None:
        """Play a logged move at its time, without working out answers that nobody will read."""
        self.clock.set(logged.seconds)
        if logged.move.action in QUESTIONS:
            self.log.append(logged)
        else:
            self.play(logged.move)

    def end_as(self, record: Record) -> None:
        """Put back what changed after a record's last move."""
        self.clock.set(record.seconds)
        self.cursor = record.cursor
        self.assisted |= record.assisted

    def record(self) -> Record:
        return Record(self.origin, self.log, self.clock.seconds, self.cursor, self.assisted)

    def move_cursor(self, row: int, col: int) -> None:
        """As a key or the mouse does: to the nearest cell, and with nothing logged."""
        self.cursor = self.position.grid.nearest(row, col)

    def mark_assisted(self) -> None:
        self.assisted = True

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._update_clock()

    def odds(self) -> Odds:
        odds = self._known_odds()
        self.assisted |= not self.position.is_over
        return odds

    def hint(self) -> Hint:
        """The best next move of a game that is not over."""
        if not self._hint or self._hint[:2] != (self.changes, self.cursor):
            hint = find_hint(self.position, self._known_odds(), self.origin.deal, self.cursor)
            self._hint = (self.changes, self.cursor, hint)
        self.assisted |= self.position.opened > 0  # with nothing open it tells nothing
        return self._hint[2]

    @property
    def first_dig_is_safe(self) -> bool:
        return not self.position.opened and self.origin.deal.spares_first_dig

    def _known_odds(self) -> Odds:
        if self._odds is None:
            self._odds = find_odds(self.position)
        return self._odds

    def _update_clock(self) -> None:
        self.clock.run(self._started and not self.position.is_over and not self._paused)

    def _play_at(self, action: Action, cell: Cell) -> Event:
        self.position.grid.check(cell)
        move = Move(action, cell)
        event = _ignored(move, GAME_OVER) if self.position.is_over else HANDLERS[action](self, move)
        if event.changed_board:
            self._undone.clear()
        self.cursor = cell
        return event

    def _index(self, move: Move) -> int:
        return self.position.grid.index(move.cell or self.cursor)

    def _dig(self, move: Move) -> Event:
        refusal = digging.dig_refusal(self.position, self._index(move))
        return _ignored(move, refusal) if refusal else self._uncover(move)

    def _chord(self, move: Move) -> Event:
        refusal = digging.chord_refusal(self.position, self._index(move))
        return _ignored(move, refusal) if refusal else self._uncover(move)

    def _uncover(self, move: Move) -> Event:
        position, dealing = self.position, self.first_dig_is_safe
        self.origin = self.origin.dealt(move.cell)
        dug = digging.dig(position, self.origin.dealt_board(), digging.targets(position, move))
        self._started, self._odds = True, None
        if dealing:
            self._done.clear()
        else:
            self._done.append((move, partial(self._cover, dug)))
        message = narrate.dig_message(position, move, dug)
        if dealing and self.origin.fell_back:
            message += f" {narrate.UNFAIR_DEAL}"
        if position.status is Status.LOST:
            result = Result.TRAP
        else:
            result = Result.OPENED if position.found.isdisjoint(dug) else Result.TREASURE
        self.last_dig = Event(move, result, message, dug)
        return self.last_dig

    def _cover(self, dug: Sequence[int]) -> None:
        digging.cover(self.position, dug)
        self.assisted, self._odds = True, None

    def _mark(self, move: Move) -> Event:
        refusal = digging.mark_refusal(self.position, self._index(move))
        return _ignored(move, refusal) if refusal else self._toggle_mark(move, Result.MARKED)

    def _unmark(self, move: Move) -> Event:
        refusal = digging.unmark_refusal(self.position, self._index(move))
        return _ignored(move, refusal) if refusal else self._toggle_mark(move, Result.UNMARKED)

    def _toggle_mark(self, move: Move, result: Result) -> Event:
        toggle = partial(digging.toggle_mark, self.position, self._index(move))
        toggle()
        self._done.append((move, toggle))
        return Event(move, result, narrate.mark_message(self.position, move))

    def _note(self, move: Move) -> Event:
        position, index = self.position, self._index(move)
        if refusal := digging.note_refusal(position, index):
            return _ignored(move, refusal)
        digging.toggle_note(position, index)
        return Event(move, Result.NOTED, narrate.note_message(position, index))

    def _step(self, move: Move) -> Event:
        (row, col), (down, across) = self.cursor, DIRECTIONS[move.action]
        self.move_cursor(row + down * move.steps, col + across * move.steps)
        if self.cursor == (row, col):
            return _ignored(move, f"The cursor stays at {cell_text(self.cursor)}.")
        return Event(move, Result.MOVED, f"The cursor is at {cell_text(self.cursor)}.")

    def _undo(self, move: Move) -> Event:
        if self.resigned:
            return _ignored(move, "Resigning cannot be undone.")
        if not self._done:
            dealt = self.last_dig and self.position.opened
            why = ": the first dig deals the board, so it stays" if dealt else ""
            return _ignored(move, f"Nothing to undo{why}.")
        last, take_back = self._done.pop()
        take_back()
        self._undone.append(last)
        return Event(move, Result.UNDONE, f"Took back '{last}'.")

    def _redo(self, move: Move) -> Event:
        if self.resigned or not self._undone:
            return _ignored(move, "Nothing to redo.")
        last = self._undone.pop()
        again = HANDLERS[last.action](self, last)
        return Event(move, Result.REDONE, f"Played '{last}' again. {again.message}", again.dug)

    def _resign(self, move: Move) -> Event:
        if self.position.is_over:
            return _ignored(move, GAME_OVER)
        self.origin = self.origin.dealt()
        digging.finish(self.position, self.origin.dealt_board(), Status.LOST)
        self.resigned = True
        return Event(move, Result.RESIGNED, "You resigned. You lose.")

    def _give_hint(self, move: Move) -> Event:
        if self.position.is_over:
            return _ignored(move, GAME_OVER)
        return Event(move, Result.ANSWERED, self.hint().text)

    def _give_odds(self, move: Move) -> Event:
        if self.position.is_over:
            return _ignored(move, GAME_OVER)
        odds = self.odds()
        if not self._odds_message or self._odds_message[0] is not odds:
            note = narrate.FIRST_DIG_NOTE if self.first_dig_is_safe else ""
            self._odds_message = (odds, narrate.odds_message(self.position, odds) + note)
        return Event(move, Result.ANSWERED, self._odds_message[1])

    def _help(self, move: Move) -> Event:
        return Event(move, Result.ANSWERED, narrate.help_message())

    def _quit(self, move: Move) -> Event:
        farewell = "Bye." if self.position.is_over else "Left the game unfinished."
        return Event(move, Result.ANSWERED, farewell)


def _ignored(move: Move, why: str) -> Event:
    return Event(move, Result.IGNORED, why)


HANDLERS: dict[Action, Callable[[Session, Move], Event]] = {
    Action.DIG: Session._dig,
    Action.MARK: Session._mark,
    Action.UNMARK: Session._unmark,
    Action.CHORD: Session._chord,
    Action.NOTE: Session._note,
    **dict.fromkeys(DIRECTIONS, Session._step),
    Action.UNDO: Session._undo,
    Action.REDO: Session._redo,
    Action.HINT: Session._give_hint,
    Action.ODDS: Session._give_odds,
    Action.HELP: Session._help,
    Action.RESIGN: Session._resign,
    Action.QUIT: Session._quit,
}
