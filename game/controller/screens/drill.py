"""The screen that poses one drill after another, and explains a wrong answer."""

from itertools import product
from math import dist

from game.controller.screens.base import ScreenContext
from game.controller.screens.board_screen import BoardScreen, BoardState, ProofSteps
from game.controller.screens.commands import Command
from game.controller.tutor import Marked, Refused, Right, Wrong, play_in_drill
from game.engine.drill import DRILL_TASK, DrillRun
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import FaceKind, Position
from game.solver.proof.patterns import IDEAS
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledText
from game.view.screen.scene import Figure, Paragraph, Scene


class DrillState(BoardState):
    def __init__(self, position: Position) -> None:
        super().__init__()
        # The cursor starts on an open cell, so that it is never on the answer.
        grid = position.grid
        cells = product(range(grid.rows), range(grid.cols))
        open_cells = [cell for cell in cells if position.face_at(cell).kind is FaceKind.OPEN]
        self.cursor = min(open_cells, key=lambda cell: dist(cell, grid.centre))
        self.answer: ProofSteps | None = None  # set once the player is wrong, or gives up


class DrillScreen(BoardScreen):
    state: DrillState

    def __init__(self, context: ScreenContext, drills: DrillRun) -> None:
        super().__init__(context)
        self._drills = drills
        self.handlers[Command.HINT] = self._hint
        self._pose_drill()

    @property
    def position(self) -> Position:
        return self._drills.drill.position

    @property
    def cursor(self) -> Cell:
        return self.state.cursor

    def move_cursor(self, row: int, col: int) -> None:
        self.state.cursor = self.position.grid.nearest(row, col)

    def clock_text(self) -> str:
        return self.running_time(self._drills.clock.seconds)

    def seconds_until_redraw(self) -> float:
        return self._drills.clock.until_next_second()

    def base_scene(self) -> Scene:
        scene = Scene(
            position=self.position,
            tags=["drill", self._drills.pattern.title_words],
            figures=self._figures(),
            message=self.state.message,
            keys=self._keys(),
            next_page_key=self.key_hint(Command.MORE),
        )
        return self.with_click_shown(scene)

    def _figures(self) -> list[Figure]:
        # Right and Wrong are two figures, because "10 of 12" would not fit beside a small board.
        drills = self._drills
        pace = f"({drills.mean_seconds:.1f} s each)" if drills.solved else ""
        return [
            Figure("Right", str(drills.solved), pace),
            Figure("Wrong", str(len(drills.attempts) - drills.solved)),
            Figure("Traps", str(self.position.traps_left)),
        ]

    def _keys(self) -> list[KeyHint]:
        if self.state.answer:
            keys = [*self.proof_keys(), self.key_hint(Command.DIG, "go on")]
        else:
            keys = [
                self.key_hint(Command.DIG),
                self.key_hint(Command.MARK),
                KeyHint(self.keymap.cursor_keys_label, "move"),
                self.key_hint(Command.HINT, "show me"),
            ]
        return [*keys, self.key_hint(Command.CLOSE, "back"), self.key_hint(Command.QUIT)]

    def tick(self) -> bool:
        return self.show_notices()

    def play(self, move: Move) -> None:
        if self.state.answer:
            self._go_on_from_answer(move)
            return
        match play_in_drill(self._drills, move, self.manager.store):
            case Right(seconds):
                self._drills.advance()
                self._pose_drill(praise=f"Right, in {seconds:.1f} s.")
            case Wrong(explanation):
                self.state.answer = ProofSteps("The answer", explanation, self.position)
                self.show_proof(self.state.answer)
            case Marked():
                self.refresh()
            case Refused(reason):
                self.set_message(self.pointing_at(self.cursor, self.position, reason))

    def _hint(self) -> None:
        """Step through the answer, or reopen it. Before any answer, a hint counts as giving up."""
        if self.proof:
            self.step_proof(1)
        elif self.state.answer:
            self.show_proof(self.state.answer)
        else:
            self.play(Move(Action.HINT))

    def _go_on_from_answer(self, move: Move) -> None:
        """Show the answer's next step. After the last, a dig brings the next drill."""
        if self.proof and not self.proof.at_end:
            self.step_proof(1)
        elif move.action in (Action.DIG, Action.CHORD):
            self._drills.advance()
            self._pose_drill()

    def _pose_drill(self, praise: str = "") -> None:
        self.begin_board(DrillState(self.position))
        colours = self.look.colours
        task = Paragraph([StyledText(DRILL_TASK)])
        idea = Paragraph([StyledText(IDEAS[self._drills.pattern], colours.dim)], optional=True)
        if praise:
            self.set_message(Paragraph([StyledText(praise, colours.good)]), task)
        else:
            self.set_message(task, idea)
        self._drills.clock.start()
