"""Game managers that save each move, as they do when a person plays."""

import sqlite3
from contextlib import closing, contextmanager

from game.controller import ending
from game.controller.game_manager import GameManager
from game.engine.origin import fresh_origin
from game.model.setup import make_setup
from game.model.words import cell_text
from game.storage.files import store_path
from tests.support.games import play, winning_moves


def manager_after(moves, origin=None):
    """Start a game, by default a classic one that counts, and play these moves."""
    manager = GameManager(origin or fresh_origin(make_setup()), autosave=True)
    manager.session.unpause()
    go_on(manager, moves)
    return manager


def go_on(manager, moves):
    """Play moves separated by slashes, saving after each."""
    for move in moves.split("/"):
        play(manager.session, move)
        manager.save_new_moves()


def win(manager):
    """Win the game and close the manager. Return a message for each record that was broken."""
    go_on(manager, "/".join(winning_moves(manager.session)))
    records_broken = ending.records_broken(manager)
    manager.close()
    return records_broken


def solve(manager, *, marking):
    """Win by logic alone: for three stars with `marking`, and otherwise for two."""
    session = manager.session
    while not session.position.is_over:
        adviser = session.copy()  # asking the session itself would make it assisted
        if marking:
            for index in set(adviser.odds().traps()) - session.position.marks:
                go_on(manager, f"mark {cell_text(session.position.grid.cell(index))}")
        go_on(manager, str(adviser.hint().move))


def resumed(record_path=None):
    """Return a new manager that has resumed the latest unfinished game."""
    manager = GameManager(fresh_origin(make_setup()), autosave=True, record_path=record_path)
    manager.resume_saved_game()
    manager.session.unpause()
    return manager


@contextmanager
def store_locked(manager):
    """Make this manager's writes fail, and fail quickly, by holding the store's write lock."""
    manager.store.database.set_lock_timeout(0.01)
    with closing(sqlite3.connect(store_path())) as rival:
        rival.execute("BEGIN IMMEDIATE")
        yield
