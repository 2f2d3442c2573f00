"""The coach's page: how well the player does at each pattern, with a drill for each."""

from functools import partial

from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.drill import DrillScreen
from game.controller.screens.list_screen import ListScreen, MenuRow
from game.engine.drill import DrillRun
from game.engine.origin import new_seed
from game.solver.proof.patterns import IDEAS, Pattern
from game.view import reports
from game.view.screen import page
from game.view.screen.frame import StyledLine

_HEADING_ROWS = 1


class CoachScreen(ListScreen):
    title = "Coach"
    verb = "drill it"
    label_width = 9

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._report = self.manager.store.coach_report()
        self._report_is_stale = False
        self.selected = _HEADING_ROWS + list(self._report.skills).index(self._report.weakest)

    def rows(self) -> list[MenuRow]:
        rows = [MenuRow("Pattern", "needed missed asked  time")]
        for pattern, skill in self._report.skills.items():
            pace = f"{skill.pace:.1f}s" if skill.needed else "-"
            note = f"{skill.needed:6} {skill.missed:6} {skill.asked:5} {pace:>5}"
            rows.append(MenuRow(pattern, note, partial(self._drill, pattern)))
        return rows

    def lines(self, width: int) -> list[StyledLine]:
        pattern = Pattern(self.selected_row().label)
        advice = page.paragraph(reports.coach_advice(self._report), width, self.look.colours.gold)
        return [*page.paragraph(f"{pattern}: {IDEAS[pattern]}", width), [], *advice]

    def tick(self) -> bool:
        """Read the report again on coming back from a drill."""
        if not self._report_is_stale:
            return False
        self._report_is_stale = False
        self._report = self.manager.store.coach_report()
        return True

    def _drill(self, pattern: Pattern) -> Navigation:
        self._report_is_stale = True
        return DrillScreen(self.context, DrillRun(pattern, new_seed()))
