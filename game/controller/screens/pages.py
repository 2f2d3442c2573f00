"""The base classes of pages, which cover the board: scrolling text, and lists to choose from."""

import sys
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from string import digits
from typing import NamedTuple

from game.controller.screens.base import Navigation, Screen, ScreenContext
from game.controller.screens.commands import Command
from game.view.screen import page
from game.view.screen.bars import KeyHint, draw_bars
from game.view.screen.frame import (
    BOLD,
    PLAIN,
    Box,
    Canvas,
    Frame,
    Point,
    Size,
    StyledLine,
    StyledText,
    clipped,
    width_of,
)


class PageScreen(Screen):
    title = ""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.first_shown = 0
        self.page_height = 1  # how many lines fitted when the page was last drawn
        self.has_more = False  # below those lines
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
    def lines(self, width: int) -> list[StyledLine]: ...

    def own_keys(self) -> list[KeyHint]:
        return []

    def choose_hint(self) -> KeyHint:
        return KeyHint(self.keymap.cursor_keys_label, "choose")

    def complain(self, message: str) -> None:
        self.complaint = message

    def do(self, command: Command) -> Navigation:
        self.complaint = ""
        return super().do(command)

    def complaint_lines(self, width: int) -> list[StyledLine]:
        self.complaint = " ".join([self.complaint, *self.manager.take_notices()]).strip()
        if not self.complaint:
            return []
        return page.paragraph(self.complaint, width, self.look.colours.bad)

    def scroll(self, steps: int) -> None:
        self.first_shown = max(0, self.first_shown + steps)  # `compose` undoes any overshoot

    def compose(self, size: Size) -> Frame:
        width = page.body_box(size).width
        lines = self.complaint_lines(width) + self.lines(width)
        body = page.body_box(size, len(lines))
        self.page_height = body.height
        self.first_shown = clamp(self.first_shown, 0, len(lines) - body.height)
        self.has_more = self.first_shown + body.height < len(lines)
        return self.draw(size, body, lines[self.first_shown :], Point(0, 0))

    def draw(
        self, size: Size, body: Box, lines: Sequence[StyledLine], caret: Point, *tags: str
    ) -> Frame:
        """`caret`, measured within the body, is where screen readers are to look."""
        keys = self.own_keys()
        if self.has_more:
            keys.insert(0, self.key_hint(Command.PAGE_DOWN, "more"))
        if self.first_shown:
            keys.append(self.key_hint(Command.PAGE_UP, "up"))
        keys += [self.key_hint(Command.CLOSE, "back"), self.key_hint(Command.QUIT)]
        canvas = Canvas(size)
        draw_bars(canvas, self.look, [self.title, *tags], keys)
        for y, line in enumerate(lines[: body.height], body.y):
            canvas.put(y, body.x, clipped(line, body.width))
        return canvas.frame(Point(body.y + caret.y, body.x + caret.x))


class Choice(NamedTuple):
    """The options in one row. If they are a range, one can be chosen by typing it."""

    options: Sequence[object]
    chosen: int
    choose: Callable[[int], None]  # is given an index into the options


class MenuRow(NamedTuple):
    label: str
    note: str = ""  # shown after the label
    open: Callable[[], Navigation] | None = None  # what Enter does
    choice: Choice | None = None
    meaning: str = ""  # shown below the list while this row is selected


GAP = MenuRow("")


