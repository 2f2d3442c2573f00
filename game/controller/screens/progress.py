"""The Progress page. Each tab is a list: Left and Right change the tab, and Up and Down the row."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.drill import DrillScreen
from game.controller.screens.pages import PageScreen, index_after, rows_shown
from game.controller.screens.replay import ReplayScreen
from game.engine.drill import DrillRun
from game.engine.origin import local_today, new_seed
from game.engine.standings import Scores
from game.model.position import Status
from game.model.words import TextEnum
from game.solver.proof.patterns import IDEAS, Pattern
from game.view import reports
from game.view.screen import page, progress
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, Frame, Point, Size, StyledLine, StyledText, width_of, wrap
from game.view.screen.theme import Look

_PAGE_HEIGHT = 32  # where the window allows; the same for every tab, so that the tabs stay put


class Tab(TextEnum):
    RECORDS = "Records"
    HISTORY = "History"
    COACH = "Coach"


class _TabList(ABC):
    verb = ""  # for opening a row; empty if rows do not open

    def __init__(self, context: ScreenContext, row_count: int) -> None:
        self.context = context
        self.row_count = row_count
        self.selected = 0
        self.caret_line = 0
        self._first_shown = 0

    @abstractmethod
    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        """This is not called for a list with no rows."""

    def open(self) -> Navigation:
        return Leave.CLOSE

    def move(self, steps: int) -> None:
        self.selected = index_after(self.selected, steps, self.row_count)

    def rows(self, height: int, draw_row: Callable[[int], StyledLine]) -> list[StyledLine]:
        """Scroll so that the selected row shows, and return the rows that fit, made clickable."""
        shown = rows_shown(self._first_shown, self.selected, self.row_count, height)
        self._first_shown = shown.start
        self.caret_line = self.selected - shown.start
        return [
            [piece._replace(on_click=partial(self._click, index)) for piece in draw_row(index)]
            for index in shown
        ]

    def label(self, index: int, text: str, width: int, look: Look) -> StyledText:
        return page.row_label(text, width, look, is_selected=index == self.selected)

    def _click(self, index: int) -> Navigation:
        self.selected = index
        return self.open()


class _Records(_TabList):
    """A row for each standing. Only the selected one shows, above its figures."""

    def __init__(self, context: ScreenContext, scores: Scores) -> None:
        super().__init__(context, len(scores.shown_standings))
        self._scores = scores

    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        standing = self._scores.shown_standings[self.selected]
        dim = look.colours.dim
        name = reports.standing_name(standing)
        chooser = [
            page.row_label(
                name, max(progress.NAME_WIDTH, len(name) + 2) + 1, look, is_selected=True
            )
        ]
        if self.row_count > 1:
            arrows = look.symbols.arrows
            chooser += [
                StyledText(f" {arrows.up} ", dim, partial(self.move, -1)),
                StyledText(f"{self.selected + 1} of {self.row_count}", dim),
                StyledText(f" {arrows.down} ", dim, partial(self.move, 1)),
            ]
        details = StyledText(page.shortened(reports.standing_details(standing), width), dim)
        lines: list[StyledLine] = [[*chooser, StyledText("  "), details]]
        if width_of(lines[0]) > width:
            lines = [chooser, [details]]
        figures = reports.figures_of(standing, self._scores)
        return lines + progress.standing_lines(standing, figures, look, width, height - len(lines))


class _History(_TabList):
    verb = "replay"

    def __init__(self, context: ScreenContext, scores: Scores) -> None:
        super().__init__(context, len(scores.history))
        self._games = scores.history[::-1]
        self._columns = progress.history_columns(self._games)

    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        """Return a table or, in a narrow window, short rows; and the selected game's details."""
        heading = progress.history_heading(self._columns, look)
        is_wide = width_of(heading) <= width
        columns = self._columns if is_wide else progress.NARROW_COLUMNS

        def draw_row(index: int) -> StyledLine:
            game = self._games[index]
            label = self.label(index, reports.game_name(game), progress.NAME_WIDTH, look)
            return [label, *progress.game_columns(game, columns, look)]

        game = self._games[self.selected]
        rows = self.rows(height - 3, draw_row)
        if not is_wide:
            details = f"{reports.day_of(game)}: {reports.game_description(game)}"
            return [*rows, [], *page.paragraph(details, width, look.colours.dim)]
        self.caret_line += 1
        details = reports.category_details(game.category)
        if reports.shows_assisted(game):
            details += "; * assisted, so it sets no record"
        return [heading, *rows, [], [StyledText(details, look.colours.dim)]]

    def open(self) -> Navigation:
        game = self._games[self.selected]
        record, _ = self.context.manager.store.load(game.id)
        unfinished_id = game.id if game.status is Status.PLAYING else 0
        return ReplayScreen(self.context, record, unfinished_id=unfinished_id)


