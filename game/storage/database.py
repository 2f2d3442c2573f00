"""The SQLite file: opening it, its schema, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from game.model.errors import printable
from game.storage.errors import NewerStore, StoreError

T = TypeVar("T")

# In games, turn orders the saves, and abandoned means left for another game.
# Entry N takes a store from version N to N + 1. A released entry is never edited.
_MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            token TEXT NOT NULL,
            turn INTEGER NOT NULL UNIQUE,
            played REAL NOT NULL,
            rows INTEGER NOT NULL,
            cols INTEGER NOT NULL,
            traps INTEGER NOT NULL,
            treasures INTEGER NOT NULL,
            deal TEXT NOT NULL,
            daily TEXT,
            name TEXT,
            status TEXT NOT NULL,
            abandoned INTEGER NOT NULL,
            score INTEGER NOT NULL,
            seconds REAL NOT NULL,
            assisted INTEGER NOT NULL,
            moves INTEGER NOT NULL,
            header TEXT NOT NULL
        )""",
        "CREATE TABLE layouts (game INTEGER PRIMARY KEY, text TEXT NOT NULL)",
        """CREATE TABLE moves (
            game INTEGER NOT NULL,
            first INTEGER NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (game, first)
        ) WITHOUT ROWID""",
        "CREATE INDEX unfinished ON games (turn) WHERE status = 'playing'",
        "CREATE INDEX dailies ON games (daily) WHERE daily IS NOT NULL",
        "CREATE INDEX shipped ON games (name) WHERE name IS NOT NULL",
    ),
)
VERSION = len(_MIGRATIONS)

_PATIENCE_SECONDS = 3.0
_SIDE_FILES = ("-wal", "-shm", "-journal")


class _Damaged(Exception):
    pass


class Database:
    def __init__(self, path: str, tell: Callable[[str], object]) -> None:
        self.path = os.path.abspath(path)
        self._tell = tell
        self._patience = _PATIENCE_SECONDS
        self._connection: sqlite3.Connection | None = None
        self._file_id = 0

    def be_patient(self, seconds: float = _PATIENCE_SECONDS) -> None:
        """Set how long to wait for another program's write."""
        if seconds != self._patience:
            self._patience = seconds
            self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def read(self, query: Callable[[sqlite3.Connection], T], default: T) -> T:
        """Run a query, or give the default if nothing has been stored yet."""
        try:
            return self._transact("BEGIN", query)
        except NewerStore:
            raise
        except StoreError as error:
            # Even reading needs a side file, which a full or read-only folder cannot take.
            try:
                return self._read_as_it_lies(query, default)
            except sqlite3.Error:
                raise error from None

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change whole, or not at all."""
        return self._transact("BEGIN IMMEDIATE", change)

    def _transact(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return self._attempt(begin, work)
            except _Damaged:
                self._set_aside()
                return self._attempt(begin, work)
        except NewerStore:
            raise
        except (OSError, sqlite3.Error, _Damaged) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise StoreError(f"{printable(self.path)}: {printable(cause)}") from None

    def _attempt(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            connection = self._connect()
            with connection:
                connection.execute(begin)
                self._version(connection)  # another program may have upgraded it meanwhile
                return work(connection)
        except BaseException as error:
            self.close()
            # SQLite reports a corrupt file by the base class alone.
            if type(error) is sqlite3.DatabaseError or (
                isinstance(error, sqlite3.OperationalError)
                and str(error).startswith(("no such", "Could not decode", "unsupported file"))
            ):
                raise _Damaged(error) from None
            raise

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._file_id == _file_id(self.path):
            return self._connection
        self.close()
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        self._connection = sqlite3.connect(self.path, timeout=self._patience, isolation_level=None)
        self._file_id = _file_id(self.path)
        if self._version(self._connection) < VERSION:
            self._migrate(self._connection)
        # With a write-ahead log this survives a kill, and a move does not wait for the disk.
        self._connection.execute("PRAGMA synchronous = NORMAL")
        return self._connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise NewerStore(
                f"{printable(self.path)} is from a newer Trapsweeper, and is left untouched: "
                "upgrade to use it"
            )
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN")
            tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            if tables and self._version(connection) <= 0:
                raise _Damaged("not a store of this game")
        self._use_write_ahead_log(connection)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statements in _MIGRATIONS[max(0, self._version(connection)) :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")

    def _use_write_ahead_log(self, connection: sqlite3.Connection) -> None:
        # SQLite does not wait by itself here when two games make the store at the same moment.
        deadline = time.monotonic() + self._patience
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _read_as_it_lies(self, query: Callable[[sqlite3.Connection], T], default: T) -> T:
        connection = sqlite3.connect(f"{Path(self.path).as_uri()}?immutable=1", uri=True)
        try:
            return query(connection) if self._version(connection) else default
        finally:
            connection.close()

    def _set_aside(self) -> None:
        if self._file_id != _file_id(self.path):
            return  # another game has done it already
        aside = f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        for ending in (*_SIDE_FILES, ""):
            if os.path.exists(self.path + ending):
                os.rename(self.path + ending, aside + ending)
        self._tell(f"The saved games were damaged, and are set aside as {printable(aside)}.")


def _file_id(path: str) -> int:
    try:
        return os.stat(path).st_ino
    except FileNotFoundError:
        return 0
