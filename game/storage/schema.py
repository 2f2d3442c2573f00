"""The store's tables, as the SQL that builds each version from the one before.

The less obvious columns are:

    games.turn       the order in which the games were last played
    games.played     when the game was last played, in Unix time
    games.token      a random name, to tell the game from one of the same id in another store
    games.daily      the day as YYYY-MM-DD, if it is a daily
    games.name       the name of its board, if that is shipped
    games.logic      the logic that the player asked for, if any
    games.header     the first lines of its record
    games.abandoned  whether it was left unfinished for another game
    games.counts     whether it counts for the streak
    games.bv         how much of the board's 3BV was done
    games.stars      the stars of its last result; NULL if it is unfinished, or they are not known
    games.best_stars the most stars that it has had, which an undo does not take away
    moves.first      how many of the game's moves come before those in this row
    streaks.turn     the order of the entries
    streaks.outcome  'won', 'broken' (lost or assisted) or 'left' (abandoned)
    choice.options   the kind of game that was last chosen in the menu
"""

# Entry N takes a store from version N to N + 1. A released entry is never edited,
# not even its spacing: the check for damage compares the SQL kept in a store with this text.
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
    ),
)
STORE_VERSION = len(MIGRATIONS)
