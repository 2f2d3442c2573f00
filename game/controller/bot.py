"""Line mode for programs: a line of JSON at the start, and one for every line read."""

import json

from game.controller.keeper import Keeper
from game.formats.json_data import Data, event_data, state_data
from game.formats.script import MoveReader
from game.formats.source import Source
from game.model.errors import InputError
from game.model.move import Action


def run_bot(keeper: Keeper, lines: Source) -> None:
    session, reader = keeper.session, MoveReader()
    session.pause(False)
    latest: list[Data] = []
    print(json.dumps(state_data(session, latest)), flush=True)
    for number, line in lines:
        move, trouble = None, {}
        try:
            if move := reader.read(line):
                latest = [event_data(number, keeper.play(move))]
                keeper.save_new_moves()
        except InputError as error:
            trouble = {"error": str(error)}
        print(json.dumps(state_data(session, latest) | trouble), flush=True)
        if move and move.action is Action.QUIT:
            break
