"""The longer things that line mode says: help, the end of a game, and the dailies' calendar."""

from collections.abc import Iterator
from datetime import date, timedelta

from game.controller.commentary import keeps_score, lesson_of, next_daily
from game.controller.ending import Ending, code_to_show
from game.controller.lines.dialogue import LINE_COMMANDS
from game.engine.origin import local_today
from game.engine.session import Session
from game.model.errors import InputError, quoted, suggestion
from game.model.move import ACTION_BY_WORD, USAGE, Action, Usage, usage_table
from game.model.position import Position
from game.model.setup import Rules
from game.model.words import listed_at_most, precise_duration
from game.storage.store import Store
from game.view import figures, text
from game.view.figures import MEANINGS, printed, scoring, variant_of

_SHORT_HELP = (
    "Type 'dig R C' or 'mark R C', with a row and a column from 0. 'undo' takes a move back.",
    "'todo' says what the numbers need, 'board' prints them, and 'hint' helps.",
    "'new' starts a game, 'lessons' teaches it, and 'quit' saves and stops.",
    "'help all' lists every command.",
)

# These moves do more for a person than for a script.
_BY_HAND = {
    Action.MARK: "mark a trap; on a number, mark all around it if all are traps",
    Action.HINT: "say where to look, and then, each time, a step of the proof",
}


def help_lines(position: Position, words: list[str]) -> Iterator[str]:
    """Yield the short help or, given a word, the help on that command or on "all"."""
    usages: dict[str, Usage] = {
        action: usage._replace(does=_BY_HAND.get(action, usage.does))
        for action, usage in USAGE.items()
        if action is not Action.CHORD or position.rules.allows_chord
    }
    usages |= LINE_COMMANDS
    if not words:
        yield figures.goal(position)
        yield from _SHORT_HELP
    elif words[0] == "all":
        yield f"{figures.goal(position)} A trap loses the game."
        yield scoring(position)
        yield "R C is a row and a column, from 0. Left out, it is where the cursor is."
        yield from _usage_lines(usages)
        yield from _legend_lines(position)
    else:
        name = ACTION_BY_WORD.get(words[0], words[0])
        if name not in usages:
            advice = suggestion(name, usages) or ": 'help all' lists them"
            raise InputError(f"{quoted(name)} is not a command here{advice}")
        yield from _usage_lines({name: usages[name]})


def _usage_lines(usages: dict[str, Usage]) -> list[str]:
    return [f"{usage}: {does}." for usage, does in usage_table(usages)]


def _legend_lines(position: Position) -> Iterator[str]:
    yield "On the printed board:"
    for face, meaning in MEANINGS.items():
        lacks_treasure = face.treasure and not position.treasures
        if not lacks_treasure and (position.rules.counts_treasure or not face.buried):
            yield f"{printed(face)} is {meaning}."
    if position.rules.has_lines:
        yield "=2 in the margin is two treasures still buried in that row or column."


def result_sentences(session: Session, ending: Ending) -> Iterator[str]:
    if ending.won and ending.stars is not None:
        yield f"You win with {figures.stars_in_words(ending.stars)}."
    if keeps_score(session):
        yield f"Score {session.position.score}."
    if not lesson_of(session):
        yield f"Time: {precise_duration(session.clock.seconds)}."
    for statistic in ending.statistics:
        yield f"{statistic.name}: {statistic.value} {statistic.comparison}".strip() + "."
    yield from ending.news


def sharing_lines(session: Session) -> Iterator[str]:
    code = code_to_show(session)
    if code:
        yield f"To share this board: {code}"
    yield from text.seed_lines(session.origin)


def advice_sentences(ending: Ending) -> Iterator[str]:
    """Yield what to type next. `continue` takes the next in a series, or else the suggestion."""
    next_game = ending.next_game
    if next_game.is_next_in_series:
        yield next_game.sentence("Type 'continue'")
        campaign_offered = ending.suggestion
        if campaign_offered:
            yield campaign_offered.sentence(f"Type '{campaign_offered.label.removeprefix('the ')}'")
        return
    if next_game.is_retry:
        yield next_game.sentence("Type 'retry'")
    else:
        yield next_game.sentence("Type 'new'") + " There are 'retry' and 'review' too."
    if ending.loss:
        yield "'undo' plays on from just before, as practice."
    if ending.suggestion:
        yield ending.suggestion.sentence("Type 'continue'")


def next_daily_line(store: Store, rules: Rules) -> str:
    """Return when the next daily comes, and how to practise a day of the last week, if missed."""
    today = date.fromisoformat(local_today())
    last_week = {str(today - timedelta(days=days_ago)) for days_ago in range(1, 8)}
    missed = last_week - store.days_tried(rules)
    if not missed:
        return next_daily()
    command = f"new {_daily_name(rules)} {max(missed)}"
    return f"{next_daily()} Type '{command}' to practise a day that you missed."


def days_won_lines(store: Store) -> Iterator[str]:
    for rules in Rules:
        days = sorted(map(date.fromisoformat, store.days_won(rules)), reverse=True)
        names = [f"{day.day} {day:%B}" for day in days]
        if names:
            yield f"You have won the {_daily_name(rules)} on {listed_at_most(names, 5)}."


def _daily_name(rules: Rules) -> str:
    return " ".join(["daily", *variant_of(rules).tags])
