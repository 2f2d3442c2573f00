"""Refusing a --record path now, before it costs a file or a whole game."""

import os

from game.formats.record import check_version, is_record
from game.formats.source import STDIN, Source
from game.model.errors import InputError, printable
from game.storage.catalog import SCRIPT, find_file
from game.storage.files import is_stream, store_path


def check_record_path(path: str, board: str | None, moves: str | None) -> None:
    option = f"--record {printable(path)}"
    if path in ("", STDIN) or os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise InputError(f"{option}: give the name of a file to write")
    if is_stream(path):
        return
    exists = os.path.exists(path)
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder):
        raise InputError(f"{option}: there is no folder {printable(folder)}")
    if not os.access(folder, os.W_OK) or (exists and not os.access(path, os.W_OK)):
        raise InputError(f"{option}: you may not write there")

    if exists and os.access(path, os.R_OK):
        _refuse_newer_record(path)

    precious: dict[str, str | int] = {"your saved games": store_path()}
    if board:
        precious["the --board file"] = find_file(board)
    if moves:
        precious["the --moves file"] = 0 if moves == STDIN else find_file(moves, SCRIPT)
    for what, file in precious.items():
        if exists and os.path.exists(file) and os.path.samestat(os.stat(file), os.stat(path)):
            raise InputError(f"{option} would overwrite {what}: choose another name")


def _refuse_newer_record(path: str) -> None:
    """Raise if the file is a record that this version could not write again."""
    with Source.open(path) as source:
        try:
            holds_record = is_record(source)
        except InputError:
            return
        if holds_record:
            check_version(source)
