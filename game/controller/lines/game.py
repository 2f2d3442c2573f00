"""Plays the manager's game in typed lines, and any that the player goes on to."""

import re
from functools import partial

from game.controller import tutor
from game.controller.commentary import is_newcomer, keeps_score, lesson_of, situation, welcome
from game.controller.ending import ending_of
from game.controller.game_manager import GameManager
from game.controller.lines import choosing, wording
from game.controller.lines.dialogue import (
    HOW_CELLS_ARE_NAMED,
    LINE_COMMANDS,
    Ask,
    Dialogue,
    LineDrill,
)
from game.controller.move_guard import AskAgain, GameIsOver, MoveGuard, Unproved
from game.controller.next_game import NextGame
from game.engine.campaigns import CAMPAIGNS, Campaign
from game.engine.drill import DrillRun
from game.engine.event import NOW_ASSISTED, Event, Result
from game.engine.origin import local_today, new_seed
from game.engine.review import review
from game.engine.session import Session
from game.formats.move_text import cell_from, words_of
from game.formats.script import MoveReader
from game.model import digging
from game.model.errors import InputError
from game.model.grid import Cell, Line
from game.model.move import CELL_ACTIONS, Action, Move
from game.model.position import Position
from game.model.setup import parse_choice
from game.model.words import cell_text, counted, duration
from game.solver.hint import nudge
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import steps_text
from game.storage.catalog import ShippedBoard
from game.view import figures, reports, speech, text

_MOST_CELLS_PRINTED = 1000  # a larger board starts quiet


class _GameMemory:
    def __init__(self, session: Session) -> None:
        self.guard = MoveGuard(session)
        self.score_said = 0
        self.totals_said: dict[Line, int] = {}
        self.stage_said = ""  # in a lesson
        self.steps_to_hear: list[str] = []  # each 'hint' says one
        self.offer: NextGame | None = None  # what the player has been told 'continue' will start


