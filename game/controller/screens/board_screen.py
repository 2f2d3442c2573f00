"""The bases of the screens that show a board.

A `SceneScreen` has a message or a proof beside its board. A `BoardScreen` is one that is played on.
"""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.controller.preferences import Setting
from game.controller.screens.base import Navigation, Screen, ScreenContext
from game.controller.screens.commands import FAR, Command
from game.model import digging
from game.model.digging import places_to_work
from game.model.grid import MAX_SIDE, Cell
from game.model.move import Action, Move, Note
from game.model.position import FaceKind, Position
from game.model.words import cell_text, duration
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, PLAIN, Frame, Size, Style, StyledText
from game.view.screen.game import GameView
from game.view.screen.scene import Paragraph, Scene
from game.view.screen.tiles import Highlight, aids_at, face_chip
from game.view.terminal.input import UNKNOWN, Button, Motion, Mouse

if TYPE_CHECKING:
    from game.solver.proof.sentences import HintStep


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


class ProofSteps(NamedTuple):
    title: str
    steps: Sequence[HintStep]
    position: Position  # the board as the steps describe it
    shown: int = 0  # an index into `steps`, or -1 for the nudge
    nudge: HintStep | None = None  # says where to look, and proves nothing

    @property
    def at_nudge(self) -> bool:
        return self.shown < 0

    @property
    def at_end(self) -> bool:
        return self.shown == len(self.steps) - 1

    @property
    def current_step(self) -> HintStep:
        return self.nudge if self.nudge and self.at_nudge else self.steps[self.shown]

    def stepped(self, count: int) -> ProofSteps:
        first = -1 if self.nudge else 0
        return self._replace(shown=max(first, min(self.shown + count, len(self.steps) - 1)))


class SceneState:
    """All that a screen remembers about its board. A new board gets a new one, so none is stale."""

    def __init__(self) -> None:
        self.message: list[Paragraph] = []
        self.proof: ProofSteps | None = None  # shown in place of the message
        self.page = 0  # of a message that is too long to show at once
        self.cached_scene: Scene | None = None


class SceneScreen(Screen):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.view = GameView()
        self.state = SceneState()
        self._settings_of_cached_scene = (self.look, self.keymap)
        self.handlers |= {
            Command.MORE: self._turn_page,
            Command.BACK: lambda: self.step_proof(-1),
        }

    @property
    @abstractmethod
    def cursor(self) -> Cell: ...

    @abstractmethod
    def clock_text(self) -> str:
        """Return the time to show, or "" for none."""

    @abstractmethod
    def base_scene(self) -> Scene:
        """Return the scene to show. An open proof is laid over it afterwards."""

    @property
    def shows_cursor(self) -> bool:
        return True

    @property
    def subject(self) -> object:
        return self.state

    @property
    def proof(self) -> ProofSteps | None:
        return self.state.proof

    def begin_board(self, state: SceneState) -> None:
        self.state = state
        self.view.follow(self.cursor)

    def running_time(self, seconds: float) -> str:
        return duration(seconds) if self.context.preferences.is_on(Setting.CLOCK) else ""

    def refresh(self) -> None:
        """Call this after changing anything that `base_scene` reads."""
        self.state.cached_scene = None

    def set_message(self, *paragraphs: Paragraph) -> None:
        self.state.message = list(paragraphs)
        self.show_proof(None)  # it would hide the message

    def say(self, text: str, style: Style = PLAIN) -> None:
        self.set_message(*(Paragraph([StyledText(line, style)]) for line in text.splitlines()))

    def complain(self, message: str) -> None:
        self.say(message, self.look.colours.bad)

    def pointing_at(self, cell: Cell, position: Position, text: str) -> Paragraph:
        """Return the text with a chip of the cell wherever it says "3 4" or "2 at 3 4"."""
        aids = aids_at(position, position.grid.index(cell))
        chip = face_chip(position.face_at(cell), self.look, position.rules, aids)
        first, *rest = re.split(rf"\b(?:\d at )?{cell_text(cell)}\b", text)
        pieces = [StyledText(first)]
        for words in rest:
            pieces += [*chip, StyledText(words)]
        return Paragraph(pieces)

    def show_notices(self) -> bool:
        """Put new warnings, such as of a failed save, above the message. Say if there were any."""
        bad = self.look.colours.bad
        warnings = [Paragraph([StyledText(text, bad)]) for text in self.manager.take_notices()]
        if warnings:
            self.set_message(*warnings, *self.state.message)
        return bool(warnings)

    def show_proof(self, proof: ProofSteps | None) -> None:
        """Show a proof, or none, and scroll to the cells that its step names last."""
        self.state.proof = proof
        self.state.page = 0
        if proof and proof.current_step.mentions:
            last_mention = proof.current_step.mentions[-1]
            self.view.keep_in_sight(last_mention.cells[0], while_cursor_at=self.cursor)
        self.refresh()

    def step_proof(self, steps: int) -> None:
        if self.proof:
            self.show_proof(self.proof.stepped(steps))

    def proof_keys(self) -> list[KeyHint]:
        proof = self.proof
        keys = []
        if proof and not proof.at_end:
            keys.append(self.key_hint(Command.HINT, "the proof" if proof.at_nudge else "next step"))
        if proof and proof.shown > 0:
            keys.append(self.key_hint(Command.BACK, "step back"))
        return keys

    def scene(self) -> Scene:
        state = self.state
        settings = (self.look, self.keymap)
        if state.cached_scene is None or self._settings_of_cached_scene != settings:
            scene = self.base_scene()._replace(page=state.page)
            state.cached_scene = self._with_proof(scene, state.proof) if state.proof else scene
            self._settings_of_cached_scene = settings
        return state.cached_scene

    def compose(self, size: Size) -> Frame:
        clock = self.clock_text()
        return self.view.compose(
            self.scene(), self.look, self.cursor, clock, size, show_cursor=self.shows_cursor
        )

    def _with_proof(self, scene: Scene, proof: ProofSteps) -> Scene:
        from game.view.screen.proof import draw_step, draw_together

        heading = [StyledText(proof.title, BOLD)]
        if proof.at_nudge:
            highlights, text = draw_together([proof.current_step], proof.position, self.look)
        else:
            cast = [proof.nudge, *proof.steps] if proof.nudge else proof.steps
            highlights, text = draw_step(proof.steps, proof.shown, proof.position, self.look, cast)
            if len(proof.steps) > 1:
                progress = f"  {proof.shown + 1}/{len(proof.steps)}"
                heading.append(StyledText(progress, self.look.colours.dim))
        return scene._replace(
            position=proof.position,
            highlights=highlights,
            message=[Paragraph(heading, optional=True), *text],
            results=(),
            goals=(),
            code=None,
            odds_overlay=None,
        )

    def _turn_page(self) -> None:
        self.state.page += 1  # the view wraps round to the first page after the last
        self.refresh()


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
