"""Random choices that are the same on every system, for ever.

They use only ``Random.random``, the one method whose sequence Python promises to keep.
"""

from random import Random

from game.model.setup import Rules


class SeededDraws:
    def __init__(self, seed: int, rules: Rules = Rules.CLASSIC) -> None:
        # Random drops a seed's sign, so the negative ones take the odd numbers.
        number = 2 * seed if seed >= 0 else -2 * seed - 1
        self._random = Random(number if rules is Rules.CLASSIC else f"{rules} {number:x}").random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def some(self, cells: list[int], count: int) -> list[int]:
        """Pick some of the cells, each choice as likely as any other. Shuffles `cells`."""
        random, size = self._random, len(cells)
        for drawn in range(count):
            other = drawn + int(random() * (size - drawn))
            cells[drawn], cells[other] = cells[other], cells[drawn]
        return cells[:count]
