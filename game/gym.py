"""A Gymnasium environment: ``gymnasium.make("game.gym:Trapsweeper-v0", **options)``.

This module needs Gymnasium, the package's ``gym`` extra, so no other module imports this one.
"""

import os
from functools import cache
from itertools import product
from typing import Any, SupportsIndex, TypedDict

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from game.engine import deal as dealing
from game.engine.origin import Origin, fixed_origin, fresh_origin
from game.model import digging
from game.model.board import Board
from game.model.errors import InputError, integer, quoted, wrong_type
from game.model.grid import Cell, flag_table
from game.model.position import COVERED, OUTSIDE, TRAP_DUG, TREASURE_POINTS, Position, Status
from game.model.setup import Depth, make_setup, parse_choice
from game.storage.catalog import load_origin
from game.view.screen.frame import Colour, Style, filled
from game.view.screen.sprites import tile_picture
from game.view.screen.theme import THEMES, UNICODE, Look, Tier
from game.view.screen.tiles import Tile, aids_at, face_tile
from game.view.text import board_text

Observation = NDArray[np.int8]
Image = NDArray[np.uint8]  # height x width x 3

# What an observation holds for a cell that is not open. An open cell holds its number.
COVERED_CELL = -1
DUG_TRAP = 9

_TRAP_REWARD = -1.0
_SEED_COUNT = 1 << 40  # a `reset` that is given no seed draws a seed below this

# `Position.cells` has a byte for each cell, and a margin of OUTSIDE bytes around the board. One
# call of `cells.translate(table, _MARGIN)` deletes the margin, and turns the rest into an
# observation or an action mask. COVERED_CELL is stored as the byte 255, which is -1 as an int8.
_TO_OBSERVATION = bytes.maketrans(bytes([COVERED, TRAP_DUG]), bytes([COVERED_CELL % 256, DUG_TRAP]))
_TO_ACTION_MASK = flag_table(COVERED)
_MARGIN = bytes([OUTSIDE])

_LOOK = Look(THEMES["meadow"][Tier.MANY], UNICODE)
_TILE_PIXELS = 16  # a tile's width and height, before the image is enlarged
_MOST_ENLARGED_PIXELS = 512

# A terminal's colours 16 to 231 are a cube of red, green and blue, and the rest are greys.
_CUBE = product((0, 95, 135, 175, 215, 255), repeat=3)
_GREYS = ((level, level, level) for level in range(8, 248, 10))
_RGB: dict[Colour, tuple[int, ...]] = dict(enumerate([*_CUBE, *_GREYS], 16))


class InfoDict(TypedDict):
    action_mask: NDArray[np.int8]  # 1 for each covered cell
    status: str
    score: int
    treasures_left: int


