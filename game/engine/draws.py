"""Random choices that a seed fixes, on every system and in every version of Python.

They use only `Random.random`, the one method whose sequence Python promises to keep.
"""

from collections.abc import Sequence
from random import Random


class SeededDraws:
    """A stream of random choices."""

    def __init__(self, seed: int, label: str = "") -> None:
        """Start the stream for a seed.

        `label` is any text. Streams with different labels are unrelated, even for the same seed.
        """
        # `Random` would treat -7 as 7. To keep them apart, map 0, -1, 1, -2, 2 to 0, 1, 2, 3, 4.
        natural = 2 * seed if seed >= 0 else -2 * seed - 1
        full_seed = f"{label} {natural:x}" if label else natural
        self._random = Random(full_seed).random

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to `limit - 1`."""
        return int(self._random() * limit)

    def one(self, choices: Sequence[int]) -> int:
        """Return one of the choices, each as likely as any other."""
        return choices[self.below(len(choices))]

    def some(self, cells: list[int], count: int) -> list[int]:
        """Return `count` of the cells, with every choice as likely as any other.

        This reorders `cells` in place, and later draws from the same list depend on the new order.
        """
        random = self._random
        size = len(cells)
        for drawn in range(count):  # the first `count` swaps of a Fisher-Yates shuffle
            other = drawn + int(random() * (size - drawn))
            cells[drawn], cells[other] = cells[other], cells[drawn]
        return cells[:count]
