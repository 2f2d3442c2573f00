"""The base class of pages that are lists to choose from, such as the menu and the settings."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from string import digits
from typing import NamedTuple

from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.pages import PageScreen, clamp, index_after_steps
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, PLAIN, Frame, Size, StyledLine, StyledText, width_of
from game.view.screen.page import PageLayout

_FAR_STEPS = 10  # how far Shift with an arrow moves through a row's options
_POINTER = "> "  # stands before the selected row
_NO_POINTER = "  "


class Choice(NamedTuple):
    """The options in one row, of which one is chosen."""

    options: Sequence[object]
    chosen: int  # an index into the options
    choose: Callable[[int], None]  # is given the index of a newly chosen option

    @property
    def is_number(self) -> bool:
        """Whether the options are a range of numbers, so that one can be chosen by typing it."""
        return isinstance(self.options, range)


class MenuRow(NamedTuple):
    """One row of a list. With nothing to open or to choose, it is a heading or a gap."""

    label: str
    note: str = ""  # shown after the label
    open: Callable[[], Navigation] | None = None  # what Enter does; it returns where to go next
    choice: Choice | None = None
    meaning: str = ""  # shown below the list while this row is selected

    @property
    def is_selectable(self) -> bool:
        return self.open is not None or self.choice is not None


GAP = MenuRow("")


class ListScreen(PageScreen):
    """A list with one selected row. A subclass gives its `rows`, and may put `lines` below them."""

    label_width = 12  # labels are padded to this, so that what follows them lines up
    verb = "open"  # the word beside Enter in the key bar, at the foot of the page

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.selected = 0  # an index into the rows
        self._typed_number = 0  # the digits typed so far in the selected row
        self.handlers |= {
            Command.DIG: self._activate_row,  # Enter, among other keys
            Command.LEFT: partial(self._step_choice, -1),
            Command.RIGHT: partial(self._step_choice, 1),
            Command.FAR_LEFT: partial(self._step_choice, -_FAR_STEPS),
            Command.FAR_RIGHT: partial(self._step_choice, _FAR_STEPS),
            Command.NEXT: partial(self.scroll, 1),
            Command.PREVIOUS: partial(self.scroll, -1),
        }

    @abstractmethod
    def rows(self) -> Sequence[MenuRow]:
        """Return all the rows, as they are now."""

    def lines(self, width: int) -> list[StyledLine]:
        """Return the text below the rows, which describes the selected one."""
        meaning = self.selected_row().meaning
        return page.paragraph(meaning, width) if meaning else []

    def selected_row(self) -> MenuRow:
        """Return the selected row, or `GAP` if there is none, as in an empty list."""
        rows = self.rows()
        return rows[self.selected] if self.selected < len(rows) else GAP

    # What keys and clicks do.

    def press(self, key: str) -> Navigation:
        choice = self.selected_row().choice
        if choice and choice.is_number and key in digits:
            self._type_digit(choice, int(key))
            return None
        self._typed_number = 0
        return super().press(key)

    def _type_digit(self, choice: Choice, digit: int) -> None:
        """Add a digit to the number being typed, and choose that number if it is an option.

        A digit that would take the number out of range begins a new number.
        """
        extended = 10 * self._typed_number + digit
        self._typed_number = extended if extended in choice.options else digit
        if self._typed_number in choice.options:
            choice.choose(choice.options.index(self._typed_number))

    def scroll(self, steps: int) -> None:
        """Move the selection down, or up if negative. Only a single step wraps round the ends."""
        selectable = [index for index, row in enumerate(self.rows()) if row.is_selectable]
        if not selectable:
            return
        start = selectable.index(self.selected) if self.selected in selectable else 0
        self.selected = selectable[index_after_steps(start, steps, len(selectable))]

    def _activate_row(self) -> Navigation:
        """Open the selected row or, if it has nothing to open, choose its next option."""
        row = self.selected_row()
        if row.open:
            return row.open()
        self._step_choice(1)
        return None

    def _step_choice(self, steps: int) -> None:
        """Choose a later or earlier option. Words wrap round, and numbers stop at their limits."""
        choice = self.selected_row().choice
        if choice is None:
            return
        if choice.is_number:
            choice.choose(clamp(choice.chosen + steps, 0, len(choice.options) - 1))
        else:
            choice.choose((choice.chosen + steps) % len(choice.options))

    def _click(self, index: int, action: Callable[[], Navigation] | None) -> Navigation:
        """Select the row at this index, and then carry out the action if there is one."""
        self.selected = index
        self._typed_number = 0
        self.complaint = ""
        return action() if action else None

    # What is shown.

    def own_keys(self) -> list[KeyHint]:
        row = self.selected_row()
        keys = []
        if row.open:
            keys.append(self.enter_hint(self.verb))
        if row.choice:
            keys.append(self.key_hint(Command.RIGHT, "change"))
        return [*keys, KeyHint(self.keymap.cursor_keys_label, "choose")]

    def compose(self, size: Size) -> Frame:
        """Return the picture of the page, having scrolled it so that the selected row is on it."""
        rows = self.rows()
        width = PageLayout.of(size).body.width
        footer = self.complaint_lines(width) or self.lines(width)
        line_count = len(rows) + 1 + len(footer)  # with a blank line above the footer
        layout = PageLayout.of(size, line_count=line_count)
        if rows and footer:
            footer = [[], *footer]
        # The rows get what the footer leaves, but never less than half the page.
        self.page_height = max(layout.body.height - len(footer), layout.body.height // 2, 1)
        indexes = self._indexes_to_list(rows)
        self._scroll_to_selection(len(indexes))
        shown = indexes[self.first_shown : self.first_shown + self.page_height]
        lines = [self._row_line(index, rows[index], width) for index in shown]
        keys = self.key_bar(len(indexes))
        # The terminal's own cursor goes on the selected row, for screen readers to follow.
        caret_line = len([index for index in shown if index < self.selected])
        return layout.compose(
            self.look, size, [self.title], lines + footer, keys, caret_line=caret_line
        )

    def _indexes_to_list(self, rows: Sequence[MenuRow]) -> list[int]:
        """Return the index of every row, but leave out the gaps if that avoids scrolling."""
        without_gaps = [index for index, row in enumerate(rows) if row != GAP]
        if len(without_gaps) <= self.page_height < len(rows):
            return without_gaps
        return list(range(len(rows)))

    def _scroll_to_selection(self, row_count: int) -> None:
        """Scroll just enough to show the selected row, and the one above it if there is room."""
        if row_count <= self.page_height:
            self.first_shown = 0
            return
        least_scroll = max(0, self.selected - self.page_height + 1)
        most_scroll = min(self.selected - 1, row_count - self.page_height)
        # If `most_scroll` is the smaller, `clamp` returns `least_scroll`.
        self.first_shown = clamp(self.first_shown, least_scroll, most_scroll)

    def _row_line(self, index: int, row: MenuRow, width: int) -> StyledLine:
        colours = self.look.colours
        label = row.label.ljust(self.label_width)
        if not row.is_selectable:
            heading = StyledText(_NO_POINTER + label, colours.gold)
            return [heading, StyledText(" "), StyledText(row.note, colours.dim)]

        # A click on the label of a row with options only selects it.
        on_click = partial(self._click, index, None if row.choice else self._activate_row)
        if index == self.selected:
            line = [StyledText(_POINTER + label, colours.selected, on_click)]
            note_style = PLAIN
        else:
            line = [StyledText(_NO_POINTER + label, PLAIN, on_click)]
            note_style = colours.dim
        line.append(StyledText(" "))
        if row.choice:
            line += self._choice_text(index, row.choice, width - width_of(line))
        note = _shortened(row.note, width - width_of(line))
        return [*line, StyledText(note, note_style, on_click)]

    def _choice_text(self, index: int, choice: Choice, width: int) -> list[StyledText]:
        """Return all the options if they are words and fit, or else only the chosen one."""
        if not choice.is_number:
            side_by_side = self._all_options(index, choice)
            if width_of(side_by_side) <= width:
                return side_by_side
        return self._chosen_between_arrows(index, choice)

    def _all_options(self, index: int, choice: Choice) -> list[StyledText]:
        pieces = []
        for option_index, option in enumerate(choice.options):
            on_click = partial(self._click, index, partial(choice.choose, option_index))
            pieces.append(self.option_text(option, option_index == choice.chosen, on_click))
        return pieces

    def _chosen_between_arrows(self, index: int, choice: Choice) -> list[StyledText]:
        dim = self.look.colours.dim
        arrows = self.look.symbols.arrows
        step_back = partial(self._click, index, partial(self._step_choice, -1))
        step_on = partial(self._click, index, partial(self._step_choice, 1))
        return [
            StyledText(f"{arrows.left} ", dim, step_back),
            StyledText(str(choice.options[choice.chosen]), BOLD, step_on),
            StyledText(f" {arrows.right} ", dim, step_on),
        ]


def _shortened(note: str, width: int) -> str:
    """Drop a note's last comma-separated parts until it fits, or only one is left."""
    while len(note) > width and ", " in note:
        note = note.rpartition(", ")[0]
    return note
