"""Screens that cover the board: text that scrolls, and lists to choose from."""

import sys
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.controller.screens.base import Navigation, Screen, ScreenContext
from game.controller.screens.commands import Command
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, PLAIN, Frame, Size, StyledLine, StyledText, width_of
from game.view.screen.page import Page

_LEAP = 10


class PageScreen(Screen):
    title = ""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.top = 0
        self.room = 1
        self.trouble = ""
        self.handlers |= {
            Command.UP: partial(self.scroll, -1),
            Command.DOWN: partial(self.scroll, 1),
            Command.PAGE_UP: lambda: self.scroll(-self.room),
            Command.PAGE_DOWN: lambda: self.scroll(self.room),
            Command.HOME: partial(self.scroll, -sys.maxsize),
            Command.END: partial(self.scroll, sys.maxsize),
        }

    @abstractmethod
    def lines(self, width: int) -> list[StyledLine]: ...

    def own_keys(self) -> list[KeyHint]:
        return []

    def keys(self, length: int) -> list[KeyHint]:
        hint = self.key_hint
        below = [hint(Command.PAGE_DOWN, "more")] if self.top + self.room < length else []
        above = [hint(Command.PAGE_UP, "up")] if self.top else []
        return [*below, *self.own_keys(), *above, hint(Command.CLOSE, "back"), hint(Command.QUIT)]

    def complain(self, message: str) -> None:
        self.trouble = message

    def do(self, command: Command) -> Navigation:
        self.trouble = ""
        return super().do(command)

    def trouble_lines(self, width: int) -> list[StyledLine]:
        self.trouble = " ".join([self.trouble, *self.manager.take_notices()]).strip()
        return page.paragraph(self.trouble, width, self.look.colours.bad) if self.trouble else []

    def scroll(self, lines: int) -> None:
        self.top = max(0, self.top + lines)

    def compose(self, size: Size) -> Frame:
        width = Page.of(size).body.width
        lines = self.trouble_lines(width) + self.lines(width)
        layout = Page.of(size, len(lines))
        self.room = layout.body.height
        self.top = max(0, min(self.top, len(lines) - self.room))
        return layout.compose(
            self.look, size, [self.title], lines[self.top :], self.keys(len(lines))
        )


class Choice(NamedTuple):
    options: Sequence[object]
    chosen: int
    choose: Callable[[int], None]


class MenuRow(NamedTuple):
    """A row with nothing to open or to choose is a heading, or a gap."""

    label: str
    note: str = ""
    open: Callable[[], Navigation] | None = None
    choice: Choice | None = None

    @property
    def is_live(self) -> bool:
        return bool(self.open or self.choice)


