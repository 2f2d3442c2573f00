"""What line mode, the game played by typed lines, says when a game ends.

game/controller/ending.py decides what there is to say. A win on a board with treasures earns from
one to three stars, and `Ending.next_star` tells what one more would have taken.
"""

from collections.abc import Iterator

from game.controller.ending import Ending, Statistic, code_to_show, position_to_show
from game.engine.session import Session
from game.model.words import precise_duration
from game.solver.proof.sentences import HintStep
from game.view import figures, text


def result_lines(session: Session, ending: Ending) -> Iterator[str]:
    """Yield the result and its figures, how to earn the next star, and news such as records."""
    yield " ".join(_result_sentences(session, ending))
    if ending.next_star:
        yield ending.next_star.advice
    if steps_to_hear(ending):
        yield "Type 'hint' to hear why."
    yield from ending.news


def sharing_lines(session: Session) -> Iterator[str]:
    """Yield the ways to pass the board on: its code and its seed, where it has them."""
    code = code_to_show(session)
    if code:
        yield f"To share this board: {code}"
    yield from text.seed_lines(session.origin)


def steps_to_hear(ending: Ending) -> list[HintStep]:
    """Return the sentences that explain a loss or a missed star, for 'hint' to say one by one."""
    if ending.loss:
        return ending.loss.steps[1:]  # step 0 judges the losing dig, and has been said already
    return ending.explanation.steps if ending.explanation else []


def _result_sentences(session: Session, ending: Ending) -> Iterator[str]:
    """Yield a short sentence each for the stars, the score, the time and any other statistics."""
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
    # `sentence` completes an instruction, as in "Type 'new' for a new game."
    next_game = ending.next_game
    if next_game.is_next_in_series:  # the player is going through the lessons or the expedition
        yield next_game.sentence("Type 'continue'")
        return
    if next_game.is_retry:
        advice = next_game.sentence("Type 'retry'")
    else:
        advice = next_game.sentence("Type 'new'") + " There are 'retry' and 'review' too."
    if ending.loss:
        advice += " 'undo' plays on from just before, as practice."
    yield advice
    if ending.suggestion:  # the player is ready for something harder
        yield ending.suggestion.sentence("Type 'continue'")
