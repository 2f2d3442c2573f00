"""Letting a program play, with --plain --json: each line that it sends gets a line of JSON."""

import json
from argparse import ArgumentTypeError, Namespace

from game.cli.arguments import whole_number
from game.cli.modes import open_game, saved_on_exit, typed_lines
from game.controller.game_manager import GameManager
from game.engine.origin import Origin, fresh_origin
from game.formats.json_data import Data, answer_data, event_data, state_data
from game.formats.move_text import words_of
from game.formats.script import MoveReader
from game.model.errors import InputError, quoted
from game.model.move import Action
from game.model.setup import Deal


def play(options: Namespace) -> None:
    manager = open_game(options)
    reader = MoveReader(other_commands=["new"])
    events: list[Data] = []  # that of the latest move, if any
    with saved_on_exit(manager):
        _print_state(manager, events)
        for number, line in typed_lines():
            move = None
            try:
                words = words_of(line)
                if words and words[0] == "new":
                    manager.start(_next_origin(manager.session.origin, " ".join(words[1:])))
                    events = []
                elif move := reader.read(line):
                    event = manager.play(move)
                    events = [{**event_data(number, event), **answer_data(manager.session, event)}]
                    manager.save_new_moves()
            except InputError as error:
                _print_state(manager, events, error=error.for_command_line())
                continue
            _print_state(manager, events)
            if move and move.action is Action.QUIT:
                break


def _print_state(manager: GameManager, events: list[Data], **more: str) -> None:
    # A bot's events have more keys than `state_data` allows, so they are put in afterwards.
    print(json.dumps({**state_data(manager.session, []), "events": events, **more}), flush=True)


def _next_origin(current: Origin, seed_text: str) -> Origin:
    try:
        seed = whole_number(seed_text) if seed_text else None
    except ArgumentTypeError:
        raise InputError(f"'new' takes a seed, as in 'new 7', not {quoted(seed_text)}") from None
    if current.deal is Deal.FIXED or current.daily:
        if seed_text:
            raise InputError("--board and --daily give one board, so 'new' takes no seed")
        return current.retry()
    # A secret seed is shown when its game ends, so only a known one may lead to the next.
    if seed is None and current.layout_known:
        seed = current.later(1).seed
    return fresh_origin(current.setup, seed)