class ListScreen(PageScreen):
    """Its `lines` stand below the rows, and may speak of the one selected."""

    label_width = 12
    verb = "open"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.selected = 0
        self._digits = ""
        self.handlers |= {
            Command.DIG: self._open,
            Command.LEFT: partial(self._turn, -1),
            Command.RIGHT: partial(self._turn, 1),
            Command.FAR_LEFT: partial(self._turn, -_LEAP),
            Command.FAR_RIGHT: partial(self._turn, _LEAP),
            Command.NEXT: partial(self.scroll, 1),
            Command.PREVIOUS: partial(self.scroll, -1),
        }

    @abstractmethod
    def rows(self) -> Sequence[MenuRow]: ...

    def lines(self, width: int) -> list[StyledLine]:
        return []

    def own_keys(self) -> list[KeyHint]:
        row = self._row()
        keys = (
            [self.key_hint(Command.DIG, self.verb)._replace(key=self._enter())] if row.open else []
        )
        keys += [self.key_hint(Command.RIGHT, "change")] if row.choice else []
        return [*keys, KeyHint(self.keymap.travel, "choose")]

    def press(self, key: str) -> Navigation:
        """A number can be typed."""
        choice = self._row().choice
        if not (choice and isinstance(choice.options, range) and key in "0123456789"):
            self._digits = ""
            return super().press(key)
        self._digits = self._digits + key if int(self._digits + key) in choice.options else key
        if int(self._digits) in choice.options:
            choice.choose(choice.options.index(int(self._digits)))
        return None

    def scroll(self, lines: int) -> None:
        """A single step wraps round."""
        if live := [number for number, row in enumerate(self.rows()) if row.is_live]:
            place = (live.index(self.selected) if self.selected in live else 0) + lines
            self.selected = live[
                place % len(live) if abs(lines) == 1 else max(0, min(place, len(live) - 1))
            ]

    def compose(self, size: Size) -> Frame:
        rows, width = self.rows(), Page.of(size).body.width
        below = self.trouble_lines(width) or self.lines(width)
        layout = Page.of(size, len(rows) + len(below) + 1)
        self.room = max(1, layout.body.height // 2, layout.body.height - len(below) - bool(below))
        self.top = max(
            min(self.top, self.selected - 1, len(rows) - self.room),
            self.selected - self.room + 1,
            0,
        )
        shown = range(self.top, min(len(rows), self.top + self.room))
        lines = [self._line(number, rows[number], width) for number in shown]
        lines += [[], *below] if lines else below
        return layout.compose(
            self.look, size, [self.title], lines, self.keys(len(rows)), self.selected - self.top
        )

    def _enter(self) -> str:
        return (
            "Enter"
            if self.keymap.command("enter") is Command.DIG
            else self.keymap.label(Command.DIG)
        )

    def _row(self) -> MenuRow:
        rows = self.rows()
        return rows[self.selected] if self.selected < len(rows) else MenuRow("")

    def _open(self) -> Navigation:
        row = self._row()
        return row.open() if row.open else self._turn(1)

    def _turn(self, steps: int) -> Navigation:
        if choice := self._row().choice:
            place, count = choice.chosen + steps, len(choice.options)
            is_number = isinstance(choice.options, range)
            choice.choose(max(0, min(place, count - 1)) if is_number else place % count)
        return None

    def _click(self, number: int, act: Callable[[], Navigation]) -> Navigation:
        self.selected, self.trouble = number, ""
        return act()

    def _line(self, number: int, row: MenuRow, width: int) -> StyledLine:
        colours, is_selected = self.look.colours, number == self.selected
        if not row.is_live:
            return [
                StyledText(f"  {row.label}".ljust(self.label_width + 3), colours.gold),
                StyledText(row.note, colours.dim),
            ]
        target = partial(self._click, number, (lambda: None) if row.choice else self._open)
        label = f"{'>' if is_selected else ' '} {row.label}".ljust(self.label_width + 2)
        line = [
            StyledText(label, colours.selected if is_selected else PLAIN, target),
            StyledText(" "),
        ]
        if row.choice:
            line += self._options(number, row.choice, width - width_of(line))
        note = row.note
        while len(note) > width - width_of(line) and ", " in note:
            note = note.rpartition(", ")[0]
        return [*line, StyledText(note, PLAIN if is_selected else colours.dim, target)]

    def _options(self, number: int, choice: Choice, width: int) -> list[StyledText]:
        """All of them side by side if they fit, or else the chosen one between arrows."""
        colours, (left, right) = self.look.colours, self.look.symbols.arrows[2:]
        picked = colours.dug[0]._replace(ink=colours.title.ink) if colours.tiled else BOLD
        if not isinstance(choice.options, range):
            runs = [
                StyledText(
                    f"[{option}]" if place == choice.chosen else f" {option} ",
                    picked if place == choice.chosen else colours.dim,
                    partial(self._click, number, partial(choice.choose, place)),
                )
                for place, option in enumerate(choice.options)
            ]
            if width_of(runs) <= width:
                return runs
        back, on = (partial(self._click, number, partial(self._turn, step)) for step in (-1, 1))
        chosen = StyledText(str(choice.options[choice.chosen]), BOLD, on)
        return [
            StyledText(f"{left} ", colours.dim, back),
            chosen,
            StyledText(f" {right} ", colours.dim, on),
        ]
