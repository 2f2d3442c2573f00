"""Rebuilding a game as it stood at any move of its record."""

from game.engine.origin import Record
from game.engine.session import Session
from game.model.progress import allow_cancel

# A playback keeps 16 copies of the session at each spacing: the latest 16 taken every 8 moves, the
# latest 16 taken every 128, and so on. So a short step back replays few moves, and copies are few.
_COPY_SPACINGS = (8, 128, 2048, 32768)
_COPIES_PER_SPACING = 16


class Playback:
    """Steps through a record in either direction. The clock shows the recorded times.

    To go back, it takes a copy of the session from an earlier move and plays forward from there.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.session = Session(record.origin, paused=True)
        self._copies = {0: self.session.copy()}  # keyed by how many moves each copy has played

    def before(self, move_count: int) -> Session:
        """Go to where the first `move_count` moves have been played, and return `self.session`.

        A later call may change that session, or replace it.
        """
        if move_count < len(self.session.log):
            nearest = max(played for played in self._copies if played <= move_count)
            self.session = self._copies[nearest].copy()
        self._copies = {
            played: copy
            for played, copy in self._copies.items()
            if _deserves_copy(played, move_count)
        }
        for logged in self.record.log[len(self.session.log) : move_count]:
            allow_cancel()
            self.session.replay(logged)
            played = len(self.session.log)
            if _deserves_copy(played, move_count):
                self._copies[played] = self.session.copy()
        return self.session


def _deserves_copy(played: int, current: int) -> bool:
    """Return whether to keep the session after `played` moves, while showing move `current`."""
    if played == 0:
        return True
    moves_back = current - played
    for spacing in _COPY_SPACINGS:
        if played % spacing == 0 and 0 <= moves_back < spacing * _COPIES_PER_SPACING:
            return True
    return False


def session_before(record: Record, move_count: int) -> Session:
    session = Session(record.origin, paused=True)
    for logged in record.log[:move_count]:
        allow_cancel()
        session.replay(logged)
    return session


def restore(record: Record) -> Session:
    """Return the game as it was left, with its clock stopped."""
    session = session_before(record, len(record.log))
    session.end_as(record)
    return session
