"""The public API, which docs/scripting.md describes. Every later release must keep it working.

Options such as `preset` and `rules` mean what the command line's options of those names do.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from copy import deepcopy
from fractions import Fraction

from game.dicts import AnalysisDict, CheckDict, EventDict, HintDict, StateDict
from game.engine.check import check_board
from game.engine.event import Event
from game.engine.origin import Origin, fixed_origin, fresh_origin
from game.engine.session import Session
from game.formats.any_board import read_any_board
from game.formats.json_data import (
    analysis_data,
    check_data,
    event_data,
    hint_data,
    odds_grid,
    state_data,
)
from game.formats.move_text import parse_move
from game.formats.position import pasted_rows, read_pasted
from game.formats.record import format_record
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import integer, integer_pair, wrong_type
from game.model.grid import Cell
from game.model.setup import make_setup
from game.model.words import counted
from game.solver.analysis import analyse_position
from game.storage.catalog import load_origin
from game.view.text import summary


def load_board(path: str | os.PathLike[str]) -> Board:
    """Read a board from a board file or record, a shipped board's name, or a board code."""
    _check_type("path", path, (str, bytes, os.PathLike), "a path")
    notices: list[str] = []
    origin = load_origin(os.fsdecode(path), notify=notices.append)
    _warn("".join(notices))
    return origin.dealt_board()


def parse_board(text: str) -> Board:
    """Read a board from text in any form that a board file may have, such as a board code."""
    _check_type("text", text, str, "a string")
    source = Source.of_text(text, "<text>")
    board = read_any_board(source)
    _warn(source.notice)
    return board


def deal_board(
    *,
    preset: str | None = None,
    size: tuple[int, int] | None = None,
    traps: int | None = None,
    treasures: int | None = None,
    deal: str = "fair",
    logic: str | None = None,
    seed: int | None = None,
    start: tuple[int, int] | None = None,
    rules: str = "classic",
) -> Board:
    """Deal the board that the `deal` command would. The first dig is `start`, or the centre."""
    setup = make_setup(preset, size, traps, treasures, deal, logic, rules)
    return fresh_origin(setup, seed).dealt_board(_start_cell(start))


def analyse(
    text_or_rows: str | Iterable[str | Iterable[str | int]],
    traps: int | None = None,
    *,
    covered: str | None = None,
    open_sides: str | Iterable[str] | None = None,
) -> AnalysisDict:
    """Return what can be proved in a half-played position, as ``analyse --json`` prints it.

    `traps` is the count of traps on the whole board, and `covered` the symbol for a covered cell.
    `open_sides` names the sides beyond which the board goes on, such as "top,left" or "none". By
    default all are open, unless a count of traps or the text's form says that the board is whole.
    """
    if traps is not None:
        traps = integer("traps", traps)
    if covered is not None:
        _check_type("covered", covered, str, "a string")
    if isinstance(text_or_rows, str):
        source = Source.of_text(text_or_rows, "<text>")
        pasted = read_pasted(source, traps, covered)
        _warn(source.notice)
    else:
        pasted = pasted_rows(text_or_rows, traps, covered)
    return analysis_data(analyse_position(*pasted, open_sides=open_sides))


def check(
    board: Board, *, start: tuple[int, int] | None = None, rules: str | None = None
) -> CheckDict:
    """Return whether a board can be won with no guess, as ``check --json`` prints it."""
    _check_type("board", board, Board, "a Board")
    return check_data(check_board(board, _start_cell(start), rules))


