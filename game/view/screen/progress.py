"""Draws the Progress page's tab bar and lists, and the rows of its History and Coach tabs.

The coach shows how the player does at each *pattern*, a named step of reasoning such as 1-2-1.
A *tile* is a block of colour that is drawn like a cell of the board, either covered or dug. A
`Look` holds the colours and symbols in use. `records.py` draws the Records tab.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.coach import Skill
from game.engine.standings import PlayedGame
from game.engine.stars import MOST_STARS
from game.model.position import Status
from game.model.words import duration, percent
from game.view import results
from game.view.screen import charts, page
from game.view.screen.frame import PLAIN, OnClick, Style, StyledLine, StyledText, clipped, width_of
from game.view.screen.theme import Look, shade_at

POINTER_WIDTH = 2
GAME_NAME_WIDTH = len("Minesweeper 16x30")
PATTERN_WIDTH = len("satisfied")  # the longest name of a pattern
_SPACES_BEFORE_BAR = 2  # one ends the row's label, and one begins `skill_columns`

WIDTH_FOR_ALL_COLUMNS = 75  # in a narrower page, a row leaves some out
_TIME_WIDTH = len("59:59")
_SPEED_WIDTH = len("12.50")
_FIGURES_WIDTH = len("12.50 3BV/s  100%")
_SECONDS_PER_MINUTE = 60
_MINUTES_PER_HOUR = 60

# The patch of tiles that is shown when there are no games.
_EMPTY_FIELD_ROWS = 3
_EMPTY_FIELD_COLS = 12


def tab_bar(tabs: Sequence[tuple[str, OnClick]], open_index: int, look: Look) -> StyledLine:
    """Return the tabs as a row of tiles. The open one is dug, and the others are covered."""
    colours = look.colours
    line = []
    for index, (name, on_click) in enumerate(tabs):
        if index == open_index:
            style = charts.open_style(look)._replace(bold=True)
            line.append(StyledText(f" [{name}] ", style, on_click))
        else:
            line.append(
                StyledText(f"  {name}  ", colours.covered[shade_at(row=0, col=index)], on_click)
            )
    return line


def empty_lines(look: Look, width: int) -> list[StyledLine]:
    """Return a patch of covered ground, and words that say that no game has been played."""
    field = [
        [charts.covered_tile(look, shade_at(row, col)) for col in range(_EMPTY_FIELD_COLS)]
        for row in range(_EMPTY_FIELD_ROWS)
    ]
    return [*field, [], *page.paragraph(results.NO_GAMES, width)]


def row_label(text: str, width: int, look: Look, *, is_selected: bool) -> StyledText:
    """Return the label that begins a row of a list, with a pointer if it is the selected row."""
    label = text[:width].ljust(width + 1)
    if is_selected:
        return StyledText(f"> {label}", look.colours.selected)
    return StyledText(" " * POINTER_WIDTH + label)


def side_by_side(
    left: Sequence[StyledLine], right: Sequence[StyledLine], left_width: int
) -> list[StyledLine]:
    """Return two blocks of lines as one, with the left cut or padded to `left_width`."""
    lines: list[StyledLine] = []
    for index in range(max(len(left), len(right))):
        line = clipped(left[index], left_width) if index < len(left) else []
        line.append(StyledText(" " * (left_width - width_of(line))))
        if index < len(right):
            line += right[index]
        lines.append(line)
    return lines


# The history.


def game_columns(game: PlayedGame, look: Look, width: int) -> StyledLine:
    """Return what follows a game's name in the history: if narrow, only result, time and stars."""
    dim = look.colours.dim
    outcome = results.outcome_of(game).center(len(" lost "))
    line = [
        StyledText(outcome, charts.result_style(look, game.status)),
        StyledText(f" {_short_duration(game.seconds):>{_TIME_WIDTH}}"),
    ]
    if width < WIDTH_FOR_ALL_COLUMNS:
        return [*line, StyledText(" "), *_stars(game, look)]
    figures = _figures(game, look)
    padding = " " * (_FIGURES_WIDTH - width_of(figures))
    note = "assisted" if results.shows_assisted(game) else ""
    day_and_note = StyledText(f"{padding}  {results.day_of(game)}  {note}", dim)
    return [*line, StyledText("   "), *figures, day_and_note]


def _short_duration(seconds: float) -> str:
    """Return a time as "2:05" or, so that it fits its column, from an hour up as "1h02"."""
    hours, minutes = divmod(int(seconds) // _SECONDS_PER_MINUTE, _MINUTES_PER_HOUR)
    return f"{hours}h{minutes:02}" if hours else duration(seconds)


def _short_speed(speed: float) -> str:
    """Return a speed with two decimals, or with none if those would not fit its column."""
    text = f"{speed:.2f}"
    return text if len(text) <= _SPEED_WIDTH else f"{speed:.0f}"


def _stars(game: PlayedGame, look: Look) -> StyledLine:
    if not game.category.treasures:
        return []
    if not game.stars:
        return [StyledText(" " * MOST_STARS)]
    return [
        StyledText(look.symbols.full_star * game.stars, look.colours.gold),
        StyledText(look.symbols.empty_star * (MOST_STARS - game.stars), look.colours.dim),
    ]


def _figures(game: PlayedGame, look: Look) -> StyledLine:
    """Return the stars and score or, for a win with no treasures, the speed and efficiency."""
    dim = look.colours.dim
    if not results.shows_score(game):
        return []
    if game.category.treasures:
        return [*_stars(game, look), StyledText(f" {game.score:6}"), StyledText(" points", dim)]
    if game.status is not Status.WON or not game.speed or not game.efficiency:
        return []
    speed = StyledText(_short_speed(game.speed).rjust(_SPEED_WIDTH))
    return [speed, StyledText(" 3BV/s", dim), StyledText(f" {game.efficiency:5.0%}")]


# The coach.


class _BarPart(NamedTuple):
    word: str  # in the legend
    symbol: str
    style: Style


def _bar_parts(look: Look) -> list[_BarPart]:
    """Return how each part of a pattern's bar looks.

    The parts are the times that the player solved it alone, asked for help, and overlooked it.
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
    # Not `skill.asked`, which includes tries that were missed as well.
    only_asked = tries - skill.solved - skill.missed
    counts = (skill.solved, only_asked, skill.missed)
    room = width - POINTER_WIDTH - PATTERN_WIDTH - _SPACES_BEFORE_BAR - width_of(figures)
    part_widths = charts.share_widths(counts, max(len(counts), room))
    bar = [
        StyledText(part.symbol * part_width, part.style)
        for part, part_width in zip(_bar_parts(look), part_widths, strict=True)
    ]
    return [StyledText(" "), *bar, *figures]
