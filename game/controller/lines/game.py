"""Games in line mode."""

from game.controller import commentary, tutor
from game.controller.game_manager import GameManager
from game.controller.lines.commands import LINE_COMMANDS, LineCommand
from game.controller.lines.dialogue import Dialogue, print_lines
from game.controller.lines.drill import LineDrill
from game.controller.lines.ending import print_ending
from game.controller.lines.new_game import start_new_game
from game.controller.move_guard import AskAgain, MoveGuard, TooLate, Unproved
from game.controller.rules_profile import PROFILES
from game.engine.drill import DrillRun
from game.engine.event import Event, Result
from game.engine.narrate import NOW_ASSISTED
from game.engine.origin import local_today, new_seed
from game.engine.review import review
from game.engine.session import Session
from game.formats.move_text import cell_from, words_of
from game.formats.script import MoveReader
from game.formats.source import Source
from game.model.errors import InputError
from game.model.grid import Cell
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, USAGE, Action, Move, usage_table
from game.model.position import Position
from game.model.setup import choose
from game.model.words import cell_text, duration
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import steps_text
from game.view import figures, reports, speech, text
from game.view.legend import MEANINGS, printed

_HOW_TO_PLAY = """\
Type a move such as 'dig 0 3' (row, then column), or 'help'.
'todo', 'row R' and 'around R C' say cells in words, and {about_the_board}."""

# A board of more cells than this starts quiet: it is too long to print after each move.
_MOST_CELLS_PRINTED = 1000


class _GameState:
    """What line mode remembers about one game. Each game gets a new one."""

    def __init__(self, session: Session) -> None:
        self.guard = MoveGuard(session)
        self.score_printed = 0
        self.stage_printed = ""  # of a lesson


