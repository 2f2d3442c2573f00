"""What line mode says about the daily: the days won, the next daily and a day that was missed.

The daily is a board that is dealt from the date. The classic rules and the hunt each have one.
"""

from collections.abc import Iterator
from datetime import date, timedelta

from game.controller.commentary import next_daily
from game.engine.origin import local_today
from game.model.setup import Rules
from game.model.words import listed_at_most
from game.storage.store import Store
from game.view.variants import variant_of

_MOST_DAYS_NAMED = 5
_DAYS_LOOKED_BACK = 7  # a missed day is offered for practice only if it is this recent


def calendar_lines(store: Store, rules: Rules) -> Iterator[str]:
    """Yield the days won, when the next daily comes, and how to practise a day that was missed."""
    yield from days_won_lines(store, rules)
    yield next_daily()

    today = date.fromisoformat(local_today())
    earlier = (today - timedelta(days=days_ago) for days_ago in range(1, _DAYS_LOOKED_BACK + 1))
    tried = store.days_tried(rules)
    missed = next((day for day in earlier if str(day) not in tried), None)
    if missed:
        yield f"Type 'new {_daily_name(rules)} {missed}' to practise a day that you missed."


def days_won_lines(store: Store, rules: Rules) -> Iterator[str]:
    """Yield a line that names the latest days won and counts the rest, unless none was won."""
    days = sorted(map(date.fromisoformat, store.days_won(rules)), reverse=True)
    if not days:
        return
    names = [f"{day.day} {day:%B}" for day in days]
    yield f"You have won the {_daily_name(rules)} on {listed_at_most(names, _MOST_DAYS_NAMED)}."


def _daily_name(rules: Rules) -> str:
    """Return "daily" or "daily hunt", as it is said and as it is typed after `new`."""
    return " ".join(["daily", *variant_of(rules).tags])
