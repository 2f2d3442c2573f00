"""The Records tab of the Progress page: the figures and charts of one standing.

A *standing* is the statistics of one category of game, or of the *expedition*: a numbered series
of boards, called hunts, in chapters. A *tile* is a block of colour that is drawn like a cell of
the board, and a `Look` holds the colours and symbols in use.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.engine import expedition
from game.engine.standings import AnyStanding, ExpeditionStanding, PlayedGame, Standing
from game.engine.stars import MOST_STARS
from game.model.position import Status
from game.view import results
from game.view.screen import charts
from game.view.screen.frame import BOLD, Style, StyledLine, StyledText
from game.view.screen.theme import Look, shade_at

# The least and the most lines that a chart takes, with its caption and its baseline.
_MIN_CHART_HEIGHT = 4
_MAX_CHART_HEIGHT = 9
_ROOMY_HEIGHT = 15  # from this many lines, there is space around the tiles
_CHAPTER_WIDTH = len("Volcano ")  # the longest name of a chapter
_MAX_HUNT_TILE_WIDTH = 5
_MAX_MAP_WIDTH = _CHAPTER_WIDTH + _MAX_HUNT_TILE_WIDTH * expedition.HUNTS_PER_CHAPTER


class _Measure(NamedTuple):
    """Something to chart for each game that was won."""

    name: str
    value_of: Callable[[PlayedGame], float | None]
    in_words: Callable[[float], str]
    more_is_better: bool
    least_scale: float = 0  # a bar of full height stands for at least this much


_TIME = _Measure("Time", lambda game: game.seconds, results.short_duration, more_is_better=False)
# 3BV is the fewest digs that clear a board, so 3BV per second is the player's speed.
_SPEED = _Measure("3BV/s", lambda game: game.speed, results.short_speed, more_is_better=True)


def _stars_measure(look: Look) -> _Measure:
    return _Measure(
        "Stars",
        lambda game: game.stars,
        lambda stars: look.symbols.full_star * int(stars),
        more_is_better=True,
        least_scale=MOST_STARS,
    )


def standing_lines(
    standing: AnyStanding,
    figures: Sequence[results.ResultFigure],
    look: Look,
    width: int,
    height: int,
) -> list[StyledLine]:
    """Return a standing's figures as tiles, and under them its charts or the expedition's map."""
    if isinstance(standing, ExpeditionStanding):
        width = min(width, _MAX_MAP_WIDTH)  # so that the tiles end where the map does
    lines = charts.figure_tiles(figures, look, width)
    if height >= _ROOMY_HEIGHT:
        lines = charts.with_rims(lines, look)
    if isinstance(standing, ExpeditionStanding):
        return lines + _expedition_lines(standing, look, width, height - len(lines))
    return lines + _chart_lines(standing, look, width, height - len(lines))


def _chart_lines(standing: Standing, look: Look, width: int, height: int) -> list[StyledLine]:
    """Return two charts of the latest games or, if there is no room for both, only the first."""
    games = standing.games[-max(1, width // charts.COLUMN_WIDTH) :]
    if not any(game.status is Status.WON for game in games):
        columns = [_column_with_no_bar(game, look) for game in games]
        return [_caption("Results", games, look), *charts.bar_chart(columns, look, width, height=0)]
    chart_height = min(_MAX_CHART_HEIGHT, (height - 1) // 2)  # a blank line goes between them
    if chart_height < _MIN_CHART_HEIGHT:
        return _chart(_TIME, games, look, width, height)
    second = _stars_measure(look) if standing.category.treasures else _SPEED
    return [
        *_chart(_TIME, games, look, width, chart_height),
        [],
        *_chart(second, games, look, width, chart_height),
    ]


def _chart(
    measure: _Measure, games: Sequence[PlayedGame], look: Look, width: int, height: int
) -> list[StyledLine]:
    """Return a caption, a bar for each win, and a baseline that gives each game's value."""
    values = _values(measure, games)
    best = _best_game(measure, values)
    scale = max([measure.least_scale, *values.values()])
    columns = []
    for game in games:
        if game in values:
            label = StyledText(measure.in_words(values[game]), charts.baseline_style(look))
            columns.append(charts.Column(label, values[game] / scale, _bar_style(game, best, look)))
        else:
            columns.append(_column_with_no_bar(game, look))

    caption = _caption(measure.name, games, look)
    if best:
        caption += _legend_entry("best", _bar_style(best, best, look), look)
    if any(game.assisted for game in values):
        caption += _legend_entry("assisted", look.colours.dim, look)
    bars_height = height - 2  # the caption and the baseline take a line each
    return [caption, *charts.bar_chart(columns, look, width, bars_height)]


def _values(measure: _Measure, games: Sequence[PlayedGame]) -> dict[PlayedGame, float]:
    """Return the value of each win that has one."""
    values = {game: measure.value_of(game) for game in games if game.status is Status.WON}
    return {game: value for game, value in values.items() if value}


def _best_game(measure: _Measure, values: Mapping[PlayedGame, float]) -> PlayedGame | None:
    """Return the best unassisted win, or None if there are fewer than two or the top two tie."""
    unassisted = [game for game in values if not game.assisted]
    ranked = sorted(unassisted, key=lambda game: values[game], reverse=measure.more_is_better)
    if len(ranked) < 2 or values[ranked[0]] == values[ranked[1]]:
        return None
    return ranked[0]


def _column_with_no_bar(game: PlayedGame, look: Look) -> charts.Column:
    is_lost = game.status is Status.LOST
    style = charts.result_style(look, game.status) if is_lost else charts.baseline_style(look)
    return charts.Column(StyledText(results.outcome_of(game), style))


def _bar_style(game: PlayedGame, best: PlayedGame | None, look: Look) -> Style:
    colours = look.colours
    if game.assisted:
        return colours.dim
    return charts.ink_of(colours.title if game is best else colours.covered[0])


def _caption(name: str, games: Sequence[PlayedGame], look: Look) -> list[StyledText]:
    span = f"last {len(games)} games" if len(games) > 1 else "last game"
    return [StyledText(name, BOLD), StyledText(f" {span}", look.colours.dim)]


def _legend_entry(meaning: str, bar_style: Style, look: Look) -> StyledLine:
    """Return what a colour of bar means, or nothing where all the bars look alike."""
    if not look.colours.has_coloured_cells:
        return []
    swatch = StyledText(f"  {look.symbols.covered}", bar_style)
    return [swatch, StyledText(f" {meaning}", look.colours.dim)]


def _expedition_lines(
    standing: ExpeditionStanding, look: Look, width: int, height: int
) -> list[StyledLine]:
    """Return the expedition's map: a row for each chapter, with a tile for each of its hunts."""
    tile_width = (width - _CHAPTER_WIDTH) // expedition.HUNTS_PER_CHAPTER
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
    """Return a tile with a hunt's stars, or a covered tile if the hunt is not won yet.

    `shade` is 0 or 1, and alternates as on a chessboard.
    """
    if not stars:
        return charts.covered_tile(look, shade, width)
    star = look.symbols.full_star
    text = star * stars if width > MOST_STARS else f"{stars}{star}"
    style = charts.gold_style(look) if stars == MOST_STARS else charts.open_style(look, shade)
    return StyledText(text.center(width), style)
