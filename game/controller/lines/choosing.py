"""Choosing a game in line mode: the words after `new`, the lessons, and a campaign's map."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from functools import partial
from itertools import groupby
from string import digits

from game.controller.game_manager import GameManager
from game.controller.next_game import NextGame
from game.engine.campaigns import CAMPAIGNS, Campaign, Stage
from game.engine.origin import fresh_origin, local_today
from game.model.errors import InputError, quoted
from game.model.position import MOST_STARS
from game.model.setup import LOGICS, PRESETS, Rules, make_setup
from game.model.words import listed
from game.storage.catalog import ShippedBoard, lessons
from game.view.figures import variant_of

_RULES_BY_WORD = {tag: rules for rules in Rules for tag in variant_of(rules).tags}
_CAMPAIGN_BY_WORD = {campaign.name: campaign for campaign in CAMPAIGNS}


def start_new_game(manager: GameManager, words: list[str]) -> None:
    """Start the game that the words name, such as `lesson 2`, `hunt deep` or `daily survey`."""
    joined = "".join(words)  # so that "lesson 2" and "lesson2" are the same
    series = joined.rstrip(digits)
    number = joined.removeprefix(series)
    rules_word = next((word for word in words if word in _RULES_BY_WORD), "")
    rules = _RULES_BY_WORD.get(rules_word, Rules.CLASSIC)
    other_words = [word for word in words if word != rules_word]
    if not words:
        manager.start_another()
    elif series in _CAMPAIGN_BY_WORD:
        campaign = _CAMPAIGN_BY_WORD[series]
        following = campaign.next_stage(manager.store.campaign_stars())
        manager.start_shipped(stage_named(campaign, number) if number else following.name)
    elif series == "lesson" or (series in _RULES_BY_WORD and number):
        course = lessons(_RULES_BY_WORD.get(series, Rules.CLASSIC))
        name = _numbered([lesson.name for lesson in course], number or "1", "those lessons")
        manager.start(ShippedBoard(name).origin())
    elif "daily" in other_words:
        other_words.remove("daily")
        manager.start_daily(rules, _day_named(" ".join(other_words)))
    else:
        preset, logic = _size_and_logic(other_words)
        origin = fresh_origin(make_setup(preset, logic=logic, rules=rules))
        origin.check_dealable()
        manager.start(origin)


def stage_named(campaign: Campaign, number: str) -> str:
    names = [stage.name for stage in campaign.stages]
    return _numbered(names, number, f"the {campaign.name}'s {campaign.rules}s")


def _numbered(names: list[str], number: str, what: str) -> str:
    by_number = {str(each): name for each, name in enumerate(names, 1)}
    if number.lstrip("0") not in by_number:
        raise InputError(f"{what} are numbered from 1 to {len(names)}")
    return by_number[number.lstrip("0")]


def _size_and_logic(words: list[str]) -> tuple[str | None, str | None]:
    """Return the preset and the logic that the words name, each None if it is left out.

    "medium" alone is the size. It is the logic in "medium logic", or beside another size.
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
    others = listed([*_RULES_BY_WORD, "daily", *_CAMPAIGN_BY_WORD, "lesson1 and so on"], "or")
    raise InputError(
        f"'new' takes a size ({listed(list(PRESETS), 'or')}), "
        f"a logic ({listed(LOGICS, 'or')}), {others}"
    )


def _day_named(text: str) -> str:
    today = local_today()
    if text in ("", "today"):
        return today
    if text == "yesterday":
        return str(date.fromisoformat(today) - timedelta(days=1))
    try:
        return datetime.strptime(text, "%Y-%m-%d").date().isoformat()
    except ValueError:
        advice = f"write 'yesterday', or a date such as {today}"
        raise InputError(f"{quoted(text)} is not a day: {advice}") from None


def lessons_page(manager: GameManager) -> tuple[list[str], NextGame]:
    won = manager.store.boards_won()
    every = [lesson for rules in Rules for lesson in lessons(rules)]
    lines = [f"{lesson.title}{' (won)' if lesson.name in won else ''}." for lesson in every]
    following = min(every, key=lambda lesson: lesson.name in won)
    offer = _offer_of(following, manager)
    advice = offer.sentence("Type 'new lesson 2', 'new hunt 1' and so on, or 'continue'")
    return [*lines, advice], offer


def map_page(manager: GameManager, campaign: Campaign) -> tuple[list[str], NextGame]:
    stars = manager.store.campaign_stars()
    offer = _offer_of(ShippedBoard(campaign.next_stage(stars).name), manager)
    advice = offer.sentence(f"Type '{campaign.name} N' for any {campaign.rules}, or 'continue'")
    return [*_map_lines(campaign, stars), advice], offer


def _offer_of(board: ShippedBoard, manager: GameManager) -> NextGame:
    template = f"{{instruction}} for {board.title}."
    return NextGame(board.name, template, partial(manager.start_shipped, board.name))


def _map_lines(campaign: Campaign, stars: Mapping[str, int]) -> Iterator[str]:
    yield f"The {campaign.name}: you have {_stars_among(campaign.stages, stars)}."
    for chapter, group in groupby(campaign.stages, key=lambda stage: stage.chapter):
        stages = list(group)
        won = [stage for stage in stages if stage.name in stars]
        progress = f"{len(won)} won, with {_stars_among(won, stars)}" if won else "none won"
        short_of_stars = [str(stage.number) for stage in won if stars[stage.name] < MOST_STARS]
        if short_of_stars:
            progress += f"; more to earn in {listed(short_of_stars)}"
        numbers = f"{stages[0].number} to {stages[-1].number}"
        yield f"{chapter.name}, {campaign.rules}s {numbers}: {progress}."


def _stars_among(stages: list[Stage], stars: Mapping[str, int]) -> str:
    earned = sum(stars.get(stage.name, 0) for stage in stages)
    return f"{earned} of {MOST_STARS * len(stages)} stars"
