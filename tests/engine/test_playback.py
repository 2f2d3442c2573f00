import random

from game.engine.origin import LoggedMove, fresh_origin
from game.engine.playback import Playback, session_before
from game.engine.session import Session
from game.formats.json_data import state_data
from game.model.move import CELL_ACTIONS, Action, Move
from game.model.setup import make_setup

ACTIONS = [Action(word) for word in ("dig", "mark", "unmark", "note", "undo", "undo", "redo", "up")]


def random_record(length):
    rng = random.Random(1)
    origin = fresh_origin(make_setup(rules="hunt"))._replace(seed=1)
    session = Session(origin, paused=True)
    for seconds in range(length):
        action = rng.choice(ACTIONS)
        cell = (rng.randrange(8), rng.randrange(8)) if action in CELL_ACTIONS else None
        session.replay(LoggedMove(Move(action, cell), seconds))
    return session.record()._replace(origin=origin)


def state_of(session):
    return state_data(session, []), session.clock.seconds, session.log


def test_any_way_of_reaching_a_move_gives_the_same_game():
    record = random_record(400)
    playback = Playback(record)
    rng = random.Random(2)
    played = 0
    for _ in range(150):
        jump = rng.choice((-400, -130, -9, -1, -1, -1, 1, 1, 9, 130, 400))
        played = max(0, min(played + jump, len(record.log)))
        assert state_of(playback.before(played)) == state_of(session_before(record, played))


def test_a_step_back_replays_only_a_few_moves(monkeypatch):
    record = random_record(3000)
    playback = Playback(record)
    playback.before(3000)
    replayed = []
    replay = Session.replay

    def counting_replay(session, logged):
        replayed.append(logged)
        replay(session, logged)

    monkeypatch.setattr(Session, "replay", counting_replay)
    for played in range(2999, 1999, -1):
        playback.before(played)
    assert len(replayed) < 10 * 1000
