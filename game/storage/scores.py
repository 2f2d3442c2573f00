"""The SQL that reads results from the store, leaving out what is damaged."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from game.engine.standings import Bests, Category, PlayedGame
from game.model.position import MOST_STARS, Status
from game.model.setup import LOGICS, Deal, Rules, parse_choice

if TYPE_CHECKING:
    from sqlite3 import Connection


_STATUS_BY_NAME = {status.value: status for status in Status}

# A tuple prints as an SQL list.
STAR_COUNTS = tuple(range(MOST_STARS + 1))

# These match the fields of a Category.
_CATEGORY_COLUMNS = "rows, cols, traps, treasures, deal, daily IS NOT NULL, rules, logic"

# Those columns joined into one string, which is quicker to fetch for each game than eight values.
_CATEGORY_AS_WORDS = f"printf('%d %d %d %d %s %d %s %s', {_CATEGORY_COLUMNS})"

# Only a daily is ever stored with no move, when it opens.
_IS_PLAYED = "(status != 'playing' OR abandoned) AND moves"

# The modifier makes SQLite turn February 30 into March 2, which then differs.
IS_DATE = "(daily = date(daily, '+0 days') AND daily >= '0001')"

# SQLite lets any column hold any value, so a damaged row can be told only by its values.
# The upper limits are far above any real value, and low enough to format as a time or a date.
_IS_UNDAMAGED = f"""
    status IN {tuple(map(str, Status))}
    AND deal IN {tuple(map(str, Deal))}
    AND rules IN {tuple(map(str, Rules))}
    AND (logic IS NULL OR logic IN {tuple(map(str, LOGICS))})
    AND typeof(rows + cols + traps + treasures + score + moves) = 'integer'
    AND rows BETWEEN 1 AND 1e9
    AND cols BETWEEN 1 AND 1e9
    AND traps BETWEEN 0 AND 1e9
    AND treasures BETWEEN 0 AND 1e9
    AND score < 1e9
    AND seconds BETWEEN 0 AND 1e12
    AND played BETWEEN 0 AND 3e10
    AND (daily IS NULL OR {IS_DATE})
    AND (name IS NULL OR typeof(name) = 'text')
    AND (stars IS NULL OR stars IN {STAR_COUNTS})
    AND (bv IS NULL OR bv BETWEEN 0 AND 1e9)
    AND (clicks IS NULL OR clicks BETWEEN 0 AND 1e9)
"""


class Results(NamedTuple):
    played: list[PlayedGame]
    outcomes: dict[Category, list[bool]]  # oldest first: True extends the streak, False ends it
    damaged: int  # how many games were left out


def results(store: Connection) -> Results:
    played_games = _games_where(store, _IS_PLAYED)
    # A game that is still being played can have a streak entry too, as when it took a hint.
    other_games = _games_where(store, f"status = 'playing' AND NOT ({_IS_PLAYED})")
    category_by_id = {game.id: game.category for game in chain(played_games, other_games)}

    outcomes: defaultdict[Category, list[bool]] = defaultdict(list)
    for game_id, won in store.execute("SELECT game, outcome = 'won' FROM streaks ORDER BY turn"):
        category = category_by_id.get(game_id)  # None if the game is damaged
        if category is not None:
            outcomes[category].append(won == 1)

    # A row in neither list is damaged: it has a bad value, or is finished but has no move.
    (total,) = store.execute("SELECT count(*) FROM games").fetchone()
    return Results(played_games, outcomes, damaged=total - len(category_by_id))


def _games_where(store: Connection, condition: str) -> list[PlayedGame]:
    rows = store.execute(
        f"SELECT id, {_CATEGORY_AS_WORDS}, status, score, seconds, assisted,"
        " played, daily, name, moves, stars, bv, clicks"
        f" FROM games WHERE {condition} AND {_IS_UNDAMAGED} ORDER BY turn"
    )
    games = []
    for game_id, words, status_name, score, seconds, assisted, *rest in rows:
        category = _category(words)
        status = _STATUS_BY_NAME[status_name]
        # `rest` holds the remaining fields of a PlayedGame, in their order.
        games.append(PlayedGame(game_id, category, status, score, seconds, bool(assisted), *rest))
    return games


@cache
def _category(words: str) -> Category:
    *counts, deal, daily, rules, logic = words.split(" ")
    rows, cols, traps, treasures = map(int, counts)
    asked_logic = parse_choice("logic", logic or None, LOGICS)
    return Category(
        rows, cols, traps, treasures, Deal(deal), daily == "1", Rules(rules), asked_logic
    )


def bests(store: Connection, category: Category, besides: int) -> Bests:
    """Return the best unassisted results, leaving out the game whose id is `besides`."""
    placeholders = ", ".join("?" for _ in category)
    # In SQLite, dividing by 0 gives NULL, which `max` ignores. So a win in no time has no speed.
    query = f"""
        SELECT
            min(CASE status WHEN 'won' THEN seconds END),
            max(score),
            max(CASE status WHEN 'won' THEN bv / seconds END),
            max(CASE status WHEN 'won' THEN 1.0 * bv / clicks END)
        FROM games
        WHERE ({_CATEGORY_COLUMNS}) IS ({placeholders})
            AND NOT assisted AND status != 'playing' AND id != ? AND {_IS_UNDAMAGED}
    """
    return Bests(*store.execute(query, (*category, besides)).fetchone())
