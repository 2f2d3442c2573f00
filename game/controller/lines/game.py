"""A whole game in words."""

from game.controller import commentary, tutor
from game.controller.confirm import ConfirmTwice
from game.controller.game_manager import GameManager
from game.controller.lines.commands import LINE_COMMANDS, LineCommand
from game.controller.lines.dialogue import Dialogue
from game.controller.lines.drill import LineDrill
from game.engine.drill import DrillRun
from game.engine.event import Event, Result
from game.engine.narrate import NOW_ASSISTED
from game.engine.origin import fresh_origin, new_seed, today
from game.engine.review import explain_loss, review
from game.formats.move_text import cell_from, words_of
from game.formats.script import MoveReader
from game.formats.source import Source
from game.model.errors import InputError
from game.model.grid import Cell
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, USAGE, Action, Move, usage_table
from game.model.position import Position, Status
from game.model.setup import PRESETS, Deal, Rules, choose, make_setup
from game.model.words import cell_text, duration, precise_duration
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import steps_text
from game.storage.catalog import load_origin
from game.view import figures, reports, speech, text
from game.view.legend import MEANINGS, printed

_HOW_TO_PLAY = """\
Type a move such as 'dig 0 3' (row, then column), or 'help'.
'todo', 'row R' and 'around R C' say cells in words, and {about_the_board}.
"""

_LARGEST_BOARD_REPEATED = 1000


