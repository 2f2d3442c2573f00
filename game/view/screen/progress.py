"""Draws the Progress page's tab bar and lists, and the rows of its History and Coach tabs.

The coach shows how the player does at each *pattern*, a named step of reasoning such as 1-2-1.
A *tile* is a block of colour that is drawn like a cell of the board, either covered or dug. A
`Look` holds the colours and symbols in use. `records.py` draws the Records tab.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.coach import Skill
from game.engine.standings import PlayedGame
from game.engine.stars import MOST_STARS
from game.model.position import Status
from game.model.words import percent
from game.solver.proof.patterns import IDEAS, Pattern
from game.view import results
from game.view.screen import charts, page
from game.view.screen.expedition import star_text
from game.view.screen.frame import (
    BOLD,
    PLAIN,
    OnClick,
    Style,
    StyledLine,
    StyledText,
    width_of,
    wrap,
)
from game.view.screen.theme import Look, shade_at

POINTER_WIDTH = 2
GAME_NAME_WIDTH = len("Minesweeper 16x30")
PATTERN_WIDTH = len("satisfied")  # the longest name of a pattern
_SPACES_AFTER_LABEL = 2  # one ends the row's label, and one begins its columns

WIDTH_FOR_ALL_COLUMNS = 75  # a narrower page leaves some columns out
_RESULT_WIDTH = len(" lost ")
_ASSISTED_SIGN = "*"

# The patch of tiles that is shown when there are no games.
_EMPTY_FIELD_ROWS = 3
_EMPTY_FIELD_COLS = 12
_EMPTY_TILE_WIDTH = 3


def tab_bar(tabs: Sequence[tuple[str, OnClick]], open_index: int, look: Look) -> StyledLine:
    """Return the tabs as a row of names. The open one is on a tile, and the others are dim."""
    colours = look.colours
    line = []
    for index, (name, on_click) in enumerate(tabs):
        if index == open_index:
            style = colours.covered[0]._replace(bold=colours.bold_numbers)
            line.append(StyledText(f" [{name}] ", style, on_click))
        else:
            line.append(StyledText(f"  {name}  ", colours.dim, on_click))
    return line


def empty_lines(look: Look, width: int) -> list[StyledLine]:
    """Return a patch of covered ground, and words that say that no game has been played."""
    field = [
        [
            charts.covered_tile(look, shade_at(row, col), _EMPTY_TILE_WIDTH)
            for col in range(_EMPTY_FIELD_COLS)
        ]
        for row in range(_EMPTY_FIELD_ROWS)
    ]
    return [*field, [], *page.paragraph(results.NO_GAMES, width)]


def row_label(text: str, width: int, look: Look, *, is_selected: bool) -> StyledText:
    """Return the label that begins a row of a list, with a pointer if it is the selected row."""
    label = text[:width].ljust(width + 1)
    if is_selected:
        return StyledText(f"> {label}", look.colours.selected)
    return StyledText(" " * POINTER_WIDTH + label)


# The history.


class HistoryColumn(NamedTuple):
    """A column of the history, to the right of the games' names and results."""

    heading: str
    width: int  # with the gap on its left
    cell: Callable[[PlayedGame, Look], StyledText]


def _time_cell(game: PlayedGame, _look: Look) -> StyledText:
    return StyledText(results.short_duration(game.seconds))


def _stars_cell(game: PlayedGame, look: Look) -> StyledText:
    if not game.category.treasures or not game.stars:
        return StyledText("")
    return StyledText(star_text(game.stars, look), look.colours.gold)


def _score_cell(game: PlayedGame, _look: Look) -> StyledText:
    is_shown = game.category.treasures and results.shows_score(game)
    return StyledText(str(game.score) if is_shown else "")


def _speed_cell(game: PlayedGame, _look: Look) -> StyledText:
    if not _is_minesweeper_win(game) or not game.speed:
        return StyledText("")
    return StyledText(results.short_speed(game.speed))


def _efficiency_cell(game: PlayedGame, _look: Look) -> StyledText:
    if not _is_minesweeper_win(game) or not game.efficiency:
        return StyledText("")
    return StyledText(f"{game.efficiency:.0%}")


def _day_cell(game: PlayedGame, look: Look) -> StyledText:
    return StyledText(results.short_day_of(game), look.colours.dim)


def _is_minesweeper_win(game: PlayedGame) -> bool:
    """Say whether this is a win at plain Minesweeper, which has no treasures."""
    return game.status is Status.WON and not game.category.treasures


