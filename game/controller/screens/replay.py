"""The replay: a recorded game, stepped through or played back, with a verdict on each dig.

A game is *assisted* once its player has had help, and can then set no best time or score. A verdict
would be such help, so none is shown for an unfinished game that is still unassisted.

A win earns up to three *stars* (game/engine/stars.py). Its *shortfall* is why it got no more.
"""

import time
from functools import partial
from itertools import chain, takewhile

from game.controller.ending import position_to_show
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.pages import clamp
from game.controller.screens.scene_screen import ProofSteps, SceneScreen
from game.engine.expedition import chapter_index
from game.engine.origin import Record
from game.engine.playback import Playback, restore
from game.engine.review import in_words, judge, review
from game.engine.session import Session
from game.engine.stars import Shortfall, Stars, explain_shortfall, stars_of
from game.formats.record import format_record
from game.model.errors import printable
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Status
from game.model.words import duration
from game.storage.files import write_whole
from game.storage.recorder import free_path
from game.view.figures import expedition_number
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size
from game.view.screen.scene import Scene, game_figures

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
_FAR_MOVES = 10  # how many moves one long jump passes

# The wait between moves at normal speed, in seconds. It is as long as the player took, but is
# kept within these limits.
_SHORTEST_WAIT = 0.15
_LONGEST_WAIT = 3.0
_UNTIMED_WAIT = 0.6  # before the first move, and in a record that has no times

_LEAST_TERMINAL_WAIT = 0.001  # seconds; the terminal cannot wait for less

_ENDINGS = {
    Status.WON: "You win!",
    Status.LOST: "You lose.",
    Status.PLAYING: "The game was left here.",
}


