"""Builds what the game screen shows from its state: the title's tags, the message and the keys.

A *hunt* is a game whose treasure is found by logic too, and a *miss* is a safe dig there that finds
none. The *expedition* is a numbered series of hunts, in chapters. A win earns up to three stars:
for winning, for logic alone, and for marking every provable trap as well.
"""

from game.controller import commentary, tutor
from game.controller.ending import Ending, headline_of, position_to_show
from game.controller.rules_profile import PROFILES
from game.controller.screens.commands import Command
from game.controller.screens.ending import with_ending
from game.controller.screens.odds import odds_tag
from game.controller.screens.play_state import PlayState
from game.controller.screens.scene_screen import SceneScreen
from game.engine import expedition
from game.engine.session import Session
from game.engine.stars import MOST_STARS
from game.model.move import Action
from game.model.setup import Deal
from game.view import figures
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, StyledLine, StyledText, joined_by_breaks
from game.view.screen.proof import draw_together
from game.view.screen.scene import Paragraph, Scene, game_figures
from game.view.screen.theme import Look
from game.view.variants import variant_of

_STARS_FOR_ANY_WIN = 1
_MOVES_WITH_A_TIP = 4  # for this many moves, the screen says how to read the board


def play_scene(screen: SceneScreen, state: PlayState) -> Scene:
    """Return the scene for a state. The screen supplies the theme and the keys."""
    session = state.session
    position = position_to_show(session)
    look = screen.look
    hunt_number = figures.expedition_number(session.origin)
    scene = Scene(
        position=position,
        tags=_tags(state),
        figures=game_figures(position, look),
        message=state.message,
        keys=_keys(screen, state),
        next_page_key=screen.key_hint(Command.MORE),
        odds_overlay=state.odds_overlay,
        animation=state.effect.highlights_now() if state.effect else None,
        chapter_index=expedition.chapter_index(hunt_number) if hunt_number else None,
    )
    if state.ending:
        return with_ending(scene, state.ending, screen)
    if position.is_over:  # working out the ending is not finished, or the player cancelled it
        headline = Paragraph([StyledText(headline_of(session), BOLD)])
        return scene._replace(message=[headline, *state.message])
    if tutor.lesson_of(session):
        highlights, lesson_text = draw_together(tutor.current_stage(session), position, look)
        return scene._replace(message=[*state.message, *lesson_text], highlights=highlights)
    return scene._replace(goals=_goals(state, look), message=[*state.message, *_tip(state, look)])


def _tags(state: PlayState) -> list[str]:
    session = state.session
    lesson = tutor.lesson_of(session)
    hunt_number = figures.expedition_number(session.origin)
    if lesson:
        tags = [lesson.title]
    elif hunt_number:
        tags = [*figures.expedition_tags(hunt_number), commentary.hunt_title(hunt_number)]
    else:
        tags = figures.title_tags(session)
    if state.odds_kind and not state.proof:
        tags.insert(0, odds_tag(session, state.odds_kind))
    return tags


def _goals(state: PlayState, look: Look) -> StyledLine:
    """Return a line for each star's goal. A goal that the player knows to be lost is dimmed.

    A lucky guess also loses stars, but dims nothing, or the player would learn what was provable.
    """
    position = state.session.position
    if not position.treasures:
        return []
    has_lost_logic_star = state.has_had_help or _has_needless_miss(state.session)
    within_reach = _STARS_FOR_ANY_WIN if has_lost_logic_star else MOST_STARS
    lines = []
    for star, goal in enumerate(figures.star_goals(position), start=1):
        if star <= within_reach:
            bullet = StyledText(look.symbols.empty_star, look.colours.gold)
            lines.append([bullet, StyledText(f" {goal}")])
        else:
            lines.append([StyledText(f"{look.symbols.dot} {goal}", look.colours.dim)])
    return joined_by_breaks(lines)


def _has_needless_miss(session: Session) -> bool:
    """Return whether there was a miss in a hunt that is known to be winnable without one."""
    origin = session.origin
    needs_no_miss = origin.deal is Deal.FAIR or figures.expedition_number(origin) is not None
    return needs_no_miss and bool(session.position.misses)


def _tip(state: PlayState, look: Look) -> list[Paragraph]:
    """Return a dim line of advice, if any. There is none while the odds show."""
    session = state.session
    hunt_number = figures.expedition_number(session.origin)
    is_first_hunt = hunt_number == expedition.HUNT_NUMBERS[0]
    # Before a move the welcome is enough, but the first hunt's leaves dull ground unexplained.
    if state.odds_kind or not (session.change_count or is_first_hunt):
        return []
    if hunt_number and not is_first_hunt:
        tip = commentary.chapter_idea(hunt_number)
    elif session.change_count <= _MOVES_WITH_A_TIP:
        tip = variant_of(session.position.rules).tip
    else:
        return []
    return [Paragraph([StyledText(tip, look.colours.dim)], optional=True)]


def _keys(screen: SceneScreen, state: PlayState) -> list[KeyHint]:
    """Return the keys that matter now, for the bar at the foot of the screen.

    The bar always shows the last two, so the way out goes last. When short of room, the bar drops
    the other keys from the right, so the most useful come first.
    """
    if state.ending:
        return _keys_after_the_end(screen, state, state.ending)
    if state.proof:
        return _keys_in_a_proof(screen, state)
    key_for = screen.key_hint
    keys = [key_for(Command.DIG), key_for(Command.MARK), key_for(Command.HINT)]
    if state.unmarked_proved_traps():
        keys.append(key_for(Command.MARK_PROVED, "mark the traps"))
    elif state.odds_kind:
        keys.append(key_for(Command.ODDS))
    elif not state.session.change_count:  # no move has changed the board yet
        keys.append(KeyHint(screen.keymap.cursor_keys_label, "move"))
    elif Action.NOTE in PROFILES[state.session.position.rules].suggested_actions:
        keys.append(key_for(Command.NOTE))
    return [*keys, key_for(Command.NEW, "menu"), key_for(Command.HELP), key_for(Command.QUIT)]


def _keys_in_a_proof(screen: SceneScreen, state: PlayState) -> list[KeyHint]:
    key_for = screen.key_hint
    keys = screen.proof_keys()
    if not state.hint:  # the proof is not a hint's: it says why a lesson stopped a move
        others = (Command.MARK, Command.HINT, Command.DIG, Command.CLOSE, Command.QUIT)
        return [*keys, *map(key_for, others)]
    if state.unmarked_proved_traps():
        keys.append(key_for(Command.MARK_PROVED, "mark the traps"))
    return [
        *keys,
        key_for(Command.DIG),
        key_for(Command.MARK),
        key_for(Command.CLOSE),
        key_for(Command.QUIT),
    ]


def _keys_after_the_end(screen: SceneScreen, state: PlayState, ending: Ending) -> list[KeyHint]:
    key_for = screen.key_hint
    if state.proof:
        return [*screen.proof_keys(), key_for(Command.CLOSE), key_for(Command.QUIT)]
    keys = [screen.enter_hint(ending.next_game.label)]
    if ending.explanation:
        keys.append(key_for(Command.HINT, "why"))
    if ending.loss:
        keys.append(key_for(Command.UNDO, "play on"))
    if ending.text_to_share:
        keys.append(key_for(Command.RETRY, "practice"))
    elif ending.stars != MOST_STARS and not ending.next_game.is_retry:
        keys.append(key_for(Command.RETRY))
    return [*keys, key_for(Command.REVIEW), key_for(Command.NEW, "menu"), key_for(Command.QUIT)]