class _Coach(_TabList):
    verb = "drill it"

    def __init__(self, context: ScreenContext) -> None:
        self._patterns = list(Pattern)
        super().__init__(context, len(self._patterns))
        self.read_report()
        self.selected = self._patterns.index(self._report.weakest)

    def read_report(self) -> None:
        self.is_stale = False  # a drill has been opened since
        self._report = self.context.manager.store.coach_report()

    def lines(self, look: Look, width: int, height: int) -> list[StyledLine]:
        def draw_row(index: int) -> StyledLine:
            pattern = self._patterns[index]
            label = self.label(index, pattern, progress.PATTERN_WIDTH, look)
            skill = self._report.skills[pattern]
            return [label, *progress.skill_columns(skill, look, width - progress.PATTERN_WIDTH)]

        meanings = [
            wrap([StyledText(f"{pattern}:", BOLD), StyledText(f" {IDEAS[pattern]}")], width)
            for pattern in self._patterns
        ]
        # Room is kept for the longest, so that nothing jumps when the selection moves.
        meaning = meanings[self.selected]
        meaning += [[]] * (max(map(len, meanings)) - len(meaning))
        legend = progress.coach_legend(look)
        advice = page.paragraph(reports.coach_advice(self._report), width)
        footer = [[], legend, [], *meaning, [], *advice]
        if self.row_count + len(footer) > height:
            footer = [legend, *meaning]
        return [*self.rows(height - len(footer), draw_row), *footer]

    def open(self) -> Navigation:
        self.is_stale = True
        return DrillScreen(self.context, DrillRun(self._patterns[self.selected], new_seed()))


class ProgressScreen(PageScreen):
    title = "Progress"

    def __init__(self, context: ScreenContext, tab: str = Tab.RECORDS) -> None:
        super().__init__(context)
        self._lists: dict[Tab, _TabList] = {}
        self._show(Tab(tab))
        self.handlers |= {
            Command.LEFT: partial(self._step_tab, -1),
            Command.RIGHT: partial(self._step_tab, 1),
            Command.PREVIOUS: partial(self._step_tab, -1),
            Command.NEXT: partial(self._step_tab, 1),
            Command.DIG: lambda: self._list.open() if self._list.row_count else Leave.CLOSE,
            Command.SCORES: partial(self._show_or_close, Tab.RECORDS),
            Command.HISTORY: partial(self._show_or_close, Tab.HISTORY),
            Command.COACH: partial(self._show_or_close, Tab.COACH),
        }

    @property
    def _list(self) -> _TabList:
        return self._lists[self.tab]

    def _show(self, tab: Tab) -> None:
        """The saved games are read when a tab first needs them."""
        if tab is Tab.COACH and tab not in self._lists:
            self._lists[tab] = _Coach(self.context)
        elif tab not in self._lists:
            self.manager.store.fill_in_stars()
            scores = self.manager.store.scores(local_today())
            self._lists[Tab.RECORDS] = _Records(self.context, scores)
            self._lists[Tab.HISTORY] = _History(self.context, scores)
        self.tab = tab

    def _show_or_close(self, tab: Tab) -> Navigation:
        if tab is self.tab:
            return Leave.CLOSE
        self._show(tab)
        return None

    def _step_tab(self, step: int) -> None:
        tabs = list(Tab)
        self._show(tabs[index_after(tabs.index(self.tab), step, len(tabs))])

    def scroll(self, steps: int) -> None:
        self._list.move(steps)

    def tick(self) -> bool:
        if isinstance(self._list, _Coach) and self._list.is_stale:
            self._list.read_report()
            return True
        return False

    def lines(self, width: int) -> list[StyledLine]:
        """Return the heading."""
        tabs = [
            page.option(f" {tab} ", self.look, partial(self._show, tab), is_chosen=tab is self.tab)
            for tab in Tab
        ]
        gap: list[StyledLine] = [[]] if self.page_height >= 16 else []
        return [tabs, *gap, *self.complaint_lines(width)]

    def own_keys(self) -> list[KeyHint]:
        keys = [self.key_hint(Command.NEXT, "next tab")]
        if self._list.verb and self._list.row_count:
            keys.insert(0, self.enter_hint(self._list.verb))
        if self._list.row_count > 1:
            keys.append(self.choose_hint())
        return keys

    def compose(self, size: Size) -> Frame:
        body = page.body_box(size, _PAGE_HEIGHT)
        self.page_height = body.height
        heading = self.lines(body.width)
        if self._list.row_count:
            lines = self._list.lines(self.look, body.width, body.height - len(heading))
        else:
            lines = page.paragraph(reports.NO_GAMES, body.width)
        caret = Point(len(heading) + self._list.caret_line, 0)
        return self.draw(size, body, heading + lines, caret)
