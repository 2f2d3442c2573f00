"""What all screens that show a board share: a message, and a proof to walk through."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from game.controller.screens.base import Navigation, Screen, ScreenContext
from game.controller.screens.commands import Command
from game.model.grid import Cell
from game.model.position import Position
from game.solver.proof.sentences import HintStep
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, PLAIN, Frame, Size, Style, StyledText
from game.view.screen.game import GameView
from game.view.screen.proof import draw_step, draw_together
from game.view.screen.scene import Paragraph, Scene


class ProofSteps(NamedTuple):
    title: str
    steps: Sequence[HintStep]
    position: Position
    shown: int = 0
    nudge: HintStep | None = None  # which is shown, as step -1, before the steps

    @property
    def at_end(self) -> bool:
        return self.shown == len(self.steps) - 1


class SceneScreen(Screen):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.view = GameView()
        self.message: list[Paragraph] = []
        self.proof: ProofSteps | None = None
        self._page = 0
        self._scene: Scene | None = None
        self._drawn_with = (self.look, self.keymap)
        self.handlers |= {Command.MORE: self._turn_page, Command.BACK: lambda: self.step_proof(-1)}

    @property
    @abstractmethod
    def cursor(self) -> Cell: ...

    @abstractmethod
    def clock(self) -> str: ...

    @abstractmethod
    def own_scene(self) -> Scene:
        """As it is with no proof on show."""

    def refresh(self) -> None:
        """The scene is kept from frame to frame, until this is called."""
        self._scene = None

    def say(self, text: str, style: Style = PLAIN, *, also: Sequence[Paragraph] = ()) -> None:
        self.message = [
            *(Paragraph([StyledText(line, style)]) for line in text.splitlines()),
            *also,
        ]
        self.proof, self._page = None, 0
        self.refresh()

    def complain(self, message: str) -> None:
        self.say(message, self.look.colours.bad)

    def show_proof(self, proof: ProofSteps | None) -> None:
        self.proof, self._page = proof, 0
        if proof:
            step = proof.steps[proof.shown] if proof.shown >= 0 else proof.nudge
            if mentions := step.mentions if step else []:
                self.view.look_at(mentions[-1].cells[0], self.cursor)
        self.refresh()

    def step_proof(self, steps: int) -> None:
        if proof := self.proof:
            shown = max(-1 if proof.nudge else 0, min(proof.shown + steps, len(proof.steps) - 1))
            self.show_proof(proof._replace(shown=shown))

    def proof_keys(self) -> list[KeyHint]:
        if not (proof := self.proof):
            return []
        left = len(proof.steps) - 1 - proof.shown
        ahead = "the proof" if proof.shown < 0 else f"next step ({left} left)"
        keys = [] if proof.at_end else [self.key_hint(Command.HINT, ahead)]
        return keys + ([self.key_hint(Command.BACK, "step back")] if proof.shown > 0 else [])

    def scene(self) -> Scene:
        if self._scene is None or self._drawn_with != (self.look, self.keymap):
            self._drawn_with = (self.look, self.keymap)
            scene = self.own_scene()._replace(page=self._page)
            self._scene = self._with_walk(scene, self.proof) if self.proof else scene
        return self._scene

    def compose(self, size: Size) -> Frame:
        return self.view.compose(self.scene(), self.look, self.cursor, self.clock(), size)

    def _with_walk(self, scene: Scene, proof: ProofSteps) -> Scene:
        heading = [StyledText(proof.title, BOLD)]
        if proof.shown < 0:
            highlights, said = draw_together(
                [proof.nudge] if proof.nudge else [], proof.position, self.look
            )
        else:
            highlights, said = draw_step(proof.steps, proof.shown, proof.position, self.look)
            if len(proof.steps) > 1:
                heading.append(
                    StyledText(f"  {proof.shown + 1}/{len(proof.steps)}", self.look.colours.dim)
                )
        message = [Paragraph(heading, optional=True), *said]
        return scene._replace(
            position=proof.position,
            highlights=highlights,
            message=message,
            results=(),
            odds_overlay=None,
        )

    def _turn_page(self) -> Navigation:
        self._page += 1
        self.refresh()
        return None
