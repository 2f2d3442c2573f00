"""A Gymnasium environment: ``gymnasium.make("game.gym:Trapsweeper-v0", **options)``.

It needs Gymnasium, which is the package's ``gym`` extra. Nothing else in the package imports it.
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
from game.model.grid import Cell, flag_table
from game.model.position import COVERED, OUTSIDE, TRAP_DUG, TREASURE_POINTS, Position
from game.model.setup import choose, make_setup
from game.view.text import board_text

Observation = NDArray[np.int8]
Info = dict[str, Any]

# What an observation holds for a cell that is not open. An open cell holds its number.
COVERED_CELL = -1
DUG_TRAP = 9

_TRAP_REWARD = -1.0
_SEEDS = 1 << 40  # how many seeds a reset without one draws from

# Arguments for bytes.translate. They turn a position's cells into an observation or an action
# mask in one call, and delete the margin that lies around the board. -1 is the byte 255.
_TO_OBSERVATION = bytes.maketrans(bytes([COVERED, TRAP_DUG]), bytes([COVERED_CELL % 256, DUG_TRAP]))
_TO_ACTION_MASK = flag_table(COVERED)
_MARGIN = bytes([OUTSIDE])


class TrapsweeperEnv(gymnasium.Env[Observation, np.int64]):
    """The game as an environment, with the options of `Game.new`.

    An action digs the cell ``row * cols + col``. The environment digs without a `Session`, whose
    messages and log would take most of the time.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, *, seed: int | None = None, render_mode: str | None = None, **options: Any
    ) -> None:
        self.render_mode = choose("render mode", render_mode, self.metadata["render_modes"])
        self._setup = make_setup(**options)
        self._first_seed = None if seed is None else integer("seed", seed)
        fresh_origin(self._setup, self._first_seed).check_dealable()
        self._begin_game(seed=0)

        grid = self._setup.grid
        self._shape = (grid.rows, grid.cols)
        # A hunt has two layers: the numbers of traps, and of buried treasures.
        shape = (2, *self._shape) if self._setup.rules.counts_treasure else self._shape
        self.observation_space = spaces.Box(COVERED_CELL, DUG_TRAP, shape, np.int8)
        self.action_space = spaces.Discrete(grid.area)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begin a new game. With a seed, its board is the one that ``--seed`` deals."""
        seed = self._first_seed if seed is None else integer("seed", seed)
        self._first_seed = None
        if seed is None:
            super().reset()
            seed = int(self.np_random.random() * _SEEDS)
        else:
            super().reset(seed=abs(seed))  # Gymnasium refuses a negative seed
        self._begin_game(seed)
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Dig a cell. Return the observation, the reward, terminated, truncated and the info."""
        grid = self._setup.grid
        number = integer("action", action)
        if not 0 <= number < grid.area:
            raise InputError(f"an action is a cell from 0 to {grid.area - 1}, not {number}")
        reward = self._dig(divmod(number, grid.cols))
        return self._observation(), reward, self._position.is_over, False, self._info()

    def render(self) -> Any:
        return board_text(self._position) if self.render_mode else None

    def _begin_game(self, seed: int) -> None:
        setup = self._setup
        self._seed = seed
        self._board: Board | None = None  # dealt at the first dig
        self._position = Position(setup.grid, setup.traps, setup.treasures, setup.rules)
        self._score = 0

    def _dig(self, cell: Cell) -> float:
        """Dig a cell if it is covered, and return the reward: the share of a win that it earned."""
        position = self._position
        index = position.grid.index(cell)
        if position.is_over or position.cells[index] != COVERED:
            return 0.0
        if self._board is None:
            self._board = deal(self._setup, self._seed, cell).board

        opened_before = position.opened
        digging.dig(position, self._board, [index])
        position.revealed = None  # not even the end of the game shows the layout
        if position.cells[index] == TRAP_DUG:
            return _TRAP_REWARD
        points = position.score - self._score
        self._score += points
        if position.treasures:
            return points / (TREASURE_POINTS * position.treasures)
        return (position.opened - opened_before) / (position.grid.area - position.traps)

    def _observation(self) -> Observation:
        position = self._position
        cells = position.cells.translate(_TO_OBSERVATION, _MARGIN)
        traps = np.frombuffer(cells, np.int8).reshape(self._shape)
        if not position.rules.counts_treasure:
            return traps
        buried = np.array([[face.buried for face in row] for row in position.faces()], np.int8)
        return np.stack([traps, np.where(traps == COVERED_CELL, traps, buried)])

    def _info(self) -> Info:
        position = self._position
        is_covered = position.cells.translate(_TO_ACTION_MASK, _MARGIN)
        return {
            "action_mask": np.frombuffer(is_covered, np.int8),
            "status": position.status.value,
            "score": self._score,
            "treasures_left": position.treasures_left,
        }


gymnasium.register("Trapsweeper-v0", entry_point="game.gym:TrapsweeperEnv")
