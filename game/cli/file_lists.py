"""Turning the files, folders and patterns on a command line into a list of paths."""

import os
from collections.abc import Sequence
from glob import glob

from game.formats.source import STDIN
from game.model.errors import InputError
from game.storage.catalog import find_file

# How the names of hidden and temporary files begin, in lower case. Office programs use "~$".
_CLUTTER = (".", "~$", "thumbs.db", "desktop.ini")


def expand_paths(names: Sequence[str], extension: str, *, subfolders: bool = False) -> list[str]:
    """Return the names, with each folder or pattern replaced by the files that it stands for.

    The name of a shipped file with this extension is kept, even if a folder has that name too.
    So is a name that stands for no file, so that the attempt to read it says why.
    """
    paths = []
    for name in names:
        if name == STDIN or find_file(name, extension) != name:
            paths.append(name)
            continue
        # The shells of Windows leave `*.txt` to the program.
        for path in [name] if os.path.lexists(name) else sorted(glob(name)) or [name]:
            paths += files_in(path, subfolders=subfolders) or [path]
    return paths


def files_in(folder: str, *, subfolders: bool = False) -> list[str]:
    """Return a folder's files from A to Z, less hidden ones, or none if it is no folder."""
    paths = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if subfolders and not name.startswith(_CLUTTER)]
        wanted = [name for name in files if not name.lower().startswith(_CLUTTER)]
        paths += [os.path.join(parent, name) for name in wanted]
    return sorted(filter(os.path.isfile, paths), key=lambda path: (path.casefold(), path))


def refuse_repeated_stdin(names: Sequence[str | None]) -> None:
    if names.count(STDIN) > 1:
        raise InputError("standard input can be read only once: name files for the rest")
