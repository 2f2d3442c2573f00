"""A class's names: reading a list of them, and finding them in the path of a file.

A list is a table whose header says which columns have the names, or else it has one name a line.
"""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from game.formats.source import MIB, UNDECODED, NumberedLines, Source
from game.model.errors import InputError, quoted

_SKIPPED = r"""(?x)
      [\s",;]* $         # a blank line, or an empty row
    | \s* \# (?! [\t;,] | [\w.]+[\t;,]\S )  # a comment, but not `#,Name` or `#4711,Ada`
    | sep=. $            # Excel's note of its separator
"""
_BULLET = r"\s*(?:[0-9]+[.)]\s*|[-*\u2022]\s+)"  # as in "1. Ada" or "- Ada"
# "Ada Byron", "Byron, Ada" or "ada@example.org", but no second column.
_ONE_NAME = r"[^,;\t@]+(?:, [^,;\t@0-9]+)?|[^,;\s]+"

# What a column holds, by its heading without accents, spaces, or a word for "student".
_STUDENT = r"^(?:student|pupil|learner|child(?=.))(?:s(?!urname))?"
_HEADINGS = {
    "first": r"(?:first|given|fore)(?:names?)?|vorname|prenom|voornaam",
    "last": r"(?:last|family|sur)(?:names?)?|nachname|familienname|apellidos?|achternaam",
    "full": r"fullname|firstname(?:last|sur)name",
    "name": r"names?|nom|nombre|naam",
    "student": r"",
    "id": r"(?:sis|user)?id(?:number)?|number|no|nr",
    "role": r"roles?",
}
_STAFF = r"(?i)teacher|instructor|teaching|\bTA\b"

# A *label* is made only of these words, numbers and single letters: "Group B", "Points Possible".
_PART_OF_CLASS = r"(?:class|group|team|table|period|section)(?:e?s)?|boys|girls|gruppe|klasse"
_LABEL_WORD = rf"""(?x) {_PART_OF_CLASS} | year | form | grade | set | room | lab | week
    | test | date | points | possible | total | average"""

_COPY_NUMBER = r"\([0-9]+\)"  # which a browser adds, so "Ada (1)" is not the student "Ada 1"

_LONGEST_NAME_BYTES = 200  # leaves room for an extension in the usual limit of 255 bytes
_FORBIDDEN = r'[/\\:*?"<>|\x00-\x1f\x7f-\x9f]'  # in a file's name, on some system
_WINDOWS_DEVICE = r"(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\..*)?"


class _Row(NamedTuple):
    line: int
    name: str
    id: str = ""
    is_entry: bool = False  # it is numbered, or has more columns filled in, as a heading is not


def name_key(name: str) -> str:
    """Return a key that is equal for names which could be taken for the same file's."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub("[_,]", " ", folded).split())


def name_words(text: str) -> list[str]:
    """Return the words and numbers in a name or a path, in lower case and without accents."""
    letters = "".join(map(_plain_letter, unicodedata.normalize("NFKD", text.casefold())))
    return re.findall(r"\d+|[^\d ]+", letters)


@cache
def _plain_letter(character: str) -> str:
    category = unicodedata.category(character)
    if unicodedata.combining(character) or category == "Cf":  # an accent, or a joiner
        return ""
    if category[0] not in "LMN":  # a mark that is left, such as a Hindi vowel, is part of a word
        return " "
    # Some letters have no separate accent, such as "LATIN SMALL LETTER O WITH STROKE".
    latin = re.match(r"LATIN .*\b([A-Z])(?: WITH |$)", unicodedata.name(character, ""))
    return latin[1].lower() if latin else character


def read_class_list(source: Source) -> list[str]:
    """Return the names in order, each of which can name a file of its own."""
    source.set_limit(MIB, "a list of names")
    lines = [(number, text) for number, text in source if not re.match(_SKIPPED, text)]
    header_at = _find_header(lines)
    if header_at is None:
        titles = _count_titles(_with_bullets(lines))
        rows = list(_listed(source, lines[titles:]))
    else:
        titles = header_at
        rows = list(_tabled(source, lines[header_at:]))
    students = _students_among(source, rows)
    other_lines = {row.line for row in rows} - {student.line for student in students}
    source.passed_over.update(lines[:titles])
    source.passed_over.update(line for line in lines if line[0] in other_lines)
    if not students:
        raise source.error(None, "there are no names in it: write one a line")

    line_of_key: dict[str, int] = {}
    names = []
    for line, name, *_ in _told_apart(students):
        earlier = line_of_key.setdefault(name_key(name), line)
        fault = _fault(name) if earlier == line else f"{quoted(name)} is on line {earlier} too"
        if fault:
            raise source.error(line, fault)
        names.append(name)
    return names


def _columns(headings: list[str]) -> dict[str, list[int]]:
    """Return the numbers of the columns that hold each thing of `_HEADINGS`."""
    columns = defaultdict(list)
    for column, heading in enumerate(headings):
        letters = "".join(name_words(heading))
        for holds, pattern in _HEADINGS.items():
            if letters and re.fullmatch(pattern, re.sub(_STUDENT, "", letters)):
                columns[holds].append(column)
    return dict(columns)


def _find_header(lines: NumberedLines) -> int | None:
    """Return the header's index. "Students" may be a title, so any other heading comes first."""
    top = [_columns(re.split("[\t;,]", text)) for _number, text in lines[:10]]
    for wanted in ({"full"}, {"name"}, {"first", "last"}, {"student"}):
        for index, columns in enumerate(top):
            if wanted <= columns.keys():
                return index
    # Alone, "First" or "Last" could be a person's name, so only a first line is taken so.
    return 0 if top and {"first", "last"} & top[0].keys() else None


