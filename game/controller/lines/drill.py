"""Drills in line mode, which is the game played by typed lines.

A drill is a position in which to practise one pattern of reasoning. The player answers it by
digging a cell that is provably safe.
"""

from game.controller.drill_answers import Marked, Right, Wrong, play_in_drill
from game.controller.game_manager import GameManager
from game.controller.lines.dialogue import HOW_CELLS_ARE_NAMED, Dialogue
from game.engine.drill import DRILL_TASK, DrillRun
from game.engine.event import marks_message
from game.formats.move_text import cell_from, move_from, move_words
from game.formats.source import Source
from game.model import digging
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Position
from game.model.words import cell_text, counted
from game.solver.proof.patterns import IDEAS
from game.solver.proof.sentences import steps_text

_HOW_TO_ANSWER = (
    "Type 'dig R C' to answer, 'todo' to hear the numbers, 'hint' to give up, or 'quit'."
)


class LineDrill(Dialogue):
    """Poses one drill after another, until the player quits."""

    def __init__(
        self, manager: GameManager, lines: Source, *, quiet: bool, drills: DrillRun
    ) -> None:
        super().__init__(manager, lines, quiet=quiet)
        self._drills = drills

    @property
    def position(self) -> Position:
        return self._drills.drill.position

    @property
    def cursor(self) -> Cell:
        """Return the top left cell: in a drill, no line moves the cursor."""
        return 0, 0

    def converse(self) -> None:
        pattern = self._drills.pattern
        self.say(f"Drill: {pattern.title_words}. {IDEAS[pattern]}")
        self.say(HOW_CELLS_ARE_NAMED, _HOW_TO_ANSWER)
        self._pose_drill()
        super().converse()

    def handle_move(self, line: str) -> None:
        words = move_words(line)
        if not words:
            return
        bare_cell = cell_from(words)
        if bare_cell:
            move = Move(Action.DIG, bare_cell)
        else:
            move = move_from(words, other_commands=self.handlers)
        if move.action is Action.QUIT:
            self.is_finished = True
            return
        # To mark an open number means to mark the covered cells around it.
        number_index = digging.number_to_mark_around(self.position, move, self.cursor)
        if move.cell and number_index is not None:
            self._mark_around(number_index)
            return
        match play_in_drill(self._drills, move, self.manager.store):
            case Right(seconds):
                self.say(f"Right, in {seconds:.1f} seconds.")
                self._next_drill()
            case Wrong(explanation):
                self.say(steps_text(explanation))
                self._next_drill()
            case Marked(cell):  # the face's kind prints as "marked", "covered" or "open"
                self.say(f"{cell_text(cell)} is {self.position.face_at(cell).kind}.")
            case None:
                self.say(f"Name a covered cell that has no mark. {_HOW_TO_ANSWER}")

    def _mark_around(self, number_index: int) -> None:
        refusal = digging.mark_around_refusal(self.position, number_index)
        if refusal:
            self.say(refusal)
            return
        cells = digging.cells_to_mark_around(self.position, number_index)
        for cell in cells:
            self._drills.toggle_mark(cell)
        self.say(marks_message(self.position, cells))

    def _next_drill(self) -> None:
        drills = self._drills
        pace = f"{drills.mean_seconds:.1f} seconds each"
        self.say(f"You have {drills.solved} of {len(drills.attempts)} right, at {pace}.")
        drills.advance()
        self._pose_drill()

    def _pose_drill(self) -> None:
        traps = counted(self.position.traps_left, "unmarked trap")
        self.say(f"{DRILL_TASK} The board is {self.position.grid}, with {traps}.")
        if self.quiet:
            self.print_todo()
        else:
            self.print_board()
        self._drills.clock.start()
