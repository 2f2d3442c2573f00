"""The Records tab of the Progress page: the figures and charts of one kind of game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine import expedition
from game.engine.standings import ExpeditionStanding, Kind, PlayedGame, Standing
from game.engine.stars import MOST_STARS
from game.model.position import Status
from game.model.words import duration
from game.view import results
from game.view.screen import charts
from game.view.screen.frame import Style, StyledLine, StyledText
from game.view.screen.theme import Look

_LOWEST_CHART = 4  # lines, with its caption
_HIGHEST_CHART = 9
_ROOMY_HEIGHT = 15  # from this many lines, there is space around the tiles
_CHAPTER_WIDTH = len("Volcano ")
_WIDEST_HUNT = 5


class _Measure(NamedTuple):
    """Something to chart for each game that was won."""

    name: str
    of: Callable[[PlayedGame], float | None]
    in_words: Callable[[float], str]
    more_is_better: bool


_TIME = _Measure("Time", lambda game: game.seconds, duration, more_is_better=False)
_SPEED = _Measure("3BV/s", lambda game: game.speed, "{:.2f}".format, more_is_better=True)


def record_lines(
    kind: Kind, tiles: Sequence[results.ResultFigure], look: Look, width: int, height: int
) -> list[StyledLine]:
    """Return a kind's figures as tiles, and under them as many charts as fit the height."""
    lines: list[StyledLine] = [[StyledText(results.kind_details(kind), look.colours.dim)]]
    tile_lines = charts.figure_tiles(tiles, look, width)
    lines += charts.with_rims(tile_lines, look) if height >= _ROOMY_HEIGHT else tile_lines
    if isinstance(kind, ExpeditionStanding):
        return lines + _expedition_lines(kind, look, width, height - len(lines))
    return lines + _chart_lines(kind, look, width, height - len(lines))


def _chart_lines(standing: Standing, look: Look, width: int, height: int) -> list[StyledLine]:
    """Return the charts of the latest games, which stand on the run of their results."""
    columns = max(1, width // charts.COLUMN_WIDTH)
    games = standing.games[-columns:]
    measures = [_TIME, _SPEED]
    stars: list[StyledLine] = []
    if standing.category.treasures:
        measures = [_TIME]
        stars = [_caption("Stars", _latest(games), look), *charts.star_chart(games, look, columns)]

    room = height - len(stars) - 1  # the run of results takes one line
    measures = measures[: max(0, room) // _LOWEST_CHART]
    has_gap = room > len(measures) * _LOWEST_CHART
    if has_gap:
        room -= 1
    blocks = [
        _measure_chart(measure, games, look, min(_HIGHEST_CHART, room // len(measures)))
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
    """Return a caption and a bar for each win. The best bar is gold, and assisted ones are grey."""
    values = {game: measure.of(game) or 0 for game in games if game.status is Status.WON}
    if not any(values.values()):
        return []
    ranked = sorted(values, key=values.__getitem__, reverse=measure.more_is_better)
    best = next((game for game in ranked if not game.assisted), None)
    bars = [
        charts.Bar(values[game], _bar_style(game, best, look)) if game in values else None
        for game in games
    ]
    note = f"up to {measure.in_words(max(values.values()))}, {_latest(games)}"
    return [_caption(measure.name, note, look), *charts.bar_chart(bars, look, height - 1)]


def _bar_style(game: PlayedGame, best: PlayedGame | None, look: Look) -> Style:
    colours = look.colours
    if game.assisted:
        return colours.dim
    return charts.ink_of(colours.title if game is best else colours.covered[0])


def _latest(games: Sequence[PlayedGame]) -> str:
    return f"last {len(games)} games" if len(games) > 1 else "last game"


def _caption(name: str, note: str, look: Look) -> StyledLine:
    return [StyledText(name, look.colours.gold), StyledText(f"  {note}", look.colours.dim)]


def _expedition_lines(
    standing: ExpeditionStanding, look: Look, width: int, height: int
) -> list[StyledLine]:
    """Return a row of tiles for each chapter: covered for a hunt to win, or else with its stars."""
    tile_width = min(_WIDEST_HUNT, (width - _CHAPTER_WIDTH) // expedition.HUNTS_PER_CHAPTER)
    is_spaced = height >= 2 * len(expedition.CHAPTERS)
    lines: list[StyledLine] = []
    for index, chapter in enumerate(expedition.CHAPTERS):
        line = [StyledText(chapter.name.removeprefix("The ").ljust(_CHAPTER_WIDTH))]
        for number in expedition.HUNT_NUMBERS:
            if expedition.chapter_index(number) == index:
                stars = standing.stars.get(number, 0)
                line.append(_hunt_tile(stars, look.in_scenery(index), number + index, tile_width))
        lines += [[], line] if is_spaced or not lines else [line]
    return lines


def _hunt_tile(stars: int, look: Look, square: int, width: int) -> StyledText:
    if not stars:
        return charts.covered_tile(look, square, width)
    star = look.symbols.full_star
    text = star * stars if width > MOST_STARS else f"{stars}{star}"
    style = charts.gold_ground(look, square) if stars == MOST_STARS else charts.ground(look, square)
    return StyledText(text.center(width), style)
