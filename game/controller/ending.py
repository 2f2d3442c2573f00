"""Decides what the end of a game says and offers next. The screen and line mode each present it.

A win earns one star, or two if by logic alone, or three if every provable trap was marked too.
The *daily* is the board of the day. The *expedition* is a series of numbered boards called hunts,
in chapters, and a *course* is a series of lessons. A *board code* is one word that holds a board.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.controller.commentary import daily_result, records_broken
from game.controller.game_manager import GameManager
from game.controller.next_game import NextGame, next_game, suggestion
from game.controller.tutor import lesson_of
from game.engine import expedition
from game.engine.effort import effort_of
from game.engine.origin import Record, local_today
from game.engine.review import explain_loss
from game.engine.session import Session
from game.engine.stars import Shortfall, Stars, explain_shortfall
from game.formats.board.code import board_code
from game.model import digging
from game.model.position import Face, Position, Status
from game.model.words import cell_text, listed, precise_duration
from game.solver.proof.sentences import HintStep
from game.storage.catalog import lesson_after
from game.view.figures import expedition_number, stars_in_words
from game.view.legend import ending_legend

_MOST_TRAPS_NAMED = 3
_LONGEST_CODE_SHOWN = 40  # enough for an 8x8 board; a longer code would crowd out the result


class Explanation(NamedTuple):
    """Why a dig lost the game or a star, or why a trap could have been marked."""

    position_before: Position  # the position that the steps speak of
    steps: list[HintStep]  # the first is the verdict, and the rest is its proof


class NextStar(NamedTuple):
    """What the next star would have taken, in a game that was won."""

    advice: str  # whole sentences, which name the cells
    indexes: tuple[int, ...] = ()  # the cells to point out: the unproved dig, or unmarked traps
    explanation: Explanation | None = None


class Statistic(NamedTuple):
    """One measure of a finished game, such as its speed."""

    name: str
    value: str
    comparison: str = ""  # with the best of earlier wins, such as "(best 1.25)"


class Ending(NamedTuple):
    """All that is said of a finished game, in the order in which to say it."""

    won: bool
    headline: str  # always has the words "You win" or "You lose"
    stars: int | None  # None in a lesson, and on a board with no treasures
    next_star: NextStar | None  # None after a loss, with three stars, or if `stars` is None
    loss: Explanation | None  # set after a trap was dug; such a loss can be undone, as practice
    news: list[str]  # the end of a chapter or a course, and records that were broken
    statistics: list[Statistic]  # empty in a game with treasures
    text_to_share: list[str]  # for a daily, its result and the streak; otherwise empty
    next_game: NextGame  # the obvious next step
    suggestion: NextGame | None  # something harder, after a few clean wins
    legend: list[tuple[Face, str]]  # each symbol that the end has revealed, and its name
    code: str | None  # the board's code, unless it is long or the board has a name or a date

    @property
    def explanation(self) -> Explanation | None:
        """The proof of what went wrong, whether it cost the game or only a star."""
        return self.next_star.explanation if self.next_star else self.loss


def position_to_show(session: Session) -> Position:
    """Return the position as a person may see it.

    A lost hunt of the expedition is to be tried again, so its traps and treasures stay hidden. The
    player's marks are then neither right nor wrong, and add nothing to the score.
    """
    position = session.position
    # This holds under either rules, since a loss under classic rules would spoil the hunt too.
    is_expedition_board = expedition.hunt_number(session.origin.name) is not None
    if position.status is Status.LOST and is_expedition_board:
        position = position.copy()
        position.revealed = None
    return position


def ending_of(manager: GameManager, write_stars: Callable[[int], str] = stars_in_words) -> Ending:
    """Return the ending of the manager's game, which must be finished and saved.

    `write_stars` puts a count of stars into a daily's text to share.
    """
    session = manager.session
    position = position_to_show(session)
    won = position.status is Status.WON
    loss = None
    if not won and not session.resigned:
        loss = Explanation(*explain_loss(session))
    # A lesson asks for only some of the marks, so a player who follows it is not rated.
    is_rated = position.treasures > 0 and not lesson_of(session)
    stars = manager.stars() if is_rated else None
    # Only the first try at today's daily can be shared: in a later one the layout is known.
    is_todays_daily = session.origin.daily == local_today()
    repeats_daily = is_todays_daily and session.origin.layout_known
    return Ending(
        won=won,
        headline=headline_of(session),
        stars=stars.earned if stars else None,
        next_star=_next_star(session.record(), stars) if stars else None,
        loss=loss,
        news=[*_milestones(session), *records_broken(manager)],
        statistics=[] if position.treasures else _statistics(manager),
        text_to_share=[] if repeats_daily else daily_result(manager, session, write_stars),
        next_game=next_game(manager),
        suggestion=suggestion(manager),
        legend=ending_legend(position),
        code=code_to_show(session),
    )


def headline_of(session: Session) -> str:
    """Return the words that say how a finished game ended."""
    if session.position.status is Status.WON:
        return "You win!"
    return "You resigned. You lose." if session.resigned else "You lose."


def _next_star(record: Record, stars: Stars) -> NextStar | None:
    """Return what the next star would have taken, or None after a loss or with all three."""
    if stars.shortfall is Shortfall.HELP:
        return NextStar("For the second star, win by logic alone, with no hint or odds.")
    if stars.shortfall is Shortfall.UNDO:
        return NextStar("For the second star, win without undoing a dig.")
    position_and_steps = explain_shortfall(record, stars)
    if position_and_steps is None:
        return None
    explanation = Explanation(*position_and_steps)
    position = explanation.position_before
    if stars.shortfall is Shortfall.UNMARKED_TRAP:
        traps = _traps_in_words(position, stars.unmarked_traps)
        advice = f"For the third star, mark {traps} first."
        return NextStar(advice, stars.unmarked_traps, explanation)

    move = record.log[stars.moves_before].move  # the dig or chord that cost the star
    assert move.cell is not None
    dig = f"the {move.action} at {cell_text(move.cell)}"
    if stars.shortfall is Shortfall.GAMBLE:
        advice = f"For the second star, never guess: {dig} was a gamble."
    else:  # the dig was safe, but passed up a cell that was proved to hold treasure
        advice = f"For the second star, dig only proved treasure: {dig} was a guess."
    return NextStar(advice, tuple(digging.targets(position, move)), explanation)


def _traps_in_words(position: Position, traps: tuple[int, ...]) -> str:
    if len(traps) > _MOST_TRAPS_NAMED:
        return f"the {len(traps)} provable traps"
    cells = listed([cell_text(position.grid.cell(index)) for index in traps])
    noun = "trap" if len(traps) == 1 else "traps"
    return f"the provable {noun} at {cells}"


def _milestones(session: Session) -> list[str]:
    """Return a sentence if the game has completed a course, a chapter or the expedition."""
    if session.position.status is not Status.WON:
        return []
    lesson = lesson_of(session)
    if lesson and not lesson_after(lesson):
        return ["That was the last lesson of this course."]
    number = expedition_number(session.origin)
    if number == expedition.HUNT_NUMBERS[-1]:
        return ["That was the last hunt of the expedition. Well dug!"]
    if number and expedition.ends_chapter(number):
        index = expedition.chapter_index(number)
        completed, following = expedition.CHAPTERS[index : index + 2]
        return [f"{completed.name} is behind you. {following.name} lies ahead."]
    return []


def _statistics(manager: GameManager) -> list[Statistic]:
    """Return how fast and how efficient the game was or, if cells are left, how far it got.

    3BV (`effort.bv`) is the fewest digs that open every safe cell of the board.
    """
    session = manager.session
    effort = effort_of(session.record(), session.position)
    if effort.solved < effort.bv:  # `solved` is how many of the 3BV's digs are done
        return [Statistic("3BV", f"{effort.solved} of {effort.bv}")]
    best = manager.store.bests(session.origin, besides=manager.slot.game)  # this game's stored id
    best_speed = f"(best {best.speed:.2f})" if best.speed else ""
    best_efficiency = f"(best {best.efficiency:.0%})" if best.efficiency else ""
    statistics = [
        Statistic("3BV", str(effort.bv)),
        Statistic("3BV/s", f"{effort.speed:.2f}", best_speed),
        Statistic("Efficiency", f"{effort.efficiency:.0%}", best_efficiency),
    ]
    if best.seconds is not None:
        statistics.insert(0, Statistic("Best time", precise_duration(best.seconds)))
    return statistics


def code_to_show(session: Session, longest: int = _LONGEST_CODE_SHOWN) -> str | None:
    """Return the code of a finished game's board, unless it is needless or over `longest`."""
    origin = session.origin
    if origin.name or origin.daily:  # such a board is passed on by its name or its date
        return None
    code = board_code(origin.dealt_board(), origin.setup.rules)
    return code if len(code) <= longest else None
