"""Reading a class's names, for `deal --names`, which names a board file after each.

A list is a table whose header says which columns have the names, or else it has one name a line.
"""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.formats.source import MIB, UNDECODED, NumberedLines, Source
from game.model.errors import InputError, quoted

_SKIPPED = r"""(?x)
      [\s",;]* $         # a blank line, or an empty row
    | \s* \# (?![\t;,])  # a comment; but in `#,Name` the `#` is a heading
    | sep=. $            # Excel's note of its separator
"""
_BULLET = r"\s*(?:[0-9]+[.)]\s*|[-*\u2022]\s+)"  # as in "1. Ada" or "- Ada"
_ONE_NAME = r"[^,;\t@]+(?:, [^,;\t@0-9]+)?"  # "Ada Byron" or "Byron, Ada", but no second column

# What a column holds, by its heading without accents, spaces, or a word for "student".
_STUDENT = r"^(?:student|pupil|learner|child(?=.))(?:s(?!urname))?"
_HEADINGS = {
    "first": r"(?:first|given|fore)(?:names?)?|vorname|prenom|voornaam",
    "last": r"(?:last|family|sur)(?:names?)?|nachname|familienname|apellidos?|achternaam",
    "full": r"fullname",
    "name": r"names?|nom|nombre|naam",
    "student": r"",
    "id": r"(?:sis|user)?id(?:number)?|number|no|nr",
}

_LONGEST_NAME_BYTES = 200  # leaves room for an extension in the usual limit of 255 bytes
_FORBIDDEN = r'[/\\:*?"<>|\x00-\x1f\x7f-\x9f]'  # in a file's name, on some system
_WINDOWS_DEVICE = r"(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\..*)?"


class _Student(NamedTuple):
    line: int
    name: str
    id: str = ""


def name_key(name: str) -> str:
    """Return a key that is equal for names which could be taken for the same file's."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub("[_,]", " ", folded).split())


def name_words(text: str) -> list[str]:
    """Return the words and numbers in a name or a path, in lower case and without accents."""
    letters = "".join(map(_plain_letter, unicodedata.normalize("NFKD", text.casefold())))
    return re.findall(r"\d+|[^\d ]+", letters)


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
        lines = _with_bullets(lines)
        titles = _count_titles(lines)
        students = list(_listed(source, lines[titles:]))
    else:
        titles = header_at
        students = list(_tabled(source, lines[header_at:]))
    source.passed_over.update(lines[:titles])
    if not students:
        raise source.error(None, "there are no names in it: write one a line")

    line_of_key: dict[str, int] = {}
    names = []
    for line, name, _id in _told_apart(students):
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


def _with_bullets(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Turn "1 Ada" into "1. Ada", if the list is numbered so."""
    dotted = [(number, re.sub(r"^\s*([0-9]{1,3})\s", r"\1. ", text)) for number, text in lines]
    return dotted if len(set(dotted) - set(lines)) > 1 else lines


def _count_titles(lines: NumberedLines) -> int:
    """Return how many lines stand above a list with no header, and are plainly unlike its names."""
    for index, (_number, text) in enumerate(lines):
        if re.match(_BULLET, text):
            return index
    if len(lines) < 3:
        return 0
    (title_line, _title), *rest = lines
    first_line, last_line = rest[0][0], rest[-1][0]
    stands_apart = first_line > title_line + 1 and last_line - first_line == len(rest) - 1
    # "Class 7B" and "Maths homework" are titles above names that are not written so.
    has_label = [bool(re.search("[0-9:]|[A-Z].* [a-z]+$", text)) for _number, text in lines]
    return 1 if stands_apart or (has_label[0] and not any(has_label[1:])) else 0


def _rows(source: Source, lines: NumberedLines, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's fields, with the number of the line on which it begins."""
    reader = csv.reader((f"{text}\n" for _, text in lines), delimiter=separator, strict=True)
    while reader.line_num < len(lines):
        number, _text = lines[reader.line_num]
        try:
            yield number, next(reader)
        except csv.Error as error:
            raise source.error(number, f"check the quotes in this row: {error}") from None


def _listed(source: Source, lines: NumberedLines) -> Iterator[_Student]:
    bare = [(number, re.sub(f"^{_BULLET}", "", text).strip()) for number, text in lines]
    for number, fields in _rows(source, bare, ","):
        name = ",".join(fields).strip(",; ")
        if not re.fullmatch(_ONE_NAME, name):
            cause = "write one name a line, or put a header with 'Name' above these columns"
            raise source.error(number, cause)
        yield _Student(number, " ".join(name.split()))


def _tabled(source: Source, lines: NumberedLines) -> Iterator[_Student]:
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
        identity = texts.get(columns["id"][0], "") if "id" in columns else ""
        yield _Student(number, joiner.join(parts), identity)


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


def _told_apart(students: list[_Student]) -> list[_Student]:
    """Add their ID to the name of students who share it, or else a number."""
    by_key = defaultdict(list)
    for student in students:
        by_key[name_key(student.name)].append(student)
    told = []
    for key, namesakes in by_key.items():
        for count, student in enumerate(namesakes, 1):
            if key and len(namesakes) > 1:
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
