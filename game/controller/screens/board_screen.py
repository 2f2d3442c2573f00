"""The base of the screens on which a board is played, by keys and by mouse.

A *mark* flags a cell as a trap, and a *note* is a pencil note. A *chord* on an open number that has
all its marks digs the rest of its covered neighbours.
"""

from abc import abstractmethod
from functools import partial
from typing import NamedTuple

from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.commands import FAR, Command
from game.controller.screens.scene_screen import SceneScreen, SceneState
from game.model import digging
from game.model.grid import MAX_SIDE, Cell
from game.model.move import Action, Move
from game.model.places import places_to_work
from game.model.position import FaceKind, Position
from game.view.screen.frame import Frame
from game.view.screen.scene import Scene
from game.view.screen.tiles import Highlight
from game.view.terminal.input import UNKNOWN, Button, Motion, Mouse

# How many rows down and columns across each command moves the cursor. The cursor stops at the
# board's edge, so a step of MAX_SIDE, the longest side that a board can have, always ends there.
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


class Click(NamedTuple):
    """A click in progress: the buttons that went down on the board. Any release ends it."""

    buttons: frozenset[Button] = frozenset()
    cell: Cell | None = None  # where a release would dig, chord or mark around a number

    @property
    def is_chord(self) -> bool:
        return Button.MIDDLE in self.buttons or len(self.buttons) > 1

    @property
    def digs_on_release(self) -> bool:
        return self.is_chord or Button.LEFT in self.buttons


class Tour(NamedTuple):
    """The cells that Tab visits: numbers to chord, and covered cells beside unfinished numbers.

    Their order is fixed when the tour begins. If Tab went to the nearest place each time, it could
    go back and forth between two places, and never reach the rest.
    """

    stops: list[Cell]  # the first is where the cursor was
    board_cells: bytes  # a copy of `Position.cells`, to tell when the stops are out of date


class BoardState(SceneState):
    """What the screen remembers about its board, with the click and the tour in progress."""

    def __init__(self) -> None:
        super().__init__()
        self.click = Click()
        self.tour: Tour | None = None


