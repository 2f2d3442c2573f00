"""The base class of pages: screens of scrolling text that cover the board.

A page has a title at the top and a *key bar* at the bottom, which lists the keys that can be used.
"""

import sys
from abc import abstractmethod
from functools import partial

from game.controller.screens.base import Navigation, Screen, ScreenContext
from game.controller.screens.commands import Command
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, Frame, OnClick, Size, StyledLine, StyledText
from game.view.screen.page import PageLayout


class PageScreen(Screen):
    """A page of text. A subclass gives a `title` and its `lines`, and this class scrolls them."""

    title = ""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.first_shown = 0  # the index of the line at the top of the page
        self.page_height = 1  # how many lines fitted when the page was last drawn
        self.complaint = ""  # an error or a notice, which is shown until the next command
        self.handlers |= {
            Command.UP: partial(self.scroll, -1),
            Command.DOWN: partial(self.scroll, 1),
            Command.PAGE_UP: lambda: self.scroll(-self.page_height),
            Command.PAGE_DOWN: lambda: self.scroll(self.page_height),
            Command.HOME: partial(self.scroll, -sys.maxsize),
            Command.END: partial(self.scroll, sys.maxsize),
        }

    @abstractmethod
    def lines(self, width: int) -> list[StyledLine]:
        """Return the page's whole text, wrapped to this width."""

    def own_keys(self) -> list[KeyHint]:
        """Return the key bar's items that are particular to this page."""
        return []

    def option_text(self, option: object, is_chosen: bool, on_click: OnClick) -> StyledText:
        """Return the text of one option in a row of them. The chosen one is in brackets."""
        colours = self.look.colours
        if not is_chosen:
            return StyledText(f" {option} ", colours.dim, on_click)
        style = BOLD
        if colours.has_coloured_cells:  # dark text, on the background of a dug treasure
            style = colours.dug_treasure[0]._replace(ink=colours.title.ink)
        return StyledText(f"[{option}]", style, on_click)

    def key_bar(self, line_count: int = 0) -> list[KeyHint]:
        """Return all the key bar's items. `line_count` is the text's length, if it can scroll."""
        keys = []
        if self.first_shown + self.page_height < line_count:
            keys.append(self.key_hint(Command.PAGE_DOWN, "more"))
        keys += self.own_keys()
        if self.first_shown > 0:
            keys.append(self.key_hint(Command.PAGE_UP, "up"))
        return [*keys, self.key_hint(Command.CLOSE, "back"), self.key_hint(Command.QUIT)]

    def complain(self, message: str) -> None:
        self.complaint = message

    def do(self, command: Command) -> Navigation:
        self.complaint = ""
        return super().do(command)

    def complaint_lines(self, width: int) -> list[StyledLine]:
        """Move the game manager's waiting notices into the complaint, and return it as lines."""
        self.complaint = " ".join([self.complaint, *self.manager.take_notices()]).strip()
        if not self.complaint:
            return []
        return page.paragraph(self.complaint, width, self.look.colours.bad)

    def scroll(self, steps: int) -> None:
        """Scroll down by some lines, or up if negative. `compose` undoes any overshoot."""
        self.first_shown = max(0, self.first_shown + steps)

    def compose(self, size: Size) -> Frame:
        width = PageLayout.of(size).body.width
        lines = self.complaint_lines(width) + self.lines(width)
        layout = PageLayout.of(size, line_count=len(lines))
        self.page_height = layout.body.height
        self.first_shown = clamp(self.first_shown, 0, len(lines) - self.page_height)
        shown = lines[self.first_shown :]
        return layout.compose(self.look, size, [self.title], shown, self.key_bar(len(lines)))


def clamp(value: int, lowest: int, highest: int) -> int:
    """Return the value, kept within these bounds. If the bounds cross, the lowest wins."""
    return max(lowest, min(value, highest))


def index_after_steps(index: int, steps: int, row_count: int) -> int:
    """Return where a selection moves to. One step wraps round, but more stop at the list's ends."""
    if abs(steps) == 1 and row_count:
        return (index + steps) % row_count
    return clamp(index + steps, 0, row_count - 1)
