"""The Progress page, which has three tabs.

Records shows the *standings*: the best results and statistics of each category of game. History
lists past games, to replay. Coach shows how the player does at each *pattern* of reasoning, such as
1-2-1, and opens a *drill* to practise it.
Each tab is a list with one selected row. Left and Right change the tab, and Up and Down the row.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.drill import DrillScreen
from game.controller.screens.pages import PageScreen, clamp, index_after_steps
from game.controller.screens.replay import ReplayScreen
from game.engine.coach import CoachReport
from game.engine.drill import DrillRun
from game.engine.origin import local_today, new_seed
from game.engine.standings import Scores
from game.model.position import Status
from game.model.words import TextEnum
from game.solver.proof.patterns import Pattern
from game.view import results
from game.view.screen import page, progress
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size, StyledLine, StyledText, width_of
from game.view.screen.page import PageLayout
from game.view.screen.records import standing_lines
from game.view.screen.theme import Look

_PAGE_HEIGHT = 28  # where the window allows; the same for every tab, so that the tabs stay put
_ROOMY_HEIGHT = 16  # from this many lines, a blank one follows the tabs
_FOOTER_HEIGHT = 3  # under the history in a narrow window; fixed, so that the list does not jump


class Tab(TextEnum):
    RECORDS = "Records"
    HISTORY = "History"
    COACH = "Coach"


_TAB_COMMANDS = {
    Command.SCORES: Tab.RECORDS,
    Command.HISTORY: Tab.HISTORY,
    Command.COACH: Tab.COACH,
}


class _TabList(ABC):
    """The content of one tab: a list of rows that scrolls, of which one is selected."""

    lines_above_rows = 0  # such as a table's heading
    verb = ""  # the word for opening a row, in the bar of key hints; empty if rows do not open

    def __init__(self, context: ScreenContext, row_count: int) -> None:
        self.context = context
        self.row_count = row_count
        self.selected = 0
        self.first_shown = 0

    @property
    def can_open(self) -> bool:
        return bool(self.verb) and self.row_count > 0

    @abstractmethod
    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        """Return the tab's lines. This is not called for a list with no rows."""

    def open(self) -> Navigation:
        """Open the selected row, and return the screen to go to, or None to stay."""
        return None

    def move(self, steps: int) -> None:
        """Move the selection. A single step wraps round, but a longer move stops at the ends."""
        self.selected = index_after_steps(self.selected, steps, self.row_count)

    def rows(self, height: int, draw_row: Callable[[int], StyledLine]) -> list[StyledLine]:
        """Scroll so that the selected row shows, and return the rows that fit, made clickable."""
        height = max(1, height)
        least_scroll = max(0, self.selected - height + 1)
        most_scroll = min(self.selected, self.row_count - height)
        self.first_shown = clamp(self.first_shown, least_scroll, most_scroll)
        shown = range(self.first_shown, min(self.row_count, self.first_shown + height))
        return [
            [piece._replace(on_click=partial(self._click, index)) for piece in draw_row(index)]
            for index in shown
        ]

    def label(self, index: int, text: str, width: int, look: Look) -> StyledText:
        return progress.row_label(text, width, look, is_selected=index == self.selected)

    def _click(self, index: int) -> Navigation:
        self.selected = index
        return self.open()


