"""The menu, with its choices for a new game, and the list of lessons."""

from collections.abc import Callable
from datetime import date
from functools import partial

from game.controller.commentary import lesson_of
from game.controller.game_manager import GameManager
from game.controller.next_game import NextGame
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.pages import GAP, Choice, ListScreen, MenuRow, index_after
from game.controller.screens.pickers import DailyScreen, MapScreen, state_of_day
from game.controller.screens.settings import SettingsScreen
from game.engine.campaigns import CAMPAIGNS, Campaign
from game.engine.origin import fresh_origin, local_today, time_until_tomorrow
from game.engine.standings import stars_won
from game.model.errors import InputError, as_sentence
from game.model.setup import PRESETS, Deal, Depth, Preset, Rules, Setup, make_setup
from game.model.words import counted
from game.storage.catalog import ShippedBoard, lessons
from game.view.figures import GRADE_NEEDS, variant_of
from game.view.screen import page
from game.view.screen.frame import Frame, Point, Size, StyledText
from game.view.screen.poster import Card, draw_cards

_LIST_HEIGHT = 12  # what the cards must leave for the other rows

_NO_TREASURES = "minesweeper"
_ANY_LOGIC = "any"
_CUSTOM_SIZE = "custom"

# The options of each row, with what they mean.
_GAMES = {
    **{rules.value: variant_of(rules).summary for rules in Rules},
    _NO_TREASURES: "No treasures: open every safe cell.",
}
_LOGICS = {
    _ANY_LOGIC: "As it comes. Each logic has records of its own.",
    **{grade.value: f"{needs.capitalize()}." for grade, needs in GRADE_NEEDS.items()},
    Depth.DEEP.value: "One clue at a time runs out again and again. Always found on 8x8.",
}
_DEALS = {
    Deal.FAIR.value: "No guess is ever needed.",
    Deal.SAFE.value: "Only the first dig is sure to be safe.",
    Deal.RANDOM.value: "Pure chance, from the first dig.",
}

# The presets' names would confuse: "classic" is also an option of Game, and "medium" of Logic.
_SIZES = {f"{preset.rows}x{preset.cols}": preset for preset in PRESETS.values()}


