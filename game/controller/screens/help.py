"""Help, which tells only of the game in play, and the page that hides the board in a pause."""

from game.controller.preferences import Setting
from game.controller.screens.base import Leave, ScreenContext
from game.controller.screens.commands import FAR, Command
from game.controller.screens.pages import PageScreen
from game.model.move import Note
from game.model.position import Face, FaceKind
from game.model.words import duration
from game.view.figures import how_it_ends, scoring, variant_of
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size, StyledLine, StyledText
from game.view.screen.page import Block, Section
from game.view.screen.theme import shade_at
from game.view.screen.tiles import NO_AIDS, Aids, face_chip, face_label, total_chip

_COVERED = Face(FaceKind.COVERED)
_ONE = Face(FaceKind.OPEN, traps=1)
_DULL = Aids(dull=True)
_EXAMPLE_CELLS = {
    "#": _COVERED,
    ":": _COVERED,
    "F": Face(FaceKind.MARKED),
    "0": Face(FaceKind.OPEN),
    "1": _ONE,
    "1+1": _ONE._replace(buried=1),
}

# The commands that are left out here are on the bar of keys when they are of use.
_MORE_KEYS: dict[tuple[Command, ...], str] = {
    (Command.NEXT,): "the next place to work",
    (Command.FAR_RIGHT,): f"move {FAR} cells",
    (Command.UNDO, Command.REDO): "undo, redo",
    (Command.ODDS,): "the odds",
    (Command.MARK_PROVED,): "mark what a hint proved",
    (Command.TYPE,): "type a move, or resign",
    (Command.PAUSE,): "pause",
    (Command.RESTART, Command.RETRY): "a new board, this again",
    (Command.CONTINUE,): "an unfinished game",
    (Command.REVIEW,): "review a finished game",
    (Command.SCORES, Command.HISTORY, Command.COACH): "records, history, coach",
    (Command.SETTINGS,): "settings, and every key",
}


