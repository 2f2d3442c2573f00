"""Turns the ending of a game into the message and the figures of the game screen."""

from game.controller.ending import Ending
from game.controller.screens.commands import Command, Keymap
from game.engine.session import Session
from game.view import figures
from game.view.screen.frame import StyledText
from game.view.screen.scene import Figure, Paragraph
from game.view.screen.theme import Look
from game.view.screen.tiles import WIDE_ENOUGH_FOR_GOLD, chip, tile_of


def ending_message(ending: Ending, session: Session, look: Look, keymap: Keymap) -> list[Paragraph]:
    """Return the result and what to do next, followed by details to show if there is room."""
    message = _result(ending, look, keymap)
    if ending.next_step:
        advice = ending.next_step.sentence(f"Press {keymap.label(Command.CONTINUE)}")
        message.append(Paragraph([StyledText(advice, look.colours.gold)]))

    details = []
    if session.origin.daily:
        details.append([StyledText("When you quit, the day's result is printed to share.")])
    if session.position.treasures:
        details.append([StyledText(figures.score_sum(session.position), look.colours.dim)])
    if ending.legend:
        details.append(_legend(ending, look))
    return message + [Paragraph(line, optional=True) for line in details]


def ending_figures(ending: Ending, session: Session) -> list[Figure]:
    """Return the statistics to show. A shipped board, such as a lesson, shows none."""
    if session.origin.name:
        return []
    return [Figure(name, value, comparison) for name, value, comparison in ending.statistics]


def _result(ending: Ending, look: Look, keymap: Keymap) -> list[Paragraph]:
    colours = look.colours
    if ending.won:
        return [Paragraph([StyledText(" ".join(["You win!", *ending.news]), colours.good)])]
    if ending.loss is None:
        return [Paragraph([StyledText("You resigned. You lose.", colours.bad)])]
    verdict = ending.loss.steps[0].text
    choices = (
        f"{keymap.label(Command.HINT)} shows why, and {keymap.label(Command.UNDO)} plays on "
        "from just before, as practice."
    )
    return [
        Paragraph([StyledText("You lose. ", colours.bad), StyledText(verdict)]),
        Paragraph([StyledText(choices)]),
    ]


def _legend(ending: Ending, look: Look) -> list[StyledText]:
    line: list[StyledText] = []
    for face, name in ending.legend:
        line += chip(tile_of(face, look, WIDE_ENOUGH_FOR_GOLD))
        line.append(StyledText(f" {name} ", look.colours.dim, whole=True))
        line.append(StyledText(" "))
    return line