class ReplayScreen(SceneScreen):
    """Shows the board as it stood before each move, since a move is judged by what was known."""

    def __init__(
        self,
        context: ScreenContext,
        record: Record,
        *,
        watching: bool = False,
        unfinished_id: int = 0,
    ) -> None:
        """Open a record at the move that went wrong, or else at its first move.

        With `watching` (for --watch), the replay runs from the start, with no game to go back to.
        `unfinished_id` is the game's id in the store if it can still be played on, and otherwise 0.
        """
        super().__init__(context)
        self._record = record
        self._log = record.log
        self._unfinished_id = unfinished_id
        self._watching = watching
        self._playback = Playback(record)
        self._is_running = watching  # the replay is going on by itself
        self._speed_index = _SPEEDS.index(1)
        self._stars: Stars | None = None  # stays None while watching, or if the game was not won
        self._last_step_time = 0.0  # when `_go_to` last ran, by `time.monotonic`
        self._has_undrawn_move = False  # `tick` has played a move since the last frame
        if watching:
            self._go_to(0)
        else:
            whole_game = restore(record)
            if whole_game.position.status is Status.WON:
                self._stars = stars_of(record)
            self._go_to(self._move_that_went_wrong(whole_game))
        # Commands are named for what their keys do in a game: for example, DIG is Space.
        self.handlers |= {
            Command.LEFT: partial(self._step, -1),
            Command.RIGHT: partial(self._step, 1),
            Command.UP: partial(self._step, -1),
            Command.DOWN: partial(self._step, 1),
            Command.FAR_LEFT: partial(self._step, -_FAR_MOVES),
            Command.FAR_RIGHT: partial(self._step, _FAR_MOVES),
            Command.HOME: partial(self._step, -len(self._log)),
            Command.END: partial(self._step, len(self._log)),
            Command.DIG: self._play_or_pause,
            Command.PAUSE: self._play_or_pause,
            Command.NEXT: self._go_to_next_notable_dig,
            Command.HINT: partial(self.step_proof, 1),
            Command.FASTER: partial(self._change_speed, 1),
            Command.SLOWER: partial(self._change_speed, -1),
            Command.EXPORT: self._export,
        }
        if not watching:
            self.handlers |= {Command.RETRY: self._retry, Command.REVIEW: lambda: Leave.CLOSE}

    def _move_that_went_wrong(self, game: Session) -> int:
        """Return the index of the move that lost the game or cost a star, or else 0."""
        if self._stars:
            return self._stars.moves_before
        if game.position.status is Status.PLAYING:
            return 0
        losing_move = game.last_dig.move if game.last_dig else None
        if game.resigned:
            losing_move = Move(Action.RESIGN)
        # The same move may have been played earlier and undone, so the last one is taken.
        return max(index for index, logged in enumerate(self._log) if logged.move == losing_move)

    @property
    def _moves_played(self) -> int:
        """How many moves have been played, which is also the index of the next one."""
        return len(self._playback.session.log)

    @property
    def _at_end(self) -> bool:
        return self._moves_played == len(self._log)

    @property
    def _is_unfinished_and_unassisted(self) -> bool:
        """Whether the game could still set a best result, so that no verdict may be shown."""
        return bool(self._unfinished_id) and not self._record.assisted

    # What is shown.

    @property
    def cursor(self) -> Cell:
        """The cell of the next move if it names one, or else where the player's cursor was."""
        next_cell = None if self._at_end else self._log[self._moves_played].move.cell
        return next_cell or self._playback.session.cursor

    def clock_text(self) -> str:
        return duration(self._playback.session.clock.seconds)

    def base_scene(self) -> Scene:
        position = position_to_show(self._playback.session)
        state = f"speed {_SPEEDS[self._speed_index]:g}x" if self._is_running else "paused"
        tags = [f"Review: move {self._moves_played} of {len(self._log)}", state]
        # Each chapter of the expedition, a series of numbered hunts, has its own scenery.
        hunt_number = expedition_number(self._record.origin)
        return Scene(
            position=position,
            tags=tags,
            figures=game_figures(position, self.look),
            message=self.message,
            keys=self._key_bar(),
            next_page_key=self.key_hint(Command.MORE),
            chapter_index=chapter_index(hunt_number) if hunt_number else None,
        )

    def _key_bar(self) -> list[KeyHint]:
        """Return the few keys that matter now. Help lists the rest."""
        key_for = self.key_hint
        way_out = key_for(Command.QUIT) if self._watching else key_for(Command.CLOSE, "close")
        if self._is_running:
            return [
                key_for(Command.FASTER),
                key_for(Command.SLOWER),
                key_for(Command.DIG, "pause"),
                way_out,
            ]
        back = key_for(Command.LEFT, "back")
        next_risk = key_for(Command.NEXT, "next risk")
        if self._at_end:
            keys = [next_risk, key_for(Command.EXPORT)]
            if not self._watching:
                keys.insert(0, key_for(Command.RETRY))
            return [*keys, back, way_out]
        keys = [
            back,
            next_risk,
            key_for(Command.DIG, "play"),
            key_for(Command.RIGHT, "next"),
            way_out,
        ]
        if self.proof and not self.proof.at_end:
            keys.insert(0, key_for(Command.HINT, "why"))
        return keys

    def complain(self, message: str) -> None:
        self._is_running = False
        super().complain(message)

    def _describe_ending(self) -> None:
        self.say(_ENDINGS[self._playback.session.position.status])

    def _describe_next_move(self) -> None:
        session = self._playback.session
        move = self._log[self._moves_played].move
        self.say(f"Next: '{move}'.")
        if self._is_unfinished_and_unassisted:
            return
        stars = self._stars
        shortfall = None  # set only if this is the move that cost a star
        if stars and stars.moves_before == self._moves_played:
            shortfall = stars.shortfall
        if stars and shortfall is Shortfall.UNMARKED_TRAP:
            self._show_unmarked_trap(move, stars)
            return
        if shortfall in (Shortfall.HELP, Shortfall.UNDO):
            self.say(f"Next: '{move}'. It cost the second star.")
        judgement = judge(session, move)
        if judgement:
            steps = in_words(session.position, judgement)
            self.show_proof(
                ProofSteps(f"{str(move).capitalize()}: {judgement.label}", steps, session.position)
            )

    def _show_unmarked_trap(self, last_dig: Move, stars: Stars) -> None:
        explanation = explain_shortfall(self._record, stars)
        assert explanation is not None
        position, steps = explanation
        title = f"{str(last_dig).capitalize()}: a trap left unmarked"
        self.show_proof(ProofSteps(title, steps, position))

    # Playing by itself.

    def compose(self, size: Size) -> Frame:
        self._has_undrawn_move = False
        return super().compose(size)

    def seconds_until_redraw(self) -> float:
        if self._has_undrawn_move:
            return _LEAST_TERMINAL_WAIT
        if self._is_running:
            return max(_LEAST_TERMINAL_WAIT, self._seconds_until_next_move())
        return super().seconds_until_redraw()

    def tick(self) -> bool:
        """Play the next move if it is due.

        Always return False. True makes the loop redraw without reading input, so a fast replay
        could not be stopped. `seconds_until_redraw` asks for the redraw instead.
        """
        if self._is_running and self._seconds_until_next_move() <= _LEAST_TERMINAL_WAIT:
            self._go_to(self._moves_played + 1)
            self._has_undrawn_move = True
        return False

    def _seconds_until_next_move(self) -> float:
        due_at = self._last_step_time + self._wait_before_next_move() / _SPEEDS[self._speed_index]
        return due_at - time.monotonic()

    def _wait_before_next_move(self) -> float:
        index = self._moves_played
        is_timed = self._log[-1].seconds > 0
        if index == 0 or not is_timed:
            return _UNTIMED_WAIT
        thinking_time = self._log[index].seconds - self._log[index - 1].seconds
        return min(_LONGEST_WAIT, max(_SHORTEST_WAIT, thinking_time))

    # What keys do.

    def _go_to(self, index: int) -> None:
        """Show the board before the move at this index, clamped to the game's start and end."""
        self._playback.before(clamp(index, 0, len(self._log)))
        if self._at_end:
            self._is_running = False
            self._describe_ending()
        else:
            self._describe_next_move()
        self._last_step_time = time.monotonic()

    def _step(self, moves: int) -> None:
        self._is_running = False
        self._go_to(self._moves_played + moves)

    def _play_or_pause(self) -> None:
        self._is_running = not self._is_running and not self._at_end
        self.refresh()

    def _go_to_next_notable_dig(self) -> None:
        """Go to the next dig that was a guess, a miss or a lucky find, wrapping round at the end.

        If there is none, or no verdict may be shown, go to the end of the game.
        """
        here = self._moves_played
        index = len(self._log)
        if not self._is_unfinished_and_unassisted:
            # `review` is lazy, so no dig is judged beyond the first that is notable.
            later = review(self._record, explain=False, start=here + 1)
            from_start = review(self._record, explain=False)
            earlier = takewhile(lambda dig: dig.moves_before <= here, from_start)
            for dig in chain(later, earlier):
                if dig.judgement.is_notable:
                    index = dig.moves_before
                    break
        self._step(index - here)

    def _change_speed(self, step: int) -> None:
        self._speed_index = clamp(self._speed_index + step, 0, len(_SPEEDS) - 1)
        self.refresh()

    def _retry(self) -> Navigation:
        self.manager.retry_stored(self._record.origin, self._unfinished_id)
        return Leave.TO_GAME

    def _export(self) -> None:
        """Write the record to a new file.

        The file tells where the traps are, so an unfinished game becomes assisted.
        """
        record = self._record
        if self._is_unfinished_and_unassisted:
            if not self.manager.store.mark_assisted(self._unfinished_id):
                self.complain("Not written: this unfinished game could not be marked as assisted.")
                return
            record = record._replace(assisted=True)
        path = free_path(time.strftime("trapsweeper-%Y-%m-%d.txt"))
        try:
            write_whole(path, format_record(record))
        except OSError as error:
            self.complain(f"Cannot write {printable(path)}: {error.strerror}.")
            return
        message = f"Written to {path}, in the folder where you started the game."
        if self._is_unfinished_and_unassisted:
            message += " It shows the layout, so this unfinished game is now assisted."
        self._is_running = False
        self.say(message)
