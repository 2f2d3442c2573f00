"""The public API. What is here is promised to keep working in every later release."""

from __future__ import annotations

import os
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeVar

from game.engine.check import check_board
from game.engine.origin import Origin, fixed_origin, fresh_origin
from game.engine.session import Session
from game.formats.board.detect import read_layout
from game.formats.json_data import (
    analysis_data,
    check_data,
    event_data,
    hint_data,
    odds_grid,
    state_data,
)
from game.formats.move_text import parse_move
from game.formats.position import position_of_rows, read_position
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import integer, integer_pair, wrong_type
from game.model.setup import make_setup, rules_named
from game.solver.analysis import analyse_position
from game.storage.catalog import load_origin

_T = TypeVar("_T")


def _checked(name: str, value: _T, types: type | tuple[type, ...], wanted: str) -> _T:
    if not isinstance(value, types):
        raise wrong_type(name, wanted, value)
    return value


def load_board(path: str | os.PathLike[str]) -> Board:
    """Read a board file, the board of a record, or a shipped board by its name."""
    return load_origin(
        os.fsdecode(_checked("path", path, (str, bytes, os.PathLike), "a path"))
    ).dealt_board()


def parse_board(text: str) -> Board:
    """Read a board from text in any form that a board file may have."""
    return read_layout(Source.of_text(_checked("text", text, str, "a string"), "<text>"))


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
    """Deal the board that the command line would, from `start` or else the centre."""
    setup = make_setup(preset, size, traps, treasures, deal, logic, rules)
    return fresh_origin(setup, seed).dealt_board(
        None if start is None else integer_pair("start", start)
    )


def analyse(
    text_or_rows: str | Iterable[str | Iterable[str | int]],
    traps: int | None = None,
    *,
    covered: str | None = None,
) -> dict[str, Any]:
    """What can be proved in a half-played position, as ``analyse --json`` prints it."""
    traps = None if traps is None else integer("traps", traps)
    if covered is not None:
        _checked("covered", covered, str, "a string")
    if isinstance(text_or_rows, str):
        position = read_position(Source.of_text(text_or_rows, "<text>"), traps, covered)
    else:
        position = position_of_rows(text_or_rows, traps, covered)
    return analysis_data(analyse_position(position))


def check(
    board: Board, *, start: tuple[int, int] | None = None, rules: str = "classic"
) -> dict[str, Any]:
    """Whether a board can be won with no guess, as ``check --json`` prints it."""
    _checked("board", board, Board, "a Board")
    cell = None if start is None else integer_pair("start", start)
    return check_data(check_board(board, cell, rules_named(rules)))


class Game:
    """One game. Nothing is saved, and nothing shows a hidden cell before the end."""

    def __init__(self, board: Board, *, rules: str = "classic") -> None:
        """Play a fixed board. Its start cell, if it has one, is already dug."""
        self._begin(
            fixed_origin(_checked("board", board, Board, "a Board"), rules=rules_named(rules))
        )

    def _begin(self, origin: Origin) -> None:
        self._session = Session(origin)
        self._moves = 0
        self._latest: list[dict[str, Any]] = []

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
        game = cls.__new__(cls)
        game._begin(
            fresh_origin(make_setup(preset, size, traps, treasures, deal, logic, rules), seed)
        )
        return game

    @property
    def status(self) -> str:
        """``"playing"``, ``"won"`` or ``"lost"``."""
        return self._session.position.status.value

    def play(self, move: str) -> dict[str, Any]:
        """Play a move such as ``"dig 0 3"``, and return its event."""
        event = self._session.play(
            parse_move(_checked("move", move, str, "a string such as 'dig 0 3'"))
        )
        self._moves += 1
        self._latest = [event_data(self._moves, event)]
        return dict(self._latest[0])

    def state(self) -> dict[str, Any]:
        """What ``--plain --json`` would print."""
        return state_data(self._session, [dict(event) for event in self._latest])

    def odds(self) -> list[list[Fraction | None]]:
        """Each cell's chance of a trap, row by row; None for an open cell."""
        odds = self._session.odds()
        return odds_grid(self._session.position, odds.weights, odds.total)

    def treasure_odds(self) -> list[list[Fraction | None]] | None:
        """As `odds`, of treasure. None unless this is a hunt."""
        if not self._session.position.rules.counts_treasure:
            return None
        odds = self._session.odds()
        return odds_grid(self._session.position, odds.treasure_weights or {}, odds.total)

    def odds_are_exact(self) -> bool:
        """False if the position is too hard to count: odds other than 0 and 1 are estimates."""
        return self._session.odds().exact

    def hint(self) -> dict[str, Any] | None:
        """The best next move and the reason for it; None once the game is over."""
        return None if self._session.position.is_over else hint_data(self._session.hint())
