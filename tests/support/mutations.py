"""Damaged copies of a good file."""

import random

_ODD = [*(bytes([byte]) for byte in b'\0\n\n \t,;|"#$x*?019-:{[\xff\x1b'), b"9" * 5000, b"\n0 0\n"]


def mutations(data, count):
    rng = random.Random(data)
    for _ in range(count):
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(damaged) + 1)
            some = damaged[rng.randrange(len(data)) :][: rng.randint(1, 12)]
            cut = rng.choice((0, 1, 1, 1, 5, len(data)))
            damaged[at : at + cut] = rng.choice((b"", some, rng.choice(_ODD), rng.choice(_ODD)))
        yield bytes(damaged)
