"""How long the readers take over large files, right or wrong, against a floor.

python3 -m tests.benchmarks.readers

The floor only decodes the same bytes and splits each line into words. Any file of up to 2 MiB
should be read or refused within 2 s, and four times the bytes should take four times as long.
"""

import random
import time
from contextlib import suppress
from io import BytesIO
from itertools import count, cycle, product

from game.formats import move_text
from game.formats.any_board import read_any_board, read_any_boards
from game.formats.position import read_pasted
from game.formats.script import MAX_SCRIPT_BYTES, read_script
from game.formats.source import MIB, Source
from game.model.errors import InputError
from game.model.grid import Grid
from tests.benchmarks.common import print_machine, print_table

rng = random.Random(1)


def cell():
    return f"{rng.randrange(256)} {rng.randrange(256)}"


def word():
    return "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(3, 7)))


# Each gives endless pieces of one kind of file.
FILES = {
    "blank lines": lambda: cycle(["\n"]),
    "lines of spaces": lambda: cycle([" \n"]),
    "comments": lambda: (f"#{number}\n" for number in count()),
    "prose": lambda: (" ".join(word() for _ in range(12)) + "\n" for _ in count()),
    "long lines of prose": lambda: (word() + (" " if n % 200 else "\n") for n in count(1)),
    "one line of words": lambda: (word() + " " for _ in count()),
    **{f"one line of {piece!r}": lambda piece=piece: cycle([piece]) for piece in ' x1-,|[>:#"`'},
    "one line of '[x]'": lambda: cycle(["[x]"]),
    "one line of '1 '": lambda: cycle(["1 "]),
    "rows of 256": lambda: cycle(["x o " * 128 + "\n"]),
    "rows of 256 words": lambda: cycle(["mine,empty," * 128 + "\n"]),
    "a contest's fields": lambda: (
        "3 4\n{}{}{}{}\n{}{}{}{}\n{}{}{}{}\n".format(*cells)
        for cells in cycle(product("*.", repeat=12))
    ),
    "plain moves": lambda: (f"dig {cell()}\n" for _ in count()),
    "numbered moves": lambda: (f"{number}. Dig {cell()}\n" for number in count(1)),
    "moves with remarks": lambda: (f"dig {cell()} - {word()} {word()}\n" for _ in count()),
    "moves with one word": lambda: (f"dig {cell()}, {word()}zq\n" for _ in count()),
    "a table of moves": lambda: (
        f"{number},dig,{cell().replace(' ', ',')}\n" if number else "turn,action,row,col\n"
        for number in count()
    ),
}


def script(source):
    source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
    return read_script(source, Grid(256, 256))


def floor(source):
    return [line.split() for line in source.peek_bytes(MAX_SCRIPT_BYTES).decode().splitlines()]


def first_bytes(pieces, size):
    taken = []
    for piece in pieces:
        size -= len(piece)
        if size < 0:
            break
        taken.append(piece)
    return "".join(taken).encode()


def cpu_seconds(read, data):
    move_text.actions_like.cache_clear()
    began = time.process_time()
    with suppress(InputError):
        read(Source(BytesIO(data), "f"))
    return time.process_time() - began


def main():
    print_machine()
    rows = []
    for name, pieces in FILES.items():
        quarter, grid, moves = (first_bytes(pieces(), size) for size in (MIB // 2, MIB, 2 * MIB))
        seconds = [
            cpu_seconds(read, grid) for read in (read_any_board, read_any_boards, read_pasted)
        ]
        seconds += [
            cpu_seconds(script, quarter),
            cpu_seconds(script, moves),
            cpu_seconds(floor, moves),
        ]
        rows.append([name, *(f"{each:.2f}" for each in seconds)])
    headings = ["board, 1 MiB", "sweep --all", "position", "moves, 0.5 MiB", "2 MiB", "floor"]
    print_table(["CPU seconds", *headings], rows)


if __name__ == "__main__":
    main()
