"""Reading results from the store."""

from __future__ import annotations

import time
from functools import cache
from typing import TYPE_CHECKING

from game.engine.drill import DrillAttempt
from game.engine.standings import Bests, Category, PlayedGame
from game.model.position import Status
from game.model.setup import Deal, Rules
from game.solver.proof.patterns import Pattern

if TYPE_CHECKING:
    from sqlite3 import Connection

_STATUSES = {status.value: status for status in Status}
_CATEGORY = "rows, cols, traps, treasures, deal, daily IS NOT NULL, rules"

# SQLite lets any cell hold anything, so a damaged row is told by its values.
_SOUND = f"""status IN ('playing', 'won', 'lost') AND deal IN ('{"', '".join(Deal)}')
    AND rules IN ('{"', '".join(Rules)}')
    AND typeof(rows + cols + traps + treasures + score) = 'integer'
    AND max(rows, cols, traps, treasures, score) < 1e9 AND min(rows, cols) > 0
    AND min(traps, treasures) >= 0 AND seconds BETWEEN 0 AND 1e12 AND played BETWEEN 0 AND 3e10
    AND typeof(coalesce(daily, '')) = 'text' AND typeof(coalesce(name, '')) = 'text'"""


@cache
def _category(
    rows: int, cols: int, traps: int, treasures: int, deal: str, daily: int, rules: str
) -> Category:
    return Category(rows, cols, traps, treasures, Deal(deal), bool(daily), Rules(rules))


def played(store: Connection) -> list[PlayedGame]:
    """The games that were finished or left, oldest first."""
    rows = store.execute(
        f"SELECT id, status, score, seconds, assisted, played, daily, name, {_CATEGORY} FROM games"
        f" WHERE (status != 'playing' OR abandoned) AND moves AND {_SOUND} ORDER BY turn"
    )
    return [
        PlayedGame(
            game, _category(*kind), _STATUSES[status], score, time, bool(aided), when, day, name
        )
        for game, status, score, time, aided, when, day, name, *kind in rows
    ]


def count_damaged(store: Connection) -> int:
    query = f"SELECT count(*) FROM games WHERE ({_SOUND}) IS NOT 1"
    return int(store.execute(query).fetchone()[0])


def outcomes(store: Connection) -> dict[Category, list[bool]]:
    found: dict[Category, list[bool]] = {}
    for won, *kind in store.execute(
        f"SELECT outcome = 'won', {_CATEGORY} FROM streaks JOIN games ON game = id"
        f" WHERE {_SOUND} ORDER BY streaks.turn"
    ):
        found.setdefault(_category(*kind), []).append(bool(won))
    return found


def bests(store: Connection, category: Category, besides: int) -> Bests:
    """Among the other games of a category."""
    query = (
        "SELECT min(CASE status WHEN 'won' THEN seconds END), max(score),"
        " max(CASE status WHEN 'won' THEN bv / seconds END),"
        " max(CASE status WHEN 'won' THEN 1.0 * bv / clicks END) FROM games"
        f" WHERE ({_CATEGORY}) = ({', '.join('?' for _ in category)})"
        f" AND NOT assisted AND status != 'playing' AND id != ? AND {_SOUND}"
    )
    return Bests(*store.execute(query, (*category, besides)).fetchone())


def dailies_won(store: Connection, rules: Rules) -> set[str]:
    query = "SELECT daily FROM games WHERE daily IS NOT NULL AND status = 'won' AND NOT assisted"
    return {day for (day,) in store.execute(f"{query} AND rules = ?", (rules,))}


def shipped_boards_won(store: Connection) -> set[str]:
    query = "SELECT name FROM games WHERE name IS NOT NULL AND status = 'won'"
    return {name for (name,) in store.execute(query)}


def add_drill(store: Connection, attempt: DrillAttempt) -> None:
    store.execute("INSERT INTO drills VALUES (?, ?, ?, ?)", (*attempt, time.time()))


def latest_drills(store: Connection, count: int) -> list[DrillAttempt]:
    query = "SELECT pattern, solved, seconds FROM drills WHERE seconds BETWEEN 0 AND 1e12"
    rows = store.execute(f"{query} ORDER BY rowid DESC LIMIT ?", (count,))
    return [
        DrillAttempt(Pattern(name), bool(solved), seconds)
        for name, solved, seconds in rows
        if name in list(Pattern)
    ]
