"""The ending of a game, in the words of line mode."""

from collections.abc import Iterator

from game.controller.ending import Ending, Statistic, position_to_show
from game.engine.session import Session
from game.model.words import precise_duration
from game.solver.proof.sentences import HintStep
from game.view import figures, text


def result_lines(session: Session, ending: Ending) -> Iterator[str]:
    """Yield what came of a game: its stars or figures, the next star, and any news."""
    yield " ".join(_figures(session, ending))
    if ending.next_star:
        yield ending.next_star.advice
    if steps_to_hear(ending):
        yield "Type 'hint' to hear why."
    yield from ending.news


def sharing_lines(session: Session, ending: Ending) -> Iterator[str]:
    """Yield the ways to pass the board on: its code and its seed, where it has them."""
    if ending.code:
        yield f"To share this board: {ending.code}"
    yield from text.seed_lines(session.origin)


def steps_to_hear(ending: Ending) -> list[HintStep]:
    """Return the proof behind a loss or a missed star. A loss's verdict is left out."""
    if ending.loss:
        return ending.loss.steps[1:]
    if ending.next_star and ending.next_star.explanation:
        return ending.next_star.explanation.steps
    return []


def _figures(session: Session, ending: Ending) -> Iterator[str]:
    position = position_to_show(session)
    if ending.won and ending.stars is not None:
        yield f"You win with {figures.stars_in_words(ending.stars)}."
    if position.treasures:
        yield f"Score {position.score}."
    time = Statistic("Time", precise_duration(session.clock.seconds))
    for statistic in (time, *ending.statistics):
        words = f"{statistic.name}: {statistic.value} {statistic.comparison}"
        yield f"{words.strip()}."


def advice_lines(ending: Ending) -> Iterator[str]:
    """Yield what to type next: the obvious step first."""
    if ending.next_game.is_progress:
        yield ending.next_game.sentence("Type 'continue'")
        return
    if ending.next_game.is_retry:
        advice = ending.next_game.sentence("Type 'retry'")
    else:
        advice = ending.next_game.sentence("Type 'new'") + " There are 'retry' and 'review' too."
    if ending.loss:
        advice += " 'undo' plays on from just before, as practice."
    yield advice
    if ending.suggestion:
        yield ending.suggestion.sentence("Type 'continue'")
