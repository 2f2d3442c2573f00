"""The screen on which one pattern of reasoning, such as 1-2-1, is practised.

A *drill* is a small position in which the player must dig a cell that the pattern proves safe.
Drills follow one another, in a `DrillRun`, until the player leaves.
"""

from itertools import product
from math import dist

from game.controller.drill_answers import Marked, Right, Wrong, play_in_drill
from game.controller.screens.base import ScreenContext
from game.controller.screens.board_screen import BoardScreen, BoardState
from game.controller.screens.commands import Command
from game.controller.screens.scene_screen import ProofSteps
from game.engine.drill import DRILL_TASK, DrillRun
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import FaceKind, Position
from game.solver.proof.patterns import IDEAS
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledText
from game.view.screen.scene import Figure, Paragraph, Scene


class DrillState(BoardState):
    """What the screen remembers about the current drill."""

    def __init__(self, position: Position) -> None:
        super().__init__()
        # The cursor starts on an open cell, so that it is never on the answer.
        self.cursor = _most_central_open_cell(position)
        self.answer: ProofSteps | None = None  # set once the player is wrong, or gives up


class DrillScreen(BoardScreen):
    """Poses each drill of a series, judges the player's dig, and explains a wrong one."""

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
            message=self.message,
            keys=self._keys(),
            next_page_key=self.key_hint(Command.MORE),
        )
        return self.with_click_shown(scene)

    def _figures(self) -> list[Figure]:
        """Return the counts of right answers, wrong answers and unmarked traps."""
        # Right and Wrong are two figures, because "10 of 12" would not fit beside a small board.
        drills = self._drills
        pace = f"({drills.mean_seconds:.1f} s each)" if drills.attempts else ""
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
        """Show any new warnings, such as of a failed save. Return whether there were some."""
        notices = self.manager.take_notices()
        for notice in notices:
            self.message.append(Paragraph([StyledText(notice, self.look.colours.bad)]))
            self.refresh()
        return bool(notices)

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
            case None:  # the move was neither an answer nor a mark
                self.say("Dig a covered cell that has no mark.")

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
        """Show the run's current drill, with any praise for the one before, and start the clock."""
        self.begin_board(DrillState(self.position))
        colours = self.look.colours
        task = Paragraph([StyledText(DRILL_TASK)])
        idea = Paragraph([StyledText(IDEAS[self._drills.pattern], colours.dim)], optional=True)
        message = [task, idea]
        if praise:
            message.insert(0, Paragraph([StyledText(praise, colours.good)]))
        self.set_message(message)
        self._drills.clock.start()


def _most_central_open_cell(position: Position) -> Cell:
    grid = position.grid
    cells = product(range(grid.rows), range(grid.cols))
    open_cells = [cell for cell in cells if position.face_at(cell).kind is FaceKind.OPEN]
    return min(open_cells, key=lambda cell: dist(cell, grid.centre))
