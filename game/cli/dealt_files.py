"""The files of boards that `deal --out` writes, and the comment that begins each.

Each board is given as an `Origin`: how a game begins, with its board, seed and rules. Names are
compared by `name_key`, which ignores case and treats commas and underscores as spaces.
"""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from game.controller.waiting import report_if_slow
from game.engine.check import logic_from
from game.engine.origin import Origin
from game.formats.class_list import name_key
from game.formats.source import Source
from game.model.errors import InputError, printable, quoted
from game.model.setup import Rules
from game.model.words import cell_text
from game.storage.catalog import BOARD_EXTENSION

_LONGEST_SEEDED_NAME = 120  # characters in a file name such as board-07.txt
_HUNT_COMMENT = r"\s*#.*--rules hunt\b"  # as in "# ... Play it with --rules hunt."


def seeded_names(first: Origin, count: int) -> list[str]:
    """Return the names, with no extension, of boards with consecutive seeds.

    Seeds are padded with zeros, so that the names sort in order. A board with no seed is "board".
    """
    if first.seed is None:
        return ["board"]
    seeds = range(first.seed, first.seed + count)
    digits = len(str(seeds[-1]))
    names = [f"board-{_padded(seed, digits)}" for seed in seeds]
    if max(map(len, names)) + len(BOARD_EXTENSION) > _LONGEST_SEEDED_NAME:
        raise InputError("with --out, a file is named after its seed, so give a shorter --seed")
    return names


def _padded(seed: int, digits: int) -> str:
    return str(seed) if seed < 0 else str(seed).zfill(digits)


def check_folder(folder: str, names: Sequence[str]) -> None:
    """Raise unless boards of these names can be new files in the folder, which need not exist."""
    option = f"--out {printable(folder)}"
    if not folder or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise InputError(f"{option}: give the name of a folder")
    for name in names:
        try:
            os.fsencode(name)
        except UnicodeEncodeError:
            raise InputError(
                f"{quoted(name)} cannot name a file here: use a UTF-8 locale"
            ) from None
    if not os.path.isdir(folder):
        return
    taken = {name_key(file): file for file in os.listdir(folder)}
    for name in names:
        file = taken.get(name_key(name + BOARD_EXTENSION))
        if file:
            raise InputError(f"{option}: {printable(file)} is there already: choose another folder")


def write_boards(folder: str, boards: Mapping[str, Origin]) -> list[str]:
    """Write each board to a new file of its name, and return the paths. Write all or none."""
    texts = {
        os.path.join(folder, name + BOARD_EXTENSION): f"# {_comment(origin)}\n{origin.board}"
        for name, origin in boards.items()
    }
    os.makedirs(folder, exist_ok=True)
    created: list[str] = []
    try:
        for path, text in texts.items():
            _write_new_file(path, text, created)
    except BaseException:  # Ctrl-C too
        for path in created:
            with suppress(OSError):
                os.remove(path)
        raise
    return created


def _write_new_file(path: str, text: str, created: list[str]) -> None:
    """Create a file, add its path to `created` at once, and write it. Fail if it exists."""
    try:
        with open(path, "x", encoding="utf-8", newline="\n") as file:
            created.append(path)
            file.write(text)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None  # so that it names the file


def _comment(origin: Origin) -> str:
    """Return the first line of a board's file: its seed, its grade, and how to deal it again."""
    grade = f"Logic grade: {_grade_text(origin)}."
    if origin.seed is not None:
        again = " ".join(_dealing_options(origin))
        return f"Dealt with seed {origin.seed}. {grade} To deal it again: trapsweeper deal {again}"
    if origin.setup.rules is Rules.CLASSIC:
        return f"Trapsweeper board. {grade}"
    return f"Trapsweeper board. {grade} Play it with --rules {origin.setup.rules}."


def _grade_text(origin: Origin) -> str:
    """Return how hard a board's logic is, such as "easy", or why it has no grade."""
    board = origin.dealt_board()
    if not board.start:
        return "none without a start"
    if origin.grade:
        return origin.grade
    with report_if_slow():
        return logic_from(board, board.start, origin.setup.rules) or "needs a guess"


def _dealing_options(origin: Origin) -> list[str]:
    """Return the options with which `deal` makes this seeded board."""
    setup = origin.setup
    options = []
    if setup.rules is not Rules.CLASSIC:
        options.append(f"--rules {setup.rules}")
    if origin.daily:
        return [*options, f"--daily {origin.daily}"]

    if setup.preset is None:
        size = f"{setup.grid.rows}x{setup.grid.cols}"
        options.append(f"--size {size} --traps {setup.traps} --treasures {setup.treasures}")
    elif setup.preset != "classic":
        options.append(f"--preset {setup.preset}")
    if setup.logic:
        options.append(f"--logic {setup.logic}")
    elif setup.deal:
        options.append(f"--deal {setup.deal}")
    options.append(f"--seed {origin.seed}")
    start = origin.dealt_board().start
    if start:
        options.append(f"--start {cell_text(start)}")
    return options


def dealt_rules(path: str) -> Rules | None:
    """Return Rules.HUNT if the file's first line is a comment with "--rules hunt", or None."""
    if not os.path.isfile(path):
        return None
    with Source.open(path) as source:
        source.lenient = True  # some formats of board are binary
        return Rules.HUNT if re.match(_HUNT_COMMENT, source.peek_line()) else None
