"""One game in progress. Every way of playing ends in `Session.play`."""

from __future__ import annotations

from collections.abc import Sequence

from game.engine import narrate
from game.engine.clock import Clock
from game.engine.origin import Origin
from game.model import digging
from game.model.grid import Cell
from game.model.move import CELL_ACTIONS, DIRECTIONS, Move
from game.model.position import LOST, Position
from game.model.setup import FAIR, SAFE
from game.model.words import place
from game.solver.hint import Hint, find_hint
from game.solver.odds import Odds, find_odds

QUESTIONS = ("hint", "odds", "help")

_GAME_OVER = "The game is over."


class Event:
    """What came of a move."""

    __slots__ = ("dug", "message", "move", "result")

    def __init__(self, move: Move, result: str, message: str, dug: Sequence[int] = ()) -> None:
        self.move = move
        self.result = result
        self.message = message
        self.dug = dug

    @property
    def changed_board(self) -> bool:
        return self.result not in ("moved", "answered", "ignored")


class Session:
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        setup = origin.setup
        self.position = Position(setup.grid, setup.traps, setup.treasures)
        self.cursor: Cell = (0, 0)
        self.assisted = origin.known
        self.clock = Clock()
        self.log: list[tuple[Move, float]] = []  # every move, with the clock's reading
        self.changes = 0  # how many moves have changed the board
        self.started = False  # the player has dug
        self.last_dig: Event | None = None  # the latest dig, undone or not
        self._paused = False
        self.resigned = False
        self._done: list[tuple[Move, Sequence[int]]] = []  # each with the cells that it dug
        self._undone: list[Move] = []
        self._odds: Odds | None = None
        self._odds_message: tuple[Odds, str] | None = None
        self._hint: tuple[int, Cell, Hint] | None = None
        board = origin.board
        if origin.pre_opened and board and board.start:
            self.cursor = board.start
            digging.dig(self.position, board, [setup.grid.index(board.start)])

    def play(self, move: Move) -> Event:
        """Play a move. If it raises InputError, nothing has changed."""
        if move.action in CELL_ACTIONS:
            move = move if move.cell else Move(move.action, self.cursor)
            event = self._act_on_cell(move)
        elif move.action in DIRECTIONS:
            event = self._step(move)
        else:
            event = _HANDLERS[move.action](self, move)
        if event.changed_board:
            self.changes += 1
            self._update_clock()
        if move.action != "quit":
            self.log.append((move, self.clock.seconds))
        return event

    def replay(self, move: Move, seconds: float) -> None:
        """Play a logged move at its time, without working out answers that nobody will read."""
        self.clock.set(seconds)
        if move.action in QUESTIONS:
            self.log.append((move, seconds))
        else:
            self.play(move)

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._update_clock()

    def odds(self) -> Odds:
        self.assisted = self.assisted or not self.position.over
        if self._odds is None:
            self._odds = find_odds(self.position)
        return self._odds

    def hint(self) -> Hint:
        """The best next move of a game that is not over."""
        if not self._hint or self._hint[:2] != (self.changes, self.cursor):
            hint = find_hint(self.position, self.odds(), self.origin.deal, self.cursor)
            self._hint = (self.changes, self.cursor, hint)
        return self._hint[2]

    @property
    def first_dig_is_safe(self) -> bool:
        return not self.position.opened and self.origin.deal in (FAIR, SAFE)

    def _update_clock(self) -> None:
        self.clock.run(self.started and not self.position.over and not self._paused)

    def _act_on_cell(self, move: Move) -> Event:
        assert move.cell is not None
        position = self.position
        position.grid.check(move.cell)
        index = position.grid.index(move.cell)
        reason = _GAME_OVER if position.over else digging.refusal(position, move.action, index)
        if reason:
            event = Event(move, "ignored", reason)
        else:
            event = self._change(move)
            self._undone.clear()
        self.cursor = move.cell
        return event

    def _change(self, move: Move) -> Event:
        assert move.cell is not None
        position, origin = self.position, self.origin
        index = position.grid.index(move.cell)
        if move.action in ("mark", "unmark"):
            digging.toggle_mark(position, index)
            self._done.append((move, ()))
            return Event(move, f"{move.action}ed", narrate.mark_message(position, move))

        dealing = self.first_dig_is_safe
        board = origin.deal_from(move.cell)
        dug = digging.dig(position, board, digging.targets(position, move.action, index))
        self.started, self._odds = True, None
        if dealing:
            self._done.clear()
        else:
            self._done.append((move, dug))
        message = narrate.dig_message(position, move, dug)
        if dealing and origin.fell_back:
            message += f" {narrate.UNFAIR_DEAL}"
        result = "opened" if position.found.isdisjoint(dug) else "treasure"
        self.last_dig = Event(move, "trap" if position.status == LOST else result, message, dug)
        return self.last_dig

    def _step(self, move: Move) -> Event:
        (row, col), (down, across) = self.cursor, DIRECTIONS[move.action]
        self.cursor = self.position.grid.nearest(row + down * move.steps, col + across * move.steps)
        if self.cursor == (row, col):
            return Event(move, "ignored", f"The cursor stays at {place(self.cursor)}.")
        return Event(move, "moved", f"The cursor is at {place(self.cursor)}.")

    def _undo(self, move: Move) -> Event:
        if self.resigned:
            return Event(move, "ignored", "Resigning cannot be undone.")
        if not self._done:
            why = ": the first dig deals the board, so it stays" if self.position.opened else ""
            return Event(move, "ignored", f"Nothing to undo{why if self.started else ''}.")
        last, dug = self._done.pop()
        self._undone.append(last)
        if dug:
            digging.cover(self.position, dug)
            self.assisted, self._odds = True, None
        else:
            assert last.cell is not None
            digging.toggle_mark(self.position, self.position.grid.index(last.cell))
        return Event(move, "undone", f"Took back '{last}'.")

    def _redo(self, move: Move) -> Event:
        if self.resigned or not self._undone:
            return Event(move, "ignored", "Nothing to redo.")
        again = self._change(self._undone.pop())
        return Event(move, "redone", f"Played '{again.move}' again. {again.message}", again.dug)

    def _resign(self, move: Move) -> Event:
        if self.position.over:
            return Event(move, "ignored", _GAME_OVER)
        digging.finish(self.position, self.origin.deal_from(), LOST)
        self.resigned = True
        return Event(move, "resigned", "You resigned. You lose.")

    def _answer(self, move: Move) -> Event:
        if move.action == "help":
            return Event(move, "answered", narrate.help_message())
        if self.position.over:
            return Event(move, "ignored", _GAME_OVER)
        if move.action == "hint":
            return Event(move, "answered", self.hint().text)
        odds = self.odds()
        if not self._odds_message or self._odds_message[0] is not odds:
            message = narrate.odds_message(self.position, odds.weights, odds.total, odds.exact)
            self._odds_message = (odds, message + narrate.FIRST_DIG_NOTE * self.first_dig_is_safe)
        return Event(move, "answered", self._odds_message[1])

    def _quit(self, move: Move) -> Event:
        return Event(
            move, "answered", "Bye." if self.position.over else "Left the game unfinished."
        )


_HANDLERS = {
    "undo": Session._undo,
    "redo": Session._redo,
    "resign": Session._resign,
    "quit": Session._quit,
    **dict.fromkeys(QUESTIONS, Session._answer),
}


def replay_of(origin: Origin) -> Session:
    """A game to play logged moves into. Its clock moves only when it is set."""
    session = Session(origin.copy())
    session.pause(True)
    return session