class _Records(_TabList):
    """A row for each standing. Only the selected one shows, above its figures and charts."""

    def __init__(self, context: ScreenContext, scores: Scores) -> None:
        super().__init__(context, len(scores.shown_standings))
        self._standings = scores.shown_standings
        self._figures = [results.figures_of(standing, scores) for standing in self._standings]

    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        standing = self._standings[self.selected]
        chooser = self._chooser(look)
        details = StyledText(results.standing_details(standing), look.colours.dim)
        lines: list[StyledLine] = [[*chooser, StyledText("  "), details]]
        if width_of(lines[0]) > width:
            lines = [chooser, [details]]
        figures = self._figures[self.selected]
        return lines + standing_lines(standing, figures, look, width, height - len(lines))

    def _chooser(self, look: Look) -> StyledLine:
        """Return the list as one line: the selected name, and arrows to the others."""
        self.first_shown = self.selected
        name = results.standing_name(self._standings[self.selected])
        name_width = max(len(name), progress.GAME_NAME_WIDTH)  # so that the arrows stay put
        line = [self.label(self.selected, name, name_width, look)]
        if self.row_count > 1:
            dim = look.colours.dim
            arrows = look.symbols.arrows
            line += [
                StyledText(f" {arrows.up} ", dim, partial(self.move, -1)),
                StyledText(f"{self.selected + 1} of {self.row_count}", dim),
                StyledText(f" {arrows.down} ", dim, partial(self.move, 1)),
            ]
        return line


class _History(_TabList):
    """A row for each past game, latest first."""

    verb = "replay"

    def __init__(self, context: ScreenContext, scores: Scores) -> None:
        super().__init__(context, len(scores.history))
        self._games = scores.history[::-1]
        self._columns = progress.history_columns(self._games)
        self._has_assisted = any(map(results.shows_assisted, self._games))

    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        """Return a table or, in a narrow window, short rows and the selected game's details."""
        is_wide = width >= progress.WIDTH_FOR_ALL_COLUMNS
        columns = self._columns if is_wide else progress.NARROW_HISTORY_COLUMNS
        self.lines_above_rows = 1 if is_wide else 0

        def draw_row(index: int) -> StyledLine:
            game = self._games[index]
            label = self.label(index, results.game_name(game), progress.GAME_NAME_WIDTH, look)
            return [label, *progress.game_columns(game, columns, look)]

        if is_wide:
            footnotes = [progress.history_footnote(look)] if self._has_assisted else []
            rows = self.rows(height - self.lines_above_rows - len(footnotes), draw_row)
            return [progress.history_heading(columns, look), *rows, *footnotes]
        game = self._games[self.selected]
        description = f"{results.day_of(game)}: {results.game_description(game)}"
        footer = page.paragraph(description, width, look.colours.dim)
        return [*self.rows(height - _FOOTER_HEIGHT, draw_row), [], *footer]

    def open(self) -> Navigation:
        game = self._games[self.selected]
        record, _ = self.context.manager.store.load(game.id)
        unfinished_id = game.id if game.status is Status.PLAYING else 0
        return ReplayScreen(self.context, record, unfinished_id=unfinished_id)


class _Coach(_TabList):
    """A row for each pattern. The player's weakest is selected at first."""

    verb = "drill it"

    def __init__(self, context: ScreenContext, report: CoachReport) -> None:
        super().__init__(context, len(Pattern))
        self.report = report
        self.is_stale = False  # a drill has been opened since the report was made
        self._patterns = list(Pattern)
        self.selected = self._patterns.index(report.weakest)

    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        def draw_row(index: int) -> StyledLine:
            pattern = self._patterns[index]
            label = self.label(index, pattern, progress.PATTERN_WIDTH, look)
            return [label, *progress.skill_columns(self.report.skills[pattern], look, width)]

        legend = progress.coach_legend(look)
        meaning = progress.pattern_meaning(self._patterns[self.selected], width)
        advice = page.paragraph(results.coach_advice(self.report), width)
        # Room is kept for the longest meaning, so that nothing jumps when the selection moves.
        meaning_height = max(len(progress.pattern_meaning(each, width)) for each in self._patterns)
        meaning += [[]] * (meaning_height - len(meaning))
        footer = [[], legend, [], *meaning, [], *advice]
        if self.row_count + len(footer) <= height:
            return [*self.rows(self.row_count, draw_row), *footer]
        rows = self.rows(height - 1 - meaning_height, draw_row)
        return [*rows, legend, *meaning]

    def open(self) -> Navigation:
        self.is_stale = True
        return DrillScreen(self.context, DrillRun(self._patterns[self.selected], new_seed()))