class ListScreen(PageScreen):
    label_width = 14
    verb = "open"  # beside Enter in the bar of keys

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.selected = 0
        self._typed_number = 0
        self.handlers |= {
            Command.DIG: self.open_row,
            Command.LEFT: partial(self.step_sideways, -1),
            Command.RIGHT: partial(self.step_sideways, 1),
            Command.FAR_LEFT: partial(self.step_sideways, -10),
            Command.FAR_RIGHT: partial(self.step_sideways, 10),
            Command.NEXT: partial(self.step_row, 1),
            Command.PREVIOUS: partial(self.step_row, -1),
        }

    @abstractmethod
    def rows(self) -> Sequence[MenuRow]: ...

    def selected_row(self) -> MenuRow:
        return self.rows()[self.selected]

    def press(self, key: str) -> Navigation:
        choice = self.selected_row().choice
        if not (choice and isinstance(choice.options, range) and key in digits):
            self._typed_number = 0
            return super().press(key)
        # A digit that would take the number out of range begins a new number.
        extended = 10 * self._typed_number + int(key)
        self._typed_number = extended if extended in choice.options else int(key)
        if self._typed_number in choice.options:
            choice.choose(choice.options.index(self._typed_number))
        return None

    def scroll(self, steps: int) -> None:
        self.step_row(steps)

    def step_row(self, steps: int) -> None:
        stops = [index for index, row in enumerate(self.rows()) if row != GAP]
        self.selected = stops[index_after(stops.index(self.selected), steps, len(stops))]

    def step_sideways(self, steps: int) -> None:
        """Choose another option. Words wrap round, and numbers stop at their limits."""
        choice = self.selected_row().choice
        if choice and isinstance(choice.options, range):
            choice.choose(clamp(choice.chosen + steps, 0, len(choice.options) - 1))
        elif choice:
            choice.choose((choice.chosen + steps) % len(choice.options))

    def open_row(self) -> Navigation:
        row = self.selected_row()
        if row.open:
            return row.open()
        self.step_sideways(1)
        return None

    def click(self, index: int, action: Callable[[], Navigation] | None) -> Navigation:
        self.selected = index
        self._typed_number = 0
        self.complaint = ""
        return action() if action else None

    def lines(self, width: int) -> list[StyledLine]:
        """Return the text below the rows."""
        meaning = self.selected_row().meaning
        return page.paragraph(meaning, width) if meaning else []

    def own_keys(self) -> list[KeyHint]:
        row = self.selected_row()
        keys = [self.enter_hint(self.verb)] if row.open else []
        if row.choice:
            keys.append(self.key_hint(Command.RIGHT, "change"))
        return [*keys, self.choose_hint()]

    def compose(self, size: Size) -> Frame:
        body = page.body_box(size, len(self.rows()) + 3)
        return self.draw(size, body, *self.listed(body.height, body.width))

    def listed(self, height: int, width: int, first: int = 0) -> tuple[list[StyledLine], Point]:
        """Return the rows from `first` on that fit, with the text below, and the caret."""
        rows = self.rows()
        footer = self.complaint_lines(width) or self.lines(width)
        self.page_height = max(height - 1 - len(footer), height // 2, 1)
        indexes = list(range(first, len(rows)))
        if len(indexes) > self.page_height:
            indexes = [index for index in indexes if rows[index] != GAP]
        place = indexes.index(self.selected) if self.selected in indexes else 0
        shown = rows_shown(self.first_shown, place, len(indexes), self.page_height)
        self.first_shown = shown.start
        self.has_more = shown.stop < len(indexes)
        lines = [self._row_line(indexes[at], rows[indexes[at]], width) for at in shown]
        return [*lines, [], *footer], Point(place - shown.start, 0)

    def _row_line(self, index: int, row: MenuRow, width: int) -> StyledLine:
        if row == GAP:
            return []
        is_selected = index == self.selected
        on_click = partial(self.click, index, None if row.choice else self.open_row)
        label = page.row_label(row.label, self.label_width, self.look, is_selected=is_selected)
        line = [label._replace(on_click=on_click), StyledText(" ")]
        room = width - width_of(line)
        if row.choice:
            return line + self._options(index, row.choice, room)
        style = PLAIN if is_selected else self.look.colours.dim
        return [*line, StyledText(page.shortened(row.note, room), style, on_click)]

    def _options(self, index: int, choice: Choice, width: int) -> list[StyledText]:
        """Return all the options if they are words and fit, or else the chosen between arrows."""
        if not isinstance(choice.options, range):
            options = []
            for at, option in enumerate(choice.options):
                choose = partial(self.click, index, partial(choice.choose, at))
                options.append(
                    page.option(option, self.look, choose, is_chosen=at == choice.chosen)
                )
            if width_of(options) <= width:
                return options
        dim = self.look.colours.dim
        arrows = self.look.symbols.arrows
        step_back = partial(self.click, index, partial(self.step_sideways, -1))
        step_on = partial(self.click, index, partial(self.step_sideways, 1))
        return [
            StyledText(f"{arrows.left} ", dim, step_back),
            StyledText(str(choice.options[choice.chosen]), BOLD, step_on),
            StyledText(f" {arrows.right} ", dim, step_on),
        ]


def clamp(value: int, lowest: int, highest: int) -> int:
    """If the bounds cross, the lowest wins."""
    return max(lowest, min(value, highest))


def index_after(index: int, steps: int, count: int) -> int:
    """Return where a selection moves to. One step wraps round, but more stop at the list's ends."""
    if abs(steps) == 1 and count:
        return (index + steps) % count
    return clamp(index + steps, 0, count - 1)


def rows_shown(first: int, selected: int, count: int, height: int) -> range:
    """Return the rows that fit, scrolled from `first` just enough to show the selected one."""
    height = max(1, height)
    first = clamp(first, max(0, selected - height + 1), min(selected, count - height))
    return range(first, min(count, first + height))