class LineGame(Dialogue):
    def __init__(
        self,
        manager: GameManager,
        lines: Source,
        *,
        quiet: bool = False,
        ask_first: bool = False,
        bare_start: bool = False,
    ) -> None:
        is_large = manager.session.position.grid.area > _LARGEST_BOARD_REPEATED
        super().__init__(manager, lines, quiet=quiet or is_large)
        self.handlers |= {
            LineCommand.STATUS: self._status,
            LineCommand.PAUSE: self._pause,
            LineCommand.REVIEW: self._review,
            LineCommand.SCORES: lambda: print(
                *reports.score_lines(manager.store.scores(today())), sep="\n"
            ),
            LineCommand.COACH: lambda: print(
                *reports.coach_lines(manager.store.coach_report()), sep="\n"
            ),
            LineCommand.DRILL: self._drill,
            LineCommand.NEW: self._new,
            LineCommand.RETRY: self._retry,
            LineCommand.CONTINUE: self._continue,
        }
        self._bare_start = bare_start
        self._caution = ConfirmTwice(before_help=ask_first)
        self._reader = MoveReader(LINE_COMMANDS)
        self._asked_about: Cell | None = None  # named alone on the line before this one
        self._asking_about: Cell | None = None
        self._score_said = 0
        self._stage_said = ""

    @property
    def position(self) -> Position:
        return self.manager.session.position

    @property
    def cursor(self) -> Cell:
        return self.manager.session.cursor

    def converse(self) -> None:
        about = "'board' prints them all" if self.quiet else "'quiet' stops the board printing"
        self._introduce(_HOW_TO_PLAY.format(about_the_board=about))
        if self._bare_start and self.manager.store.is_new:
            print("New here? Type 'new lesson1' for ten short lessons.")
        elif self._bare_start and self.manager.has_saved_game():
            print("You have an unfinished game: type 'continue' to go on with it.")
        super().converse()

    def before_each_line(self) -> None:
        super().before_each_line()
        self._asked_about, self._asking_about = self._asking_about, None
        self.manager.session.pause(False)

    def obey(self, line: str) -> bool:
        words, cell = words_of(line), self._asked_about
        if bare := cell_from(words):
            self.position.grid.check(bare)
            self._asking_about = bare
            last = Action.CHORD if self.position.rules.allows_chord else Action.NOTE
            self.prompt = f"Action at {cell_text(bare)} (dig, mark, unmark or {last}): "
        elif cell and len(words) == 1 and ACTION_BY_WORD.get(words[0]) in CELL_ACTIONS:
            self._play(Move(ACTION_BY_WORD[words[0]], cell))
        elif cell and words == ["cancel"]:
            print("Nothing was done.")
        elif move := self._reader.read(line):
            if move.action is Action.HELP:
                self._help()
            else:
                self._play(move)
            return move.action is not Action.QUIT
        return True

    def _play(self, move: Move) -> None:
        session = self.manager.session
        self.position.grid.check(move.cell or self.cursor)
        if objection := self._caution.objection(session, move.action):
            print(f"{objection} Type '{move.action}' again to go ahead.")
        elif steps := tutor.stop_gamble(session, move):
            print(steps_text(steps), "Type 'hint' to hear it.")
        else:
            was_assisted = session.assisted
            event = self.manager.play(move)
            self.manager.save_new_moves()
            print(event.message)
            if session.assisted and not was_assisted:
                print(NOW_ASSISTED)
            self._follow(event)

    def _follow(self, event: Event) -> None:
        position = self.position
        if event.result is Result.MOVED:
            face = position.face_at(self.cursor)
            print(f"That cell is {speech.spoken_cell(face)}.")
        elif event.changed_board and position.is_over:
            self._conclude()
        elif event.changed_board:
            if self.quiet and len(event.dug) > (event.move.action is Action.DIG):
                print(speech.spoken_opening(position, event.dug))
            self._show(score=not self.quiet or position.score != self._score_said)

    def _show(self, *, score: bool) -> None:
        if score:
            self._score_said = self.position.score
            print(text.status_text(self.position))
        if not self.quiet:
            print(text.board_text(self.position))
        stage = steps_text(tutor.current_stage(self.manager.session))
        if stage and stage != self._stage_said:
            print(stage)
        self._stage_said = stage

    def _introduce(self, instructions: str = "") -> None:
        session, self._stage_said = self.manager.session, ""
        print(f"Trapsweeper: {', '.join(figures.tags(session))}.")
        print(commentary.welcome(session, "Rows and columns count from 0."))
        print(instructions, end="")
        self._show(score=True)
        session.pause(False)

    def _conclude(self) -> None:
        manager, session = self.manager, self.manager.session
        on_a_trap = self.position.status is Status.LOST and not session.resigned
        if on_a_trap:
            print(steps_text(explain_loss(session)[1]))
        print(figures.score_sum(self.position) if self.quiet else text.summary(session))
        results = [
            ("Time", precise_duration(session.clock.seconds), ""),
            *commentary.results(manager),
        ]
        print(*(f"{name}: {value} {best}".strip() + "." for name, value, best in results))
        for news in (
            *commentary.praise(self.position),
            *commentary.records_broken(manager),
            *commentary.daily_result(manager, session),
        ):
            print(news)
        if lesson := manager.next_lesson():
            print(f"Type 'continue' to go on to {lesson.title}.")
        else:
            play_on = " 'undo' plays on from just before, as practice." if on_a_trap else ""
            print(
                commentary.after_course(session, "Type 'new'")
                or f"Type 'new', 'retry', 'review' or 'quit'.{play_on}"
            )

    def _help(self) -> None:
        print(figures.goal(self.position))
        print("R C is a row and a column, from 0. Left out, it is where the cursor is.")
        moves = dict(USAGE)
        if not self.position.rules.allows_chord:
            del moves[Action.CHORD]
        for written, does in usage_table(moves) + usage_table(LINE_COMMANDS):
            print(f"{written}: {does}.")
        print("On the printed board:")
        for face, meaning in MEANINGS.items():
            print(f"{printed(face)} is {meaning}.")

    def _status(self) -> None:
        session = self.manager.session
        print(
            f"{text.status_text(self.position)} Time {duration(session.clock.seconds)}. "
            f"The cursor is at {cell_text(self.cursor)}. Game: {', '.join(figures.tags(session))}."
        )

    def _pause(self) -> None:
        self.manager.session.pause(True)
        print("Paused. The next line starts the clock again.")

    def _review(self) -> None:
        if not self.position.is_over:
            raise InputError("the review opens once the game is over")
        print(*reports.review_lines(review(self.manager.session.record())), sep="\n")

    def _drill(self, words: list[str]) -> None:
        pattern = choose("pattern", "-".join(words) or None, tuple(Pattern))
        run = DrillRun(pattern or self.manager.store.weakest_pattern(), new_seed())
        self.manager.session.pause(True)
        LineDrill(self.manager, self.lines, quiet=self.quiet, run=run).converse()
        print("Back in your game.")
        self.manager.session.pause(False)

    def _new(self, words: list[str]) -> None:
        name, setup = "".join(words), self.manager.session.origin.setup
        rules = Rules.HUNT if Rules.HUNT in words else Rules.CLASSIC
        rest = "".join(word for word in words if word != Rules.HUNT)
        if name.startswith("lesson") or (name.startswith(Rules.HUNT) and name[-1].isdigit()):
            self.manager.start(load_origin(name))
        elif rest == "daily":
            self.manager.start_daily(rules)
        elif rest and rest not in PRESETS:
            raise InputError(f"'new' takes {', '.join(PRESETS)}, hunt, daily or lesson1 and so on")
        else:
            like_this = not name and setup.deal is not Deal.FIXED
            other = make_setup(rest or None, rules=rules if name else setup.rules)
            self.manager.start(fresh_origin(setup if like_this else other))
        self._introduce()

    def _retry(self) -> None:
        self.manager.retry()
        self._introduce()

    def _continue(self) -> None:
        self.manager.continue_elsewhere()
        self._introduce()