class LineGame(Dialogue):
    def __init__(
        self,
        manager: GameManager,
        ask: Ask,
        *,
        quiet: bool = False,
        ask_first: bool = False,  # help in a game that counts must be asked for twice
        bare_start: bool = False,  # the command line asked for no game in particular
    ) -> None:
        is_large = manager.session.position.grid.area > _MOST_CELLS_PRINTED
        super().__init__(manager, ask, quiet=quiet or is_large)
        self.handlers |= {
            "status": self._say_status,
            "pause": self._pause,
            "review": self._say_review,
            "scores": self._say_scores,
            "coach": self._say_coach,
            "drill": self._drill,
            "lessons": lambda: self._say_page(*choosing.lessons_page(manager)),
            **{campaign.name: partial(self._campaign, campaign) for campaign in CAMPAIGNS},
            "new": self._new,
            "retry": self._retry,
            "continue": self._continue,
            "help": self._say_help,
        }
        self._ask_first = ask_first
        self._bare_start = bare_start
        self._reader = MoveReader(other_commands=LINE_COMMANDS)
        self._memory = _GameMemory(manager.session)
        # A line that is only a cell, such as "2 3", makes the next prompt ask what to do there.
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

    @property
    def prompt(self) -> str:
        if self._cell_of_this_line is None:
            return super().prompt
        last = Action.CHORD if self.position.rules.allows_chord else Action.NOTE
        return f"Action at {cell_text(self._cell_of_this_line)} (dig, mark, unmark or {last}): "

    def converse(self) -> None:
        self.say(*self.manager.take_notices())
        self._begin_game(is_first=True)
        if self._bare_start and self.manager.store.is_new:
            self.say("New here? Type 'lessons' to learn, or 'expedition' for fifty puzzles.")
        super().converse()

    def _begin_game(self, *, is_first: bool = False) -> None:
        session = self.session
        self._memory = _GameMemory(session)
        self.say(f"Trapsweeper: {', '.join(figures.tags(session))}.")
        is_new = is_newcomer(self.manager.store, self.position.rules)
        if (is_first and is_new) or lesson_of(session):
            self.say(HOW_CELLS_ARE_NAMED)
        if self.position.is_over:
            self.say("You have played this daily. Type 'retry' to practise it.")
            self._say_ending(with_news=False)
            return
        stage = session.origin.stage
        if stage:
            self.say(f"{ShippedBoard(stage.name).title}. {stage.chapter.idea}")
        needs_rules = stage.number == 1 if stage else is_new or lesson_of(session)
        greeting = welcome(session) if needs_rules else situation(session)
        if greeting:
            self.say(greeting)
        if is_first and is_new:
            self.say("Type a move such as 'dig 0 3', 'todo' to hear the numbers, or 'help'.")
        self._say_position(with_counts=True)
        session.unpause()

    # Moves.

    def handle_line(self, line: str) -> None:
        self._cell_of_last_line, self._cell_of_this_line = self._cell_of_this_line, None
        self.session.unpause()  # any line ends a 'pause'
        super().handle_line(line)

    def handle_move(self, line: str) -> None:
        words = words_of(line)
        bare_cell = cell_from(words)
        if bare_cell:
            self.position.grid.check(bare_cell)
            self._cell_of_this_line = bare_cell
            return
        if self._cell_of_last_line and words == ["cancel"]:
            self.say("Nothing was done.")
            return
        move = self._reader.read(line)
        if move is None:
            return
        if move.action in CELL_ACTIONS and move.cell is None:
            move = move._replace(cell=self._cell_of_last_line)
        moves_meant = digging.marks_around(self.position, move, self.cursor) or [move]
        if move.action is Action.HELP:
            self._say_help([])
        elif move.action is Action.HINT and self._memory.steps_to_hear:
            self._say_next_step()
        elif all(map(self._allows, moves_meant)):
            self._play(move)
        self.is_finished = move.action is Action.QUIT

    def _allows(self, move: Move) -> bool:
        """Return whether the move may be played. If it may not, say why."""
        refusal = self._memory.guard.refusal(move, ask_before_help=self._ask_first)
        match refusal:
            case AskAgain(warning):
                self.say(f"{warning} Type '{move.action}' again to go ahead.")
            case GameIsOver(reason):
                self.say(reason)
                if move.cell:  # a move that names a cell always puts the cursor there
                    self.session.move_cursor(*move.cell)
            case Unproved(explanation):
                self.say(f"{explanation.text} Type 'hint' to hear it.")
        return refusal is None

    def _play(self, move: Move) -> None:
        was_assisted = self.session.assisted
        event = self.manager.play_by_hand(move)
        if event.dug or event.result is Result.UNDONE:
            self._memory.steps_to_hear = []  # they may be out of date
        if move.action is Action.HINT:
            self._begin_hint()
        elif keeps_score(self.session):
            self.say(event.message)
        else:
            self.say(re.sub(r" [+-]\d+ points\.", "", event.message))
        if self.session.assisted and not was_assisted:
            self.say(NOW_ASSISTED)
        if event.result is Result.MOVED:
            face = self.position.face_at(self.cursor)
            self.say(f"That cell is {speech.spoken_cell(face, self.position.rules)}.")
        elif event.changed_board and self.position.is_over:
            self._say_ending(with_news=True)
        elif event.changed_board:
            self._say_change(event)

    def _begin_hint(self) -> None:
        """Say a hint of one step. Of a longer one, say only where to look."""
        hint = self.session.hint()
        where_to_look = nudge(self.position, hint)
        if where_to_look is None or len(hint.steps) == 1:
            self.say(hint.text)
            return
        *steps, last = (step.text for step in (where_to_look, *hint.steps))
        self._memory.steps_to_hear = [*steps, f"{last} Type '{hint.move}'."]
        self._say_next_step()

    def _say_next_step(self) -> None:
        steps = self._memory.steps_to_hear
        step = steps.pop(0)
        self.say(f"{step} Type 'hint' for more ({counted(len(steps), 'step')})." if steps else step)

    def _say_change(self, event: Event) -> None:
        self._memory.offer = None
        cells_described = 1 if event.move.action is Action.DIG else 0  # by the event's message
        if self.quiet and len(event.dug) > cells_described:
            self.say(speech.spoken_opening(self.position, event.dug))
        score_changed = self.position.score != self._memory.score_said
        self._say_position(with_counts=score_changed or not self.quiet)

    def _say_position(self, *, with_counts: bool) -> None:
        if with_counts:
            self.say(text.counts_text(self.position, with_score=keeps_score(self.session)))
            self._memory.score_said = self.position.score
        totals = self.position.line_totals
        if not self.quiet:
            self.print_board()
        elif totals != self._memory.totals_said:
            self.say(speech.spoken_totals(totals, besides=self._memory.totals_said))
        self._memory.totals_said = totals
        stage = steps_text(tutor.current_stage(self.session))
        if stage and stage != self._memory.stage_said:
            self.say(stage)
        self._memory.stage_said = stage

    def _say_ending(self, *, with_news: bool) -> None:
        ending = ending_of(self.manager)
        if not with_news:
            ending = ending._replace(news=[])
        steps = [step.text for step in ending.explanation.steps] if ending.explanation else []
        why = " Type 'hint' to hear why."
        if ending.loss:
            verdict = steps.pop(0)
            self.say(verdict + why if steps else verdict)
        # A solved board beside the text to share might be copied too, and spoil the daily.
        if not self.quiet and not ending.text_to_share:
            print(text.board_with_key(self.position))
        if result := " ".join(wording.result_sentences(self.session, ending)):
            self.say(result)
        if ending.next_star:
            self.say(ending.next_star.advice.text + (why if steps else ""))
        if not self.quiet:
            self.say(*wording.sharing_lines(self.session))
        if ending.text_to_share:
            self.say("To share:", *ending.text_to_share)
            self.say(wording.next_daily_line(self.manager.store, self.position.rules))
        self.say(" ".join(wording.advice_sentences(ending)))
        self._memory.steps_to_hear = steps
        is_in_series = ending.next_game.is_next_in_series
        self._memory.offer = ending.next_game if is_in_series else ending.suggestion

    # Commands.

    def _say_help(self, words: list[str]) -> None:
        self.say(*wording.help_lines(self.position, words))

    def _say_status(self) -> None:
        sentences = (
            text.counts_text(self.position, with_score=keeps_score(self.session)),
            "" if lesson_of(self.session) else f"Time {duration(self.session.clock.seconds)}.",
            f"The cursor is at {cell_text(self.cursor)}.",
            f"Game: {', '.join(figures.tags(self.session))}.",
        )
        self.say(" ".join(filter(None, sentences)))
        if self.position.is_over:
            self.say(*wording.sharing_lines(self.session))

    def _say_review(self) -> None:
        if not self.position.is_over:
            raise InputError("the review opens once the game is over")
        self.say(*reports.review_lines(review(self.session.record())))

    def _say_coach(self) -> None:
        self.manager.save_new_moves()
        self.say(*reports.coach_lines(self.manager.store.coach_report()))

    def _say_scores(self) -> None:
        self.manager.save_new_moves()
        self.say(*reports.score_lines(self.manager.store.scores(local_today())))
        self.say(*wording.days_won_lines(self.manager.store))

    def _say_page(self, lines: list[str], offer: NextGame) -> None:
        self.say(*lines)
        self._memory.offer = offer

    def _pause(self) -> None:
        self.session.pause()
        self.say("Paused. The next line starts the clock again.")

    def _drill(self, words: list[str]) -> None:
        name = "-".join(words) or None  # 'drill 1 2 1' names the pattern 1-2-1
        pattern = parse_choice("pattern", name, tuple(Pattern))
        drills = DrillRun(pattern or self.manager.store.weakest_pattern(), new_seed())
        self.session.pause()
        LineDrill(self.manager, self.ask, quiet=self.quiet, drills=drills).converse()
        self.say("Back in your game.")
        self.session.unpause()

    def _campaign(self, campaign: Campaign, words: list[str]) -> None:
        if words:
            self.manager.start_shipped(choosing.stage_named(campaign, " ".join(words)))
            self._begin_game()
        else:
            self._say_page(*choosing.map_page(self.manager, campaign))

    def _new(self, words: list[str]) -> None:
        choosing.start_new_game(self.manager, words)
        self._begin_game()

    def _retry(self) -> None:
        self.manager.retry()
        self._begin_game()

    def _continue(self) -> None:
        offer = self._memory.offer
        if offer and offer.campaign and not offer.start:
            self._campaign(offer.campaign, [])
            return
        start = offer.start if offer and offer.start else self.manager.resume_saved_game
        start()
        self._begin_game()
