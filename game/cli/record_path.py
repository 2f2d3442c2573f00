"""Checking the --record path before play begins, so that a bad path loses no file and no game."""

import os
import sys

from game.formats.record import check_version, is_record
from game.formats.source import STDIN, Source
from game.model.errors import InputError, printable
from game.storage.catalog import SCRIPT_EXTENSION, find_file
from game.storage.files import is_open_as, is_stream
from game.storage.folders import settings_path, store_path

_SQLITE_SUFFIXES = ("", "-wal", "-shm")  # a database is up to three files


def check_record_path(path: str, board: str | None, moves: str | None) -> None:
    """Raise unless a record can safely be written to `path`.

    `board` and `moves` are the values of --board and --moves.
    """
    option = f"--record {printable(path)}"
    if path in ("", STDIN) or os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise InputError(f"{option}: give the name of a file to write")
    if os.path.isfile(path):
        use = _other_use(path, board, moves)
        if use:
            raise InputError(f"{option} would overwrite {use}: choose another name")
    if is_stream(path):
        return  # a pipe or a device, such as /dev/stdout, has no folder to check
    exists = os.path.exists(path)
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder):
        raise InputError(f"{option}: there is no folder {printable(folder)}")
    if not os.access(folder, os.W_OK) or (exists and not os.access(path, os.W_OK | os.R_OK)):
        raise InputError(f"{option}: you may not write there")
    if exists:
        _refuse_newer_record(path)


def _other_use(path: str, board: str | None, moves: str | None) -> str | None:
    """Return what else the game uses an existing file for, in words, or None."""
    # Each path that the game uses, with the words for it.
    uses = {store_path() + suffix: "your saved games" for suffix in _SQLITE_SUFFIXES}
    uses[settings_path()] = "your settings"
    if board:
        uses[find_file(board)] = "the --board file"
    if moves:
        uses[find_file(moves, SCRIPT_EXTENSION)] = "the --moves file"
    for file, use in uses.items():
        if os.path.exists(file) and os.path.samefile(file, path):
            return use
    if is_open_as(path, sys.stdin):
        return "the file on standard input"
    return None


def _refuse_newer_record(path: str) -> None:
    """Raise if the file is a record in a format that this release does not know."""
    with Source.open(path) as source:
        try:
            holds_record = is_record(source)
        except InputError:
            return  # it is not text, so it is no record
        if holds_record:
            check_version(source)