class Game:
    """One game, which is never saved.

    A game that was played with help is reported as *assisted* in its state and its record. Calling
    `record` before the end counts as help, since a record shows the layout. Calling `copy` does not
    count, even though a dig in the copy reveals a cell of the same board.
    """

    def __init__(self, board: Board, *, rules: str | None = None) -> None:
        """Play a fixed board, by default by its own rules. Its start, if any, is already dug."""
        _check_type("board", board, Board, "a Board")
        self._begin(fixed_origin(board, rules=rules))

    def _begin(self, origin: Origin) -> None:
        self._session = Session(origin, paused=True)  # the clock stays at 0, so records repeat
        self._moves_played = 0
        self._latest_event: Event | None = None

    @classmethod
    def new(
        cls,
        *,
        preset: str | None = None,
        size: tuple[int, int] | None = None,
        traps: int | None = None,
        treasures: int | None = None,
        deal: str | None = None,
        logic: str | None = None,
        seed: int | None = None,
        rules: str = "classic",
    ) -> Game:
        """Play a board that is dealt at the first dig."""
        setup = make_setup(preset, size, traps, treasures, deal, logic, rules)
        game = cls.__new__(cls)  # __init__ needs a board, and there is none yet
        game._begin(fresh_origin(setup, seed))
        return game

    @property
    def status(self) -> str:
        """The game's status: ``"playing"``, ``"won"`` or ``"lost"``."""
        return self._session.position.status.value

    @property
    def moves(self) -> list[str]:
        """A new list of the moves so far, such as ``"dig 0 3"``. ``quit`` is left out."""
        return [str(logged.move) for logged in self._session.log]

    def play(self, move: str | HintDict) -> EventDict:
        """Play a move such as ``"dig 0 3"``, or a hint's move, and return what came of it."""
        if isinstance(move, Mapping) and "move" in move:
            move = move["move"]
        if not isinstance(move, str):
            raise wrong_type("move", "a string such as 'dig 0 3', or a hint", move)
        self._latest_event = self._session.play(parse_move(move))
        self._moves_played += 1
        return event_data(self._moves_played, self._latest_event)

    def state(self) -> StateDict:
        """Return the state as ``--plain --json`` prints it, with the latest move's event."""
        events = []
        if self._latest_event:
            events.append(event_data(self._moves_played, self._latest_event))
        return state_data(self._session, events)

    def odds(self) -> list[list[Fraction | None]]:
        """Return each cell's chance of a trap, row by row, with None for an open cell."""
        odds = self._session.odds()
        return odds_grid(self._session.position, odds.weights, odds.total)

    def treasure_odds(self) -> list[list[Fraction | None]] | None:
        """Return each cell's chance of a treasure, like `odds`, or None unless this is a hunt."""
        if not self._session.position.rules.counts_treasure:
            return None
        odds = self._session.odds()
        return odds_grid(self._session.position, odds.treasure_weights or {}, odds.total)

    def odds_are_exact(self) -> bool:
        """Return whether the odds are exact. If not, any chance but 0 or 1 is an estimate."""
        return self._session.odds().exact

    def hint(self) -> HintDict | None:
        """Return the best next move and the reason for it, or None once the game is over."""
        if self._session.position.is_over:
            return None
        return hint_data(self._session.hint())

    def record(self) -> str:
        """Return the game as the text of a record, which ``--moves`` replays.

        If no board is dealt yet, the record gets the board that a first dig at the centre would
        deal. The game itself stays undealt until its own first dig.
        """
        if not self._session.position.is_over:
            self._session.mark_assisted()
        return format_record(self._session.record())

    def copy(self) -> Game:
        """Return an independent game, in the same state and on the same board."""
        twin = type(self).__new__(type(self))  # not `copy.copy`, which would call this method
        vars(twin).update(vars(self))
        twin._session = self._session.copy()
        return twin

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        """Return `copy()`, with deep copies of any attributes that a program has added."""
        twin = self.copy()
        # Tell `deepcopy` that these two objects are already copied, so it does not copy them again.
        memo[id(self)] = twin
        memo[id(self._session)] = twin._session
        vars(twin).update(deepcopy(vars(self), memo))
        return twin

    def __str__(self) -> str:
        """Return the board, the score and the counts, as ``--moves`` prints them."""
        return summary(self._session)

    def __repr__(self) -> str:
        position = self._session.position
        kind = f"{position.grid} {position.rules}"
        moves = counted(len(self._session.log), "move")
        return f"<{type(self).__name__} {kind}, {self.status}, {moves}, score {position.score}>"


def _check_type(name: str, value: object, types: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, types):
        raise wrong_type(name, wanted, value)


def _warn(notice: str) -> None:
    """Name the lines that a reader passed over, if any, at the program's own line."""
    if notice:
        warnings.warn(notice, stacklevel=3)


def _start_cell(start: tuple[int, int] | None) -> Cell | None:
    return None if start is None else integer_pair("start", start)
