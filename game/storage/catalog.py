"""The boards that ship with the game, and finding a board by its name."""

import os
import re
from collections.abc import Callable
from functools import cache
from itertools import takewhile

from game.engine.campaigns import CAMPAIGNS, stage_of
from game.engine.origin import Origin, fixed_origin
from game.formats.source import STDIN, MissingFile, Source
from game.model.errors import suggestion
from game.model.setup import Rules

BOARD_EXTENSION = ".txt"
SCRIPT_EXTENSION = ".moves"

# Each set of rules has a course of lessons, named as in lesson01 or hunt01.
_LESSON_RULES = {"lesson" if rules is Rules.CLASSIC else rules.value: rules for rules in Rules}


def _boards_folder() -> str:
    """It is inside the package when installed, and beside it in a clone."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "boards")
    if os.path.isdir(installed):
        return installed
    return os.path.join(os.path.dirname(package), "boards")


FOLDER = _boards_folder()


@cache
def _shipped_paths() -> dict[str, str]:
    """Return the path of each shipped file by its name. The campaigns' files come last."""
    paths = {}
    for folder in (FOLDER, *(os.path.join(FOLDER, campaign.name) for campaign in CAMPAIGNS)):
        for file in sorted(os.listdir(folder)):
            paths[file] = os.path.join(folder, file)
    return paths


class ShippedBoard:
    """Its file begins with comments: its `title`, and then any `lesson_text` for the player."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path = _shipped_paths()[name + BOARD_EXTENSION]
        with Source.open(self.path) as source:
            lines = (line for _number, line in source)
            comments = takewhile(lambda line: line.startswith("#"), lines)
            self.title, *self.lesson_text = (line.lstrip("# ") for line in comments)
        stage = stage_of(name)
        self.rules = stage.campaign.rules if stage else _lesson_rules(name) or Rules.CLASSIC

    def origin(self) -> Origin:
        return load_origin(self.path)


def shipped_names() -> list[str]:
    return [
        file.removesuffix(BOARD_EXTENSION)
        for file in _shipped_paths()
        if file.endswith(BOARD_EXTENSION)
    ]


def _lesson_rules(name: str) -> Rules | None:
    return _LESSON_RULES.get(name.rstrip("0123456789"))


@cache
def lessons(rules: Rules) -> list[ShippedBoard]:
    return [ShippedBoard(name) for name in shipped_names() if _lesson_rules(name) is rules]


def lesson_names() -> set[str]:
    return {name for name in shipped_names() if _lesson_rules(name) is not None}


def lesson_named(name: str) -> ShippedBoard | None:
    rules = _lesson_rules(name)
    if rules is None:
        return None
    return next((lesson for lesson in lessons(rules) if lesson.name == name), None)


def find_file(name: str, extension: str = BOARD_EXTENSION) -> str:
    """Return the path of the shipped file that `name` means, or else `name` itself.

    A file of the user's own with that name comes before a shipped one.
    """
    if os.path.exists(name) and not os.path.isdir(name):
        return name
    file = name.removeprefix("boards/").removesuffix(extension) + extension
    padded = re.sub(r"(?<=[a-z])(?=[0-9]\.)", "0", file)  # people type lesson1 for lesson01
    paths = _shipped_paths()
    return paths.get(file) or paths.get(padded, name)


def open_board(name: str, *, allow_stdin: bool = False) -> Source:
    """Open a path, a shipped board's name, a board code, or a game ID of Simon Tatham's Mines."""
    from game.formats.any_board import is_game_id
    from game.formats.board_code import is_board_code

    if allow_stdin and name == STDIN:
        return Source.stdin()
    if not os.path.exists(name):
        if is_board_code(name):
            return Source.of_text(name, "<board code>")
        if is_game_id(name):
            return Source.of_text(name, "<game ID>")
    return Source.open(find_file(name))


def load_origin(
    name: str,
    rules: str | None = None,
    *,
    allow_stdin: bool = False,
    notify: Callable[[str], object] | None = None,
) -> Origin:
    """`notify` is told of any lines that the reader passed over."""
    from game.formats.any_board import read_any_board

    try:
        with open_board(name, allow_stdin=allow_stdin) as source:
            board = read_any_board(source)
    except MissingFile as error:
        advice = suggestion(name.removesuffix(BOARD_EXTENSION), shipped_names())
        raise MissingFile(f"{error}{advice or ', and no shipped board has that name'}") from None
    if notify and source.notice:
        notify(source.notice)
    return fixed_origin(board, _shipped_name(find_file(name)), rules)


def _shipped_name(path: str) -> str | None:
    file = os.path.basename(path)
    if file.endswith(BOARD_EXTENSION) and _shipped_paths().get(file) == os.path.abspath(path):
        return file.removesuffix(BOARD_EXTENSION)
    return None