class _NewGameForm:
    """Makes the rows that choose a new game. Enter on any of them plays."""

    def __init__(self, manager: GameManager) -> None:
        self._manager = manager
        setup = manager.setup_to_deal()
        self._game = setup.rules.value if setup.treasures else _NO_TREASURES
        self._logic: str = setup.logic or _ANY_LOGIC
        self._deal: str = setup.deal or Deal.FAIR
        # Minesweeper keeps a count of treasures too, in case the player changes the Game row.
        treasures = setup.treasures or setup.traps
        self._chosen_numbers = Preset(setup.grid.rows, setup.grid.cols, setup.traps, treasures)
        self._choose_size(self._size)  # a preset's size brings its own count of them

    @property
    def _rules(self) -> Rules:
        return Rules.CLASSIC if self._game == _NO_TREASURES else Rules(self._game)

    def _fits(self, numbers: Preset) -> bool:
        return max(numbers.rows, numbers.cols) <= self._rules.max_side

    @property
    def _numbers(self) -> Preset:
        """A size that is too large for these rules is only set aside, until others are chosen."""
        return self._chosen_numbers if self._fits(self._chosen_numbers) else PRESETS["classic"]

    @property
    def _size(self) -> str:
        numbers = self._numbers
        for name, preset in _SIZES.items():
            if self._game == _NO_TREASURES:
                numbers = numbers._replace(treasures=preset.treasures)
            if numbers == preset:
                return name
        return _CUSTOM_SIZE

    def play_row(self) -> MenuRow:
        return MenuRow("New game", self._description(), self._play, meaning=_GAMES[self._game])

    def common_rows(self) -> list[MenuRow]:
        names = [name for name, preset in _SIZES.items() if self._fits(preset)]
        meaning = "The board's rows and columns. Traps and treasures go with it."
        sizes = dict.fromkeys([*names, self._size], meaning)  # "custom" only while it is chosen
        return [
            self._option_row("Game", _GAMES, self._game, self._choose_game),
            self._option_row("Size", sizes, self._size, self._choose_size),
            self._option_row("Logic", _LOGICS, self._logic, self._choose_logic),
        ]

    def rare_rows(self) -> list[MenuRow]:
        most = self._rules.max_side
        sides = range(1, most + 1)
        counts = range(max(most**2, self._numbers.traps + 1, self._numbers.treasures + 1))
        rows = [
            self._number_row("Rows", "rows", sides),
            self._number_row("Columns", "cols", sides),
            self._number_row("Traps", "traps", counts),
        ]
        if self._game != _NO_TREASURES:
            rows.append(self._number_row("Treasures", "treasures", counts))
        return [*rows, self._option_row("Deal", _DEALS, self._deal, self._choose_deal)]

    def _option_row(
        self, label: str, meanings: dict[str, str], chosen: str, choose: Callable[[str], None]
    ) -> MenuRow:
        options = list(meanings)
        choice = Choice(options, options.index(chosen), lambda index: choose(options[index]))
        return MenuRow(f"  {label}", open=self._play, choice=choice, meaning=meanings[chosen])

    def _number_row(self, label: str, field: str, options: range) -> MenuRow:
        def choose(index: int) -> None:
            self._chosen_numbers = self._numbers._replace(**{field: options[index]})

        choice = Choice(options, options.index(getattr(self._numbers, field)), choose)
        limit = f" up to {options[-1]}" if options.start else ""
        meaning = f"Type a number{limit}, or step to it."
        return MenuRow(f"  {label}", open=self._play, choice=choice, meaning=meaning)

    def _choose_game(self, game: str) -> None:
        self._game = game

    def _choose_size(self, size: str) -> None:
        self._chosen_numbers = _SIZES.get(size, self._chosen_numbers)

    # Only a fair board has a logic, so each of these two choices resets the other if they clash.

    def _choose_logic(self, logic: str) -> None:
        self._logic = logic
        if logic != _ANY_LOGIC:
            self._deal = Deal.FAIR

    def _choose_deal(self, deal: str) -> None:
        self._deal = deal
        if deal != Deal.FAIR:
            self._logic = _ANY_LOGIC

    def _setup(self) -> Setup:
        rows, cols, traps, treasures = self._numbers
        return make_setup(
            size=(rows, cols),
            traps=traps,
            treasures=0 if self._game == _NO_TREASURES else treasures,
            # None means fair if possible. Passing FAIR would refuse a board too dense to be fair.
            deal=None if self._deal == Deal.FAIR else self._deal,
            logic=None if self._logic == _ANY_LOGIC else self._logic,
            rules=self._rules,
        )

    def _description(self) -> str:
        """Return the size and counts of the chosen game, or briefly why it is impossible."""
        try:
            setup = self._setup()
        except InputError as error:
            cause, _, _advice = as_sentence(error).partition(":")
            return cause
        parts = [str(setup.grid), counted(setup.traps, "trap")]
        if setup.treasures:
            parts.append(counted(setup.treasures, "treasure"))
        if self._deal != Deal.FAIR:
            parts.append(f"{self._deal} deal")
        return ", ".join(parts)

    def _play(self) -> Navigation:
        origin = fresh_origin(self._setup())
        try:
            origin.check_dealable()
        except InputError:
            if self._logic != Depth.DEEP:
                raise
            advice = "choose the size 8x8, where there always is one, or another logic"
            raise InputError(f"no deep board of {origin.setup} was found: {advice}") from None
        self._manager.start(origin)
        self._manager.store.remember_choice(origin.setup)
        return Leave.TO_GAME


class CustomGameScreen(ListScreen):
    title = "Custom game"
    verb = "play"

    def __init__(self, context: ScreenContext, form: _NewGameForm) -> None:
        super().__init__(context)
        self._form = form
        self.selected = 1

    def rows(self) -> list[MenuRow]:
        return [self._form.play_row(), *self._form.rare_rows()]