def _with_bullets(lines: NumberedLines) -> NumberedLines:
    """Turn "1 Ada" into "1. Ada", if the list is numbered so."""
    dotted = [(number, re.sub(r"^\s*([0-9]{1,3})\s", r"\1. ", text)) for number, text in lines]
    return dotted if len(set(dotted) - set(lines)) > 1 else lines


def _count_titles(lines: NumberedLines) -> int:
    """Return how many lines stand above a list with no header, and are plainly unlike its names."""
    bulleted = [index for index, (_number, text) in enumerate(lines) if re.match(_BULLET, text)]
    if bulleted and 2 * len(bulleted) > len(lines) - bulleted[0]:
        return bulleted[0]
    if len(lines) < 3:
        return 0
    # "Maths homework" and "Biology 101" are titles above names that are not written so.
    others = [(index, text) for index, (_, text) in enumerate(lines) if not _is_label(text)]
    is_odd = [bool(re.search("[0-9:]|[A-Z].* [a-z]+$", text)) for _index, text in others]
    if len(others) > 2 and is_odd[0] and not any(is_odd[1:]):
        return others[1][0]
    title, first, last = lines[0][0], lines[1][0], lines[-1][0]
    stands_apart = first > title + 1 and last - first == len(lines) - 2
    return 1 if stands_apart else 0


def _is_label(text: str) -> bool:
    words = [word for word in name_words(text) if len(word) > 1 and not word.isdigit()]
    is_label_word = [bool(re.fullmatch(_LABEL_WORD, word)) for word in words if word != "student"]
    is_form = bool(re.fullmatch("[0-9]{1,2}[A-Za-z]", text))
    return is_form or text.endswith(":") or (any(is_label_word) and all(is_label_word))


def _students_among(source: Source, rows: list[_Row]) -> list[_Row]:
    """Leave out the labels and the rows with no name. Refuse a row that may be a heading.

    Only a row that is unlike the rest is doubted, so boards can be dealt to "Team 1" and "Team 2".
    """
    named = [row for row in rows if row.name]
    students = [row for row in named if not _is_label(row.name)] or named
    doubtful = [row for row in students if re.search(rf"(?i)\b({_PART_OF_CLASS})\b", row.name)]
    for row in doubtful:
        if not row.is_entry and doubtful != students:
            raise _unclear(source, row)
    return students


def _unclear(source: Source, row: _Row) -> InputError:
    advice = "if it is, put # before it; if it is a student, put a number, as in '1. Ada'"
    return source.error(row.line, f"{quoted(row.name)} may be a heading: {advice}")


