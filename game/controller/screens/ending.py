"""Lays the ending of a game over the game screen's scene."""

from functools import partial

from game.controller.ending import Ending, NextStar
from game.controller.next_game import NextGame
from game.controller.screens.base import Screen
from game.controller.screens.commands import Command, key_label
from game.engine.stars import MOST_STARS
from game.model.position import FaceKind, Position
from game.view.legend import GLYPHS
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledText, joined_by_breaks
from game.view.screen.scene import Figure, Paragraph, Scene
from game.view.screen.theme import Look, Symbols
from game.view.screen.tiles import WIDE_ENOUGH_FOR_GOLD, Highlight, chip, highlighted, tile_of

_BEST_KEY_TO_GO_ON = "enter"  # of the keys that dig


def star_symbols(symbols: Symbols, earned: int) -> str:
    """Return three stars, of which those that were earned are full."""
    return symbols.full_star * earned + symbols.empty_star * (MOST_STARS - earned)


def key_to_go_on(screen: Screen, game: NextGame) -> KeyHint:
    """Return the key bar's item for the next game. Any key that digs leads there."""
    hint = screen.key_hint(Command.DIG, game.label)
    if screen.keymap.command(_BEST_KEY_TO_GO_ON) is Command.DIG:
        return hint._replace(key=key_label(_BEST_KEY_TO_GO_ON))
    return hint


def offer_paragraph(screen: Screen, game: NextGame, command: Command) -> Paragraph:
    """Return a sentence that offers a game for this command's key. It can be clicked too."""
    key = screen.keymap.label(command)
    if command is Command.DIG:
        key = key_to_go_on(screen, game).key or key
    text = game.sentence(f"Press {key}")
    return Paragraph([StyledText(text, screen.look.colours.gold, partial(screen.do, command))])


def with_ending(scene: Scene, ending: Ending, screen: Screen) -> Scene:
    """Return the scene with the ending. Any message that it had follows the headline."""
    look = screen.look
    message = [_headline(ending, look), *scene.message]
    highlights = {}
    if ending.news and not ending.daily:  # there the streak is the news, and room is short
        message.append(Paragraph([StyledText(" ".join(ending.news), look.colours.good)]))
    if ending.loss:
        message.append(Paragraph([StyledText(ending.loss.steps[0].text)]))
    if ending.next_star:
        highlights = _highlights(ending.next_star, scene.position, look)
        message.append(_advice(ending.next_star, scene.position, highlights, look))
    if not ending.won and not ending.daily and ending.legend:
        message.append(Paragraph(_legend(ending, look), optional=True))
    if ending.daily:
        message += _daily(ending, look)
    elif ending.suggestion:
        message.append(offer_paragraph(screen, ending.suggestion, Command.CONTINUE))
    else:  # the key bar says it too
        message.append(
            offer_paragraph(screen, ending.next_game, Command.DIG)._replace(optional=True)
        )
    return scene._replace(
        message=message,
        highlights=highlights,
        results=[Figure(name, value, comparison) for name, value, comparison in ending.statistics],
        footnote=ending.code or "",
    )


def _headline(ending: Ending, look: Look) -> Paragraph:
    style = look.colours.win if ending.won else look.colours.loss
    line = [StyledText(f" {ending.headline} ", style, whole=True)]
    if ending.stars is not None:
        full = StyledText(f"{look.symbols.full_star} ", look.colours.gold, whole=True)
        empty = StyledText(f"{look.symbols.empty_star} ", look.colours.dim, whole=True)
        line += [StyledText("  "), *[full] * ending.stars, *[empty] * (MOST_STARS - ending.stars)]
    if ending.stars == MOST_STARS:
        line.append(StyledText(" Flawless.", look.colours.gold))
    return Paragraph(line)


def _highlights(next_star: NextStar, position: Position, look: Look) -> dict[int, Highlight]:
    """Return highlights for the traps that were not marked, or for the dig that was not proved."""
    highlights = {}
    for index in next_star.indexes:
        if position.face(index).kind is FaceKind.TRAP:
            highlights[index] = Highlight(look.colours.proved_trap, GLYPHS[FaceKind.TRAP])
        else:
            highlights[index] = Highlight(look.colours.clues[0])
    return highlights


def _advice(
    next_star: NextStar, position: Position, highlights: dict[int, Highlight], look: Look
) -> Paragraph:
    """Return what the next star takes, after a chip like the cells that are pointed out."""
    line = []
    if next_star.indexes:
        index = next_star.indexes[0]
        tile = tile_of(position.face(index), look, WIDE_ENOUGH_FOR_GOLD)
        line += [*chip(highlighted(tile, highlights[index])), StyledText(" ")]
    return Paragraph([*line, StyledText(next_star.advice)])


def _daily(ending: Ending, look: Look) -> list[Paragraph]:
    share_text = joined_by_breaks([StyledText(line)] for line in ending.daily)
    notes = ["Quit to print this for sharing.", ending.next_daily]
    notes_text = joined_by_breaks([StyledText(note, look.colours.dim)] for note in notes)
    return [Paragraph(share_text), Paragraph(notes_text)]


def _legend(ending: Ending, look: Look) -> list[StyledText]:
    line: list[StyledText] = []
    for face, name in ending.legend:
        line += chip(tile_of(face, look, WIDE_ENOUGH_FOR_GOLD))
        line.append(StyledText(f" {name} ", look.colours.dim, whole=True))
        line.append(StyledText(" "))
    return line
