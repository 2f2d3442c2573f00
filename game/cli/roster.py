"""The students of `grade --boards`, one for each board in a folder, and whose a file is."""

import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise

from game.cli.batch import files_in
from game.engine.origin import Origin
from game.formats.class_list import name_key, name_words
from game.model.errors import InputError, printable
from game.model.words import listed_at_most

_COPY_NUMBER = r"\([0-9]+\)"  # which a browser adds, so "Ada (1)" is not the student "Ada 1"


class Student:
    def __init__(self, board_path: str, load: Callable[[str], Origin]) -> None:
        self.name, _extension = os.path.splitext(os.path.basename(board_path))
        self.task: Origin | None = None
        self.error = ""  # why there is no task
        try:
            self.task = load(board_path)
        except InputError as error:
            self.error = error.for_command_line()

        names = _words(self.name)
        self.names = set(names)
        # A path may run names together, as in "ONeil" or "byronada".
        runs = [
            (names * 2)[first : first + length]
            for first in range(len(names))
            for length in range(1, len(names) + 1)
        ]
        self._names_by_word = {"".join(run): run for run in runs}

    def is_named_by(self, words: set[str], in_order: list[str]) -> bool:
        spelt = words & self._names_by_word.keys()
        found = {name for word in spelt for name in self._names_by_word[word]}
        if not found or found != self.names:
            return False
        # A number counts only beside a name, or "Ada week 2" would be the student "Ada 2".
        paired = {word for pair in pairwise(in_order) if self.names >= set(pair) for word in pair}
        return len(found) == 1 or all(name in paired for name in found if name.isdigit())


class Roster:
    def __init__(self, folder: str, load: Callable[[str], Origin], given: Sequence[str]) -> None:
        """`given` has the files and folders to grade. The folders that all share name nobody."""
        self.students = [Student(path, load) for path in files_in(folder)]
        if not self.students:
            raise InputError(f"--boards {printable(folder)}: give the folder that holds the boards")
        self._folder = printable(folder)
        parents = [_parts(name) if os.path.isdir(name) else _parts(name)[:-1] for name in given]
        self._shared_depth = len(os.path.commonprefix(parents))  # noqa: RUF071 (of lists)

    def owner(self, path: str, played: Origin | None = None) -> Student:
        """Return the student whose board was `played`, or else whose names are in the path."""
        holders = []
        if played:
            contents = played.dealt_board().contents
            holders = [
                student
                for student in self.students
                if student.task and student.task.dealt_board().contents == contents
            ]
        if len(holders) == 1:
            return holders[0]
        named = _named_in("/".join(_parts(path)[self._shared_depth :]), holders or self.students)
        if len(named) == 1:
            return named[0]
        if named or holders:
            names = listed_at_most([printable(student.name) for student in named or holders], 3)
            cause = f"it fits {names}: rename it after one of them"
        else:
            whole_name = "student's whole name, with any number that tells two apart"
            cause = f"its path has no {whole_name}: rename it after a board in {self._folder}"
        raise InputError(f"{printable(path)}: {cause}")


def _parts(path: str) -> list[str]:
    return os.path.abspath(path).split(os.sep)


def _words(text: str) -> list[str]:
    return name_words(re.sub(_COPY_NUMBER, " ", text)) + re.findall(_COPY_NUMBER, text)


def _named_in(text: str, students: list[Student]) -> list[Student]:
    in_order = _words(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))  # as in "AdaByronWeek1"
    in_order += _words(text)
    words = set(in_order)
    for word in list(words):
        if unicodedata.east_asian_width(word[0]) == "W":  # Chinese has no spaces between words
            words.update(word[first:end] for end in range(len(word) + 1) for first in range(end))
    named = [student for student in students if student.is_named_by(words, in_order)]
    # "Mary Ann Lee.txt" has all the names of Ann Lee too.
    named = [student for student in named if not any(student.names < b.names for b in named)]
    if all(student.names == named[0].names for student in named):  # as Li Wei and Wei Li have
        return [student for student in named if name_key(student.name) in name_key(text)] or named
    return named
