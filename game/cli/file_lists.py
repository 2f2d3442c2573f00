"""Turning the files, folders and patterns on a command line into a list of paths."""

import os
from collections.abc import Sequence
from glob import glob

from game.formats.source import STDIN
from game.model.errors import InputError, printable
from game.storage.catalog import find_file

# How the names of hidden and temporary files begin, in lower case. Office programs use "~$".
_CLUTTER_PREFIXES = (".", "~$", "thumbs.db", "desktop.ini")


def expand_paths(names: Sequence[str], shipped_extension: str) -> list[str]:
    """Return the names, with each folder or pattern replaced by the files that it stands for.

    The name of a file that ships with the game, such as `classic`, is kept as it is, even if a
    folder has that name too. Only shipped files that end in `shipped_extension` count.
    """
    paths = []
    for name in names:
        if name == STDIN or _is_shipped(name, shipped_extension):
            paths.append(name)
            continue
        for path in _matching_paths(name):
            paths.extend(_files_or_itself(path))
    return paths


def refuse_repeated_stdin(names: Sequence[str | None]) -> None:
    """Raise InputError if more than one of the names stands for standard input."""
    if names.count(STDIN) > 1:
        raise InputError("standard input can be read only once: name files for the rest")


def files_in(folder: str) -> list[str]:
    """Return the paths of a folder's files from A to Z, without hidden files and subfolders."""
    try:
        names = sorted(os.listdir(folder), key=lambda name: (name.casefold(), name))
    except OSError as error:
        raise InputError(f"{printable(folder)}: cannot be read: {error.strerror}") from None
    wanted = [name for name in names if not name.lower().startswith(_CLUTTER_PREFIXES)]
    paths = [os.path.join(folder, name) for name in wanted]
    return list(filter(os.path.isfile, paths))


def _is_shipped(name: str, extension: str) -> bool:
    return find_file(name, extension) != name  # `find_file` changes only a shipped file's name


def _matching_paths(name: str) -> list[str]:
    """Expand a name such as `*.txt`, which the shells of Windows leave to the program."""
    if os.path.lexists(name):
        return [name]
    return sorted(glob(name)) or [name]


def _files_or_itself(path: str) -> list[str]:
    """Return the files of a folder, or else just the path.

    An empty or unreadable folder is kept too, so that the attempt to read it reports the problem.
    """
    if os.path.isdir(path) and os.access(path, os.R_OK):
        return files_in(path) or [path]
    return [path]
