"""Builds what the game screen shows from its state: the title's tags, the message and the keys."""

from game.controller import tutor
from game.controller.rules_profile import PROFILES
from game.controller.screens.commands import Command
from game.controller.screens.ending import ending_figures, ending_message
from game.controller.screens.odds import odds_tag
from game.controller.screens.play_state import PlayState
from game.controller.screens.scene_screen import SceneScreen
from game.model.move import Action
from game.view import figures
from game.view.screen.bars import KeyHint
from game.view.screen.proof import draw_together
from game.view.screen.scene import Scene, game_figures

# The key bar drops keys from the end of these when it is short of room.
_COMMANDS_IN_PLAY = (
    Command.HINT,
    Command.UNDO,
    Command.NEW,
    Command.NEXT,
    Command.ODDS,
    Command.PAUSE,
    Command.SETTINGS,
)
_COMMANDS_AFTER_THE_END = (
    Command.NEW,
    Command.REVIEW,
    Command.RETRY,
    Command.SCORES,
    Command.HISTORY,
    Command.COACH,
)


def play_scene(screen: SceneScreen, state: PlayState) -> Scene:
    """Return the scene for a state. The screen supplies the theme and the keys."""
    session = state.session
    position = session.position
    look = screen.look
    highlights, lesson_text = draw_together(tutor.current_stage(session), position, look)
    message = [*state.message, *lesson_text]
    results = []
    if state.ending:
        message += ending_message(state.ending, session, look, screen.keymap)
        results = ending_figures(state.ending, session)
    return Scene(
        position=position,
        tags=_tags(state),
        figures=game_figures(position, look),
        message=message,
        keys=_keys(screen, state),
        more=screen.key_hint(Command.MORE),
        results=results,
        highlights=highlights,
        odds_overlay=state.odds_overlay,
        flash=state.effect.now() if state.effect else None,
    )


def _tags(state: PlayState) -> list[str]:
    lesson = tutor.lesson_of(state.session)
    tags = [lesson.title] if lesson else figures.tags(state.session)
    if state.odds_kind and not state.proof:
        tags.insert(0, odds_tag(state.session, state.odds_kind))
    return tags


def _keys(screen: SceneScreen, state: PlayState) -> list[KeyHint]:
    """Return the keys for the key bar, most useful first."""
    keys = screen.proof_keys()
    if state.unmarked_proved_traps():
        keys.append(screen.key_hint(Command.MARK_PROVED, "mark the traps"))
    if state.offer:
        keys.append(screen.key_hint(Command.CONTINUE, state.offer.value))
    if state.session.position.is_over:
        keys += _keys_after_the_end(screen, state)
    else:
        keys += _keys_in_play(screen, state)
    return [*keys, screen.key_hint(Command.HELP), screen.key_hint(Command.QUIT)]


def _keys_in_play(screen: SceneScreen, state: PlayState) -> list[KeyHint]:
    keys = [
        screen.key_hint(Command.DIG),
        screen.key_hint(Command.MARK),
        KeyHint(screen.keymap.travel, "move"),
    ]
    if Action.NOTE in PROFILES[state.session.position.rules].suggested_actions:
        keys.append(screen.key_hint(Command.NOTE))
    if not state.proof:
        return keys + [screen.key_hint(command) for command in _COMMANDS_IN_PLAY]
    if not state.hint:  # the open proof is a lesson's objection
        keys.append(screen.key_hint(Command.HINT))
    return [*keys, screen.key_hint(Command.CLOSE)]


def _keys_after_the_end(screen: SceneScreen, state: PlayState) -> list[KeyHint]:
    keys = []
    if state.ending and state.ending.loss:
        if not state.proof:
            keys.append(screen.key_hint(Command.HINT, "why"))
        keys.append(screen.key_hint(Command.UNDO, "play on"))
    return keys + [screen.key_hint(command) for command in _COMMANDS_AFTER_THE_END]