_TIME = HistoryColumn("Time", 6, _time_cell)
_STARS = HistoryColumn("Stars", 7, _stars_cell)
_SCORE = HistoryColumn("Score", 7, _score_cell)
_SPEED = HistoryColumn("3BV/s", 7, _speed_cell)  # 3BV is the fewest digs that clear a board
_EFFICIENCY = HistoryColumn("Efficiency", 12, _efficiency_cell)  # 3BV per click
_DAY = HistoryColumn("Day", 8, _day_cell)
NARROW_HISTORY_COLUMNS = (_TIME, _STARS._replace(width=MOST_STARS + 1))


def history_columns(games: Sequence[PlayedGame]) -> list[HistoryColumn]:
    """Return the columns for a wide page, leaving out any that apply to none of these games."""
    columns = [_TIME]
    if any(game.category.treasures for game in games):
        columns += [_STARS, _SCORE]
    if not all(game.category.treasures for game in games):
        columns += [_SPEED, _EFFICIENCY]
    return [*columns, _DAY]


def history_heading(columns: Sequence[HistoryColumn], look: Look) -> StyledLine:
    """Return the line that names the history's columns."""
    text = " " * POINTER_WIDTH + "Game".ljust(GAME_NAME_WIDTH + _SPACES_AFTER_LABEL) + "Result"
    text += "".join(column.heading.rjust(column.width) for column in columns)
    return [StyledText(text, look.colours.dim)]


def history_footnote(look: Look) -> StyledLine:
    return [StyledText(f"{_ASSISTED_SIGN} assisted, so it sets no record", look.colours.dim)]


def game_columns(game: PlayedGame, columns: Sequence[HistoryColumn], look: Look) -> StyledLine:
    """Return what follows a game's name in the history: its result, and then these columns."""
    sign = _ASSISTED_SIGN if results.shows_assisted(game) else ""
    result = f" {results.outcome_of(game)}{sign}".ljust(_RESULT_WIDTH)
    line = [StyledText(" "), StyledText(result, charts.result_style(look, game.status))]
    for column in columns:
        cell = column.cell(game, look)
        line.append(cell._replace(text=cell.text.rjust(column.width)))
    return line


# The coach.


class _BarPart(NamedTuple):
    word: str  # in the legend
    symbol: str
    style: Style


def _bar_parts(look: Look) -> list[_BarPart]:
    """Return how each part of a pattern's bar looks.

    The parts count how often the player solved the pattern alone, asked for help, or missed it.
    """
    colours = look.colours
    if not colours.has_coloured_cells:
        return [
            _BarPart("solved", "=", PLAIN),
            _BarPart("asked", "?", colours.gold),
            _BarPart("missed", "x", colours.bad),
        ]
    # Some themes have colours that lie close together, so the shapes differ too.
    if look.symbols.half_blocks:
        solved, asked, missed = "▆", "▂", "▄"
    else:
        solved, asked, missed = look.symbols.covered, "?", "x"
    return [
        _BarPart("solved", solved, charts.ink_of(colours.covered[0])),
        _BarPart("asked", asked, charts.ink_of(colours.title)),
        _BarPart("missed", missed, charts.ink_of(colours.loss)),
    ]


def coach_legend(look: Look) -> StyledLine:
    """Return the line that says what each part of a pattern's bar stands for."""
    line = []
    for part in _bar_parts(look):
        line.append(StyledText(part.symbol * 2, part.style))
        line.append(StyledText(f" {part.word}   ", look.colours.dim))
    return line


def pattern_meaning(pattern: Pattern, width: int) -> list[StyledLine]:
    """Return a pattern's name, and the sentence that says what it means."""
    return wrap([StyledText(f"{pattern}:", BOLD), StyledText(f" {IDEAS[pattern]}")], width)


def skill_columns(skill: Skill, look: Look, width: int) -> StyledLine:
    """Return what follows a pattern's name: a bar of how its tries went, and its figures."""
    dim = look.colours.dim
    tries = skill.tries
    if not tries:
        return [StyledText(" no figures yet", dim)]
    figures = [StyledText(f" {percent(skill.solved, tries):3}%")]
    figures.append(StyledText(f" of {tries:<4}", dim))
    if width >= WIDTH_FOR_ALL_COLUMNS:
        figures.append(StyledText(f"{skill.mean_seconds:6.1f} s each", dim))
    # `skill.asked` would count twice a try that was both asked about and missed.
    only_asked = tries - skill.solved - skill.missed
    counts = (skill.solved, only_asked, skill.missed)
    room = width - POINTER_WIDTH - PATTERN_WIDTH - _SPACES_AFTER_LABEL - width_of(figures)
    part_widths = charts.share_widths(counts, max(len(counts), room))
    bar = [
        StyledText(part.symbol * part_width, part.style)
        for part, part_width in zip(_bar_parts(look), part_widths, strict=True)
    ]
    return [StyledText(" "), *bar, *figures]
