"""The `new` command of line mode, whose words choose the next game.

new                 another game like this one
new expert hard     a board of this size (a *preset*) and *logic* (how hard its reasoning is)
new hunt deep       the same, under the hunt's rules in place of the classic rules
new daily hunt      the board of the day, here under the hunt's rules
new lesson 2        a lesson on the classic rules; "new hunt 2" is a lesson on the hunt's
new expedition 14   a board of the expedition
"""

from datetime import date, datetime, timedelta

from game.controller.game_manager import GameManager
from game.controller.lines.expedition import hunt_named
from game.engine.expedition import NAME_PREFIX as EXPEDITION_WORD
from game.engine.expedition import next_hunt
from game.engine.origin import fresh_origin, local_today
from game.model.errors import InputError, quoted
from game.model.setup import LOGICS, PRESETS, Rules, make_setup
from game.model.words import listed
from game.storage.catalog import load_origin

_WHAT_NEW_TAKES = (
    f"'new' takes a size ({listed(list(PRESETS), 'or')}), a logic ({listed(LOGICS, 'or')}), "
    "hunt, daily, expedition or lesson1 and so on"
)


def start_new_game(manager: GameManager, words: list[str]) -> None:
    """Start the game that the words name, such as `lesson 2`, `hunt deep` or `daily hunt`."""
    joined = "".join(words)  # so that "lesson 2" and "lesson2" are the same
    rules = Rules.HUNT if Rules.HUNT.value in words else Rules.CLASSIC
    other_words = [word for word in words if word != Rules.HUNT.value]
    if not words:
        manager.start_another()
    elif joined == EXPEDITION_WORD:
        manager.start_expedition(next_hunt(manager.store.expedition_stars()))
    elif joined.startswith(EXPEDITION_WORD):
        number = joined.removeprefix(EXPEDITION_WORD)
        manager.start_expedition(hunt_named([number]))
    elif "daily" in other_words:
        day_words = other_words.copy()
        day_words.remove("daily")
        manager.start_daily(rules, _day_named(day_words))
    elif _names_a_lesson(joined):
        manager.start(load_origin(joined))
    else:
        preset, logic = _size_and_logic(other_words)
        origin = fresh_origin(make_setup(preset, logic=logic, rules=rules))
        origin.check_dealable()
        manager.start(origin)


def _names_a_lesson(name: str) -> bool:
    """Return whether a name has the form of a lesson's, such as "lesson2" or "hunt1"."""
    is_hunt_lesson = name.startswith("hunt") and name.removeprefix("hunt").isdigit()
    return is_hunt_lesson or name.startswith("lesson")


def _size_and_logic(words: list[str]) -> tuple[str | None, str | None]:
    """Return the preset and the logic that the words name, each None if it is left out.

    "medium" is the name of a size and of a logic. Alone it means the size. It means the logic in
    "medium logic", or together with another size.
    """
    match [word for word in words if word != "logic"]:
        case []:
            return None, None
        case [size] if size in PRESETS and "logic" not in words:
            return size, None
        case [logic] if logic in LOGICS:
            return None, logic
        case [size, logic] if size in PRESETS and logic in LOGICS:
            return size, logic
        case [logic, size] if size in PRESETS and logic in LOGICS:
            return size, logic
    raise InputError(_WHAT_NEW_TAKES)


def _day_named(words: list[str]) -> str:
    """Return the day that the words name, as YYYY-MM-DD. With no words, that is today."""
    today = local_today()
    text = " ".join(words)
    if text in ("", "today"):
        return today
    if text == "yesterday":
        return str(date.fromisoformat(today) - timedelta(days=1))
    try:
        day = datetime.strptime(text, "%Y-%m-%d").date().isoformat()
    except ValueError:
        advice = f"write 'yesterday', or a date such as {today}"
        raise InputError(f"{quoted(text)} is not a day: {advice}") from None
    if day > today:
        raise InputError(f"the daily of {day} has not come yet")
    return day
