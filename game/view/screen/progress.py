"""Draws the tabs of Progress: the records of one standing, the history, and the coach."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.coach import Skill
from game.engine.standings import AnyStanding, CampaignStanding, PlayedGame, Standing
from game.model.position import MOST_STARS, Status
from game.model.words import percent, precise_duration
from game.view import reports
from game.view.reports import ResultFigure
from game.view.screen.campaign_map import star_text, tile_style
from game.view.screen.frame import BOLD, PLAIN, Style, StyledLine, StyledText, width_of
from game.view.screen.theme import Look, shade_at

_WIDEST_CARD = 24
_COLUMN_WIDTH = 6  # of a chart: a bar, and a space on each side of it
_MIN_CHART_HEIGHT = 4  # with its caption and its baseline
_MAX_CHART_HEIGHT = 9

NAME_WIDTH = len("> Minesweeper 16x30")
PATTERN_WIDTH = len("> satisfied ")
NARROW_COLUMNS = {"Time": 9, "Stars": 4}  # by heading, with their widths


class _Measure(NamedTuple):
    name: str
    value_of: Callable[[PlayedGame], float | None]
    in_words: Callable[[float], str]
    more_is_better: bool = True
    least_scale: float = 0  # a bar of full height stands for at least this much


def standing_lines(
    standing: AnyStanding, figures: Sequence[ResultFigure], look: Look, width: int, height: int
) -> list[StyledLine]:
    lines = _cards(figures, look, width) or _figure_rows(figures, look)
    if isinstance(standing, CampaignStanding):
        return lines + _campaign_rows(standing, look, width, height - len(lines))
    if len(standing.best_times) > 1:
        lines += _best_times(standing, look, width)
    return lines + _charts(standing, look, width, height - len(lines))


def _cards(figures: Sequence[ResultFigure], look: Look, width: int) -> list[StyledLine]:
    """Return the figures as a row of cards, or nothing if they do not fit side by side."""
    widths = [max(map(len, figure)) + 2 for figure in figures]
    room = min(width, len(figures) * _WIDEST_CARD) - (len(figures) - 1)  # less the gaps
    if sum(widths) > room:
        return []
    while sum(widths) < room:
        widths[widths.index(min(widths))] += 1
    colours = look.colours
    style, value_style, note_style = PLAIN, BOLD, colours.dim
    if colours.has_coloured_cells:
        style = colours.text_on_open(shade=1)
        value_style = Style(colours.number_inks[0], style.paper, colours.bold_numbers)
        note_style = style._replace(ink=colours.number_inks[-1])
    top, bottom = "▄▀" if look.can_draw_pixels else "  "
    lines: list[list[StyledText]] = [[] for _ in range(5)]
    for (name, value, note), card_width in zip(figures, widths, strict=True):
        # The lines share a left edge, since texts of odd and even length cannot share a centre.
        margin = " " * ((card_width - max(len(name), len(value), len(note))) // 2)
        card = [
            StyledText(top * card_width, _ink_of(style)),
            StyledText(f"{margin}{name}".ljust(card_width), style),
            StyledText(f"{margin}{value or '-'}".ljust(card_width), value_style),
            StyledText(f"{margin}{note}".ljust(card_width), note_style),
            StyledText(bottom * card_width, _ink_of(style)),
        ]
        for line, piece in zip(lines, card, strict=True):
            line += [piece, StyledText(" ")]
    return [*lines]


def _figure_rows(figures: Sequence[ResultFigure], look: Look) -> list[StyledLine]:
    name_width = max(len(figure.name) for figure in figures)
    value_width = max(len(figure.value) for figure in figures)
    return [
        [
            StyledText(f"{name:{name_width}} "),
            StyledText(f"{value or '-':{value_width}}  ", BOLD),
            StyledText(note, look.colours.dim),
        ]
        for name, value, note in figures
    ]


def _best_times(standing: Standing, look: Look, width: int) -> list[StyledLine]:
    """Return the best times in columns, with the latest game's in gold if it is one of them."""
    times = [precise_duration(seconds) for seconds in standing.best_times]
    latest = standing.games[-1]
    column_width = max(map(len, times)) + 5
    columns = max(1, min(5, (width + 2) // column_width))
    lines: list[list[StyledText]] = [[StyledText("Best times", BOLD)]]
    for index, seconds in enumerate(standing.best_times):
        if index % columns == 0:
            lines.append([])
        is_latest = latest in standing.unassisted_wins and latest.seconds == seconds
        text = times[index].ljust(max(column_width, (width + 1) // columns) - 3)
        lines[-1].append(StyledText(f"{index + 1:2} ", look.colours.dim))
        lines[-1].append(StyledText(text, look.colours.gold if is_latest else PLAIN))
    return [*lines]


def _charts(standing: Standing, look: Look, width: int, height: int) -> list[StyledLine]:
    """Return as many charts of the latest games as fit. A chart needs two wins to compare."""
    games = standing.games[-max(1, width // _COLUMN_WIDTH) :]
    if sum(game.status is Status.WON for game in games) < 2:
        return []
    measures = [_Measure("Time", lambda game: game.seconds, reports.short_duration, False)]
    if standing.category.treasures:
        star = look.symbols.full_star
        stars = _Measure("Stars", lambda game: game.stars, lambda count: star * int(count))
        measures.append(stars._replace(least_scale=MOST_STARS))
    else:
        measures.append(_Measure("3BV/s", lambda game: game.speed, reports.short_speed))
    del measures[max(0, height // (_MIN_CHART_HEIGHT + 1)) :]
    lines: list[StyledLine] = []
    for measure in measures:
        chart_height = min(_MAX_CHART_HEIGHT, height // len(measures) - 1)
        lines += [[], *_chart(measure, games, look, chart_height)]
    return lines


def _chart(
    measure: _Measure, games: Sequence[PlayedGame], look: Look, height: int
) -> list[StyledLine]:
    """Return a caption, a bar for each win, and a baseline that gives each game's value."""
    colours = look.colours
    wins = (game for game in games if game.status is Status.WON)
    values = {game: value for game in wins if (value := measure.value_of(game))}
    scale = max([measure.least_scale, *values.values()])
    ranked = sorted(value for game, value in values.items() if not game.assisted)
    if measure.more_is_better:
        ranked.reverse()
    best = ranked[0] if len(ranked) > 1 and ranked[0] != ranked[1] else None

    caption = [StyledText(measure.name, BOLD), StyledText(f" last {len(games)} games", colours.dim)]
    if colours.has_coloured_cells:
        swatch = f"  {look.symbols.covered}"
        if best:
            caption += [
                StyledText(swatch, _ink_of(colours.title)),
                StyledText(" best", colours.dim),
            ]
        if any(game.assisted for game in values):
            caption.append(StyledText(f"{swatch} assisted", colours.dim))

    ground = colours.text_on_open(shade=1) if colours.has_coloured_cells else PLAIN
    fill = " " if colours.has_coloured_cells else look.symbols.box.across
    columns = []
    for game in games:
        value = values.get(game, 0)
        style = _ink_of(colours.title if value == best else colours.covered[0])
        bar = _bar(value / scale if value else 0, height - 2, look)
        column = [StyledText(text, colours.dim if game.assisted else style) for text in bar]
        label = measure.in_words(value) if value else reports.outcome_of(game)
        label_style = _result_style(game, look) if game.status is Status.LOST else ground
        columns.append([*column, StyledText(label.center(_COLUMN_WIDTH, fill), label_style)])
    return [caption, *zip(*columns, strict=True)]


def _bar(share: float, height: int, look: Look) -> list[str]:
    """Return the lines of a bar, from the top. Any share above 0 shows."""
    symbols = look.symbols.bars  # from the lowest to the tallest
    if not look.symbols.half_blocks:  # the middle ones, such as ░ and ▒, differ only in shade
        symbols = symbols[0] + symbols[-1]
    steps = max(1, round(share * height * len(symbols))) if share else 0
    lines = []
    for below in reversed(range(height)):
        filled = min(len(symbols), steps - below * len(symbols))
        symbol = symbols[filled - 1] if filled > 0 else " "
        lines.append(f" {symbol * (_COLUMN_WIDTH - 2)} ")
    return lines


def _campaign_rows(
    standing: CampaignStanding, look: Look, width: int, height: int
) -> list[StyledLine]:
    """Return a row for each chapter, with the best stars of each of its boards."""
    campaign = standing.campaign
    names = [chapter.name.removeprefix("The ") for chapter in campaign.chapters]
    width = min(width, 3 * _WIDEST_CARD)  # so that the rows end where the cards do
    tile_width = (width - max(map(len, names)) - 1) // campaign.chapter_size
    name_width = width - tile_width * campaign.chapter_size
    rows = [[StyledText(name.ljust(name_width))] for name in names]
    star = look.symbols.full_star
    for stage in campaign.stages:
        stars = standing.stars.get(stage.name, 0)
        if stars:
            text = star * stars if tile_width > MOST_STARS else f"{stars}{star}"
        else:
            text = "" if look.colours.is_chequered else look.symbols.zero
        style = tile_style(stage, stars, look, shade_at(stage.chapter_index, stage.number))
        rows[stage.chapter_index].append(StyledText(text.center(tile_width), style))
    if height < 2 * len(rows):
        return [[], *rows]
    return [line for row in rows for line in ([], row)]


def _ink_of(tile_style: Style) -> Style:
    """Return a style for drawing shapes in a tile's colour."""
    return Style(ink=tile_style.paper)


def _result_style(game: PlayedGame, look: Look) -> Style:
    """Without colour, only a win stands out."""
    colours = look.colours
    if game.status is Status.WON:
        return colours.win
    if game.status is Status.LOST and colours.loss != colours.win:
        return colours.loss
    return colours.dim


def history_columns(games: Sequence[PlayedGame]) -> dict[str, int]:
    """Return the columns for a wide page, leaving out any that apply to none of these games."""
    columns = {"Time": 10}
    if any(game.category.treasures for game in games):
        columns |= {"Stars": 7, "Score": 7}
    if not all(game.category.treasures for game in games):
        columns |= {"3BV/s": 7, "Efficiency": 11}
    return columns | {"Day": 8}


def history_heading(columns: dict[str, int], look: Look) -> StyledLine:
    headings = "".join(heading.rjust(width) for heading, width in columns.items())
    return [StyledText(f"{'  Game':{NAME_WIDTH}}Result{headings}", look.colours.dim)]


def game_columns(game: PlayedGame, columns: dict[str, int], look: Look) -> StyledLine:
    """Return what follows a game's name."""
    cells = {"Day": reports.short_day_of(game), "Time": precise_duration(game.seconds)}
    if len(cells["Time"]) >= columns["Time"]:
        cells["Time"] = reports.short_duration(game.seconds)
    if reports.shows_score(game):
        cells["Score"] = str(game.score)
    if game.category.treasures:
        cells["Stars"] = star_text(game.stars, look) if game.stars else ""
    elif game.status is Status.WON:
        cells["3BV/s"] = reports.short_speed(game.speed) if game.speed else ""
        cells["Efficiency"] = f"{game.efficiency:.0%}" if game.efficiency else ""
    styles = {"Stars": look.colours.gold, "Day": look.colours.dim}
    sign = "*" if reports.shows_assisted(game) else ""
    line = [StyledText(f" {reports.outcome_of(game)}{sign}".ljust(6), _result_style(game, look))]
    for heading, width in columns.items():
        line.append(StyledText(cells.get(heading, "").rjust(width), styles.get(heading, PLAIN)))
    return line


def _bar_parts(look: Look) -> dict[str, tuple[str, Style]]:
    """Return the symbol and style for each way that a try at a pattern can go."""
    colours = look.colours
    if not colours.has_coloured_cells:
        return {"solved": ("=", PLAIN), "asked": ("?", colours.gold), "missed": ("x", colours.bad)}
    # Some themes have colours that lie close together, so the shapes differ too.
    symbols = "▆▂▄" if look.symbols.half_blocks else f"{look.symbols.covered}?x"
    return {
        "solved": (symbols[0], _ink_of(colours.covered[0])),
        "asked": (symbols[1], _ink_of(colours.title)),
        "missed": (symbols[2], _ink_of(colours.loss)),
    }


def coach_legend(look: Look) -> StyledLine:
    line = []
    for word, (symbol, style) in _bar_parts(look).items():
        line += [StyledText(symbol * 2, style), StyledText(f" {word}   ", look.colours.dim)]
    return line


def skill_columns(skill: Skill, look: Look, width: int) -> StyledLine:
    """Return what follows a pattern's name: a bar of how its tries went, and its figures."""
    dim = look.colours.dim
    tries = skill.tries
    if not tries:
        return [StyledText(" no figures yet", dim)]
    figures = [
        StyledText(f" {percent(skill.solved, tries):3}%"),
        StyledText(f" of {tries:<4}", dim),
    ]
    if width >= 60:
        figures.append(StyledText(f"{skill.mean_seconds:6.1f} s each", dim))
    # `skill.asked` would count twice a try that was both asked about and missed.
    counts = (skill.solved, tries - skill.solved - skill.missed, skill.missed)
    room = max(len(counts), width - 1 - width_of(figures))
    widths = [max(1, room * count // tries) if count else 0 for count in counts]
    widths[widths.index(max(widths))] += room - sum(widths)  # makes up for the rounding
    bar = [
        StyledText(symbol * part_width, style)
        for (symbol, style), part_width in zip(_bar_parts(look).values(), widths, strict=True)
    ]
    return [StyledText(" "), *bar, *figures]
