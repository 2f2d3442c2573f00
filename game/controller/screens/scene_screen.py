"""The base of every screen that shows a board, with a message or a proof beside it.

A *scene* is all that such a screen shows, apart from the cursor and the clock. A *proof* is a list
of sentences about cells, shown one step at a time. A hint's proof may begin with a *nudge*, which
only says where to look.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from game.controller.preferences import Setting
from game.controller.screens.base import Screen, ScreenContext
from game.controller.screens.commands import Command
from game.model.grid import Cell
from game.model.position import Position
from game.model.words import duration
from game.solver.proof.sentences import HintStep
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, PLAIN, Frame, Size, Style, StyledText
from game.view.screen.game import GameView
from game.view.screen.proof import draw_step, draw_together
from game.view.screen.scene import Paragraph, Scene

# The value of `ProofSteps.shown` while the nudge is shown, before the first step.
_AT_NUDGE = -1


class ProofSteps(NamedTuple):
    """A proof that is shown one step at a time."""

    title: str
    steps: Sequence[HintStep]
    position: Position  # the board as the steps describe it
    shown: int = 0  # an index into `steps`, or _AT_NUDGE
    nudge: HintStep | None = None  # says where to look, and proves nothing

    @property
    def current_step(self) -> HintStep:
        if self.nudge and self.at_nudge:
            return self.nudge
        return self.steps[self.shown]

    @property
    def at_nudge(self) -> bool:
        return self.shown == _AT_NUDGE

    @property
    def steps_left(self) -> int:
        return len(self.steps) - 1 - self.shown

    @property
    def at_end(self) -> bool:
        return self.steps_left == 0

    def beginning_with(self, nudge: HintStep) -> "ProofSteps":
        """Return the proof with this nudge added before its first step. The nudge is shown."""
        return self._replace(nudge=nudge, shown=_AT_NUDGE)

    def stepped(self, count: int) -> "ProofSteps":
        """Return the proof moved on by `count` steps (back, if negative), stopping at its ends."""
        first = _AT_NUDGE if self.nudge else 0
        last = len(self.steps) - 1
        return self._replace(shown=max(first, min(self.shown + count, last)))


class SceneState:
    """What a screen remembers about the board that it shows.

    A screen that needs more extends this class, and keeps nothing about a board anywhere else.
    Each new board gets a new state, so that nothing can be left over from the board before.
    """

    def __init__(self) -> None:
        self.message: list[Paragraph] = []
        self.proof: ProofSteps | None = None  # shown in place of the message
        self.page = 0  # of a message or a step that is too long to show at once
        self.cached_scene: Scene | None = None


class SceneScreen(Screen):
    """A screen that shows a board. A subclass supplies the scene, the cursor and the clock."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.view = GameView()
        self.state = SceneState()
        self._settings_of_cached_scene = (self.look, self.keymap)
        self.handlers |= {
            Command.MORE: self._turn_page,
            Command.BACK: lambda: self.step_proof(-1),
        }

    @property
    @abstractmethod
    def cursor(self) -> Cell: ...

    @abstractmethod
    def clock_text(self) -> str:
        """Return the time to show, or "" for none."""

    @abstractmethod
    def base_scene(self) -> Scene:
        """Return the scene to show. An open proof is laid over it afterwards."""

    @property
    def message(self) -> list[Paragraph]:
        return self.state.message

    @property
    def proof(self) -> ProofSteps | None:
        return self.state.proof

    def begin_board(self, state: SceneState) -> None:
        """Forget the last board, and bring the new board's cursor into sight."""
        self.state = state
        self.view.follow(self.cursor)

    def running_time(self, seconds: float) -> str:
        """Return the text of a running clock, or "" if the player has hidden it."""
        return duration(seconds) if self.context.preferences.is_on(Setting.CLOCK) else ""

    def refresh(self) -> None:
        """Drop the cached scene. Call this after changing anything that `base_scene` reads."""
        self.state.cached_scene = None

    def set_message(self, paragraphs: Sequence[Paragraph]) -> None:
        """Replace the message, and close any proof, since a proof hides the message."""
        self.state.message = list(paragraphs)
        self.close_proof()

    def clear_message(self) -> None:
        """Remove the message, and close any proof."""
        self.set_message([])

    def say(self, text: str, style: Style = PLAIN) -> None:
        """Replace the message with this text, a paragraph to a line, and close any proof."""
        self.set_message([Paragraph([StyledText(line, style)]) for line in text.splitlines()])

    def complain(self, message: str) -> None:
        """Say something in the colour of an error."""
        self.say(message, self.look.colours.bad)

    def close_proof(self) -> None:
        self.show_proof(None)

    def show_proof(self, proof: ProofSteps | None) -> None:
        """Show a proof, and scroll to the cells that its step names last. None closes the proof."""
        self.state.proof = proof
        self.state.page = 0
        if proof and proof.current_step.mentions:
            last_mention = proof.current_step.mentions[-1]
            self.view.keep_in_sight(last_mention.cells[0], while_cursor_at=self.cursor)
        self.refresh()

    def step_proof(self, steps: int) -> None:
        """Move the open proof on, or back if `steps` is negative."""
        if self.proof:
            self.show_proof(self.proof.stepped(steps))

    def proof_keys(self) -> list[KeyHint]:
        """Return the keys that step through the open proof, if there is one."""
        proof = self.proof
        if proof is None:
            return []
        keys = []
        if proof.at_nudge:
            keys.append(self.key_hint(Command.HINT, "the proof"))
        elif not proof.at_end:
            keys.append(self.key_hint(Command.HINT, "next step"))
        if proof.shown > 0:
            keys.append(self.key_hint(Command.BACK, "step back"))
        return keys

    def scene(self) -> Scene:
        """Return the scene as it is drawn, with any open proof."""
        state = self.state
        settings = (self.look, self.keymap)
        if state.cached_scene is None or self._settings_of_cached_scene != settings:
            scene = self.base_scene()._replace(page=state.page)
            if state.proof:
                scene = self._with_proof(scene, state.proof)
            state.cached_scene = scene
            self._settings_of_cached_scene = settings
        return state.cached_scene

    def compose(self, size: Size) -> Frame:
        return self.view.compose(self.scene(), self.look, self.cursor, self.clock_text(), size)

    def _with_proof(self, scene: Scene, proof: ProofSteps) -> Scene:
        """Return the scene with the proof's step as its message, and no results, goals or odds."""
        heading = [StyledText(proof.title, BOLD)]
        if proof.at_nudge:
            highlights, text = draw_together([proof.current_step], proof.position, self.look)
        else:
            highlights, text = draw_step(proof.steps, proof.shown, proof.position, self.look)
            if len(proof.steps) > 1:
                progress = f"  {proof.shown + 1}/{len(proof.steps)}"
                heading.append(StyledText(progress, self.look.colours.dim))
        return scene._replace(
            position=proof.position,
            highlights=highlights,
            message=[Paragraph(heading, optional=True), *text],
            results=(),
            goals=(),
            odds_overlay=None,
        )

    def _turn_page(self) -> None:
        self.state.page += 1  # the view wraps round to the first page after the last
        self.refresh()
