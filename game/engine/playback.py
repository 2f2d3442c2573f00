"""A game as it stood at any move of its record."""

from game.engine.record import Record
from game.engine.session import Session
from game.model.progress import checkpoint


class Playback:
    """Going forwards plays on. Going back starts again. The clock moves only as recorded."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.session = Session(record.origin, paused=True)

    def before(self, number: int) -> Session:
        if number < len(self.session.log):
            self.session = Session(self.record.origin, paused=True)
        for logged in self.record.log[len(self.session.log) : number]:
            checkpoint()
            self.session.replay(logged)
        return self.session


def restore(record: Record) -> Session:
    """The game as it was left, with its clock stopped."""
    session = Playback(record).before(len(record.log))
    session.end_as(record)
    return session
