"""The Records tab of the Progress page: the figures and charts of one standing.

A *standing* is the statistics of one category of game, or of the *expedition*: a numbered series
of boards, called hunts, in chapters. A *tile* is a block of colour that is drawn like a cell of
the board, and a `Look` holds the colours and symbols in use.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine import expedition
from game.engine.standings import AnyStanding, ExpeditionStanding, PlayedGame, Standing
from game.engine.stars import MOST_STARS
from game.model.position import Status
from game.model.words import duration
from game.view import results
from game.view.screen import charts
from game.view.screen.frame import Style, StyledLine, StyledText
from game.view.screen.theme import Look, shade_at

# The least and the most lines that a bar chart takes, with its caption.
_MIN_CHART_HEIGHT = 4
_MAX_CHART_HEIGHT = 9
_ROOMY_HEIGHT = 15  # from this many lines, there is space around the tiles
_CHAPTER_WIDTH = len("Volcano ")  # the longest name of a chapter
_MAX_HUNT_TILE_WIDTH = 5


class _Measure(NamedTuple):
    """Something to chart for each game that was won."""

    name: str
    value_of: Callable[[PlayedGame], float | None]
    in_words: Callable[[float], str]
    more_is_better: bool


_TIME = _Measure("Time", lambda game: game.seconds, duration, more_is_better=False)
# 3BV is the fewest digs that clear a board, so 3BV per second is the player's speed.
_SPEED = _Measure("3BV/s", lambda game: game.speed, "{:.2f}".format, more_is_better=True)


def standing_lines(
    standing: AnyStanding,
    figures: Sequence[results.ResultFigure],
    look: Look,
    width: int,
    height: int,
) -> list[StyledLine]:
    """Return a standing's figures as tiles, and under them its charts or the expedition's map."""
    lines: list[StyledLine] = [[StyledText(results.standing_details(standing), look.colours.dim)]]
    tile_lines = charts.figure_tiles(figures, look, width)
    lines += charts.with_rims(tile_lines, look) if height >= _ROOMY_HEIGHT else tile_lines
    if isinstance(standing, ExpeditionStanding):
        return lines + _expedition_lines(standing, look, width, height - len(lines))
    return lines + _chart_lines(standing, look, width, height - len(lines))


def _chart_lines(standing: Standing, look: Look, width: int, height: int) -> list[StyledLine]:
    """Return charts with a column for each of the latest games, above a line of their results.

    Bar charts that do not fit the height are left out.
    """
    columns = max(1, width // charts.COLUMN_WIDTH)
    games = standing.games[-columns:]
    measures = [_TIME, _SPEED]
    stars: list[StyledLine] = []
    if standing.category.treasures:
        measures = [_TIME]
        stars = [
            _caption("Stars", _span_in_words(games), look),
            *charts.star_chart(games, look, columns),
        ]

    room = height - len(stars) - 1  # for the bar charts; the results take one line
    charts_that_fit = max(0, room) // _MIN_CHART_HEIGHT
    measures = measures[:charts_that_fit]
    has_gap = room > len(measures) * _MIN_CHART_HEIGHT  # a spare line, to go between two charts
    if has_gap:
        room -= 1
    blocks = [
        _measure_chart(measure, games, look, min(_MAX_CHART_HEIGHT, room // len(measures)))
        for measure in measures
    ]
    lines: list[StyledLine] = []
    for block in (*blocks, stars):
        if lines and block and has_gap:
            lines.append([])
        lines += block
    return [*lines, charts.result_strip(games, look)]


def _measure_chart(
    measure: _Measure, games: Sequence[PlayedGame], look: Look, height: int
) -> list[StyledLine]:
    """Return a caption and a bar for each win, or nothing if no win has a value.

    A win that was assisted (the player had help) is grey, and the best of the others is gold.
    """
    values = {game: measure.value_of(game) or 0 for game in games if game.status is Status.WON}
    if not any(values.values()):
        return []
    ranked = sorted(values, key=lambda game: values[game], reverse=measure.more_is_better)
    best = next((game for game in ranked if not game.assisted), None)
    bars = [
        charts.Bar(values[game], _bar_style(game, best, look)) if game in values else None
        for game in games
    ]
    note = f"up to {measure.in_words(max(values.values()))}, {_span_in_words(games)}"
    caption = _caption(measure.name, note, look)
    return [caption, *charts.bar_chart(bars, look, height=height - 1)]


def _bar_style(game: PlayedGame, best: PlayedGame | None, look: Look) -> Style:
    colours = look.colours
    if game.assisted:
        return colours.dim
    return charts.ink_of(colours.title if game is best else colours.covered[0])


def _span_in_words(games: Sequence[PlayedGame]) -> str:
    return f"last {len(games)} games" if len(games) > 1 else "last game"


def _caption(name: str, note: str, look: Look) -> StyledLine:
    return [StyledText(name, look.colours.gold), StyledText(f"  {note}", look.colours.dim)]


def _expedition_lines(
    standing: ExpeditionStanding, look: Look, width: int, height: int
) -> list[StyledLine]:
    """Return the expedition's map: a row for each chapter, with a tile for each of its hunts."""
    tile_width = min(_MAX_HUNT_TILE_WIDTH, (width - _CHAPTER_WIDTH) // expedition.HUNTS_PER_CHAPTER)
    is_spaced = height >= 2 * len(expedition.CHAPTERS)
    lines: list[StyledLine] = []
    for index, chapter in enumerate(expedition.CHAPTERS):
        line = [StyledText(chapter.name.removeprefix("The ").ljust(_CHAPTER_WIDTH))]
        chapter_look = look.in_scenery(index)  # each chapter has its own colour of ground
        for number in expedition.HUNT_NUMBERS:
            if expedition.chapter_index(number) == index:
                stars = standing.stars.get(number, 0)
                line.append(_hunt_tile(stars, chapter_look, shade_at(index, number), tile_width))
        if is_spaced or index == 0:
            lines.append([])
        lines.append(line)
    return lines


def _hunt_tile(stars: int, look: Look, shade: int, width: int) -> StyledText:
    """Return a tile with a hunt's stars, or a covered one if it is not won yet.

    `shade` is 0 or 1, and alternates as on a chessboard.
    """
    if not stars:
        return charts.covered_tile(look, shade, width)
    star = look.symbols.full_star
    text = star * stars if width > MOST_STARS else f"{stars}{star}"
    style = (
        charts.gold_style(look, shade) if stars == MOST_STARS else charts.open_style(look, shade)
    )
    return StyledText(text.center(width), style)
