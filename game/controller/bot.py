"""Lets a program play (--plain --json). For each line that it sends, it gets a line of JSON.

The state of the game is printed once at the start, and again for every line that is read.
"""

import json
import re
import sys

from game.controller.game_manager import GameManager
from game.engine.origin import Origin, fresh_origin
from game.formats.json_data import Data, answer_data, event_data, state_data
from game.formats.move_text import words_of
from game.formats.script import MoveReader
from game.formats.source import Source
from game.model.errors import InputError, quoted
from game.model.move import Action
from game.model.setup import Deal

_NEW = "new"  # the command that starts another game
_SEED = r"[-+]?[0-9]{1,4000}"  # such as "7" or "-12"; int() refuses over 4,300 digits


def run_bot(manager: GameManager, lines: Source) -> None:
    """Answer each line with the state of the game, until `quit` or the end of the input."""
    bot = _BotGame(manager)
    _print_state(bot.state())
    for line_number, line in lines:
        try:
            bot.obey(line_number, line)
        except InputError as error:
            _print_state(bot.state() | {"error": error.for_command_line()})
        else:
            _print_state(bot.state())
        if bot.has_quit:
            break


class _BotGame:
    """The game that a program is playing, with the event of its latest move."""

    def __init__(self, manager: GameManager) -> None:
        self.has_quit = False
        self._manager = manager
        self._reader = MoveReader(other_commands=[_NEW])
        self._latest_events: list[Data] = []  # one, or none before the first move
        manager.session.unpause()  # each game begins with its clock stopped

    def state(self) -> Data:
        """Return the state to print. Its "events" list has only the event of the latest move."""
        # `state_data` is given no events, because its type for them cannot hold a hint or the odds.
        return {**state_data(self._manager.session, []), "events": self._latest_events}

    def obey(self, line_number: int, line: str) -> None:
        """Carry out a line, which may be a move, `new`, or blank."""
        words = words_of(line)
        if words and words[0] == _NEW:
            self._start_next_game(seed_text=" ".join(words[1:]))
            return
        move = self._reader.read(line)
        if move:
            event = self._manager.play(move)
            answer = answer_data(self._manager.session, event)
            self._latest_events = [{**event_data(line_number, event), **answer}]
            self.has_quit = move.action is Action.QUIT
            self._manager.save_new_moves()

    def _start_next_game(self, seed_text: str) -> None:
        self._manager.start(_next_origin(self._manager.session.origin, seed_text))
        self._manager.session.unpause()
        self._latest_events = []


def _print_state(state: Data) -> None:
    sys.stdout.write(json.dumps(state) + "\n")
    sys.stdout.flush()


def _next_origin(current: Origin, seed_text: str) -> Origin:
    """Return the origin (the setup, and the seed or board) for the command `new <seed_text>`."""
    if seed_text and not re.fullmatch(_SEED, seed_text):
        raise InputError(f"'{_NEW}' takes a seed, as in '{_NEW} 7', not {quoted(seed_text)}")
    if current.deal is Deal.FIXED or current.daily:
        if seed_text:
            raise InputError(f"--board and --daily give one board, so '{_NEW}' takes no seed")
        return current.retry()
    if seed_text:
        return fresh_origin(current.setup, int(seed_text))
    if current.layout_known:  # the seed is no secret, so the next game uses the seed plus 1
        return fresh_origin(current.setup, current.later(1).seed)
    # A secret seed is shown when its game ends, so the next game needs an unrelated one.
    return fresh_origin(current.setup)
