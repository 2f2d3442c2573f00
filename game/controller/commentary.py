"""Sentences about a game: its welcome, remarks on moves, the records it broke, and text to share.

The *daily* is the board of the day. The *expedition* is a series of numbered boards called hunts,
in chapters. A game is *assisted*, and sets no record, if the player had help or knew the layout.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache

from game.controller.game_manager import GameManager
from game.controller.tutor import lesson_of
from game.engine import expedition, narrate
from game.engine.event import Event, Result
from game.engine.origin import hours_and_minutes_until_tomorrow, local_today
from game.engine.review import Verdict, review
from game.engine.session import Session
from game.engine.stars import stars_of
from game.model.move import Action
from game.model.position import Position, Status
from game.model.setup import Rules
from game.model.words import counted, listed, precise_duration
from game.solver.hint import Hint
from game.solver.proof.patterns import Pattern
from game.storage.catalog import expedition_hunt
from game.view import figures, text

_STORED_DECIMALS = 3  # the store keeps a game's time to the millisecond


def welcome(session: Session) -> str:
    """Return what is said when a game is first shown, whether it is new or resumed."""
    # If the next dig may win, `reminder` has a sentence that urges marking. Otherwise it is empty.
    reminder = narrate.reminder(session.position)
    if session.log:
        return " ".join(["Your game is back as you left it.", *reminder])
    lesson = lesson_of(session)
    if lesson:
        return f"{lesson.title}."
    hunt_number = figures.expedition_number(session.origin)
    if hunt_number:
        return _welcome_to_hunt(hunt_number, session.position)
    sentences = [figures.goal(session.position)]
    if session.first_dig_is_safe:
        sentences.append("The first dig is safe.")
    if session.origin.daily and session.origin.daily > local_today():
        sentences.append("This day has not come yet. A move now makes its daily mere practice.")
    elif session.origin.daily and session.assisted:
        sentences.append("Only the first try on the day counts, so this one is practice.")
    return " ".join([*sentences, *reminder])


def _welcome_to_hunt(number: int, position: Position) -> str:
    # The lessons are optional, so the first hunt states the goal.
    if number == expedition.HUNT_NUMBERS[0]:
        return f"{hunt_title(number)}. {figures.goal(position)}"
    return f"{hunt_title(number)}. {chapter_idea(number)}"


@cache
def hunt_title(number: int) -> str:
    """Return the title of a hunt of the expedition, without its number."""
    _number, _colon, title = expedition_hunt(number).title.partition(": ")
    return title


def chapter_idea(number: int) -> str:
    """Return a sentence on the kind of reasoning that this hunt's chapter introduces."""
    return expedition.CHAPTERS[expedition.chapter_index(number)].idea


def hint_title(hint: Hint, rules: Rules) -> str:
    """Return a hint's heading, which names the pattern of its hardest step."""
    if hint.pattern is None:
        return "Hint"
    # In a hunt, a step of either of these two patterns may read both of a cell's numbers, traps
    # and treasures, so the pattern's usual title could mislead.
    if rules.counts_treasure and hint.pattern in (Pattern.SATISFIED, Pattern.FULL):
        return "Hint: one cell at a time"
    return f"Hint: {hint.pattern.title_words}"


def remark_on(event: Event, position: Position) -> str:
    """Return what there is to say of a move to a player who can see the board. It is often ""."""
    sentences = []
    treasures_found = len(position.found.intersection(event.dug))
    if event.result is Result.UNDONE:
        sentences.append(event.message)
    elif treasures_found:
        what = "Treasure" if treasures_found == 1 else f"{treasures_found} treasures"
        sentences.append(f"{what}!")
        if position.treasures_left > 1:
            sentences.append(f"{position.treasures_left} to go.")
    elif position.misses.intersection(event.dug):
        sentences.append(f"A miss! No treasure there: -{position.rules.miss_points} points.")
    if narrate.UNFAIR_DEAL in event.message:  # a warning that this board may need a guess
        sentences.append(narrate.UNFAIR_DEAL)
    return " ".join([*sentences, *narrate.reminder(position)])


def records_broken(manager: GameManager) -> list[str]:
    """Return a sentence for each record that the game set. It must be finished and saved."""
    session = manager.session
    if session.assisted or not manager.is_saved:
        return []
    best = manager.store.bests(session.origin, manager.slot.game)  # of the other games of this kind
    news = []
    if session.position.status is Status.WON:
        seconds = round(session.clock.seconds, _STORED_DECIMALS)
        time = precise_duration(seconds)
        if best.seconds is None:
            news.append(f"New record: your first win of this kind, in {time}!")
        elif seconds < best.seconds:
            news.append(f"New record time: {time}, down from {precise_duration(best.seconds)}!")
    score = session.position.score
    if session.position.treasures and best.score is not None and score > best.score:
        news.append(f"New record score: {score}, up from {best.score}!")
    return news


def daily_result(
    manager: GameManager,
    session: Session,
    write_stars: Callable[[int], str] = figures.stars_in_words,
) -> list[str]:
    """Return the lines to share for a finished daily. Any other game has none.

    `write_stars` turns a count of stars into text.
    """
    position = session.position
    if not session.origin.daily or not position.is_over:
        return []
    streak = 0
    if position.status is Status.WON:
        streak = manager.store.daily_standing(local_today(), position.rules).streak
    stars = write_stars(stars_of(session.record()).earned)
    return text.daily_share_lines(session, stars, _summary_of_play(session), streak)


def next_daily() -> str:
    """Return a sentence that says how long it is until the next daily."""
    hours, minutes = hours_and_minutes_until_tomorrow()
    wait = {"hour": hours, "minute": minutes}
    parts = [counted(count, unit) for unit, count in wait.items() if count]
    return f"Next daily in {listed(parts)}."


def _summary_of_play(session: Session) -> str:
    """Return a sentence that counts the digs and each kind of slip, naming no cell.

    A gamble is a guess made while another cell was provably safe. Digging a proved trap is no
    guess, so it is counted apart. A miss is a safe dig that finds no treasure in a hunt.
    """
    judgements = [dig.judgement for dig in review(session.record(), explain=False)]
    proved_traps = [dig for dig in judgements if dig.was_sure_to_lose]
    gambles = [
        dig for dig in judgements if dig.verdict is Verdict.GAMBLE and not dig.was_sure_to_lose
    ]
    actions = Counter(logged.move.action for logged in session.log)
    counts = {  # by the singular and plural of the slip's name
        ("gamble", "gambles"): len(gambles),
        ("dig of a proved trap", "digs of proved traps"): len(proved_traps),
        ("hint", "hints"): actions[Action.HINT] + actions[Action.ODDS],
        # In an unassisted game only marks were undone, and that is no slip.
        ("undo", "undos"): actions[Action.UNDO] if session.assisted else 0,
        ("miss", "misses"): len(session.position.misses),
    }
    slips = [counted(count, *nouns) for nouns, count in counts.items() if count]
    how = listed(slips) if slips else "no gamble and no hint"
    return f"{counted(len(judgements), 'dig')}, with {how}."