class BoardScreen(SceneScreen):
    """Turns keys and clicks into moves. A subclass plays them, and owns the cursor."""

    state: BoardState

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        for command, (down, across) in _CURSOR_STEPS.items():
            self.handlers[command] = partial(self._step_cursor, down, across)
        self.handlers |= {
            Command.PAGE_UP: lambda: self._step_cursor(-self.view.rows_shown, 0),
            Command.PAGE_DOWN: lambda: self._step_cursor(self.view.rows_shown, 0),
            Command.NEXT: partial(self._step_tour, 1),
            Command.PREVIOUS: partial(self._step_tour, -1),
            Command.DIG: lambda: self.play(self._dig_or_chord(self.cursor)),
            Command.MARK: lambda: self._mark_or_unmark(self.cursor),
        }

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @abstractmethod
    def move_cursor(self, row: int, col: int) -> None:
        """Put the cursor on this cell, or as near to it as the board's edges allow."""

    @abstractmethod
    def play(self, move: Move) -> None: ...

    def _is_open(self, cell: Cell) -> bool:
        return self.position.face_at(cell).kind is FaceKind.OPEN

    def _dig_or_chord(self, cell: Cell) -> Move:
        action = Action.CHORD if self._is_open(cell) else Action.DIG
        return Move(action, cell)

    def _mark_or_unmark(self, cell: Cell) -> None:
        is_marked = self.position.face_at(cell).kind is FaceKind.MARKED
        action = Action.UNMARK if is_marked else Action.MARK
        self.play_or_mark_around(Move(action, cell))

    def play_or_mark_around(self, move: Move) -> None:
        """Play a move. A mark on an open number stands for a mark on each covered neighbour."""
        number_index = digging.number_to_mark_around(self.position, move, self.cursor)
        if number_index is None:
            self.play(move)
            return
        refusal = digging.mark_around_refusal(self.position, number_index)
        if refusal:
            self.say(refusal)
        else:
            self._mark_all(digging.cells_to_mark_around(self.position, number_index))
        self.move_cursor(*self.position.grid.cell(number_index))

    def _mark_all(self, cells: list[Cell]) -> None:
        with self.manager.session.grouping_marks():
            for cell in cells:
                self.play(Move(Action.MARK, cell))
                if self.position.face_at(cell).kind is not FaceKind.MARKED:
                    return  # the subclass has refused it, and shown why

    # Keys.

    def press(self, key: str) -> Navigation:
        # A key cancels a click in progress, since it may move the cursor, change the board, or open
        # another screen, which would get the button's release. UNKNOWN cancels nothing: it stands
        # for any input that has no name, which may be a mere movement of the mouse.
        if key != UNKNOWN:
            self._set_click(Click())
        return super().press(key)

    def _step_cursor(self, down: int, across: int) -> None:
        self.state.tour = None
        row, col = self.cursor
        self.move_cursor(row + down, col + across)

    def _step_tour(self, step: int) -> None:
        stops = self._current_tour().stops
        if stops == [self.cursor]:
            self.say("There is no other unfinished place beside a number.")
            return
        next_stop = (stops.index(self.cursor) + step) % len(stops)
        self.move_cursor(*stops[next_stop])

    def _current_tour(self) -> Tour:
        """Return the tour, or a new one if the board has changed or the cursor is not on a stop."""
        tour = self.state.tour
        if not tour or tour.board_cells != self.position.cells or self.cursor not in tour.stops:
            stops = [self.cursor, *places_to_work(self.position, self.cursor)]
            tour = Tour(stops, bytes(self.position.cells))
            self.state.tour = tour
        return tour

    # The mouse. A mark or a note is made when a button goes down, and a dig when it comes up.
    # Marking around a number waits for the release too: a second button may yet make it a chord.

    def mouse(self, event: Mouse, frame: Frame) -> Navigation:
        cell = self.view.cell_at(event.y, event.x)
        if event.motion is Motion.PRESS:
            self._button_down(self._with_preferred_buttons(event), cell)
        elif event.motion is Motion.DRAG:
            self._drag_to(cell)
        else:
            self._button_up(cell)
        return super().mouse(event, frame)

    def _with_preferred_buttons(self, event: Mouse) -> Mouse:
        """Swap the left and right buttons, if the player's settings ask for that on the board."""
        if self.context.preferences.swaps_buttons and event.button in _SWAPPED_BUTTONS:
            return event._replace(button=_SWAPPED_BUTTONS[event.button])
        return event

    def with_click_shown(self, scene: Scene) -> Scene:
        """Return the scene with a highlight on the cells that releasing the button would open."""
        move = self._move_on_release()
        if move is None:
            return scene
        pressed = Highlight(self.look.colours.pressed)
        highlights = dict.fromkeys(digging.targets(self.position, move), pressed)
        return scene._replace(highlights={**scene.highlights, **highlights})

    def _button_down(self, event: Mouse, cell: Cell | None) -> None:
        """Begin a click or add a button to it. A note, or a mark on a covered cell, is made now."""
        if event.button in self.state.click.buttons:
            self._set_click(Click())  # the terminal never reported the last release
        if cell is None or event.button is None:
            return
        self._point_at(cell)
        self.refresh()
        # Until the first click, two cells' tiles may share a row of text, half each. A click there
        # could mean either cell, which matters only once some cell is open.
        was_between_tiles = self.view.is_between_tiles(event.y)
        self.view.give_tiles_whole_rows()
        if was_between_tiles and self.position.opened:
            self.say("That was between two tiles. They now line up with the mouse: click again.")
            return
        asks_for_note = event.modified or event.button is Button.MIDDLE  # modified: Ctrl or Alt
        if asks_for_note and not self._is_open(cell):
            self.play(Move(Action.NOTE, cell))
            return
        click = Click(self.state.click.buttons | {event.button})
        if click.digs_on_release or self._is_open(cell):
            self._set_click(click._replace(cell=cell))
        else:
            self._set_click(click)
            self._mark_or_unmark(cell)

    def _drag_to(self, cell: Cell | None) -> None:
        click = self.state.click
        if click.digs_on_release:
            self._set_click(click._replace(cell=cell))
            if cell:
                self._point_at(cell)

    def _button_up(self, cell: Cell | None) -> None:
        move = self._move_on_release()
        self._set_click(Click())
        if move and move.cell == cell:
            self.play_or_mark_around(move)

    def _move_on_release(self) -> Move | None:
        click = self.state.click
        if click.cell is None:
            return None
        if click.is_chord:
            return Move(Action.CHORD, click.cell)
        if click.digs_on_release:
            return self._dig_or_chord(click.cell)
        return Move(Action.MARK, click.cell)

    def _set_click(self, click: Click) -> None:
        if click != self.state.click:
            self.state.click = click
            self.refresh()

    def _point_at(self, cell: Cell) -> None:
        """Move the cursor without scrolling, so that the cell stays under the pointer."""
        self.view.hold_still(cell)
        self.move_cursor(*cell)
