"""Adds the ending of a game to the game screen's scene: the result, the stars and what comes next.

What an `Ending` says is decided in `game.controller.ending`. This module only arranges it.
"""

from functools import partial

from game.controller.commentary import next_daily
from game.controller.ending import Ending, NextStar
from game.controller.screens.base import Screen
from game.controller.screens.commands import Command
from game.engine.stars import MOST_STARS
from game.model.position import FaceKind, Position
from game.view.figures import stars_in_words
from game.view.legend import GLYPHS
from game.view.screen.frame import StyledText, joined_by_breaks
from game.view.screen.scene import Figure, Paragraph, Scene
from game.view.screen.theme import Look, Symbols
from game.view.screen.tiles import WIDE_ENOUGH_FOR_BADGE, Highlight, Tile, chip, tile_of

_GUESS = "?"  # drawn on the dig that cost a win its star for using logic alone


def stars_to_share(symbols: Symbols, earned: int) -> str:
    """Return a rating for text to share: "★★☆", or words if the terminal has no such symbols."""
    if symbols.full_star.isascii():
        return stars_in_words(earned)
    return symbols.full_star * earned + symbols.empty_star * (MOST_STARS - earned)


def offer_paragraph(screen: Screen, command: Command, template: str) -> Paragraph:
    """Return a clickable sentence. The template's "{instruction}" becomes, say, "Press c"."""
    text = template.format(instruction=f"Press {screen.keymap.label(command)}")
    return Paragraph([StyledText(text, screen.look.colours.gold, partial(screen.do, command))])


def with_ending(scene: Scene, ending: Ending, screen: Screen) -> Scene:
    """Return the scene with the ending added. The scene's own message follows the headline."""
    look = screen.look
    message = [_headline(ending, look), *scene.message]
    highlights: dict[int, Highlight] = {}
    # A daily (the board of the day) shows no news, to leave room for the result to be shared.
    if ending.news and not ending.text_to_share:
        message.append(Paragraph([StyledText(" ".join(ending.news), look.colours.good)]))
    if ending.loss:
        verdict = ending.loss.steps[0]
        message.append(Paragraph([StyledText(verdict.text)]))
    if ending.next_star:
        advice, highlights = _next_star(ending.next_star, scene.position, look)
        message.append(advice)
    if ending.text_to_share:
        message += _text_to_share(ending, look)
    else:
        message += _what_next(ending, screen)
    return scene._replace(
        message=message,
        highlights=highlights,
        results=[Figure(name, value, note) for name, value, note in ending.statistics],
        footnote=f"code {ending.code}" if ending.code else "",
    )


def _headline(ending: Ending, look: Look) -> Paragraph:
    style = look.colours.win if ending.won else look.colours.loss
    line = [StyledText(f" {ending.headline} ", style, unbreakable=True)]
    if ending.stars is not None:
        full = StyledText(f"{look.symbols.full_star} ", look.colours.gold, unbreakable=True)
        empty = StyledText(f"{look.symbols.empty_star} ", look.colours.dim, unbreakable=True)
        line.append(StyledText("  "))
        line += [full] * ending.stars
        line += [empty] * (MOST_STARS - ending.stars)
    if ending.stars == MOST_STARS:
        line.append(StyledText(" Flawless.", look.colours.gold))
    return Paragraph(line)


def _next_star(
    next_star: NextStar, position: Position, look: Look
) -> tuple[Paragraph, dict[int, Highlight]]:
    """Return advice on earning the next star, and highlights for the cells that it is about."""
    advice = StyledText(next_star.advice)
    if not next_star.indexes:
        return Paragraph([advice]), {}
    is_trap = position.face(next_star.indexes[0]).kind is FaceKind.TRAP
    # Red would make a win look like a loss, so borrow the calm colour of a proof's first clue.
    tile = Tile(GLYPHS[FaceKind.TRAP] if is_trap else _GUESS, look.colours.clues[0])
    highlights = dict.fromkeys(next_star.indexes, Highlight(tile.style, tile.text))
    # The advice begins with a chip: a small copy of how those cells now look.
    return Paragraph([*chip(tile), StyledText(" "), advice]), highlights


def _what_next(ending: Ending, screen: Screen) -> list[Paragraph]:
    """Return an offer of a harder game, or of the next in a series, or a legend after a loss.

    An ordinary next game needs no sentence: the key bar already offers it.
    """
    if ending.suggestion:
        return [offer_paragraph(screen, Command.NEW, ending.suggestion.template)]
    if ending.next_game.is_next_in_series:
        enter = screen.enter_hint(ending.next_game.label)
        text = ending.next_game.sentence(f"Press {enter.key}")
        offer = StyledText(text, screen.look.colours.gold, enter.on_click)
        return [Paragraph([offer], optional=True)]
    if ending.legend and not ending.won:
        return [Paragraph(_legend(ending, screen.look), optional=True)]
    return []


def _text_to_share(ending: Ending, look: Look) -> list[Paragraph]:
    share_text = joined_by_breaks([StyledText(line)] for line in ending.text_to_share)
    notes = ["Quit to print this for sharing.", next_daily()]
    notes_text = joined_by_breaks([StyledText(note, look.colours.dim)] for note in notes)
    return [Paragraph(share_text), Paragraph(notes_text)]


def _legend(ending: Ending, look: Look) -> list[StyledText]:
    line: list[StyledText] = []
    for face, name in ending.legend:
        line += chip(tile_of(face, look, WIDE_ENOUGH_FOR_BADGE))
        line.append(StyledText(f" {name} ", look.colours.dim, unbreakable=True))
        line.append(StyledText(" "))
    return line