class ProgressScreen(PageScreen):
    """The page. The saved games are read when a tab first needs them."""

    title = "Progress"

    def __init__(self, context: ScreenContext, tab: Tab = Tab.RECORDS) -> None:
        super().__init__(context)
        self._lists: dict[Tab, _TabList] = {}
        self._show(tab)
        self.handlers |= {
            Command.LEFT: partial(self._step_tab, -1),
            Command.RIGHT: partial(self._step_tab, 1),
            Command.PREVIOUS: partial(self._step_tab, -1),
            Command.NEXT: partial(self._step_tab, 1),
            Command.DIG: self._open_or_close,  # by default, Enter is one of the keys that dig
        }
        for command, its_tab in _TAB_COMMANDS.items():
            self.handlers[command] = partial(self._show_or_close, its_tab)

    @property
    def _list(self) -> _TabList:
        return self._lists[self.tab]

    def _show(self, tab: Tab) -> None:
        if tab not in self._lists:
            self._build_list(tab)
        self.tab = tab

    def _build_list(self, tab: Tab) -> None:
        """Build a tab's list. Records and History use the same data, so are built together."""
        store = self.manager.store
        if tab is Tab.COACH:
            self._lists[tab] = _Coach(self.context, store.coach_report())
        else:
            store.fill_in_stars()  # stores the stars of wins that an older release left unrated
            scores = store.scores(local_today())
            self._lists[Tab.RECORDS] = _Records(self.context, scores)
            self._lists[Tab.HISTORY] = _History(self.context, scores)

    def _show_or_close(self, tab: Tab) -> Navigation:
        """Switch to a tab, or close the page if that tab is already showing."""
        if tab is self.tab:
            return Leave.CLOSE
        self._show(tab)
        return None

    def _step_tab(self, step: int) -> None:
        tabs = list(Tab)
        self._show(tabs[(tabs.index(self.tab) + step) % len(tabs)])

    def _open_or_close(self) -> Navigation:
        """Open the selected row, or close the page if this tab has nothing to open."""
        if self._list.can_open:
            return self._list.open()
        return Leave.CLOSE

    def scroll(self, steps: int) -> None:
        self._list.move(steps)

    def tick(self) -> bool:
        """Read the coach's report again after a drill. Return whether the page needs redrawing."""
        coach = self._list
        if not isinstance(coach, _Coach) or not coach.is_stale:
            return False
        coach.is_stale = False
        coach.report = self.manager.store.coach_report()
        return True

    def lines(self, width: int) -> list[StyledLine]:
        """Return the tabs, any error message, and as much of the open tab as there is room for."""
        lines = self._heading(width)
        if not self._list.row_count:
            return lines + progress.empty_lines(self.look, width)
        return lines + self._list.lines(self.look, width, self.page_height - len(lines))

    def _heading(self, width: int) -> list[StyledLine]:
        tabs = [(tab.value, partial(self._show, tab)) for tab in Tab]
        lines = [progress.tab_bar(tabs, list(Tab).index(self.tab), self.look)]
        if self.page_height >= _ROOMY_HEIGHT:
            lines.append([])
        return lines + self.complaint_lines(width)

    def own_keys(self) -> list[KeyHint]:
        keys = []
        if self._list.can_open:
            keys.append(self.enter_hint(self._list.verb))
        keys.append(self.key_hint(Command.NEXT, "next tab"))
        if self._list.row_count > 1:
            keys.append(KeyHint(self.keymap.cursor_keys_label, "choose"))
        return keys

    def compose(self, size: Size) -> Frame:
        layout = PageLayout.of(size, line_count=_PAGE_HEIGHT)
        width = layout.body.width
        self.page_height = layout.body.height
        lines = self.lines(width)
        # The terminal's own cursor goes on the selected row.
        first_row = len(self._heading(width)) + self._list.lines_above_rows
        caret_line = first_row + self._list.selected - self._list.first_shown
        return layout.compose(
            self.look, size, [self.title], lines, self.key_bar(), caret_line=caret_line
        )