class MenuScreen(ListScreen):
    """The first rows are places to go, which are drawn as cards if there is room."""

    title = "Menu"
    verb = "go"
    label_width = 13

    def __init__(self, context: ScreenContext, suggestion: NextGame | None = None) -> None:
        super().__init__(context)
        self._suggestion = suggestion
        self._form = _NewGameForm(self.manager)
        self._read_places()
        self._card_count = 0  # when last drawn
        self._last_card = 0
        session = self.manager.session
        self.selected = len(self._places) + 1  # the suggestion, or else the new game
        if session.origin.stage and not suggestion:
            self.selected = CAMPAIGNS.index(session.origin.stage.campaign)
        elif lesson_of(session) and not suggestion:
            self.selected = len(self._places) - 1

    def _read_places(self) -> None:
        self._today = local_today()
        self._places = [*map(self._campaign_row, CAMPAIGNS), self._daily_row(), self._lessons_row()]

    def seconds_until_redraw(self) -> float:
        return min(super().seconds_until_redraw(), time_until_tomorrow())

    def rows(self) -> list[MenuRow]:
        if self._today != local_today():
            self._read_places()
        rows = [*self._places, GAP]
        if self._suggestion and self._suggestion.start:
            start = partial(_start_and_leave, self._suggestion.start)
            meaning = "A good next step for you."
            rows.append(MenuRow("Suggested", self._suggestion.label, start, meaning=meaning))
        return [
            *rows,
            self._form.play_row(),
            *self._form.common_rows(),
            MenuRow(
                "  Custom",
                "size and deal",
                partial(CustomGameScreen, self.context, self._form),
                meaning="Set the rows, columns, traps and treasures yourself, or the deal.",
            ),
            GAP,
            MenuRow(
                "Progress",
                open=self._open_progress,
                meaning="Your records, your past games to replay, and a coach with drills.",
            ),
            MenuRow(
                "Settings",
                open=partial(SettingsScreen, self.context),
                meaning="The theme, the keys, the mouse and the clock.",
            ),
        ]

    def _open_progress(self) -> Navigation:
        from game.controller.screens.progress import ProgressScreen  # it loads the whole solver

        return ProgressScreen(self.context)

    def _campaign_row(self, campaign: Campaign) -> MenuRow:
        stages = campaign.stages
        stars = stars_won(campaign, self.manager.store.campaign_stars())
        note = f"{len(stars)} of {len(stages)} won"
        if stars:
            note += f", {counted(sum(stars), 'star')}"
        lands = counted(len(campaign.chapters), campaign.chapter_noun)
        meaning = f"{counted(len(stages), campaign.rules)} across {lands}, from gentle to fiendish."
        open_map = partial(MapScreen, self.context, campaign)
        return MenuRow(campaign.name.title(), note, open_map, meaning=meaning)

    def _daily_row(self) -> MenuRow:
        """Return the row of the daily that has the longest streak."""
        store = self.manager.store
        streaks = {rules: store.daily_standing(self._today, rules).streak for rules in Rules}
        rules = max(Rules, key=lambda each: streaks[each])
        day = date.fromisoformat(self._today)
        note = f"{day.day} {day:%b}: {state_of_day(store, day, rules)}"
        if streaks[rules]:
            note += f", streak {counted(streaks[rules], 'day')}"
        meaning = "A new board for each set of rules every day, the same for everyone."
        return MenuRow("Daily", note, partial(DailyScreen, self.context, rules), meaning=meaning)

    def _lessons_row(self) -> MenuRow:
        names = {lesson.name for rules in Rules for lesson in lessons(rules)}
        note = f"{len(names & self.manager.store.boards_won())} of {len(names)} won"
        meaning = "Learn the game on small boards, one idea at a time."
        return MenuRow("Lessons", note, partial(LessonsScreen, self.context), meaning=meaning)

    # The cards are one row to Up and Down, and Left and Right choose among them.

    def scroll(self, steps: int) -> None:
        if abs(steps) > 1 or not self._card_count:
            self.step_row(steps)
            return
        if self.selected < self._card_count:
            self._last_card = self.selected
            self.selected = self._card_count - 1 if steps > 0 else 0
        self.step_row(steps)
        if self.selected < self._card_count:
            self.selected = self._last_card

    def step_sideways(self, steps: int) -> None:
        if self.selected < self._card_count:
            self.selected = index_after(self.selected, steps, self._card_count)
        else:
            super().step_sideways(steps)

    def compose(self, size: Size) -> Frame:
        cards = [
            Card(row.label, row.note, index == self.selected, partial(self.click, index, row.open))
            for index, row in enumerate(self.rows()[: len(self._places)])
        ]
        room = page.body_box(size)
        poster = draw_cards(cards, self.look, room.height - _LIST_HEIGHT, size[1] - 2)
        self._card_count = len(cards) if poster else 0
        if not poster:
            return super().compose(size)
        body = page.body_box(size, poster.height + _LIST_HEIGHT, poster.width)
        picture, caret = poster.excerpt(poster.height, poster.width)
        indent = max(0, body.width - room.width) * 2 // 3  # the rows are shorter than the text
        rows, selected = self.listed(body.height - poster.height, room.width, first=len(cards))
        if self.selected >= len(cards):
            caret = Point(poster.height + selected.y, indent)
        lines = picture + [[StyledText(" " * indent), *row] for row in rows]
        return self.draw(size, body, lines, caret)


class LessonsScreen(ListScreen):
    title = "Lessons"
    verb = "start"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        won = self.manager.store.boards_won()
        self._rows: list[MenuRow] = []
        for rules in Rules:
            if self._rows:
                self._rows.append(GAP)
            for lesson in lessons(rules):
                note = "won" if lesson.name in won else ""
                self._rows.append(MenuRow(lesson.title, note, partial(self._start, lesson)))
        not_won = (index for index, row in enumerate(self._rows) if row.open and not row.note)
        self.selected = next(not_won, 0)

    def rows(self) -> list[MenuRow]:
        return self._rows

    def compose(self, size: Size) -> Frame:
        longest = max(len(f"> {row.label} ") for row in self._rows)
        self.label_width = min(longest, page.body_box(size).width - len(" won"))
        return super().compose(size)

    def _start(self, lesson: ShippedBoard) -> Navigation:
        self.manager.start(lesson.origin())
        return Leave.TO_GAME


def _start_and_leave(start: Callable[[], None]) -> Navigation:
    start()
    return Leave.TO_GAME