class LineGame(Dialogue):
    """Plays the manager's game, and any that the player goes on to."""

    def __init__(
        self,
        manager: GameManager,
        lines: Source,
        *,
        quiet: bool = False,
        ask_first: bool = False,
        bare_start: bool = False,
    ) -> None:
        """Set up the dialogue.

        With `ask_first`, a hint or the odds must be asked for twice in a game that counts.
        `bare_start` means that the command line asked for no game in particular.
        """
        is_large = manager.session.position.grid.area > _MOST_CELLS_PRINTED
        super().__init__(manager, lines, quiet=quiet or is_large)
        self.handlers |= {
            LineCommand.STATUS: self._print_status,
            LineCommand.PAUSE: self._pause,
            LineCommand.REVIEW: self._print_review,
            LineCommand.SCORES: self._print_scores,
            LineCommand.COACH: self._print_coach,
            LineCommand.DRILL: self._drill,
            LineCommand.NEW: self._new,
            LineCommand.RETRY: self._retry,
            LineCommand.CONTINUE: self._continue,
        }
        self._ask_first = ask_first
        self._bare_start = bare_start
        self._reader = MoveReader(LINE_COMMANDS)
        self._state = _GameState(manager.session)
        # A line that holds only a cell asks for its action, which only the next line can give.
        self._cell_of_this_line: Cell | None = None
        self._cell_of_last_line: Cell | None = None

    @property
    def session(self) -> Session:
        return self.manager.session

    @property
    def position(self) -> Position:
        return self.session.position

    @property
    def cursor(self) -> Cell:
        return self.session.cursor

    def converse(self) -> None:
        about = "'board' prints them all" if self.quiet else "'quiet' stops the board printing"
        self._begin_game(_HOW_TO_PLAY.format(about_the_board=about))
        if self._bare_start and self.manager.store.is_new:
            print("New here? Type 'new lesson1' for ten short lessons.")
        elif self._bare_start and self.manager.has_saved_game():
            print("You have an unfinished game: type 'continue' to go on with it.")
        super().converse()

    def _begin_game(self, instructions: str = "") -> None:
        """Introduce the game that the manager now holds, and let its clock run."""
        self._state = _GameState(self.session)
        print(f"Trapsweeper: {', '.join(figures.tags(self.session))}.")
        print(commentary.welcome(self.session, "Rows and columns count from 0."))
        if instructions:
            print(instructions)
        self._print_position(with_score=True)
        self.session.pause(False)

    # Moves.

    def before_each_line(self) -> None:
        super().before_each_line()
        self._cell_of_last_line = self._cell_of_this_line
        self._cell_of_this_line = None
        self.session.pause(False)

    def handle_move(self, line: str) -> None:
        words = words_of(line)
        bare_cell = cell_from(words)
        if bare_cell:
            self._ask_for_action(bare_cell)
            return
        if self._cell_of_last_line and len(words) == 1:
            if words[0] == "cancel":
                print("Nothing was done.")
                return
            if ACTION_BY_WORD.get(words[0]) in CELL_ACTIONS:
                self._play_if_allowed(Move(ACTION_BY_WORD[words[0]], self._cell_of_last_line))
                return
        move = self._reader.read(line)
        if move is None:
            return
        if move.action is Action.HELP:
            self._print_help()
        else:
            self._play_if_allowed(move)
        self.is_finished = move.action is Action.QUIT

    def _ask_for_action(self, cell: Cell) -> None:
        self.position.grid.check(cell)
        self._cell_of_this_line = cell
        *others, last = PROFILES[self.position.rules].suggested_actions
        self.prompt = f"Action at {cell_text(cell)} ({', '.join(others)} or {last}): "

    def _play_if_allowed(self, move: Move) -> None:
        match self._state.guard.refusal(move, ask_before_help=self._ask_first):
            case AskAgain(cost):
                print(f"{cost} Type '{move.action}' again to go ahead.")
            case TooLate(reason):
                print(reason)
                if move.cell:  # a move that names a cell always puts the cursor there
                    self.session.move_cursor(*move.cell)
            case Unproved(explanation):
                print(steps_text([explanation]), "Type 'hint' to hear it.")
            case None:
                self._play(move)

    def _play(self, move: Move) -> None:
        was_assisted = self.session.assisted
        event = self.manager.play(move)
        self.manager.save_new_moves()
        print(event.message)
        if self.session.assisted and not was_assisted:
            print(NOW_ASSISTED)
        if event.result is Result.MOVED:
            face = self.position.face_at(self.cursor)
            print(f"That cell is {speech.spoken_cell(face, self.position.rules)}.")
        elif event.changed_board and self.position.is_over:
            print_ending(self.manager, quiet=self.quiet)
        elif event.changed_board:
            self._print_change(event)

    def _print_change(self, event: Event) -> None:
        # The message for a dig has already described the cell that was dug.
        cells_described = 1 if event.move.action is Action.DIG else 0
        if self.quiet and len(event.dug) > cells_described:
            print(speech.spoken_opening(self.position, event.dug))
        score_changed = self.position.score != self._state.score_printed
        self._print_position(with_score=score_changed or not self.quiet)

    def _print_position(self, *, with_score: bool) -> None:
        """Print the score if asked, the board unless quiet, and a lesson's stage if it is new."""
        if with_score:
            print(text.status_text(self.position))
            self._state.score_printed = self.position.score
        if not self.quiet:
            self.print_board()
        stage = steps_text(tutor.current_stage(self.session))
        if stage and stage != self._state.stage_printed:
            print(stage)
        self._state.stage_printed = stage

    # Commands.

    def _print_help(self) -> None:
        print(figures.goal(self.position))
        print("R C is a row and a column, from 0. Left out, it is where the cursor is.")
        unavailable = PROFILES[self.position.rules].unavailable_actions
        moves = {action: usage for action, usage in USAGE.items() if action not in unavailable}
        for written, does in usage_table(moves) + usage_table(LINE_COMMANDS):
            print(f"{written}: {does}.")
        print("On the printed board:")
        for face, meaning in MEANINGS.items():
            print(f"{printed(face)} is {meaning}.")

    def _print_status(self) -> None:
        print(
            text.status_text(self.position),
            f"Time {duration(self.session.clock.seconds)}.",
            f"The cursor is at {cell_text(self.cursor)}.",
            f"Game: {', '.join(figures.tags(self.session))}.",
        )

    def _print_review(self) -> None:
        if not self.position.is_over:
            raise InputError("the review opens once the game is over")
        print_lines(reports.review_lines(review(self.session.record())))

    def _print_scores(self) -> None:
        print_lines(reports.score_lines(self.manager.store.scores(local_today())))

    def _print_coach(self) -> None:
        print_lines(reports.coach_lines(self.manager.store.coach_report()))

    def _pause(self) -> None:
        self.session.pause(True)
        print("Paused. The next line starts the clock again.")

    def _drill(self, arguments: list[str]) -> None:
        # Joined with hyphens, 'drill 1 2 1' names the pattern 1-2-1.
        pattern = choose("pattern", "-".join(arguments) or None, tuple(Pattern))
        if pattern is None:
            pattern = self.manager.store.weakest_pattern()
        drills = DrillRun(pattern, new_seed())
        self.session.pause(True)
        LineDrill(self.manager, self.lines, quiet=self.quiet, run=drills).converse()
        print("Back in your game.")
        self.session.pause(False)

    def _new(self, arguments: list[str]) -> None:
        start_new_game(self.manager, arguments)
        self._begin_game()

    def _retry(self) -> None:
        self.manager.retry()
        self._begin_game()

    def _continue(self) -> None:
        self.manager.continue_elsewhere()
        self._begin_game()