class TrapsweeperEnv(gymnasium.Env[Observation, np.int64]):
    """The game as an environment, on one given board or with the options of `Game.new`.

    An action digs the cell ``row * cols + col``. Unlike `Game`, the environment does not use the
    engine's `Session`, whose messages and log would take most of a step's time.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        *,
        board: Board | str | os.PathLike[str] | None = None,
        preset: str | None = None,
        size: tuple[int, int] | None = None,
        traps: int | None = None,
        treasures: int | None = None,
        deal: str | None = None,
        logic: str | None = None,
        seed: int | None = None,
        rules: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = parse_choice("render mode", render_mode, self.metadata["render_modes"])
        # The first `reset` uses this seed, unless that call is given a seed of its own.
        self._first_seed = None if seed is None else integer("seed", seed)
        if board is None:
            setup = make_setup(preset, size, traps, treasures, deal, logic, rules)
            origin = fresh_origin(setup, self._first_seed)
            # `check_dealable` may deal a trial board, which is too slow with logic="deep".
            if setup.logic is not Depth.DEEP:
                origin.check_dealable()
        else:
            _refuse_dealing_options(
                preset=preset, size=size, traps=traps, treasures=treasures, deal=deal, logic=logic
            )
            origin = _origin_on(board, rules)
        self._setup = origin.setup
        self._fixed_board = origin.board
        self._begin_game(seed=0)  # so that there is a position even before the first `reset`

        grid = self._setup.grid
        self._shape = (grid.rows, grid.cols)
        highest = max(DUG_TRAP, *self._shape) if self._setup.rules.has_lines else DUG_TRAP
        self.observation_space = spaces.Box(
            COVERED_CELL, highest, self._observation().shape, np.int8
        )
        self.action_space = spaces.Discrete(grid.area)

    # Gymnasium gives the info's type as dict[str, Any], for which mypy accepts no TypedDict.
    def reset(  # type: ignore[override]
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, InfoDict]:
        """Begin a new game. With a seed, a dealt board is the one that ``--seed`` deals."""
        if options:
            given = quoted(", ".join(map(str, options)))
            raise InputError(f"reset takes no options, not {given}: give them to gymnasium.make")
        seed = self._first_seed if seed is None else integer("seed", seed)
        self._first_seed = None
        if seed is None:
            super().reset()
            seed = int(self.np_random.random() * _SEED_COUNT)
        else:
            super().reset(seed=abs(seed))  # Gymnasium refuses a negative seed
        self._begin_game(seed)
        return self._observation(), self._info()

    def step(  # type: ignore[override]
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, InfoDict]:
        """Dig a cell. Return the observation, the reward, terminated, truncated and the info.

        A step on an open cell, or after the end, is wasted. An unfinished episode is truncated
        once there have been as many wasted steps as the board has cells.
        """
        position = self._position
        grid = position.grid
        cell_id = integer("action", action)
        if not 0 <= cell_id < grid.area:
            raise InputError(f"an action is a cell from 0 to {grid.area - 1}, not {cell_id}")
        cell = divmod(cell_id, grid.cols)
        if position.is_over or position.cells[grid.index(cell)] != COVERED:
            self._wasted_steps += 1
            reward = 0.0
        else:
            reward = self._dig_for_reward(cell)
        truncated = self._wasted_steps >= grid.area and not position.is_over
        return self._observation(), reward, position.is_over, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return, for each action, whether its cell is covered. MaskablePPO calls this."""
        return self._action_mask().astype(np.bool_)

    def render(self) -> Any:
        if self.render_mode == "ansi":
            return board_text(self._position)
        if self.render_mode == "rgb_array":
            return image_of(self._position)
        return None

    def _begin_game(self, seed: int) -> None:
        setup = self._setup
        self._seed = seed
        self._board = self._fixed_board  # if None, one is dealt at the first dig
        self._position = Position(setup.grid, setup.traps, setup.treasures, setup.rules)
        self._wasted_steps = 0
        if self._board:
            self._position.survey(self._board)
            if self._board.start:
                self._dig(self._board.start)
        # Rewards are divided by this. It is 0 only if the start has already won, so no dig follows.
        self._progress_to_win = _full_progress(self._position) - _progress(self._position)

    def _dig(self, cell: Cell) -> None:
        if self._board is None:
            self._board = dealing.deal(self._setup, self._seed, cell).board
        digging.dig(self._position, self._board, [self._position.grid.index(cell)])
        # A dig that ends the game reveals the layout. Hide it again, so that `render` omits it.
        self._position.revealed = None

    def _dig_for_reward(self, cell: Cell) -> float:
        """Dig a covered cell. Return -1 for a trap, or else the share of a win that it earned."""
        position = self._position
        progress_before = _progress(position)
        self._dig(cell)
        if position.status is Status.LOST:
            return _TRAP_REWARD
        return (_progress(position) - progress_before) / self._progress_to_win

    def _observation(self) -> Observation:
        position = self._position
        cells = position.cells.translate(_TO_OBSERVATION, _MARGIN)
        traps = np.frombuffer(cells, np.int8).reshape(self._shape)
        if not position.rules.counts_treasure:
            return traps
        buried = np.array([[face.buried for face in row] for row in position.faces()], np.int8)
        buried[traps == COVERED_CELL] = COVERED_CELL
        planes = [traps, buried]
        if position.rules.has_lines:
            totals = {kind: np.full(self._shape, COVERED_CELL, np.int8) for kind in ("row", "col")}
            for line, total in position.line_totals.items():
                kind, number = line
                cells_of_line = np.s_[number, :] if kind == "row" else np.s_[:, number]
                totals[kind][cells_of_line] = total
            planes += totals.values()
        return np.stack(planes)

    def _action_mask(self) -> NDArray[np.int8]:
        return np.frombuffer(self._position.cells.translate(_TO_ACTION_MASK, _MARGIN), np.int8)

    def _info(self) -> InfoDict:
        position = self._position
        return {
            "action_mask": self._action_mask(),
            "status": position.status.value,
            "score": position.score,
            "treasures_left": position.treasures_left,
        }


