"""The `new` command of line mode, whose words choose the next game."""

from game.controller.game_manager import GameManager
from game.engine.origin import fresh_origin
from game.model.errors import InputError
from game.model.setup import PRESETS, Deal, Rules, Setup, make_setup
from game.storage.catalog import load_origin


def start_new_game(manager: GameManager, words: list[str]) -> None:
    """Start the game that the words name, such as `lesson 2`, `hunt medium` or `daily hunt`."""
    if not words:
        manager.start(fresh_origin(_setup_like(manager.session.origin.setup)))
        return
    joined = "".join(words)
    if _names_a_lesson(joined):
        manager.start(load_origin(joined))
        return
    rules = Rules.HUNT if Rules.HUNT in words else Rules.CLASSIC
    kind = "".join(word for word in words if word != Rules.HUNT)
    if kind == "daily":
        manager.start_daily(rules)
    elif not kind or kind in PRESETS:
        manager.start(fresh_origin(make_setup(kind or None, rules=rules)))
    else:
        raise InputError(f"'new' takes {', '.join(PRESETS)}, hunt, daily or lesson1 and so on")


def _names_a_lesson(name: str) -> bool:
    is_hunt_lesson = name.startswith("hunt") and name[-1].isdigit()
    return is_hunt_lesson or name.startswith("lesson")


def _setup_like(setup: Setup) -> Setup:
    """Return the same setup. A fixed board cannot be dealt, so it leads to the default size."""
    if setup.deal is Deal.FIXED:
        return make_setup(rules=setup.rules)
    return setup