def _rows(source: Source, lines: NumberedLines, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's fields, with the number of the line on which it begins."""
    reader = csv.reader((f"{text}\n" for _, text in lines), delimiter=separator, strict=True)
    while reader.line_num < len(lines):
        number, _text = lines[reader.line_num]
        try:
            yield number, next(reader)
        except csv.Error as error:
            raise source.error(number, f"check the quotes in this row: {error}") from None


def _listed(source: Source, lines: NumberedLines) -> Iterator[_Row]:
    lines = _with_bullets(lines)
    bulleted = {number for number, text in lines if re.match(_BULLET, text)}
    is_numbered = 2 * len(bulleted) > len(lines)
    bare = [(number, re.sub(f"^{_BULLET}", "", text).strip()) for number, text in lines]
    for number, fields in _rows(source, bare, ","):
        name = " ".join(",".join(fields).strip(",; ").split())
        if not re.fullmatch(_ONE_NAME, name) or "\t" in "".join(fields):
            cause = "write one name a line, or put a header with 'Name' above these columns"
            raise source.error(number, cause)
        row = _Row(number, name, is_entry=number in bulleted)
        if is_numbered and not row.is_entry and not _is_label(name):
            raise _unclear(source, row)
        yield row


def _tabled(source: Source, lines: NumberedLines) -> Iterator[_Row]:
    header_line, header = lines[0]
    separator = next((character for character in "\t;" if character in header), ",")
    rows = _rows(source, lines, separator)
    _, headings = next(rows)
    if not any(headings[1:]):
        yield from _listed(source, lines[1:])
        return
    columns = _columns(headings)
    try:
        name_columns = _name_columns(columns)
    except InputError as error:
        raise source.error(header_line, str(error)) from None
    joiner = " " if name_columns == sorted(name_columns) else ", "  # "Ada Byron" or "Byron, Ada"
    for number, fields in rows:
        if any(fields[len(headings) :]):
            raise source.error(number, f"this row has more than the {len(headings)} columns above")
        texts = dict(enumerate(" ".join(field.split()) for field in fields))
        parts = [texts[column] for column in sorted(name_columns) if texts.get(column)]
        identity, role = (texts.get(columns.get(holds, [-1])[0], "") for holds in ("id", "role"))
        if not parts and "@" in "".join(fields):
            raise source.error(number, "this row has no name")
        name = "" if re.search(_STAFF, role) else joiner.join(parts)
        yield _Row(number, name, identity, is_entry=sum(map(bool, texts.values())) > len(parts))


def _name_columns(columns: dict[str, list[int]]) -> list[int]:
    """Return the columns of the first name and the surname, or the one column of whole names."""
    for wanted in (
        ("first", "last"),
        ("full",),
        ("first", "name"),  # beside either half, "Name" is the other
        ("name", "last"),
        ("name",),
        ("student",),
        ("first",),
    ):
        if all(holds in columns for holds in wanted):
            found = [column for holds in wanted for column in columns[holds]]
            if len(found) > len(wanted):
                raise InputError("two columns have the same heading: keep the students' own")
            return found
    raise InputError("no column is headed 'Name' or 'First name': rename the one that has them")


def _told_apart(students: list[_Row]) -> list[_Row]:
    """Add their ID to the name of students who share it, or else a number."""
    by_key = defaultdict(list)
    for student in students:
        by_key[name_key(student.name)].append(student)
    told = []
    for namesakes in by_key.values():
        for count, student in enumerate(namesakes, 1):
            if len(namesakes) > 1:
                student = student._replace(name=f"{student.name} {student.id or count}")
            told.append(student)
    return sorted(told)


def _fault(name: str) -> str | None:
    """Return why this cannot be a student's name, and a file's on every system, or None."""
    if not name_words(name):
        return "this row has no name"
    if {"full", "name", "student"} & _columns([name]).keys():
        return "this is a second header: keep one"
    if UNDECODED in name:
        return f"{quoted(name)} is not in UTF-8: save the list as UTF-8, or CSV UTF-8"
    cannot = f"{quoted(name)} cannot be a file's name"
    if forbidden := re.search(_FORBIDDEN, name):
        return f"{cannot}: take out the {quoted(forbidden[0])}"
    if name.startswith("."):
        return f"{cannot}: take out the dot at its start"
    if re.fullmatch(_WINDOWS_DEVICE, name):
        return f"{cannot} on Windows: add a surname or an initial"
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        return f"{cannot}: it is longer than {_LONGEST_NAME_BYTES} bytes"
    return None


class Student:
    def __init__(self, name: str) -> None:
        self.name = name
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


def _words(text: str) -> list[str]:
    return name_words(re.sub(_COPY_NUMBER, " ", text)) + re.findall(_COPY_NUMBER, text)


def named_in(path: str, students: list[Student]) -> list[Student]:
    """A file that is named just as a student's board is theirs, unless a folder names another."""
    named = _all_named_in(path, students)
    stem = PurePosixPath(path).stem
    exact = [student for student in named if name_key(student.name) == name_key(stem)]
    return exact if exact and named == _all_named_in(stem, students) else named


def _all_named_in(path: str, students: list[Student]) -> list[Student]:
    in_order = _words(re.sub("(?<=[a-z])(?=[A-Z])", " ", path))  # as in "AdaByronWeek1"
    in_order += _words(path)
    words = set(in_order)
    for word in list(words):
        if unicodedata.east_asian_width(word[0]) == "W":  # Chinese has no spaces between words
            words.update(word[first:end] for end in range(len(word) + 1) for first in range(end))
    named = [student for student in students if student.is_named_by(words, in_order)]
    # "Mary Ann Lee.txt" has all the names of Ann Lee too, but Mary Ann Lee has no other to give.
    named = [student for student in named if not any(student.names < b.names for b in named)]
    if all(student.names == named[0].names for student in named):  # as Li Wei and Wei Li have
        return [student for student in named if name_key(student.name) in name_key(path)] or named
    return named
