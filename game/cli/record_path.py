"""Refusing a --record path now, before it costs a file or a whole game."""

import os
import sys

from game.formats.record import check_version, is_record
from game.formats.source import STDIN, Source
from game.model.errors import InputError, printable
from game.storage.catalog import SCRIPT, find_file
from game.storage.files import is_open_as, is_stream
from game.storage.folders import settings_path, store_path


def check_record_path(path: str, board: str | None, moves: str | None) -> None:
    option = f"--record {printable(path)}"
    if path in ("", STDIN) or os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise InputError(f"{option}: give the name of a file to write")
    if os.path.isfile(path):
        _refuse_file_in_use(option, path, board, moves)
    if is_stream(path):
        return
    exists = os.path.exists(path)
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder):
        raise InputError(f"{option}: there is no folder {printable(folder)}")
    if not os.access(folder, os.W_OK) or (exists and not os.access(path, os.W_OK | os.R_OK)):
        raise InputError(f"{option}: you may not write there")
    if exists:
        _refuse_newer_record(path)


def _refuse_file_in_use(option: str, path: str, board: str | None, moves: str | None) -> None:
    in_use = {store_path() + ending: "your saved games" for ending in ("", "-wal", "-shm")}
    in_use[settings_path()] = "your settings"
    if board:
        in_use[find_file(board)] = "the --board file"
    if moves:
        in_use[find_file(moves, SCRIPT)] = "the --moves file"
    clashes = [
        what
        for file, what in in_use.items()
        if os.path.exists(file) and os.path.samefile(file, path)
    ]
    if is_open_as(path, sys.stdin):
        clashes.append("the file on standard input")
    if clashes:
        raise InputError(f"{option} would overwrite {clashes[0]}: choose another name")


def _refuse_newer_record(path: str) -> None:
    """Raise if the file is a record that this version could not write again."""
    with Source.open(path) as source:
        try:
            holds_record = is_record(source)
        except InputError:
            return
        if holds_record:
            check_version(source)
