"""Reading a list of students' names, for `deal --names`, which names a board file after each.

A list has one name a line. It may come from a spreadsheet, under a header that names its columns.
"""

import csv
import re
import unicodedata
from typing import NamedTuple

from game.formats.source import MIB, UNDECODED, Source
from game.model.errors import InputError, quoted

_SEPARATORS = "\t;,"  # the first of these that a line holds is its separator
_SKIPPED_LINE = r"\s*(#(?![\t;,])|sep=.$)"  # a comment, or Excel's note of its separator

_WHOLE_NAME_HEADINGS = ("fullname", "studentname", "name", "names", "student", "students", "pupil")
_FIRST_NAME_HEADINGS = ("firstname", "givenname", "forename", "first", "name")
_SURNAME_HEADINGS = ("surname", "lastname", "familyname", "last")

_MOST_PARTS = 2  # as in "Surname, Name"
_LONGEST_NAME_BYTES = 200  # with its extension, it must fit the 255 of most file systems

# What Windows, macOS or Linux would refuse in a file's name, or read as a path or a device.
_FORBIDDEN_CHARACTERS = '/\\:*?"<>|'
_DEVICE_NAME = r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9\u00b9\u00b2\u00b3]) *(\..*)?"


class _Columns(NamedTuple):
    """Where a table keeps its names."""

    separator: str
    indexes: list[int]  # the column of the name, or of its two parts; [] if there is no other
    joiner: str = " "  # what to put between the two parts


def name_key(name: str) -> str:
    """Return a key for comparing names, which ignores case and takes `_` and `,` for spaces."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub("[_,]", " ", folded).split())


def read_class_list(source: Source) -> list[str]:
    """Return the names in order. Raise if one is there twice, or cannot be a file's name."""
    source.set_limit(MIB, "a list of names")
    names: list[str] = []
    line_of_key: dict[str, int] = {}
    columns = None
    for number, line in source:
        if re.match(_SKIPPED_LINE, line) or not line.strip(f' "{_SEPARATORS}'):
            continue
        try:
            header = _read_header(line)
            if header and (names or columns):
                raise InputError("this is a header: put '# ' before it, or before the lines above")
            if header:
                columns = header
                continue
            name = _name_on(line, columns)
            _check_file_name(name)
        except (InputError, csv.Error) as error:
            raise source.error(number, str(error)) from None
        earlier = line_of_key.setdefault(name_key(name), number)
        if earlier != number:
            cause = f"{quoted(name)} is on line {earlier} too: add an initial to tell them apart"
            raise source.error(number, cause)
        names.append(name)
    if not names:
        raise source.error(None, "there are no names in it: write one a line")
    return names


def _read_header(line: str) -> _Columns | None:
    """Return the columns of names that a line heads, or None if it is no header."""
    separator = _separator_of(line)
    headings = [re.sub(r"[\W_]", "", field.lower()) for field in _fields(line, separator)]
    first_name = _find_column(headings, _FIRST_NAME_HEADINGS)
    surname = _find_column(headings, _SURNAME_HEADINGS)
    if first_name is not None and surname is not None:
        joiner = ", " if surname < first_name else " "
        return _Columns(separator, sorted((first_name, surname)), joiner)
    # "First" or "Last" alone is not taken for a header, since it may be someone's name.
    column = _find_column(headings, (*_WHOLE_NAME_HEADINGS, "firstname", "surname", "lastname"))
    if column is None:
        return None
    is_only_column = not any(headings[:column] + headings[column + 1 :])
    return _Columns(separator, [] if is_only_column else [column])


def _find_column(headings: list[str], wanted: tuple[str, ...]) -> int | None:
    """Return the column of the first of the `wanted` headings that is present, or None."""
    return next((headings.index(heading) for heading in wanted if heading in headings), None)


def _name_on(line: str, columns: _Columns | None) -> str:
    """Return the name on a line. `columns` is None if the list has no header."""
    if columns and columns.indexes:
        fields = dict(enumerate(_fields(line, columns.separator)))  # a row may be short
        parts = [fields.get(index, "") for index in columns.indexes]
        return columns.joiner.join(filter(None, parts))
    parts = list(filter(None, _fields(line, _separator_of(line))))
    if len(parts) > _MOST_PARTS:
        raise InputError("write one name a line, or put a header with 'name' above these columns")
    return ", ".join(parts)


def _separator_of(line: str) -> str:
    return next((character for character in _SEPARATORS if character in line), ",")


def _fields(line: str, separator: str) -> list[str]:
    fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [" ".join(field.split()) for field in fields]


def _check_file_name(name: str) -> None:
    """Raise unless the name, with an extension, is an ordinary file's name on every system."""
    if not name_key(name):
        raise InputError("this row has no name")
    if UNDECODED in name:
        raise InputError(f"{quoted(name)} is not in UTF-8: save the list as UTF-8, or CSV UTF-8")
    cannot = f"{quoted(name)} cannot be a file's name"
    for character in name:
        is_control = unicodedata.category(character) == "Cc"
        if character in _FORBIDDEN_CHARACTERS or is_control:
            raise InputError(f"{cannot}: take out the {quoted(character)}")
    if name.startswith("."):
        raise InputError(f"{cannot}: take out the dot at its start")
    if re.fullmatch(_DEVICE_NAME, name):
        raise InputError(f"{cannot} on Windows: add a surname or an initial")
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        raise InputError(f"{cannot}: it is longer than {_LONGEST_NAME_BYTES} bytes")
