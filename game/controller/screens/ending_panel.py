"""Adds a finished game's result, and what comes next, to the game screen's scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.controller.commentary import next_daily
from game.controller.screens.commands import Command
from game.controller.screens.play_scene import offer_paragraph
from game.controller.screens.scene_screen import SceneScreen
from game.engine.session import Session
from game.model.position import MOST_STARS, FaceKind, Position, Status
from game.model.words import cell_text, counted
from game.view.figures import ending_legend
from game.view.screen.frame import PLAIN, Style, StyledText
from game.view.screen.proof import draw_together
from game.view.screen.scene import Figure, Paragraph, Scene
from game.view.screen.theme import Look
from game.view.screen.tiles import face_chip

if TYPE_CHECKING:
    from game.controller.ending import Ending, Explanation


def with_ending(
    scene: Scene, session: Session, ending: Ending | None, screen: SceneScreen, *, legend: bool
) -> Scene:
    """Return the scene with the headline and, once it has been worked out, the ending."""
    look = screen.look
    position = session.position
    message = [_headline(session, ending.stars if ending else None, look), *scene.message]
    if ending is None:
        return scene._replace(message=message)

    def add(text: str, style: Style = PLAIN, *, optional: bool = False) -> None:
        message.append(Paragraph([StyledText(text, style)], optional))

    if ending.loss:
        verdict = _verdict(ending.loss, position, screen)
        message.append(verdict._replace(optional=bool(ending.statistics)))  # a racer's come first
    if ending.next_star:
        highlights, advice = draw_together([ending.next_star.advice], position, look)
        scene = scene._replace(highlights=highlights)
        message += advice
    if ending.text_to_share:
        streak = f"Streak {counted(ending.streak, 'day')}. " if ending.streak else ""
        add(f"{streak}{next_daily()}", look.colours.good if streak else PLAIN)
        add("Quit to print a result to share.", look.colours.dim, optional=True)
    elif ending.news:
        add(ending.news[0], look.colours.good)
    if ending.suggestion:
        menu = screen.key_hint(Command.NEW)
        message.append(offer_paragraph(screen, menu, ending.suggestion.template))
    elif ending.next_game.is_next_in_series:
        offer = offer_paragraph(screen, screen.enter_hint(""), ending.next_game.template)
        message.append(offer._replace(optional=True))
    elif legend and not (ending.won or ending.text_to_share or position.hides_layout):
        message.append(_legend(position, look))
    if ending.code:
        add(f"This board: {ending.code}", look.colours.dim, optional=True)
    results = [Figure(*statistic) for statistic in ending.statistics]
    return scene._replace(message=message, results=results)


def _headline(session: Session, stars: int | None, look: Look) -> Paragraph:
    colours, symbols = look
    won = session.position.status is Status.WON
    words = "You win!" if won else "You resigned. You lose." if session.resigned else "You lose."
    line = [StyledText(f" {words} ", colours.win if won else colours.loss, unbreakable=True)]
    if stars is not None:
        full = StyledText(f"{symbols.full_star} ", colours.gold, unbreakable=True)
        empty = StyledText(f"{symbols.empty_star} ", colours.dim, unbreakable=True)
        line += [StyledText("  "), *[full] * stars, *[empty] * (MOST_STARS - stars)]
    if stars == MOST_STARS:
        line.append(StyledText(" Flawless.", colours.gold))
    return Paragraph(line)


def _verdict(loss: Explanation, position: Position, screen: SceneScreen) -> Paragraph:
    """Return the verdict on the losing dig, with a chip of the trap for the cells that it dug."""
    verdict = loss.steps[0]
    for mention in verdict.mentions:
        for cell in mention.cells:
            if position.face_at(cell).kind is FaceKind.TRAP_DUG:
                text = verdict.text.replace(mention.words, cell_text(cell))
                return screen.pointing_at(cell, position, text)
    return Paragraph([StyledText(verdict.text)])


def _legend(position: Position, look: Look) -> Paragraph:
    line: list[StyledText] = []
    for face, name in ending_legend(position):
        line += face_chip(face, look, position.rules)
        line += [StyledText(f" {name} ", look.colours.dim, unbreakable=True), StyledText(" ")]
    return Paragraph(line, optional=True)
