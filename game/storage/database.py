"""The store's SQLite file: opening and upgrading it, and coping when it cannot be used.

The *store* is the file of saved games. It normally has a write-ahead log (WAL), with which a save
need not wait for the disk. WAL needs shared memory, which SQLite keeps in a file beside the store.
Shared memory does not work in a network folder, and its file cannot be created on a full disk. In
both cases the store uses a rollback journal instead. Outside a network folder, each new connection
tries WAL again.
"""

import os
import sqlite3
import time
import urllib.parse
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from game.model.errors import printable
from game.storage.errors import NewerStore, StoreError
from game.storage.folders import is_on_network, make_folder_for
from game.storage.schema import MIGRATIONS, STORE_VERSION

T = TypeVar("T")

_USUAL_LOCK_TIMEOUT = 3.0  # seconds
_RETRY_SECONDS = 0.01
_SIDE_FILE_SUFFIXES = ("-wal", "-shm", "-journal")  # of the files that SQLite keeps beside a store

# Phrases from SQLite's messages. None of these troubles means that the file is damaged.
_NO_SHARED_MEMORY = ("disk I/O", "locking protocol", "unable to open")
_NOT_DAMAGE = ("locked", "full", "readonly", *_NO_SHARED_MEMORY)

# Python raises UnicodeDecodeError if SQLite's message quotes damaged text.
_SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError)


class _Damaged(Exception):
    """The file is corrupt, or is not a store of this game."""


