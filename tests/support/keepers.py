"""Games that are saved as a person plays them."""

from game.controller import commentary
from game.controller.keeper import Keeper
from game.engine.origin import fresh_origin
from game.model.setup import make_setup
from tests.support.games import play, winning_moves


def keeper_after(moves, origin=None):
    keeper = Keeper(origin or fresh_origin(make_setup()), autosave=True)
    keeper.session.pause(False)
    go_on(keeper, moves)
    return keeper


def go_on(keeper, moves):
    for move in moves.split("/"):
        play(keeper.session, move)
        keeper.save_new_moves()


def win(keeper):
    go_on(keeper, "/".join(winning_moves(keeper.session)))
    news = commentary.records_broken(keeper)
    keeper.close()
    return news


def resumed():
    keeper = keeper_after("")
    keeper.resume_saved_game()
    keeper.session.pause(False)
    return keeper
