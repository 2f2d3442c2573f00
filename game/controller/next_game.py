"""Decides what to play next: after a finished game, and at a start with no options.

The lessons and the campaigns form one *trail*: under each set of rules in turn, its lessons and
then its campaign.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from game.controller.commentary import lesson_of
from game.controller.game_manager import GameManager
from game.engine.campaigns import CAMPAIGNS, Campaign, stage_of
from game.engine.origin import fresh_origin
from game.model.errors import InputError, StoreError
from game.model.position import Status
from game.model.setup import Deal, Depth, Grade, Logic, Rules, Setup, make_setup
from game.storage.catalog import ShippedBoard, lesson_named, lessons

CLEAN_WINS_TO_MOVE_UP = 3  # a clean win has two stars or more

_NEXT_LOGIC: dict[Logic | None, Logic] = {
    None: Grade.MEDIUM,  # with no logic chosen, most boards come out easy
    Grade.EASY: Grade.MEDIUM,
    Grade.MEDIUM: Grade.HARD,
    Grade.HARD: Depth.DEEP,
}


class NextGame(NamedTuple):
    """An offer of a game, or of a campaign's map."""

    label: str  # a word or two for the key bar
    template: str  # such as "{instruction} for a new game."
    start: Callable[[], None] | None  # None if the offer is of the map of `campaign`
    is_next_in_series: bool = False
    is_retry: bool = False
    campaign: Campaign | None = None

    def sentence(self, instruction: str) -> str:
        """`instruction` is such as "Press Enter" or "Type 'new'"."""
        return self.template.format(instruction=instruction)


def go_on(manager: GameManager) -> None:
    """Go on where the player stopped: in a game, on the trail, or with the kind last chosen."""
    name, status = manager.store.last_played() or (None, None)
    if status is Status.PLAYING:
        with suppress(InputError, StoreError):  # an unreadable game must not keep the player out
            manager.resume_saved_game()
            return
    if name and (stage_of(name) or lesson_named(name)):
        following = _after(name) if status is Status.WON else name
        if following:
            manager.start_shipped(following)
            return
    manager.start(fresh_origin(manager.usual_setup()))


def _trail(rules: Rules) -> list[str]:
    campaigns = [campaign for campaign in CAMPAIGNS if campaign.rules is rules]
    stages = [stage.name for campaign in campaigns for stage in campaign.stages]
    return [*(lesson.name for lesson in lessons(rules)), *stages]


def _after(name: str) -> str | None:
    trail = [each for rules in Rules for each in _trail(rules)]
    return dict(pairwise(trail)).get(name)


def first_lesson(manager: GameManager) -> NextGame:
    template = "New here? {instruction} for the lessons and the expedition."
    return NextGame("the first lesson", template, partial(manager.start_shipped, "lesson01"))


def next_game(manager: GameManager) -> NextGame:
    session = manager.session
    stage = session.origin.stage
    another = NextGame("new game", "{instruction} for a new game.", manager.start_another)
    if not stage and not lesson_of(session):
        return another
    if session.position.status is not Status.WON:
        return NextGame("try again", "{instruction} to try again.", manager.retry, is_retry=True)
    if stage and stage.ends_chapter:
        return _map_of(stage.campaign, "map", "{instruction} for the map.")
    name = _after(session.origin.name or "")
    if name is None:
        return another
    following = stage_of(name)
    if following and not stage:
        campaign = following.campaign
        return _map_of(campaign, campaign.name, f"{{instruction}} for the {campaign.name}.")
    label = f"next {session.position.rules}" if stage else "next lesson"
    template = f"{{instruction}} for {ShippedBoard(name).title}."
    return NextGame(label, template, partial(manager.start_shipped, name), is_next_in_series=True)


def _map_of(campaign: Campaign, label: str, template: str) -> NextGame:
    return NextGame(label, template, None, is_next_in_series=True, campaign=campaign)


def suggestion(manager: GameManager) -> NextGame | None:
    """Return something new to play, after a chapter or a few clean wins."""
    origin = manager.session.origin
    if manager.session.position.status is not Status.WON:
        return None
    if origin.stage and origin.stage.ends_chapter:
        following = dict(pairwise(CAMPAIGNS)).get(origin.stage.campaign)
        if following is None:
            return None
        label = f"the {following.name}"
        start = partial(_take_up, manager, following.rules)
        return NextGame(label, f"{{instruction}} to try {label}, which has one new rule.", start)

    if origin.deal is not Deal.FAIR or origin.pre_opened:
        return None
    setup = origin.setup
    wins = manager.store.clean_wins_in_a_row(setup)
    if wins < CLEAN_WINS_TO_MOVE_UP:
        return None
    praise = f"{wins} clean wins in a row!"
    if setup.logic in _NEXT_LOGIC:
        harder = setup._replace(deal=Deal.FAIR, logic=_NEXT_LOGIC[setup.logic])
        if harder.is_always_dealable:
            label = f"{harder.logic} logic"
            start = partial(_start_and_remember, manager, harder)
            return NextGame(label, f"{praise} {{instruction}} to try {label}.", start)
    rules = dict(pairwise(Rules)).get(setup.rules)
    if rules is None or not setup.treasures:
        return None
    template = f"{praise} {{instruction}} to try the {rules}, which has one new rule."
    return NextGame(f"the {rules}", template, partial(_take_up, manager, rules))


def _start_and_remember(manager: GameManager, setup: Setup) -> None:
    manager.start(fresh_origin(setup))
    manager.store.remember_choice(setup)


def _take_up(manager: GameManager, rules: Rules) -> None:
    """Start the first board of these rules' trail that is not won yet, or else a dealt one."""
    won = manager.store.boards_won()
    name = next((name for name in _trail(rules) if name not in won), None)
    if name:
        manager.start_shipped(name)
    else:
        _start_and_remember(manager, make_setup(rules=rules))
