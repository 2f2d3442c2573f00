"""Line mode for programs: a line of JSON at the start, and one for every line read."""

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

_NEW = "new"


def run_bot(manager: GameManager, lines: Source) -> None:
    reader = MoveReader([_NEW])
    manager.session.pause(False)
    latest: list[Data] = []
    _say(state_data(manager.session, latest))
    for number, line in lines:
        move, trouble = None, {}
        try:
            if (words := words_of(line))[:1] == [_NEW]:
                manager.start(_next_origin(manager.session.origin, " ".join(words[1:])))
                manager.session.pause(False)
                latest = []
            elif move := reader.read(line):
                event = manager.play(move)
                latest = [event_data(number, event) | answer_data(manager.session, event)]
                manager.save_new_moves()
        except InputError as error:
            trouble = {"error": str(error)}
        _say(state_data(manager.session, latest) | trouble)
        if move and move.action is Action.QUIT:
            break


def _say(state: Data) -> None:
    sys.stdout.write(json.dumps(state) + "\n")
    sys.stdout.flush()


def _next_origin(origin: Origin, seed: str) -> Origin:
    if seed and not re.fullmatch(r"[-+]?[0-9]{1,4000}", seed):
        raise InputError(f"'{_NEW}' takes a seed, as in '{_NEW} 7', not {quoted(seed)}")
    if origin.deal is Deal.FIXED or origin.daily:
        if seed:
            raise InputError(f"--board and --daily give one board, so '{_NEW}' takes no seed")
        return origin.retry()
    if seed:
        return fresh_origin(origin.setup, int(seed))
    return fresh_origin(origin.setup, origin.later(1).seed if origin.layout_known else None)
