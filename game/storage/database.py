"""The store's SQLite file and its tables.

It has a rollback journal, which works in every folder: a write-ahead log needs shared memory,
which network folders lack. Every write waits for the disk, so that a power cut undoes none.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from game.model.errors import NewerStore, StoreError, printable
from game.storage.files import make_folder_for

T = TypeVar("T")

LOCK_SECONDS = 3.0  # the usual wait for another program's lock
# SQLite's own wait looks less and less often, and so loses every race to a busy program.
_ATTEMPT_SECONDS = 0.003

# Phrases from SQLite's messages. None of these troubles means that the file is damaged.
_NOT_DAMAGE = ("locked", "full", "readonly", "disk I/O", "locking protocol", "unable to open")

# Python raises UnicodeDecodeError if SQLite's message quotes damaged text.
_SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError)

# The less obvious columns:
#
#   games.turn         the order in which the games were last played
#   games.played       when the game was last played, in Unix time
#   games.token        a random name, to tell the game from one of the same id in another store
#   games.daily        the day as YYYY-MM-DD, if it is a daily
#   games.name         the name of its board, if that is shipped
#   games.logic        the logic that the player asked for, if any
#   games.header       the first lines of its record
#   games.abandoned    whether it was left unfinished for another game
#   games.counts       whether it counts for the streak
#   games.bv           how much of the board's 3BV was done
#   games.stars        the stars of its last result; NULL if it is unfinished, or they are not known
#   games.best_stars   the most stars that it has had, which an undo does not take away
#   games.record_file  the whole path of its --record file, in the system's own bytes
#   moves.first        how many of the game's moves come before those in this row
#   streaks.turn       the order of the entries
#   streaks.outcome    'won', 'broken' (lost or assisted) or 'left' (abandoned)
#   choice.options     the kind of game that was last chosen in the menu
#
# Entry N of MIGRATIONS takes a store from version N to N + 1. A released entry is never
# edited, not even its spacing: the check for damage compares a store's SQL with this text.
MIGRATIONS = (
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
    (
        "ALTER TABLE games ADD COLUMN rules TEXT NOT NULL DEFAULT 'classic'",
        "ALTER TABLE games ADD COLUMN counts INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN bv INTEGER",
        "ALTER TABLE games ADD COLUMN clicks INTEGER",
        """CREATE TABLE streaks (
            turn INTEGER PRIMARY KEY,
            game INTEGER NOT NULL,
            outcome TEXT NOT NULL
        )""",
        "CREATE INDEX streaks_by_game ON streaks (game)",
        """CREATE TABLE drills (
            pattern TEXT NOT NULL,
            solved INTEGER NOT NULL,
            seconds REAL NOT NULL,
            played REAL NOT NULL
        )""",
        "CREATE TABLE choice (id INTEGER PRIMARY KEY, options TEXT NOT NULL)",
        """UPDATE games SET abandoned = 1
            WHERE status = 'playing' AND turn < (SELECT max(turn) FROM games)""",
        # A game counts for the streak if it was begun unassisted. Version 1 did not note when a
        # game became assisted, so an assisted game with no hint, odds or undo among its moves is
        # taken to have been assisted from the start.
        """UPDATE games SET counts = 1 WHERE id IN (
            SELECT id FROM games JOIN moves ON game = id
            WHERE deal != 'fixed' AND (daily IS NOT NULL OR header LIKE '%first-dig player%')
            GROUP BY id
            HAVING (daily IS NOT NULL OR max(text LIKE '%dig %'))
                AND (NOT assisted
                    OR max(text LIKE '%hint %' OR text LIKE '%odds %' OR text LIKE '%undo %'))
        )""",
        """INSERT INTO streaks
            SELECT turn, id, CASE
                WHEN assisted OR status = 'lost' THEN 'broken'
                WHEN status = 'won' THEN 'won'
                ELSE 'left' END
            FROM games WHERE counts AND (assisted OR abandoned OR status != 'playing')""",
    ),
    (
        # No row is rewritten, so this is quick on any store. Earlier games have no stars.
        "ALTER TABLE games ADD COLUMN stars INTEGER",
        "ALTER TABLE games ADD COLUMN best_stars INTEGER NOT NULL DEFAULT 0",
    ),
    (
        "ALTER TABLE games ADD COLUMN logic TEXT",
        *(
            f"UPDATE games SET logic = '{logic}'"
            f" WHERE daily IS NULL AND instr(header, '\nlogic {logic}\n')"
            for logic in ("easy", "medium", "hard", "deep")
        ),
        "ALTER TABLE games ADD COLUMN record_file BLOB",
        # Version 3 had board codes, but stored a code's board just as it did a file's. So any
        # such game that is unfinished is taken for a code's, whose loss must not show the layout.
        """UPDATE layouts SET text = 'secret yes\n' || text
            WHERE (SELECT * FROM pragma_user_version) = 3 AND game IN (
                SELECT id FROM games WHERE status = 'playing' AND deal = 'fixed' AND name IS NULL
            )""",
    ),
)
STORE_VERSION = len(MIGRATIONS)


class _Damaged(Exception):
    """The file is corrupt, or is not a store of this game."""


class Database:
    """Runs transactions, opening and upgrading the store when needed. Failures raise StoreError.

    A damaged file is set aside for a new one, and `tell` gets a message for the player.
    """

    def __init__(self, path: str, tell: Callable[[str], object]) -> None:
        self.path = os.path.abspath(path)
        self._tell = tell
        self._lock_timeout = LOCK_SECONDS
        self._connection: sqlite3.Connection | None = None
        self._opened_inode = 0  # to notice when another program replaces the file

    def set_lock_timeout(self, seconds: float = LOCK_SECONDS) -> None:
        self._lock_timeout = seconds

    def close(self) -> None:
        """Close the file. The next read or write opens it again."""
        if self._connection:
            with suppress(*_SQLITE_ERRORS):
                self._connection.execute("PRAGMA journal_mode = DELETE")  # of the empty journal
            self._connection.close()
            self._connection = None

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return self._transact_with_recovery("BEGIN", query)
        except StoreError as error:
            # An older store cannot be upgraded in a full or read-only folder, but a copy can.
            try:
                return self._read_copy_in_memory(query)
            except _SQLITE_ERRORS:
                raise error from None

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        return self._transact_with_recovery("BEGIN IMMEDIATE", change)  # takes the lock at once

    def _transact_with_recovery(self, begin: str, work: Callable[[sqlite3.Connection], T]) -> T:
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
        deadline = time.monotonic() + self._lock_timeout
        while True:
            try:
                connection = self._connect()
                with connection:  # commits, or after an exception rolls back
                    connection.execute(begin)
                    self._checked_version(connection)  # another program may have upgraded the file
                    return work(connection)
            except BaseException as error:
                if _mentions(error, "locked") and time.monotonic() < deadline:
                    continue
                self.close()
                if isinstance(error, _SQLITE_ERRORS) and self._is_damaged(error):
                    raise _Damaged(error) from None
                raise

    def _is_damaged(self, error: Exception) -> bool:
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
                if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                    return True
                return _definitions(connection) != _expected_definitions(version)
        except _SQLITE_ERRORS as failure:
            return not _mentions(failure, *_NOT_DAMAGE)

    def _open(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=_ATTEMPT_SECONDS, isolation_level=None)

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._opened_inode == _inode(self.path):
            return self._connection
        self.close()
        make_folder_for(self.path)
        connection = self._open()
        self._opened_inode = _inode(self.path)
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN")
            version = self._checked_version(connection)
            if version <= 0 and _definitions(connection):
                raise _Damaged("not a store of this game")
        # Truncating the journal commits. Unlike deleting it, that is a step that FULL waits for.
        connection.execute("PRAGMA journal_mode = TRUNCATE")
        connection.execute("PRAGMA synchronous = FULL")
        if version < STORE_VERSION:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                # Read the version again under the lock: another program may have just upgraded.
                _upgrade(connection, self._checked_version(connection), STORE_VERSION)

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > STORE_VERSION:
            raise NewerStore(
                f"{printable(self.path)} is from a newer Trapsweeper, and is left untouched: "
                "upgrade to use it"
            )
        return version

    def _read_copy_in_memory(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Run a query on an upgraded copy of an older store, which is not locked or changed."""
        from pathlib import Path

        # Stores up to version 3 have a write-ahead log. With this layer over the file system, and
        # the pragma below, SQLite reads one without a lock and without making shared memory.
        lockless = "win32-none" if os.name == "nt" else "unix-none"
        options = f"mode=ro&vfs={lockless}"
        if not os.path.exists(f"{self.path}-wal"):
            options = "immutable=1"
        with (
            closing(sqlite3.connect(f"{Path(self.path).as_uri()}?{options}", uri=True)) as original,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            original.execute("PRAGMA locking_mode = EXCLUSIVE")
            version = self._checked_version(original)
            if version == STORE_VERSION:  # it needs no upgrade, so it is locked or half written
                raise sqlite3.OperationalError
            original.backup(copy)
            _upgrade(copy, version, STORE_VERSION)
            return query(copy)

    def _set_aside(self) -> None:
        if self._opened_inode != _inode(self.path):
            return  # another program has done it already
        now = time.strftime("%Y%m%d-%H%M%S")
        new_path = f"{self.path}.damaged-{now}-{os.urandom(2).hex()}"
        for suffix in ("-wal", "-shm", "-journal", ""):
            if os.path.exists(self.path + suffix):
                os.rename(self.path + suffix, new_path + suffix)
        self._tell(f"The saved games were damaged, and are set aside as {printable(new_path)}.")


def _upgrade(connection: sqlite3.Connection, from_version: int, to_version: int) -> None:
    for statements in MIGRATIONS[max(0, from_version) : to_version]:
        for statement in statements:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {to_version}")


def _expected_definitions(version: int) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:")) as fresh:
        _upgrade(fresh, 0, version)
        return _definitions(fresh)


def _definitions(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(connection.execute("SELECT name, sql FROM sqlite_master"))


def _mentions(error: BaseException, *phrases: str) -> bool:
    if not isinstance(error, sqlite3.OperationalError):
        return False
    return any(phrase in str(error) for phrase in phrases)


def _inode(path: str) -> int:
    try:
        return os.stat(path).st_ino
    except FileNotFoundError:
        return 0
