"""The base of every screen that shows a board, with a message or a proof beside it."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.controller.preferences import Setting
from game.controller.screens.base import Screen, ScreenContext
from game.controller.screens.commands import Command
from game.model.grid import Cell
from game.model.position import Position
from game.model.words import cell_text, duration
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, PLAIN, Frame, Size, Style, StyledText
from game.view.screen.game import GameView
from game.view.screen.scene import Paragraph, Scene
from game.view.screen.tiles import Aids, face_chip

if TYPE_CHECKING:
    from game.solver.proof.sentences import HintStep


class ProofSteps(NamedTuple):
    """A proof that is shown one step at a time."""

    title: str
    steps: Sequence[HintStep]
    position: Position  # the board as the steps describe it
    shown: int = 0  # an index into `steps`, or -1 for the nudge
    nudge: HintStep | None = None  # says where to look, and proves nothing

    @property
    def at_nudge(self) -> bool:
        return self.shown < 0

    @property
    def at_end(self) -> bool:
        return self.shown == len(self.steps) - 1

    @property
    def current_step(self) -> HintStep:
        return self.nudge if self.nudge and self.at_nudge else self.steps[self.shown]

    def stepped(self, count: int) -> ProofSteps:
        first = -1 if self.nudge else 0
        return self._replace(shown=max(first, min(self.shown + count, len(self.steps) - 1)))


class SceneState:
    """All that a screen remembers about its board. A new board gets a new one, so none is stale."""

    def __init__(self) -> None:
        self.message: list[Paragraph] = []
        self.proof: ProofSteps | None = None  # shown in place of the message
        self.page = 0  # of a message that is too long to show at once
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
    def shows_cursor(self) -> bool:
        return True

    @property
    def subject(self) -> object:
        return self.state

    @property
    def proof(self) -> ProofSteps | None:
        return self.state.proof

    def begin_board(self, state: SceneState) -> None:
        self.state = state
        self.view.follow(self.cursor)

    def running_time(self, seconds: float) -> str:
        return duration(seconds) if self.context.preferences.is_on(Setting.CLOCK) else ""

    def refresh(self) -> None:
        """Drop the cached scene. Call this after changing anything that `base_scene` reads."""
        self.state.cached_scene = None

    def set_message(self, *paragraphs: Paragraph) -> None:
        """Replace the message, and close any proof, which would hide it."""
        self.state.message = list(paragraphs)
        self.show_proof(None)

    def say(self, text: str, style: Style = PLAIN) -> None:
        self.set_message(*(Paragraph([StyledText(line, style)]) for line in text.splitlines()))

    def complain(self, message: str) -> None:
        self.say(message, self.look.colours.bad)

    def pointing_at(self, cell: Cell, position: Position, text: str) -> Paragraph:
        """Return the text with a chip of the cell wherever it says "3 4" or "2 at 3 4"."""
        aids = Aids(miss=position.grid.index(cell) in position.misses)
        chip = face_chip(position.face_at(cell), self.look, position.rules, aids)
        first, *rest = re.split(rf"\b(?:\d at )?{cell_text(cell)}\b", text)
        pieces = [StyledText(first)]
        for words in rest:
            pieces += [*chip, StyledText(words)]
        return Paragraph(pieces)

    def show_notices(self) -> bool:
        """Put new warnings, such as of a failed save, above the message. Say if there were any."""
        bad = self.look.colours.bad
        warnings = [Paragraph([StyledText(text, bad)]) for text in self.manager.take_notices()]
        if warnings:
            self.set_message(*warnings, *self.state.message)
        return bool(warnings)

    def show_proof(self, proof: ProofSteps | None) -> None:
        """Show a proof, and scroll to the cells that its step names last. None closes the proof."""
        self.state.proof = proof
        self.state.page = 0
        if proof and proof.current_step.mentions:
            last_mention = proof.current_step.mentions[-1]
            self.view.keep_in_sight(last_mention.cells[0], while_cursor_at=self.cursor)
        self.refresh()

    def step_proof(self, steps: int) -> None:
        if self.proof:
            self.show_proof(self.proof.stepped(steps))

    def proof_keys(self) -> list[KeyHint]:
        proof = self.proof
        keys = []
        if proof and not proof.at_end:
            keys.append(self.key_hint(Command.HINT, "the proof" if proof.at_nudge else "next step"))
        if proof and proof.shown > 0:
            keys.append(self.key_hint(Command.BACK, "step back"))
        return keys

    def scene(self) -> Scene:
        """Return the scene as it is drawn, with any open proof."""
        state = self.state
        settings = (self.look, self.keymap)
        if state.cached_scene is None or self._settings_of_cached_scene != settings:
            scene = self.base_scene()._replace(page=state.page)
            state.cached_scene = self._with_proof(scene, state.proof) if state.proof else scene
            self._settings_of_cached_scene = settings
        return state.cached_scene

    def compose(self, size: Size) -> Frame:
        clock = self.clock_text()
        return self.view.compose(
            self.scene(), self.look, self.cursor, clock, size, show_cursor=self.shows_cursor
        )

    def _with_proof(self, scene: Scene, proof: ProofSteps) -> Scene:
        from game.view.screen.proof import draw_step, draw_together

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
