"""Games in line mode, which is played by typed lines and printed words, as with a screen reader.

The base class, `Dialogue`, reads each line. It calls a handler if the line is a command, and
otherwise `handle_move`. A *quiet* dialogue prints the board only if the player asks for it.
A game is *assisted* once the player has had help, such as a hint, and can then set no record.
The *expedition* is a series of numbered boards called hunts, and the *daily* is the day's board.
"""

from functools import partial

from game.controller import commentary, help_text, tutor
from game.controller.ending import ending_of, position_to_show
from game.controller.game_manager import GameManager
from game.controller.lines.commands import LINE_COMMANDS, LineCommand
from game.controller.lines.daily import calendar_lines, days_won_lines
from game.controller.lines.dialogue import HOW_CELLS_ARE_NAMED, Dialogue
from game.controller.lines.drill import LineDrill
from game.controller.lines.ending import advice_lines, result_lines, sharing_lines, steps_to_hear
from game.controller.lines.expedition import hunt_named, introduction, map_lines
from game.controller.lines.new_game import start_new_game
from game.controller.lines.proof import SpokenProof, begin_hint
from game.controller.move_guard import AskAgain, GameIsOver, MoveGuard, Unproved
from game.controller.next_game import NextGame
from game.controller.rules_profile import PROFILES
from game.engine.drill import DrillRun
from game.engine.event import NOW_ASSISTED, Event, Result, marks_message
from game.engine.expedition import next_hunt
from game.engine.origin import local_today, new_seed
from game.engine.review import review
from game.engine.session import Session
from game.formats.move_text import cell_from, words_of
from game.formats.script import MoveReader
from game.formats.source import Source
from game.model import digging
from game.model.errors import InputError
from game.model.grid import Cell
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, Action, Move, usage_table
from game.model.position import Position
from game.model.setup import Rules, parse_choice
from game.model.words import cell_text, duration
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import steps_text
from game.storage.catalog import expedition_hunt
from game.view import figures, reports, speech, text
from game.view.legend import printed

_HOW_TO_PLAY = """\
Type a move such as 'dig 0 3', or 'help'.
'todo', 'row R' and 'around R C' say cells in words, and {about_the_board}."""

_NEW_HERE = "New here? Type 'new lesson1' for short lessons, or 'expedition' for fifty puzzles."

# A board of more cells than this starts quiet: it is too long to print after each move.
_MOST_CELLS_PRINTED = 1000


