"""The rows of the History and Coach tabs of Progress."""

from collections.abc import Sequence

from game.engine.coach import Skill
from game.engine.standings import PlayedGame
from game.model.position import Status
from game.model.words import percent, precise_duration
from game.view import results
from game.view.screen.campaign_map import star_text
from game.view.screen.frame import PLAIN, Style, StyledLine, StyledText, width_of
from game.view.screen.theme import Look

NAME_WIDTH = len("> Minesweeper 16x30")
PATTERN_WIDTH = len("> satisfied ")
NARROW_COLUMNS = {"Time": 9, "Stars": 4}  # by heading, with their widths


def ink_of(tile_style: Style) -> Style:
    """Return a style for drawing shapes in a tile's colour."""
    return Style(ink=tile_style.paper)


def result_style(game: PlayedGame, look: Look) -> Style:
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
    cells = {"Day": results.short_day_of(game), "Time": precise_duration(game.seconds)}
    if len(cells["Time"]) >= columns["Time"]:
        cells["Time"] = results.short_duration(game.seconds)
    if results.shows_score(game):
        cells["Score"] = str(game.score)
    if game.category.treasures:
        cells["Stars"] = star_text(game.stars, look) if game.stars else ""
    elif game.status is Status.WON:
        cells["3BV/s"] = results.short_speed(game.speed) if game.speed else ""
        cells["Efficiency"] = f"{game.efficiency:.0%}" if game.efficiency else ""
    styles = {"Stars": look.colours.gold, "Day": look.colours.dim}
    sign = "*" if results.shows_assisted(game) else ""
    line = [StyledText(f" {results.outcome_of(game)}{sign}".ljust(6), result_style(game, look))]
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
        "solved": (symbols[0], ink_of(colours.covered[0])),
        "asked": (symbols[1], ink_of(colours.title)),
        "missed": (symbols[2], ink_of(colours.loss)),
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
