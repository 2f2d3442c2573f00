"""The base of the screens on which a board is played: it turns keys and clicks into moves."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.commands import FAR, Command
from game.controller.screens.scene_screen import SceneScreen, SceneState
from game.model import digging
from game.model.grid import MAX_SIDE, Cell
from game.model.move import Action, Move, Note
from game.model.places import places_to_work
from game.model.position import FaceKind, Position
from game.view.screen.frame import Frame
from game.view.screen.scene import Scene
from game.view.screen.tiles import Highlight
from game.view.terminal.input import UNKNOWN, Button, Motion, Mouse

# Rows down and columns across. The cursor stops at the board's edge.
_CURSOR_STEPS = {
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

_SWAPPED_BUTTONS = {Button.LEFT: Button.RIGHT, Button.RIGHT: Button.LEFT}

# After the last kind, the pencil takes the note off.
NEXT_NOTE = {Note.PLAIN: Note.SAFE, Note.SAFE: Note.A, Note.A: Note.B, Note.B: Note.C}


class Click(NamedTuple):
    """A click in progress: the buttons that went down on the board. Any release ends it."""

    buttons: frozenset[Button] = frozenset()
    cell: Cell | None = None  # where a release would act

    @property
    def is_chord(self) -> bool:
        return Button.MIDDLE in self.buttons or len(self.buttons) > 1

    @property
    def digs_on_release(self) -> bool:
        return self.is_chord or Button.LEFT in self.buttons


class BoardState(SceneState):
    def __init__(self) -> None:
        super().__init__()
        self.click = Click()
        self.pencil = Note.SAFE  # the kind last put, so that a group takes one press a cell
        # Tab's stops keep their order until the board changes or the cursor is moved. Going to the
        # nearest each time could swing between two cells, and never reach the rest.
        self.tour: list[Cell] = []
        self.toured_cells = b""


class BoardScreen(SceneScreen):
    """A subclass plays the moves, and owns the cursor."""

    state: BoardState

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._plays_by_mouse = False
        self._at_cursor: dict[Command, Callable[[], Navigation]] = {
            **{key: partial(self._step_cursor, *step) for key, step in _CURSOR_STEPS.items()},
            Command.PAGE_UP: lambda: self._step_cursor(-self.view.rows_shown, 0),
            Command.PAGE_DOWN: lambda: self._step_cursor(self.view.rows_shown, 0),
            Command.NEXT: partial(self._step_tour, 1),
            Command.PREVIOUS: partial(self._step_tour, -1),
            Command.DIG: lambda: self.play(self._dig_or_chord(self.cursor)),
            Command.MARK: self._toggle_mark,
            Command.NOTE: self._toggle_note,
            Command.PENCIL: self._step_note,
        }
        self.handlers |= self._at_cursor

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @abstractmethod
    def move_cursor(self, row: int, col: int) -> None:
        """Put the cursor on this cell, or as near to it as the board's edges allow."""

    @abstractmethod
    def play(self, move: Move) -> None: ...

    @property
    def shows_cursor(self) -> bool:
        return not self._plays_by_mouse

    def _is_open(self, cell: Cell) -> bool:
        return self.position.face_at(cell).kind is FaceKind.OPEN

    def _dig_or_chord(self, cell: Cell) -> Move:
        return Move(Action.CHORD if self._is_open(cell) else Action.DIG, cell)

    def _toggle_mark(self) -> None:
        is_marked = self.position.face_at(self.cursor).kind is FaceKind.MARKED
        self.play(Move(Action.UNMARK if is_marked else Action.MARK, self.cursor))

    @property
    def note_at_cursor(self) -> Note | None:
        return self.position.notes.get(self.position.grid.index(self.cursor))

    def _toggle_note(self) -> None:
        # Playing the note that a cell already has takes it off.
        self.play(Move(Action.NOTE, self.cursor, note=self.note_at_cursor or Note.PLAIN))

    def _step_note(self) -> None:
        old = self.note_at_cursor
        new = NEXT_NOTE.get(old) if old else self.state.pencil
        self.state.pencil = new or Note.SAFE
        self.play(Move(Action.NOTE, self.cursor, note=new or Note.C))

    def do(self, command: Command) -> Navigation:
        if command in self._at_cursor:
            self._plays_by_mouse = False
        self._set_click(Click())
        return super().do(command)

    def press(self, key: str) -> Navigation:
        # A key cancels a click, since it may move the cursor, change the board, or open a screen
        # that would get the release. UNKNOWN may be a mere movement of the mouse.
        if key != UNKNOWN:
            self._set_click(Click())
        return super().press(key)

    def _step_cursor(self, down: int, across: int) -> None:
        self.state.tour = []
        row, col = self.cursor
        self.move_cursor(row + down, col + across)

    def _step_tour(self, step: int) -> None:
        state = self.state
        if state.toured_cells != self.position.cells or self.cursor not in state.tour:
            state.tour = [self.cursor, *places_to_work(self.position, self.cursor)]
            state.toured_cells = bytes(self.position.cells)
        if len(state.tour) == 1:
            self.say("There is nowhere else to go beside open ground.")
        self.move_cursor(*state.tour[(state.tour.index(self.cursor) + step) % len(state.tour)])

    # A mark or a note is made when a button goes down, and a dig when it comes up. Marking around
    # a number waits for the release too, since a second button may yet make it a chord.

    def mouse(self, event: Mouse, frame: Frame) -> Navigation:
        cell = self.view.cell_at(event.y, event.x)
        click = self.state.click
        if event.motion is Motion.RELEASE:
            move = self._move_on_release()
            self._set_click(Click())
            if move and move.cell == cell:
                self.play(move)
        elif event.motion is Motion.PRESS and event.button:
            self._button_down(event.button, cell, modified=event.modified)
        elif click.digs_on_release:
            self._set_click(click._replace(cell=cell))
            if cell:
                self._point_at(cell)
        return super().mouse(event, frame)

    def _button_down(self, button: Button, cell: Cell | None, *, modified: bool) -> None:
        if self.context.preferences.swaps_buttons:
            button = _SWAPPED_BUTTONS.get(button, button)
        if button in self.state.click.buttons:
            self._set_click(Click())  # the terminal never reported the last release
        if cell is None:
            return
        self._point_at(cell)
        click = Click(self.state.click.buttons | {button})
        if self._is_open(cell):
            self._set_click(click._replace(cell=cell))
        elif modified and button is Button.LEFT:
            self._toggle_note()
        elif modified or button is Button.MIDDLE:
            self._step_note()
        elif click.digs_on_release:
            self._set_click(click._replace(cell=cell))
        else:
            self._set_click(click)
            self._toggle_mark()

    def _move_on_release(self) -> Move | None:
        click = self.state.click
        if click.cell is None:
            return None
        if click.is_chord:
            return Move(Action.CHORD, click.cell)
        if click.digs_on_release:
            return self._dig_or_chord(click.cell)
        return Move(Action.MARK, click.cell)

    def with_click_shown(self, scene: Scene) -> Scene:
        """Return the scene with a highlight on the cells that releasing the button would open."""
        move = self._move_on_release()
        if move is None:
            return scene
        pressed = Highlight(self.look.colours.pressed)
        highlights = dict(scene.highlights)
        highlights.update((index, pressed) for index in digging.targets(self.position, move))
        return scene._replace(highlights=highlights)

    def _set_click(self, click: Click) -> None:
        if click != self.state.click:
            self.state.click = click
            self.refresh()

    def _point_at(self, cell: Cell) -> None:
        """Move the cursor without scrolling, so that the cell stays under the pointer."""
        self._plays_by_mouse = True
        self.view.hold_still(cell)
        self.move_cursor(*cell)