class _GameMemory:
    """What line mode remembers about one game. Each game gets a new one."""

    def __init__(self, session: Session) -> None:
        self.guard = MoveGuard(session)  # refuses some moves, or asks for them to be repeated
        self.score_printed = 0
        self.stage_printed = ""  # in a lesson, the instruction that was printed last
        self.proof = SpokenProof()  # the steps that the next 'hint' commands will say
        self.offer: NextGame | None = None  # what the player has been told 'continue' will start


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
            LineCommand.EXPEDITION: self._expedition,
            LineCommand.NEW: self._new,
            LineCommand.RETRY: self._retry,
            LineCommand.CONTINUE: self._continue,
        }
        self._ask_first = ask_first
        self._bare_start = bare_start
        self._reader = MoveReader(other_commands=LINE_COMMANDS)
        self._memory = _GameMemory(manager.session)
        # If a line is only a cell, such as "2 3", the prompt asks what to do there. The cell is
        # remembered for just one more line, which may give the action.
        self._cell_of_this_line: Cell | None = None
        self._cell_of_last_line: Cell | None = None

    @property
    def session(self) -> Session:
        return self.manager.session

    @property
    def position(self) -> Position:
        return position_to_show(self.session)

    @property
    def cursor(self) -> Cell:
        return self.session.cursor

    def converse(self) -> None:
        self._begin_game(is_first=True)
        if self._bare_start and self.manager.store.is_new:
            self.say(_NEW_HERE)
        elif self._bare_start and self.manager.has_saved_game():
            self.say("You have an unfinished game: type 'continue' to go on with it.")
        super().converse()

    def _begin_game(self, *, is_first: bool = False) -> None:
        """Introduce the game that the manager now holds, and let its clock run.

        The first game of the dialogue also says how to play.
        """
        self._memory = _GameMemory(self.session)
        self.say(f"Trapsweeper: {', '.join(figures.tags(self.session))}.")
        if is_first or tutor.lesson_of(self.session):
            self.say(HOW_CELLS_ARE_NAMED)
        if self.position.is_over:  # a daily that has been played already opens on its result
            self._print_ending(is_reopened=True)
            return
        self._print_welcome()
        if is_first:
            about = "'board' prints them all" if self.quiet else "'quiet' stops the board printing"
            self.say(_HOW_TO_PLAY.format(about_the_board=about))
        self._print_position(with_score=True)
        self.session.unpause()

    def _print_welcome(self) -> None:
        hunt_number = figures.expedition_number(self.session.origin)
        if hunt_number:  # the game is one of the expedition's numbered puzzles
            self.say(*introduction(hunt_number, self.position))
        is_resumed = bool(self.session.log)
        if is_resumed or not hunt_number:
            self.say(commentary.welcome(self.session))

    # Moves.

    def before_each_line(self) -> None:
        super().before_each_line()
        self._cell_of_last_line = self._cell_of_this_line
        self._cell_of_this_line = None
        self.session.unpause()  # any line ends a 'pause'

    def handle_move(self, line: str) -> None:
        words = words_of(line)
        bare_cell = cell_from(words)
        if bare_cell:
            self._ask_for_action(bare_cell)
            return
        if self._cell_of_last_line and len(words) == 1:  # perhaps the action that was asked for
            if words[0] == "cancel":
                self.say("Nothing was done.")
                return
            action = ACTION_BY_WORD.get(words[0])
            if action is not None and action in CELL_ACTIONS:
                self._play_if_allowed(Move(action, self._cell_of_last_line))
                return
        move = self._reader.read(line)
        if move is None:  # the line holds no move, as when it is blank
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
        number_index = digging.number_to_mark_around(self.position, move, self.cursor)
        if number_index is not None:
            self._mark_around(number_index)
        elif move.action is Action.HINT and self._memory.proof.has_more:
            self.say(self._memory.proof.next_step())
        elif self._allows(move):
            self._play(move)

    def _mark_around(self, number_index: int) -> None:
        """Mark the covered cells around an open number. That is what 'mark' on a number means."""
        cells = digging.cells_to_mark_around(self.position, number_index)
        marks = [Move(Action.MARK, cell) for cell in cells]
        refusal = digging.mark_around_refusal(self.position, number_index)
        if refusal:
            self.say(refusal)
        elif all(map(self._allows, marks)):
            with self.session.grouping_marks():  # so that one 'undo' takes them all back
                events = [self.manager.play(mark) for mark in marks]
            self.manager.save_new_moves()
            self.say(marks_message(self.position, cells))
            self._print_change(events[-1])
        self.session.move_cursor(*self.position.grid.cell(number_index))

    def _allows(self, move: Move) -> bool:
        """Return whether the move may be played. If it may not, say why."""
        refusal = self._memory.guard.refusal(move, ask_before_help=self._ask_first)
        match refusal:
            case AskAgain(warning):  # a sentence that says what the player would give up
                self.say(f"{warning} Type '{move.action}' again to go ahead.")
            case GameIsOver(reason):
                self.say(reason)
                if move.cell:  # a move that names a cell always puts the cursor there
                    self.session.move_cursor(*move.cell)
            case Unproved(explanation):  # a lesson allows only moves that the numbers justify
                self.say(f"{explanation.text} Type 'hint' to hear it.")
        return refusal is None

    def _play(self, move: Move) -> None:
        was_assisted = self.session.assisted
        event = self.manager.play(move)
        self.manager.save_new_moves()
        message = event.message
        if move.action is Action.HINT:
            message, self._memory.proof = begin_hint(self.position, self.session.hint())
        elif event.dug or event.result is Result.UNDONE:
            self._memory.proof = SpokenProof()  # the rest of the proof may be out of date
        self.say(message)
        if self.session.assisted and not was_assisted:
            self.say(NOW_ASSISTED)
        if event.result is Result.MOVED:  # the cursor has moved
            face = self.position.face_at(self.cursor)
            self.say(f"That cell is {speech.spoken_cell(face, self.position.rules)}.")
        elif event.changed_board and self.position.is_over:
            self._print_ending()
        elif event.changed_board:
            self._print_change(event)

    def _print_ending(self, *, is_reopened: bool = False) -> None:
        ending = ending_of(self.manager)
        if is_reopened:
            self.say("You have played this daily. Type 'retry' to practise it.")
            ending = ending._replace(news=[])  # any records were announced at the time
        if ending.loss:
            self.say(ending.loss.steps[0].text)  # the verdict on the losing dig; 'hint' proves it
        # A solved board beside the text to share might be copied too, and spoil the daily.
        if not self.quiet and not ending.text_to_share:
            print(text.board_with_key(self.position))
        self.say(*result_lines(self.session, ending))
        if not self.quiet:
            self.say(*sharing_lines(self.session))
        if ending.text_to_share:
            self.say("To share:", *ending.text_to_share)
            self.say(*calendar_lines(self.manager.store, self.position.rules))
        self.say(*advice_lines(ending))
        self._memory.proof = SpokenProof(steps_to_hear(ending))
        is_in_series = ending.next_game.is_next_in_series
        self._memory.offer = ending.next_game if is_in_series else ending.suggestion

    def _print_change(self, event: Event) -> None:
        """Print what a move has changed on the board, in a game that goes on."""
        self._memory.offer = None
        # The message for a dig has already described the cell that was dug.
        cells_described = 1 if event.move.action is Action.DIG else 0
        if self.quiet and len(event.dug) > cells_described:
            self.say(speech.spoken_opening(self.position, event.dug))
        score_changed = self.position.score != self._memory.score_printed
        self._print_position(with_score=score_changed or not self.quiet)

    def _print_position(self, *, with_score: bool) -> None:
        """Print the score if asked, the board unless quiet, and a lesson's instruction if new."""
        if with_score:
            self.say(text.counts_text(self.position))
            self._memory.score_printed = self.position.score
        if not self.quiet:
            self.print_board()
        stage = steps_text(tutor.current_stage(self.session))
        if stage and stage != self._memory.stage_printed:
            self.say(stage)
        self._memory.stage_printed = stage

    # Commands.

    def _print_help(self) -> None:
        self.say(figures.goal(self.position), help_text.rewards(self.position))
        self.say("R C is a row and a column, from 0. Left out, it is where the cursor is.")
        for usage, description in help_text.moves(self.position) + usage_table(LINE_COMMANDS):
            self.say(f"{usage}: {description}.")
        self.say("On the printed board:")
        for face, meaning in help_text.meanings(self.position).items():
            self.say(f"{printed(face)} is {meaning}.")

    def _print_status(self) -> None:
        sentences = (
            text.counts_text(self.position),
            f"Time {duration(self.session.clock.seconds)}.",
            f"The cursor is at {cell_text(self.cursor)}.",
            f"Game: {', '.join(figures.tags(self.session))}.",
        )
        self.say(" ".join(sentences))
        if self.position.is_over:
            self.say(*sharing_lines(self.session))

    def _print_review(self) -> None:
        if not self.position.is_over:
            raise InputError("the review opens once the game is over")
        self.say(*reports.review_lines(review(self.session.record())))

    def _print_scores(self) -> None:
        self.say(*reports.score_lines(self.manager.store.scores(local_today())))
        for rules in Rules:
            self.say(*days_won_lines(self.manager.store, rules))

    def _print_coach(self) -> None:
        self.say(*reports.coach_lines(self.manager.store.coach_report()))

    def _pause(self) -> None:
        self.session.pause()
        self.say("Paused. The next line starts the clock again.")

    def _drill(self, arguments: list[str]) -> None:
        # Joined with hyphens, 'drill 1 2 1' names the pattern 1-2-1.
        name = "-".join(arguments) if arguments else None
        pattern = parse_choice("pattern", name, tuple(Pattern))
        if pattern is None:
            pattern = self.manager.store.weakest_pattern()
        drills = DrillRun(pattern, new_seed())
        self.session.pause()
        LineDrill(self.manager, self.lines, quiet=self.quiet, drills=drills).converse()
        self.say("Back in your game.")
        self.session.unpause()

    def _expedition(self, arguments: list[str]) -> None:
        if arguments:
            self.manager.start_expedition(hunt_named(arguments))
            self._begin_game()
        else:
            self._print_map()

    def _print_map(self) -> None:
        """Say the player's progress in the expedition, and offer its next hunt to 'continue'."""
        stars = self.manager.store.expedition_stars()
        following = next_hunt(stars)
        start = partial(self.manager.start_expedition, following)
        # `NextGame.sentence` fills in {instruction}.
        template = f"{{instruction}} for {expedition_hunt(following).title}."
        self._memory.offer = NextGame(label="next hunt", template=template, start=start)
        self.say(*map_lines(stars))
        self.say(self._memory.offer.sentence("Type 'expedition N' for any hunt, or 'continue'"))

    def _new(self, arguments: list[str]) -> None:
        start_new_game(self.manager, arguments)
        self._begin_game()

    def _retry(self) -> None:
        self.manager.retry()
        self._begin_game()

    def _continue(self) -> None:
        offer = self._memory.offer
        if offer is None:
            self.manager.resume_saved_game()
        elif offer.start:
            offer.start()
        else:  # an offer with no game to start is an offer of the expedition's map
            self._print_map()
            return
        self._begin_game()