def _progress(position: Position) -> int:
    """Return what is rewarded: the score or, with no treasures, the number of open cells."""
    return position.score if position.treasures else position.opened


def _full_progress(position: Position) -> int:
    """Return the progress of a win in which no points were lost."""
    if position.treasures:
        return TREASURE_POINTS * position.treasures
    return position.grid.area - position.traps


def _refuse_dealing_options(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"board gives the whole layout, so it cannot go with {name}")


def _origin_on(board: object, rules: str | None) -> Origin:
    """Return how a game begins on `board`: a Board, or any name that ``--board`` takes."""
    if isinstance(board, Board):
        return fixed_origin(board, rules=rules)
    if not isinstance(board, str | os.PathLike):
        raise wrong_type("board", "a Board, a path, a shipped board's name or a board code", board)
    return load_origin(os.fsdecode(board), rules)


def image_of(position: Position) -> Image:
    """Draw the cells in the screen's own tiles. A survey's totals take a last column and row."""
    grid = position.grid
    rows = [[_cell_tile(position, index) for index in grid.row(row)] for row in range(grid.rows)]
    if position.rules.has_lines:
        totals = position.line_totals
        for row, tiles in enumerate(rows):
            tiles.append(_total_tile(totals.get(("row", row))))
        rows.append([_total_tile(totals.get(("col", col))) for col in range(grid.cols + 1)])
    image = np.vstack([np.hstack([_tile_image(tile) for tile in tiles]) for tiles in rows])
    zoom = max(1, _MOST_ENLARGED_PIXELS // max(image.shape))
    return image.repeat(zoom, axis=0).repeat(zoom, axis=1)


def _cell_tile(position: Position, index: int) -> Tile:
    aids = aids_at(position, index)._replace(won=False)  # the last frame keeps its numbers
    return face_tile(position.face(index), _LOOK, position.rules, aids)


def _total_tile(total: int | None) -> Tile:
    colours = _LOOK.colours
    style = Style(colours.badge.paper if total else colours.dim.ink, colours.edge)
    if total == 10:  # no sprite has two digits, so a badge counts them
        return Tile("", style, buried=total)
    return Tile("", style, "" if total is None else str(total))


@cache
def _tile_image(tile: Tile) -> Image:
    side = _TILE_PIXELS - 1
    face = tile_picture(tile, _LOOK.colours, side) or filled(tile.style.paper, side, side)
    if tile.buried:  # a gold strip along the foot, with a dark dot for each treasure
        ink, gold, *_ = _LOOK.colours.badge
        face[-3:] = filled(gold, side, 3)
        for count in range(tile.buried):
            face[-2 + count // 7][1 + 2 * (count % 7)] = ink
    edge = _LOOK.colours.edge
    pixels = [[*row, edge] for row in face] + filled(edge, _TILE_PIXELS, 1)
    return np.array([[_RGB[colour] for colour in row] for row in pixels], np.uint8)


gymnasium.register("Trapsweeper-v0", entry_point="game.gym:TrapsweeperEnv")
