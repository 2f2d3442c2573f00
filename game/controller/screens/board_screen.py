"""Moving about a board and acting on its cells, by keys and by mouse."""

from abc import abstractmethod
from functools import partial

from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.commands import FAR, Command
from game.controller.screens.scene_screen import SceneScreen
from game.model import digging
from game.model.grid import MAX_SIDE, Cell
from game.model.move import Action, Move
from game.model.places import places_to_work
from game.model.position import FaceKind, Position
from game.view.screen.frame import Frame
from game.view.screen.scene import Scene
from game.view.screen.tiles import Highlight
from game.view.terminal.input import Button, Motion, Mouse

_TRAVEL = {
    Command.UP: (-1, 0),
    Command.DOWN: (1, 0),
    Command.LEFT: (0, -1),
    Command.RIGHT: (0, 1),
    Command.FAR_UP: (-FAR, 0),
    Command.FAR_DOWN: (FAR, 0),
    Command.FAR_LEFT: (0, -FAR),
    Command.FAR_RIGHT: (0, FAR),
    Command.HOME: (0, -MAX_SIDE),
    Command.END: (0, MAX_SIDE),
}


class BoardScreen(SceneScreen):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._tour: list[Cell] = []  # unfinished places, from where the player began to seek them
        self._toured = b""  # the cells, as they were then
        self._held: set[Button] = set()
        self._chording = False
        self._aim: Cell | None = None  # what a release would dig
        self.handlers |= {command: partial(self._travel, *way) for command, way in _TRAVEL.items()}
        self.handlers |= {
            Command.PAGE_UP: lambda: self._travel(-self.view.rows_shown, 0),
            Command.PAGE_DOWN: lambda: self._travel(self.view.rows_shown, 0),
            Command.NEXT: partial(self._seek, 1),
            Command.PREVIOUS: partial(self._seek, -1),
            Command.DIG: self.dig,
            Command.MARK: self._mark,
        }

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @abstractmethod
    def move_cursor(self, row: int, col: int) -> None:
        """To the nearest cell."""

    @abstractmethod
    def play(self, move: Move) -> None: ...

    def dig(self) -> None:
        self.play(Move(self._digging_at(self.cursor), self.cursor))

    def with_press(self, scene: Scene) -> Scene:
        """While a button is down, show what its release would open."""
        if self._aim is None:
            return scene
        position, light = self.position, Highlight(self.look.colours.pressed)
        cells = digging.targets(position, Move(self._digging_at(self._aim), self._aim))
        return scene._replace(highlights={**scene.highlights, **dict.fromkeys(cells, light)})

    def _digging_at(self, cell: Cell) -> Action:
        is_open = self.position.face_at(cell).kind is FaceKind.OPEN
        return Action.CHORD if self._chording or is_open else Action.DIG

    def _mark(self) -> None:
        is_marked = self.position.face_at(self.cursor).kind is FaceKind.MARKED
        self.play(Move(Action.UNMARK if is_marked else Action.MARK, self.cursor))

    def _travel(self, down: int, across: int) -> None:
        self._tour = []
        self.move_cursor(self.cursor[0] + down, self.cursor[1] + across)

    def _seek(self, step: int) -> None:
        if self._toured != self.position.cells or self.cursor not in self._tour:
            self._tour = [self.cursor, *places_to_work(self.position, self.cursor)]
            self._toured = bytes(self.position.cells)
        if len(self._tour) == 1:
            self.say("There is no other unfinished place beside a number.")
        self.move_cursor(*self._tour[(self._tour.index(self.cursor) + step) % len(self._tour)])

    def mouse(self, event: Mouse, frame: Frame) -> Navigation:
        cell, aim = self.view.cell_at(event.y, event.x), self._aim
        if event.motion is Motion.PRESS and cell and event.button:
            self._point_at(cell)
            if self.view.fit_to_clicks(event.y) and self.position.opened:
                self.say(
                    "That was between two tiles. They now line up with the mouse: click again."
                )
            else:
                self._press_button(event.button, event.modified)
            self.refresh()
        elif event.motion is Motion.DRAG and self._held - {Button.RIGHT}:
            self._aim = cell
            if cell:
                self._point_at(cell)
        elif event.motion is Motion.RELEASE:
            self._aim = None
            try:
                if aim and aim == cell:
                    self.dig()
            finally:
                self._held, self._chording = set(), False
        if aim != self._aim:
            self.refresh()
        return super().mouse(event, frame)

    def _point_at(self, cell: Cell) -> None:
        self.view.hold_still(cell)
        self.move_cursor(*cell)

    def _press_button(self, button: Button, modified: bool) -> None:
        is_open = self.position.face_at(self.cursor).kind is FaceKind.OPEN
        if not is_open and (modified or button is Button.MIDDLE):
            self.play(Move(Action.NOTE, self.cursor))
            return
        self._held.add(button)
        self._chording = button is Button.MIDDLE or len(self._held) > 1
        if self._chording or button is Button.LEFT:
            self._aim = self.cursor
        elif not is_open:
            self._mark()
