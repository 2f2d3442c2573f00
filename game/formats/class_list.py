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
_COMMENT = r"\s*#(?![\t;,])"  # but in `#,Name` the `#` is the heading of a column
_EXCEL_SEPARATOR_NOTE = r"\s*sep=.$"  # such as `sep=;`

# A heading is a header's name for one column. These are in lower case, with no spaces.
_WHOLE_NAME_HEADINGS = ("fullname", "studentname", "name", "names", "student", "students", "pupil")
_FIRST_NAME_HEADINGS = ("firstname", "givenname", "forename", "first", "name")
_SURNAME_HEADINGS = ("surname", "lastname", "familyname", "last")
# Headings that count on their own. "First" and "Last" do not, since each could be a person's name.
_LONE_HEADINGS = (*_WHOLE_NAME_HEADINGS, "firstname", "surname", "lastname")
# Headings that a table may also hold as data, as in the row `Ada,Student` under `Name,Role`.
_ROLES = ("student", "students", "pupil")

_MOST_PARTS = 2  # as in "Surname, Name"
_LONGEST_NAME_BYTES = 200  # leaves room for an extension in the usual limit of 255 bytes

# What Windows, macOS or Linux would refuse in a file's name, or read as a path.
_FORBIDDEN_CHARACTERS = '/\\:*?"<>|'
_WINDOWS_DEVICE_NAME = r"""(?ix)
    (?: con | prn | aux | nul | conin\$ | conout\$
      | (?:com|lpt) [0-9\u00b9\u00b2\u00b3]  # a digit, or a superscript 1, 2 or 3
    )
    [ ]* (?: \. .* )?                        # an extension makes no difference
"""


class _Header(NamedTuple):
    """What a header says about where the lines below it keep their names."""

    separator: str
    name_columns: tuple[int, ...]  # the name's column, or the first name's and the surname's
    is_one_column: bool = False  # if so, a whole line is one name, even if it has a comma


def name_key(name: str) -> str:
    """Return a key for comparing names, which ignores case and takes `_` and `,` for spaces."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.sub("[_,]", " ", folded).split())


def read_class_list(source: Source) -> list[str]:
    """Return the names in order. Raise if one is there twice, or cannot be a file's name."""
    source.set_limit(MIB, "a list of names")
    names: list[str] = []
    line_of_key: dict[str, int] = {}
    header = None
    for number, line in source:
        if _is_skipped(line):
            continue
        try:
            if not names and header is None:
                header = _read_header(line)
                if header:
                    continue
            elif _is_misplaced_header(line, header):
                raise InputError("this is a header: put '# ' before it, or before the lines above")
            name = _name_on(line, header)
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


def _is_skipped(line: str) -> bool:
    is_blank = not line.strip(f' "{_SEPARATORS}')
    return is_blank or bool(re.match(_COMMENT, line) or re.match(_EXCEL_SEPARATOR_NOTE, line))


def _read_header(line: str) -> _Header | None:
    """Return what a line says as a header, or None if it has no heading for names."""
    separator = _separator_of(line)
    fields = _fields(line, separator)
    columns = _find_name_columns([_as_heading(field) for field in fields])
    if not columns:
        return None
    return _Header(separator, columns, is_one_column=not any(fields[1:]))


def _is_misplaced_header(line: str, header: _Header | None) -> bool:
    """Return whether a line below the first is a header, as under a title or in a second table.

    `header` is the list's own header, from its first line, or None.
    """
    headings = [_as_heading(field) for field in _fields(line, _separator_of(line))]
    if header and not header.is_one_column:
        headings = [
            heading
            for column, heading in enumerate(headings)
            if column in header.name_columns or heading not in _ROLES
        ]
    return bool(_find_name_columns(headings))


def _as_heading(field: str) -> str:
    """Turn "First Name" or "first_name" into "firstname"."""
    return "".join(filter(str.isalnum, field.lower()))


def _find_name_columns(headings: list[str]) -> tuple[int, ...]:
    """Return the columns of the first name and the surname, or the one column of names, or ()."""
    first_name = _find_column(headings, _FIRST_NAME_HEADINGS)
    surname = _find_column(headings, _SURNAME_HEADINGS)
    if first_name is not None and surname is not None:
        return first_name, surname
    column = _find_column(headings, _LONE_HEADINGS)
    return () if column is None else (column,)


def _find_column(headings: list[str], wanted: tuple[str, ...]) -> int | None:
    """Return the column of the first of the `wanted` headings that is present, or None."""
    return next((headings.index(heading) for heading in wanted if heading in headings), None)


def _name_on(line: str, header: _Header | None) -> str:
    """Return the name on a line. `header` is None if the list has none."""
    if header and not header.is_one_column:
        return _name_in_table(line, header)
    parts = [field for field in _fields(line, _separator_of(line)) if field]
    if len(parts) > _MOST_PARTS:
        raise InputError("write one name a line, or put a header with 'name' above these columns")
    return ", ".join(parts)


def _name_in_table(line: str, header: _Header) -> str:
    """Return "Ada Byron", or "Byron, Ada" if the surname's column comes first."""
    fields = _fields(line, header.separator)
    parts = [
        field for column, field in enumerate(fields) if field and column in header.name_columns
    ]
    is_surname_first = header.name_columns[-1] < header.name_columns[0]
    return (", " if is_surname_first else " ").join(parts)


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
    if re.fullmatch(_WINDOWS_DEVICE_NAME, name):
        raise InputError(f"{cannot} on Windows: add a surname or an initial")
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        raise InputError(f"{cannot}: it is longer than {_LONGEST_NAME_BYTES} bytes")
