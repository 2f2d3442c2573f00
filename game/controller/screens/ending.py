"""What the game screen shows once a game is over."""

from collections.abc import Sequence
from typing import NamedTuple

from game.controller import commentary
from game.controller.game_manager import GameManager
from game.controller.screens.commands import Command, Keymap
from game.controller.screens.scene_screen import ProofSteps
from game.engine.review import explain_loss
from game.model.position import Status
from game.view import figures
from game.view.legend import ending_legend
from game.view.screen.frame import StyledText
from game.view.screen.scene import Figure, Paragraph
from game.view.screen.theme import Look
from game.view.screen.tiles import WIDE_ENOUGH_FOR_GOLD, chip, tile_of


class Ending(NamedTuple):
    message: Sequence[Paragraph] = ()
    results: Sequence[Figure] = ()
    why: ProofSteps | None = None  # for a game lost on a trap
    leads_to: str = ""  # what continuing would open
    ends_course: bool = False


def ending_of(manager: GameManager, look: Look, keymap: Keymap) -> Ending:
    """Call once the finished game has been saved."""
    session, colours = manager.session, look.colours
    position, why = session.position, None
    if position.status is Status.WON:
        news = [*commentary.praise(position), *commentary.records_broken(manager)]
        message = [Paragraph([StyledText(" ".join(["You win!", *news]), colours.good)])]
    elif session.resigned:
        message = [Paragraph([StyledText("You resigned. You lose.", colours.bad)])]
    else:
        before, steps = explain_loss(session)
        why = ProofSteps("Why", steps, before)
        keys = f"{keymap.label(Command.HINT)} shows why, and {keymap.label(Command.UNDO)} plays on"
        message = [
            Paragraph([StyledText("You lose. ", colours.bad), StyledText(steps[0].text)]),
            Paragraph([StyledText(f"{keys} from just before, as practice.")]),
        ]
    lesson = manager.next_lesson()
    advice = commentary.after_course(session, f"Press {keymap.label(Command.CONTINUE)}")
    if lesson:
        text = f"Press {keymap.label(Command.CONTINUE)} to go on to {lesson.title}."
        message.append(Paragraph([StyledText(text, colours.gold)]))
    elif advice:
        message.append(Paragraph([StyledText(advice, colours.gold)]))
    if session.origin.daily:
        message.append(
            Paragraph(
                [StyledText("When you quit, the day's result is printed to share.")], optional=True
            )
        )
    key = [
        run
        for face, name in ending_legend(position)
        for run in (
            *chip(tile_of(face, look, WIDE_ENOUGH_FOR_GOLD)),
            StyledText(f" {name} ", colours.dim, whole=True),
            StyledText(" "),
        )
    ]
    score = [StyledText(figures.score_sum(position), colours.dim)] if position.treasures else []
    extras = [Paragraph(line, optional=True) for line in (score, key) if line]
    results = [] if session.origin.name else [Figure(*each) for each in commentary.results(manager)]
    return Ending(
        [*message, *extras],
        results,
        why,
        "next lesson" if lesson else "menu" if advice else "",
        bool(advice),
    )
