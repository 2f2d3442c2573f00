"""The flash of a found treasure and the glitter of a win. They run between keys, never instead."""

import time

from game.view.screen.scene import Scene

_FLASH_SECONDS = 0.6
_CELEBRATION_SECONDS = 2.0


class Effect:
    STEP_SECONDS = 0.1

    def __init__(self, treasures: set[int], *, won: bool) -> None:
        self.treasures = treasures
        self.moves = won  # it needs a new picture at every step
        self._ends = time.monotonic() + (_CELEBRATION_SECONDS if won else _FLASH_SECONDS)

    @property
    def finished(self) -> bool:
        return time.monotonic() >= self._ends

    def added_to(self, scene: Scene) -> Scene:
        sparkle = 1 + int(time.monotonic() / self.STEP_SECONDS) if self.moves else 0
        return scene._replace(flash=self.treasures, sparkle=sparkle)
