"""The SQLite file: opening it, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from game.model.errors import printable
from game.storage.errors import NewerStore, StoreError
from game.storage.folders import is_on_network, make_folder_for
from game.storage.schema import MIGRATIONS, STORE_VERSION

T = TypeVar("T")

_PATIENCE_SECONDS = 3.0
_SIDE_FILES = ("-wal", "-shm", "-journal")

# SQLite's words for trouble that lies around the file, not in it.
_NO_SHARED_MEMORY = ("disk I/O", "locking protocol", "unable to open")
_SURROUNDINGS = ("locked", "full", "readonly", *_NO_SHARED_MEMORY)

# Python fails to decode SQLite's message if that quotes damaged text.
_FAILURES = (sqlite3.Error, UnicodeDecodeError)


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
        if not os.path.exists(self.path):
            return default
        try:
            return self._transact("BEGIN", query)
        except NewerStore:
            raise
        except StoreError as error:
            # Even reading needs a side file, which a full or read-only folder cannot take.
            try:
                return self._read_a_copy(query)
            except _FAILURES:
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
        except (OSError, _Damaged, *_FAILURES) as error:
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
            if isinstance(error, _FAILURES) and self._is_damaged(error):
                raise _Damaged(error) from None
            raise

    def _is_damaged(self, error: Exception) -> bool:
        """Whether the file is to blame: it is no longer whole, or its tables are not ours."""
        if _says(error, _SURROUNDINGS):
            return False
        # SQLite reports a corrupt file by the base class alone.
        if type(error) in (sqlite3.DatabaseError, UnicodeDecodeError) or _says(error, ("decode",)):
            return True
        try:
            with closing(self._open()) as found, closing(sqlite3.connect(":memory:")) as model:
                _upgrade(model, 0, self._version(found))
                whole = found.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
                return not whole or _tables(found) != _tables(model)
        except _FAILURES as failure:
            return not _says(failure, _SURROUNDINGS)

    def _open(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=self._patience, isolation_level=None)

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._file_id == _file_id(self.path):
            return self._connection
        self.close()
        make_folder_for(self.path)
        try:
            return self._prepare(log_ahead=not is_on_network(self.path))
        except sqlite3.OperationalError as error:
            if not _says(error, _NO_SHARED_MEMORY):
                raise
        self.close()
        return self._prepare(log_ahead=False)

    def _prepare(self, *, log_ahead: bool) -> sqlite3.Connection:
        """A write-ahead log spares each move a wait for the disk. But it needs shared memory,
        which a network folder lacks."""
        self._connection = connection = self._open()
        self._file_id = _file_id(self.path)
        if not log_ahead:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # which reads a log without it
        with connection:
            connection.execute("BEGIN")
            version = self._version(connection)
            if version <= 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise _Damaged("not a store of this game")
        if not log_ahead:
            connection.execute("PRAGMA journal_mode = DELETE")
            connection.execute("PRAGMA locking_mode = NORMAL")
        elif version <= 0:
            self._start_log(connection)
        if version < STORE_VERSION:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                _upgrade(connection, self._version(connection), STORE_VERSION)
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > STORE_VERSION:
            raise NewerStore(
                f"{printable(self.path)} is from a newer Trapsweeper, and is left untouched: "
                "upgrade to use it"
            )
        return version

    def _start_log(self, connection: sqlite3.Connection) -> None:
        # SQLite does not wait by itself here when two games make the store at the same moment.
        deadline = time.monotonic() + self._patience
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if not _says(error, ("locked",)) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _read_a_copy(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Copy the store and its log to memory, with no lock, and bring that up to date."""
        how = "immutable=1"  # which would overlook a log
        if os.path.exists(f"{self.path}-wal"):
            how = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
        escaped = "".join(f"%{byte:02x}" for byte in os.fsencode(self.path))
        with (
            closing(sqlite3.connect(f"file:{escaped}?{how}", uri=True)) as file,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.backup(copy)
            _upgrade(copy, self._version(copy), STORE_VERSION)
            return query(copy)

    def _set_aside(self) -> None:
        if self._file_id != _file_id(self.path):
            return  # another game has done it already
        aside = f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        for ending in (*_SIDE_FILES, ""):
            if os.path.exists(self.path + ending):
                os.rename(self.path + ending, aside + ending)
        self._tell(f"The saved games were damaged, and are set aside as {printable(aside)}.")


def _upgrade(connection: sqlite3.Connection, version: int, wanted: int) -> None:
    for statements in MIGRATIONS[max(0, version) : wanted]:
        for statement in statements:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {wanted}")


def _tables(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(connection.execute("SELECT name, sql FROM sqlite_master"))


def _says(error: Exception, phrases: tuple[str, ...]) -> bool:
    message = str(error)
    return isinstance(error, sqlite3.OperationalError) and any(each in message for each in phrases)


def _file_id(path: str) -> int:
    try:
        return os.stat(path).st_ino
    except FileNotFoundError:
        return 0
