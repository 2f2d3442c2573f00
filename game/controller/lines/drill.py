"""Drills in words."""

from game.controller.game_manager import GameManager
from game.controller.lines.commands import LineCommand
from game.controller.lines.dialogue import Dialogue
from game.engine.drill import DrillRun
from game.formats.move_text import cell_from, move_from, move_words
from game.formats.source import Source
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Position
from game.model.words import cell_text, counted
from game.solver.proof.patterns import IDEAS
from game.solver.proof.sentences import steps_text
from game.view import reports

_HOW_TO_ANSWER = (
    "Type 'dig R C' to answer, 'todo' to hear the numbers, 'hint' to give up, or 'quit'."
)


class LineDrill(Dialogue):
    def __init__(self, manager: GameManager, lines: Source, *, quiet: bool, run: DrillRun) -> None:
        super().__init__(manager, lines, quiet=quiet)
        self._run = run

    @property
    def position(self) -> Position:
        return self._run.drill.position

    @property
    def cursor(self) -> Cell:
        return 0, 0

    def converse(self) -> None:
        run = self._run
        print(f"Drill: {run.pattern.title_words}. {IDEAS[run.pattern]}\n{_HOW_TO_ANSWER}")
        self._pose()
        super().converse()

    def obey(self, line: str) -> bool:
        if not (words := move_words(line)):
            return True
        cell = cell_from(words)
        action, cell, _ = Move(Action.DIG, cell) if cell else move_from(words, self.handlers)
        if cell:
            self.position.grid.check(cell)
        if action is Action.HINT or (action is Action.DIG and cell and self._run.is_answer(cell)):
            self._answer(cell)
        elif action in (Action.MARK, Action.UNMARK) and cell:
            if (action is Action.MARK) == self._run.is_answer(cell):
                self._run.toggle_mark(cell)
            print(f"{cell_text(cell)} is {self.position.face_at(cell).kind}.")
        elif action is not Action.QUIT:
            print(f"Name a covered cell that has no mark. {_HOW_TO_ANSWER}")
        return action is not Action.QUIT

    def _answer(self, cell: Cell | None) -> None:
        run = self._run
        print(steps_text(run.answer(cell)) or f"Right, in {run.attempts[-1].seconds:.1f} seconds.")
        self.manager.store.add_drill(run.attempts[-1])
        pace = f"{run.mean_seconds:.1f} seconds each"
        print(f"You have {run.solved} of {len(run.attempts)} right, at {pace}.")
        run.advance()
        self._pose()

    def _pose(self) -> None:
        traps = counted(self.position.traps_left, "unmarked trap")
        print(f"{reports.DRILL_TASK} The board is {self.position.grid}, with {traps}.")
        self.handlers[LineCommand.TODO if self.quiet else LineCommand.BOARD]()
        self._run.clock.run(True)
