"""The boards that ship with the game, and finding a board by its name."""

import os
import re
from functools import cache
from itertools import pairwise, takewhile

from game.engine.origin import Origin, fixed_origin
from game.formats.board.detect import read_layout
from game.formats.board.tatham import is_game_id
from game.formats.source import STDIN, MissingFile, Source
from game.model.errors import suggestion
from game.model.setup import Rules

BOARD, SCRIPT = ".txt", ".moves"
_COURSES = {Rules.CLASSIC: "lesson", Rules.HUNT: "hunt"}  # how their lessons' names begin

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_INSTALLED = os.path.join(_PACKAGE, "boards")
FOLDER = (
    _INSTALLED if os.path.isdir(_INSTALLED) else os.path.join(os.path.dirname(_PACKAGE), "boards")
)


class ShippedBoard:
    """Its file begins with comments: a title, then for a lesson its script."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path = os.path.join(FOLDER, name + BOARD)
        with Source.open(self.path) as source:
            comments = takewhile(lambda line: line.startswith("#"), (line for _, line in source))
            self.title, *self.script = (line.lstrip("# ") for line in comments)
        self.rules = _course_of(name) or Rules.CLASSIC

    def origin(self) -> Origin:
        return load_origin(self.path)


def shipped_names() -> list[str]:
    files = sorted(os.listdir(FOLDER))
    return [file.removesuffix(BOARD) for file in files if file.endswith(BOARD)]


def _course_of(name: str) -> Rules | None:
    return next((rules for rules, prefix in _COURSES.items() if name.startswith(prefix)), None)


@cache
def lessons(rules: Rules) -> list[ShippedBoard]:
    return [ShippedBoard(name) for name in shipped_names() if _course_of(name) is rules]


def lesson_named(name: str) -> ShippedBoard | None:
    course = lessons(rules) if (rules := _course_of(name)) else []
    return next((lesson for lesson in course if lesson.name == name), None)


def lesson_after(lesson: ShippedBoard) -> ShippedBoard | None:
    return dict(pairwise(lessons(lesson.rules))).get(lesson)


def find_file(name: str, extension: str = BOARD) -> str:
    """The file of that name if there is one, or else the shipped one."""
    if not os.path.exists(name) or os.path.isdir(name):
        file = name.removeprefix("boards/").removesuffix(extension) + extension
        file = re.sub(r"^(lesson|hunt)(?=[0-9]\.)", r"\g<1>0", file)  # the screen says Lesson 1
        if file in os.listdir(FOLDER):
            return os.path.join(FOLDER, file)
    return name


def open_board(name: str, *, allow_stdin: bool = False) -> Source:
    """What a user named as a board: a file, a shipped board or a Tatham game ID."""
    if allow_stdin and name == STDIN:
        return Source.stdin()
    if is_game_id(name) and not os.path.exists(name):
        return Source.of_text(name, "<game ID>")
    return Source.open(find_file(name))


def load_origin(name: str, rules: Rules | None = None, *, allow_stdin: bool = False) -> Origin:
    """A game on the board that a user named."""
    try:
        with open_board(name, allow_stdin=allow_stdin) as source:
            board = read_layout(source)
    except MissingFile as error:
        advice = suggestion(name.removesuffix(BOARD), shipped_names())
        raise MissingFile(f"{error}{advice or ', and no shipped board has that name'}") from None
    folder, file = os.path.split(os.path.abspath(find_file(name)))
    stem = file.removesuffix(BOARD)
    shipped = stem if folder == FOLDER and stem in shipped_names() else None
    return fixed_origin(board, shipped, rules or _course_of(shipped or "") or Rules.CLASSIC)
