"""Going to any point of a game that has been played."""

from __future__ import annotations

from game.engine.session import Session, replay_of


class Playback:
    def __init__(self, game: Session) -> None:
        self._game = game
        self._session = replay_of(game.origin)

    def before(self, number: int) -> Session:
        """The game as it stood before this move of its log."""
        if number < len(self._session.log):
            self._session = replay_of(self._game.origin)
        for move, seconds in self._game.log[len(self._session.log) : number]:
            self._session.replay(move, seconds)
        return self._session