class Database:
    """Runs transactions on the store, opening it when needed. Failures raise StoreError.

    A read or a write upgrades an older store. If either finds the file damaged, it renames the
    file, begins a new one, and calls `tell` with a message for the player.
    """

    def __init__(self, path: str, tell: Callable[[str], object]) -> None:
        self.path = os.path.abspath(path)
        self._tell = tell
        self._lock_timeout = _USUAL_LOCK_TIMEOUT
        self._connection: sqlite3.Connection | None = None
        self._opened_inode = 0  # to notice when another program replaces the file

    def set_lock_timeout(self, seconds: float) -> None:
        """Set how long to wait for another program's lock.

        A new value closes the file, so that the next read or write opens it with that value.
        """
        if seconds != self._lock_timeout:
            self._lock_timeout = seconds
            self.close()

    def restore_lock_timeout(self) -> None:
        """Go back to the usual wait for another program's lock."""
        self.set_lock_timeout(_USUAL_LOCK_TIMEOUT)

    def close(self) -> None:
        """Close the file. The next read or write opens it again."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def read(self, query: Callable[[sqlite3.Connection], T], default: T) -> T:
        """Return the query's result, or the default if there is no store yet.

        If the transaction fails, the query is run again on a copy of the store in memory.
        """
        if not os.path.exists(self.path):
            return default
        try:
            return self._transact_with_recovery("BEGIN", query)
        except NewerStore:
            raise  # it is a StoreError too, but copying a newer store would not help
        except StoreError as error:
            # Even a read may have to create a side file or upgrade the tables, so it can fail in
            # a full or read-only folder. Reading a copy writes nothing to disk. It is tried after
            # any other failure too, such as a lock timeout.
            if os.path.exists(f"{self.path}-journal"):
                raise  # a change is half written, and a copy would show it
            try:
                return self._read_copy_in_memory(query)
            except _SQLITE_ERRORS:
                raise error from None

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change, completely or not at all, and return its result."""
        return self._transact_with_recovery("BEGIN IMMEDIATE", change)  # takes the lock at once

    def _transact_with_recovery(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a transaction. If the file is damaged, set the file aside and retry on a new one."""
        try:
            try:
                return self._transact(begin, work)
            except _Damaged:
                self._set_aside()
                return self._transact(begin, work)
        except NewerStore:
            raise  # it is an OSError too, and must not become a plain StoreError below
        except (OSError, _Damaged, *_SQLITE_ERRORS) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise StoreError(f"{printable(self.path)}: {printable(cause)}") from None

    def _transact(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in a transaction that the SQL `begin` starts. A failure closes the file."""
        try:
            connection = self._connect()
            with connection:  # commits, or after an exception rolls back
                connection.execute(begin)
                self._checked_version(connection)  # another program may have upgraded the file
                return work(connection)
        except BaseException as error:
            self.close()
            if isinstance(error, _SQLITE_ERRORS) and self._is_damaged(error):
                raise _Damaged(error) from None
            raise

    def _is_damaged(self, error: Exception) -> bool:
        """Return whether this error came from a corrupt file, or one with the wrong tables."""
        if _mentions(error, *_NOT_DAMAGE):
            return False
        # SQLite reports a corrupt file with DatabaseError itself, and never with a subclass.
        if type(error) is sqlite3.DatabaseError:
            return True
        # Text that is not UTF-8 is damage too. In a column, it gives "Could not decode to UTF-8".
        if isinstance(error, UnicodeDecodeError) or _mentions(error, "decode"):
            return True
        # The error does not settle it, so examine the file.
        try:
            with closing(self._open()) as connection:
                version = self._checked_version(connection)
                if not _passes_integrity_check(connection):
                    return True
                return _definitions(connection) != _expected_definitions(version)
        except _SQLITE_ERRORS as failure:
            return not _mentions(failure, *_NOT_DAMAGE)

    def _open(self) -> sqlite3.Connection:
        """Return a new connection, which begins no transaction unless it is told to."""
        return sqlite3.connect(self.path, timeout=self._lock_timeout, isolation_level=None)

    def _connect(self) -> sqlite3.Connection:
        """Return a connection that is ready for use, making the folder and the file if need be."""
        if self._connection and self._opened_inode == _inode(self.path):
            return self._connection
        make_folder_for(self.path)
        if not is_on_network(self.path):
            try:
                return self._reopen(use_wal=True)
            except sqlite3.OperationalError as error:
                if not _mentions(error, *_NO_SHARED_MEMORY):
                    raise
        return self._reopen(use_wal=False)

    def _reopen(self, *, use_wal: bool) -> sqlite3.Connection:
        """Open the file, check that it is ours, set its journal mode and upgrade its tables."""
        self.close()
        connection = self._open()
        self._connection = connection
        self._opened_inode = _inode(self.path)
        if use_wal:
            self._check_is_our_store(connection)
            self._switch_to_wal(connection)
        else:
            # Under an exclusive lock, SQLite can read an existing WAL without shared memory.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._check_is_our_store(connection)
            connection.execute("PRAGMA journal_mode = DELETE")
            connection.execute("PRAGMA locking_mode = NORMAL")  # let other programs in again

        # After a switch to WAL, reading the version is the first step to need shared memory.
        # If there is none, it raises here, and `_connect` tries again without WAL.
        if self._checked_version(connection) < STORE_VERSION:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                # Read the version again under the lock: another program may have just upgraded.
                _upgrade(connection, self._checked_version(connection), STORE_VERSION)

        # `synchronous = NORMAL` waits less for the disk than FULL, but only with WAL is it sure to
        # keep the file whole in a power cut. SQLite may have declined WAL, so ask for the mode.
        has_wal = connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        synchronous = "NORMAL" if has_wal else "FULL"
        connection.execute(f"PRAGMA synchronous = {synchronous}")
        return connection

    def _check_is_our_store(self, connection: sqlite3.Connection) -> None:
        """Raise unless the file is empty, or a store of this or an earlier version."""
        with connection:
            connection.execute("BEGIN")
            has_version = self._checked_version(connection) > 0
            if not has_version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise _Damaged("not a store of this game")

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        """Return the store's version. Raise NewerStore if it is later than we know."""
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > STORE_VERSION:
            raise NewerStore(
                f"{printable(self.path)} is from a newer Trapsweeper, and is left untouched: "
                "upgrade to use it"
            )
        return version

    def _switch_to_wal(self, connection: sqlite3.Connection) -> None:
        """Ask for WAL. This does nothing to a file that has it already."""
        # SQLite's own timeout does not apply when two programs switch at the same moment.
        deadline = time.monotonic() + self._lock_timeout
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if not _mentions(error, "locked") or time.monotonic() > deadline:
                    raise
                time.sleep(_RETRY_SECONDS)

    def _read_copy_in_memory(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Run a query on an upgraded copy of the store, made without locking or changing the file.

        This cannot harm the store. But with no lock, the copy could hold part of a change that
        another program begins to write at that very moment.
        """
        if os.path.exists(f"{self.path}-wal"):
            # A VFS is SQLite's layer over the file system. In these two, locking does nothing.
            lockless_vfs = "win32-none" if os.name == "nt" else "unix-none"
            options = f"mode=ro&vfs={lockless_vfs}"
        else:
            # This option takes no lock either, but it would miss the changes in a WAL file.
            options = "immutable=1"
        quoted_path = urllib.parse.quote(os.fsencode(self.path), safe="")
        with (
            closing(sqlite3.connect(f"file:{quoted_path}?{options}", uri=True)) as original,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            # With the options above, EXCLUSIVE takes no real lock. It only lets SQLite read a WAL
            # without shared memory.
            original.execute("PRAGMA locking_mode = EXCLUSIVE")
            original.backup(copy)
            _upgrade(copy, self._checked_version(copy), STORE_VERSION)
            return query(copy)

    def _set_aside(self) -> None:
        """Rename the damaged file and its side files, and tell the player."""
        if self._opened_inode != _inode(self.path):
            return  # another program has done it already
        now = time.strftime("%Y%m%d-%H%M%S")
        new_path = f"{self.path}.damaged-{now}-{os.urandom(2).hex()}"
        for suffix in (*_SIDE_FILE_SUFFIXES, ""):  # "" is for the store itself
            if os.path.exists(self.path + suffix):
                os.rename(self.path + suffix, new_path + suffix)
        self._tell(f"The saved games were damaged, and are set aside as {printable(new_path)}.")


def _upgrade(connection: sqlite3.Connection, from_version: int, to_version: int) -> None:
    """Run the migrations between two versions. A negative `from_version` counts as 0."""
    for statements in MIGRATIONS[max(0, from_version) : to_version]:
        for statement in statements:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {to_version}")


def _passes_integrity_check(connection: sqlite3.Connection) -> bool:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()  # stop at one fault
    return bool(verdict == "ok")


def _expected_definitions(version: int) -> set[tuple[str, str]]:
    """Return what `_definitions` gives for a sound store of this version."""
    with closing(sqlite3.connect(":memory:")) as fresh:
        _upgrade(fresh, 0, version)
        return _definitions(fresh)


def _definitions(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    """Return the name and the definition of every table and index."""
    return set(connection.execute("SELECT name, sql FROM sqlite_master"))


def _mentions(error: Exception, *phrases: str) -> bool:
    """Return whether this is an OperationalError whose message has any of the phrases."""
    if not isinstance(error, sqlite3.OperationalError):
        return False
    return any(phrase in str(error) for phrase in phrases)


def _inode(path: str) -> int:
    """Return the number that identifies the file at this path, or 0 if there is none."""
    try:
        return os.stat(path).st_ino
    except FileNotFoundError:
        return 0
