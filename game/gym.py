"""A Gymnasium environment: ``gymnasium.make("game.gym:Trapsweeper-v0", **options)``.

It needs the extra: ``pip install trapsweeper[gym]``. Nothing else in the package imports it.
"""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from game.engine.deal import deal
from game.engine.origin import fresh_origin
from game.model import digging
from game.model.board import Board
from game.model.errors import InputError, integer
from game.model.grid import flag_table
from game.model.position import COVERED, OUTSIDE, TRAP_DUG, TREASURE_POINTS, Position
from game.model.setup import choose, make_setup
from game.view.text import board_text

Observation = NDArray[np.int8]
Info = dict[str, Any]

COVERED_CELL, DUG_TRAP = -1, 9  # an open cell shows its number

_SHOWN = bytes.maketrans(bytes([COVERED, TRAP_DUG]), bytes([COVERED_CELL % 256, DUG_TRAP]))
_IS_COVERED = flag_table(COVERED)
_MARGIN = bytes([OUTSIDE])
_SEEDS = 1 << 40


class TrapsweeperEnv(gymnasium.Env[Observation, np.int64]):
    """An action digs the cell ``row * cols + col``. It takes the options of `Game.new`.

    It digs without a `Session`, whose sentences and log would take most of the time.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012
    _board: Board | None  # dealt at the first dig
    _position: Position
    _seed: int
    _score: int
    _opened: int

    def __init__(
        self, *, seed: int | None = None, render_mode: str | None = None, **options: Any
    ) -> None:
        self.render_mode = choose("render mode", render_mode, self.metadata["render_modes"])
        self._setup = setup = make_setup(**options)
        self._first_seed = None if seed is None else integer("seed", seed)
        fresh_origin(setup, self._first_seed).check_dealable()
        self._begin(0)
        self._shape = (setup.grid.rows, setup.grid.cols)
        shape = (2, *self._shape) if setup.rules.counts_treasure else self._shape
        self.observation_space = spaces.Box(COVERED_CELL, DUG_TRAP, shape, np.int8)
        self.action_space = spaces.Discrete(setup.grid.area)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With a seed, the board is the one that ``--seed`` deals."""
        seed = self._first_seed if seed is None else integer("seed", seed)
        self._first_seed = None
        super().reset(seed=None if seed is None else abs(seed))
        self._begin(int(self.np_random.random() * _SEEDS) if seed is None else seed)
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        position, grid = self._position, self._setup.grid
        if not 0 <= (number := integer("action", action)) < grid.area:
            raise InputError(f"an action is a cell from 0 to {grid.area - 1}, not {number}")
        cell = divmod(number, grid.cols)
        reward = 0.0
        if not position.is_over and position.cells[index := grid.index(cell)] == COVERED:
            self._board = self._board or deal(self._setup, self._seed, cell).board
            digging.dig(position, self._board, [index])
            position.revealed = None  # not even the end shows the rest
            reward = -1.0 if position.cells[index] == TRAP_DUG else self._gain()
        return self._observation(), reward, position.is_over, False, self._info()

    def render(self) -> Any:
        return board_text(self._position) if self.render_mode else None

    def _begin(self, seed: int) -> None:
        setup = self._setup
        self._seed, self._board = seed, None
        self._score = self._opened = 0
        self._position = Position(setup.grid, setup.traps, setup.treasures, setup.rules)

    def _gain(self) -> float:
        """The share of a win that the last dig earned."""
        position, before, opened = self._position, self._score, self._opened
        self._score, self._opened = position.score, position.opened
        if position.treasures:
            return (self._score - before) / (TREASURE_POINTS * position.treasures)
        return (self._opened - opened) / (position.grid.area - position.traps)

    def _observation(self) -> Observation:
        position = self._position
        traps = np.frombuffer(position.cells.translate(_SHOWN, _MARGIN), np.int8)
        traps = traps.reshape(self._shape)
        if not position.rules.counts_treasure:
            return traps
        buried = np.array([[face.buried for face in row] for row in position.faces()], np.int8)
        return np.stack([traps, np.where(traps == COVERED_CELL, traps, buried)])

    def _info(self) -> Info:
        position = self._position
        return {
            "action_mask": np.frombuffer(position.cells.translate(_IS_COVERED, _MARGIN), np.int8),
            "status": position.status.value,
            "score": self._score,
            "treasures_left": position.treasures_left,
        }


gymnasium.register("Trapsweeper-v0", entry_point="game.gym:TrapsweeperEnv")
