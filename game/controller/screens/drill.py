"""Practising one pattern."""

from functools import partial
from itertools import product
from math import dist

from game.controller.screens.base import ScreenContext
from game.controller.screens.board_screen import BoardScreen
from game.controller.screens.commands import Command
from game.controller.screens.scene_screen import ProofSteps
from game.engine.drill import DrillRun
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import FaceKind, Position
from game.model.words import duration
from game.solver.proof.patterns import IDEAS
from game.view import reports
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledText
from game.view.screen.scene import Figure, Paragraph, Scene


class DrillScreen(BoardScreen):
    def __init__(self, context: ScreenContext, run: DrillRun) -> None:
        super().__init__(context)
        self._run = run
        self.handlers[Command.HINT] = lambda: (
            self.step_proof(1) if self.proof else self._answer(None)
        )
        self._pose("")

    @property
    def position(self) -> Position:
        return self._run.drill.position

    @property
    def cursor(self) -> Cell:
        return self._cursor

    def move_cursor(self, row: int, col: int) -> None:
        self._cursor = self.position.grid.nearest(row, col)

    def clock(self) -> str:
        return duration(self._run.clock.seconds)

    def seconds_until_redraw(self) -> float:
        return self._run.clock.until_next_second()

    def own_scene(self) -> Scene:
        run, hint = self._run, self.key_hint
        pace = f"({run.mean_seconds:.1f} s each)" if run.attempts else ""
        figures = [
            Figure("Right", f"{run.solved} of {len(run.attempts)}", pace),
            Figure("Traps", str(self.position.traps_left)),
        ]
        if self._is_answered:
            keys = [*self.proof_keys(), hint(Command.DIG, "go on")]
        else:
            keys = [
                hint(Command.DIG),
                hint(Command.MARK),
                KeyHint(self.keymap.travel, "move"),
                hint(Command.HINT, "show me"),
            ]
        keys += [hint(Command.CLOSE, "back"), hint(Command.QUIT)]
        tags = ["drill", run.pattern.title_words]
        return self.with_press(
            Scene(self.position, tags, figures, self.message, keys, hint(Command.MORE))
        )

    def tick(self) -> bool:
        if notices := self.manager.take_notices():
            self.message += [
                Paragraph([StyledText(text, self.look.colours.bad)]) for text in notices
            ]
            self.refresh()
        return bool(notices)

    def play(self, move: Move) -> None:
        cell = move.cell or self.cursor
        if self._is_answered:
            self._go_on(move)
        elif move.action in (Action.MARK, Action.UNMARK):
            self._run.toggle_mark(cell)
            self.refresh()
        elif move.action is Action.DIG and self._run.is_answer(cell):
            self._answer(cell)
        else:
            self.say("Dig a covered cell that has no mark.")

    def _go_on(self, move: Move) -> None:
        if self.proof and not self.proof.at_end:
            self.step_proof(1)
        elif move.action in (Action.DIG, Action.CHORD):
            self._run.advance()
            self._pose("")

    def _answer(self, cell: Cell | None) -> None:
        run = self._run
        steps = run.answer(cell)
        self.manager.store.add_drill(run.attempts[-1])
        if steps:
            self._is_answered = True
            self.show_proof(ProofSteps("The answer", steps, self.position))
        else:
            praise = f"Right, in {run.attempts[-1].seconds:.1f} s."
            run.advance()
            self._pose(praise)

    def _pose(self, praise: str) -> None:
        idea = Paragraph(
            [StyledText(IDEAS[self._run.pattern], self.look.colours.dim)], optional=True
        )
        self.say(
            praise, self.look.colours.good, also=[Paragraph([StyledText(reports.DRILL_TASK)]), idea]
        )
        self._is_answered = False
        grid = self.position.grid
        opened = (
            cell
            for cell in product(range(grid.rows), range(grid.cols))
            if self.position.face_at(cell).kind is FaceKind.OPEN
        )
        self._cursor = min(opened, key=partial(dist, grid.centre))  # never on the answer
        self._run.clock.run(True)
