"""Prints the ending of a game in line mode."""

from game.controller.commentary import daily_result
from game.controller.ending import Destination, Ending, Statistic, ending_of
from game.controller.game_manager import GameManager
from game.controller.lines.dialogue import print_lines
from game.model.words import precise_duration
from game.solver.proof.sentences import steps_text
from game.view import figures, text

_INSTRUCTIONS = {
    Destination.NEXT_LESSON: "Type 'continue'",
    Destination.CHOICE_OF_GAME: "Type 'new'",
}


def print_ending(manager: GameManager, *, quiet: bool) -> None:
    """Print the ending of the manager's game, with the last board unless `quiet`."""
    session = manager.session
    ending = ending_of(manager)
    if ending.loss:
        print(steps_text(ending.loss.steps))
    print(figures.score_sum(session.position) if quiet else text.summary(session))
    time = Statistic("Time", precise_duration(session.clock.seconds))
    print(*map(_statistic_text, [time, *ending.statistics]))
    print_lines(ending.news)
    print_lines(daily_result(manager, session))
    print(_advice(ending))


def _statistic_text(statistic: Statistic) -> str:
    words = f"{statistic.name}: {statistic.value} {statistic.comparison}"
    return f"{words.strip()}."


def _advice(ending: Ending) -> str:
    if ending.next_step:
        return ending.next_step.sentence(_INSTRUCTIONS[ending.next_step.destination])
    advice = "Type 'new', 'retry', 'review' or 'quit'."
    if ending.loss:
        advice += " 'undo' plays on from just before, as practice."
    return advice