class HelpScreen(PageScreen):
    """Its first page is enough to play, even at 40x16, and the rest is for looking up."""

    title = "Help"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.HELP, Command.DIG), lambda: Leave.CLOSE)
        self._position = self.manager.session.position
        self._rules = self._position.rules
        self._variant = variant_of(self._rules)

    def scroll(self, steps: int) -> None:
        """Turn whole pages, so that none begins or ends in the middle of a section."""
        pages = max(1, abs(steps) // self.page_height)
        super().scroll(pages * self.page_height * (1 if steps > 0 else -1))

    def compose(self, size: Size) -> Frame:
        page_number = self.first_shown // self.page_height  # a resize keeps it
        self.page_height = page.body_box(size).height
        self.first_shown = page_number * self.page_height
        return super().compose(size)

    def lines(self, width: int) -> list[StyledLine]:
        sections = [
            [page.paragraph(how_it_ends(self._position), width)],
            page.table(self._clues(), width),
            page.table(self._first_keys(), width),
            [self._example(width)],
            [page.paragraph(scoring(self._position), width)],
        ]
        has_two_columns = width >= page.TEXT_WIDTH
        column = width // 2 if has_two_columns else width
        keys = [
            (" ".join(map(self.keymap.label, commands)), does)
            for commands, does in _MORE_KEYS.items()
        ]
        legend = page.titled("The board", page.table(self._legend(), column), self.look)
        more_keys = page.titled("More keys", page.table(keys, column), self.look)
        if has_two_columns:
            sections.append(page.side_by_side(legend, more_keys, column))
        else:
            sections += [legend, more_keys]
        if self.context.preferences.uses_mouse:
            sections.append(self._mouse(width))
        return page.paginated(sections, self.page_height)

    def _chip(self, face: Face, aids: Aids = NO_AIDS) -> StyledLine:
        return face_chip(face, self.look, self._rules, aids)

    def _clues(self) -> list[tuple[StyledLine, str]]:
        if not self._rules.counts_treasure:
            return [(self._chip(_ONE._replace(traps=2)), "2 traps in the 8 cells around it")]
        number = self._chip(_ONE._replace(buried=2))
        clues = [(number, "1 trap and 2 buried treasures in the 8 cells around it")]
        if self._rules.has_lines:
            clues.append((total_chip(2, self.look), "margin: 2 treasures in its line"))
        return [*clues, (self._chip(_COVERED, _DULL), "dull: no treasure, maybe a trap")]

    def _first_keys(self) -> list[tuple[str, str]]:
        label = self.keymap.label
        return [
            (self.keymap.cursor_keys_label, "move"),
            (label(Command.DIG), self._variant.dig),
            (label(Command.MARK), "mark a trap"),
            (f"{label(Command.NOTE)} {label(Command.PENCIL)}", "pencil a note on a cell"),
            (label(Command.HINT), "a hint, if you are stuck"),
            (label(Command.NEW), "the menu: games and lessons"),
        ]

    def _example(self, width: int) -> Block:
        """Return the example board, with its captions beside it or, if narrow, below it."""
        example = self._variant.example
        rows = []
        for row, cells in enumerate(example.values()):
            line: list[StyledText] = []
            for col, cell in enumerate(cells.split()):
                if cell.startswith("="):
                    line += [StyledText(" "), *total_chip(int(cell[1:]), self.look)]
                    continue
                aids = _DULL if cell == ":" else NO_AIDS
                shade = shade_at(row, col)
                line += face_label(_EXAMPLE_CELLS[cell], self.look, self._rules, 5, aids, shade)
            rows.append(line)
        if width < page.TEXT_WIDTH:
            return [*rows, *page.paragraph(" ".join(example), width)]
        return [line for (line,) in page.table(list(zip(rows, example, strict=True)), width)]

    def _legend(self) -> list[tuple[StyledLine, str]]:
        chip = self._chip
        legend = [
            (chip(Face(FaceKind.MARKED)), "your mark"),
            (chip(_COVERED._replace(note=Note.PLAIN)), f"your note: {self._variant.plain_note}"),
            (chip(_COVERED._replace(note=Note.SAFE)), "your note: safe"),
            (chip(_COVERED._replace(note=Note.A)), "your note: a, b or c ties cells into a group"),
            (chip(_ONE, Aids(finished=True)), "nothing left to do around it"),
            (chip(_ONE, Aids(overmarked=True)), "too many marks around it"),
        ]
        if self._rules.miss_points:
            legend.append((chip(_ONE, Aids(miss=True)), "a miss: you dug up nothing"))
        if self._position.treasures:
            legend.append((chip(_ONE._replace(treasure=True)), "a dug treasure; 1 trap around"))
            legend.append((chip(_COVERED._replace(treasure=True)), "a treasure that you left"))
        return [
            *legend,
            (chip(Face(FaceKind.TRAP)), "a trap"),
            (chip(Face(FaceKind.TRAP_DUG)), "the trap that you dug"),
            (chip(Face(FaceKind.WRONG_MARK)), "a wrong mark"),
        ]

    def _mouse(self, width: int) -> Section:
        dig, mark = "Left click", "Right click"
        if self.context.preferences.swaps_buttons:
            dig, mark = mark, dig
        chord = "; on a number, dig around it" if self._rules.allows_chord else ""
        clicks = [
            (dig, self._variant.dig),
            (mark, "mark a trap; on a number, mark around it"),
            ("Middle click", f"note safe, a, b or c{chord}"),
            ("Ctrl-click", "a plain note, or with the other button safe, a, b or c"),
        ]
        return page.titled("The mouse", page.table(clicks, width), self.look)


class PauseScreen(PageScreen):
    title = "Paused"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.PAUSE, Command.DIG), lambda: Leave.CLOSE)

    def own_keys(self) -> list[KeyHint]:
        return [self.key_hint(Command.PAUSE, "play on")]

    def lines(self, width: int) -> list[StyledLine]:
        state = "The clock is stopped"
        if self.context.preferences.is_on(Setting.CLOCK):
            state += f" at {duration(self.manager.session.clock.seconds)}"
        key = self.keymap.label(Command.PAUSE)
        return page.paragraph(f"{state}. Press {key} to play on.", width)
