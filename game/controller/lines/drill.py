"""Drills in line mode."""

from game.controller.drill_answers import Marked, Refused, Right, Wrong, play_in_drill
from game.controller.game_manager import GameManager
from game.controller.lines.dialogue import HOW_CELLS_ARE_NAMED, Ask, Dialogue
from game.engine.drill import DRILL_TASK, DrillRun
from game.formats.move_text import cell_from, move_from, move_words
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Position
from game.model.words import cell_text, counted, listed
from game.solver.proof.patterns import IDEAS
from game.solver.proof.sentences import steps_text

_HOW_TO_ANSWER = (
    "Type 'dig R C' to answer, 'todo' to hear the numbers, 'hint' to give up, or 'quit'."
)


class LineDrill(Dialogue):
    """Poses one drill after another, until the player quits."""

    def __init__(self, manager: GameManager, ask: Ask, *, quiet: bool, drills: DrillRun) -> None:
        super().__init__(manager, ask, quiet=quiet)
        self.handlers["help"] = lambda _words: self.say(_HOW_TO_ANSWER)
        self._drills = drills

    @property
    def position(self) -> Position:
        return self._drills.drill.position

    @property
    def cursor(self) -> Cell:
        return 0, 0  # no line moves it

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
        move = Move(Action.DIG, bare_cell) if bare_cell else move_from(words, self.handlers)
        if move.action is Action.QUIT:
            self.is_finished = True
            return
        match play_in_drill(self._drills, move, self.manager.store):
            case Right(seconds):
                self.say(f"Right, in {seconds:.1f} seconds.")
                self._next_drill()
            case Wrong(explanation):
                self.say(steps_text(explanation))
                self._next_drill()
            case Marked(cells):
                self.say(f"{move.action.capitalize()}ed {listed(list(map(cell_text, cells)))}.")
            case Refused(reason):
                self.say(reason)

    def _next_drill(self) -> None:
        drills = self._drills
        pace = f", at {drills.mean_seconds:.1f} seconds each" if drills.solved else ""
        self.say(f"You have {drills.solved} of {len(drills.attempts)} right{pace}.")
        drills.advance()
        self._pose_drill()

    def _pose_drill(self) -> None:
        traps = counted(self.position.traps_left, "unmarked trap")
        self.say(f"{DRILL_TASK} The board is {self.position.grid}, with {traps}.")
        if self.quiet:
            self.say_todo()
        else:
            self.print_board()
        self._drills.clock.start()
