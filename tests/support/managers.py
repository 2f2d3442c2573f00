"""Games that are saved as a person plays them."""

from game.controller import commentary
from game.controller.game_manager import GameManager
from game.engine.origin import fresh_origin
from game.model.setup import make_setup
from tests.support.games import play, winning_moves


def keeper_after(moves, origin=None):
    manager = GameManager(origin or fresh_origin(make_setup()), autosave=True)
    manager.session.pause(False)
    go_on(manager, moves)
    return manager


def go_on(manager, moves):
    for move in moves.split("/"):
        play(manager.session, move)
        manager.save_new_moves()


def win(manager):
    go_on(manager, "/".join(winning_moves(manager.session)))
    news = commentary.records_broken(manager)
    manager.close()
    return news


def resumed():
    manager = keeper_after("")
    manager.resume_saved_game()
    manager.session.pause(False)
    return manager
