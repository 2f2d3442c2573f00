"""What all screens that show a board share: a message, and a proof to walk through."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from game.controller.screens.base import Context, Outcome, Screen
from game.controller.screens.commands import Command
from game.model.grid import Cell
from game.model.position import Position
from game.solver.proof.sentences import HintStep
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, PLAIN, Frame, Run, Size, Style
from game.view.screen.game import GameView
from game.view.screen.proof import draw_step, draw_together
from game.view.screen.scene import Paragraph, Scene


class Walk(NamedTuple):
    title: str
    steps: Sequence[HintStep]
    position: Position
    shown: int = 0
    nudge: HintStep | None = None  # which is shown, as step -1, before the steps

    @property
    def at_end(self) -> bool:
        return self.shown == len(self.steps) - 1


class ScenicScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.view = GameView()
        self.message: list[Paragraph] = []
        self.walk: Walk | None = None
        self._page = 0
        self._scene: Scene | None = None
        self._drawn_with = (self.look, self.keymap)
        self.handlers |= {Command.MORE: self._turn_page, Command.BACK: lambda: self.step_walk(-1)}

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
        self.message = [*(Paragraph([Run(line, style)]) for line in text.splitlines()), *also]
        self.walk, self._page = None, 0
        self.refresh()

    def complain(self, message: str) -> None:
        self.say(message, self.look.colours.bad)

    def show_walk(self, walk: Walk | None) -> None:
        self.walk, self._page = walk, 0
        if walk:
            step = walk.steps[walk.shown] if walk.shown >= 0 else walk.nudge
            if mentions := step.mentions if step else []:
                self.view.look_at(mentions[-1].cells[0], self.cursor)
        self.refresh()

    def step_walk(self, steps: int) -> None:
        if walk := self.walk:
            shown = max(-1 if walk.nudge else 0, min(walk.shown + steps, len(walk.steps) - 1))
            self.show_walk(walk._replace(shown=shown))

    def walk_keys(self) -> list[KeyHint]:
        if not (walk := self.walk):
            return []
        left = len(walk.steps) - 1 - walk.shown
        ahead = "the proof" if walk.shown < 0 else f"next step ({left} left)"
        keys = [] if walk.at_end else [self.key_hint(Command.HINT, ahead)]
        return keys + ([self.key_hint(Command.BACK, "step back")] if walk.shown > 0 else [])

    def scene(self) -> Scene:
        if self._scene is None or self._drawn_with != (self.look, self.keymap):
            self._drawn_with = (self.look, self.keymap)
            scene = self.own_scene()._replace(page=self._page)
            self._scene = self._with_walk(scene, self.walk) if self.walk else scene
        return self._scene

    def compose(self, size: Size) -> Frame:
        return self.view.compose(self.scene(), self.look, self.cursor, self.clock(), size)

    def _with_walk(self, scene: Scene, walk: Walk) -> Scene:
        heading = [Run(walk.title, BOLD)]
        if walk.shown < 0:
            lights, said = draw_together(
                [walk.nudge] if walk.nudge else [], walk.position, self.look
            )
        else:
            lights, said = draw_step(walk.steps, walk.shown, walk.position, self.look)
            if len(walk.steps) > 1:
                heading.append(Run(f"  {walk.shown + 1}/{len(walk.steps)}", self.look.colours.dim))
        message = [Paragraph(heading, optional=True), *said]
        return scene._replace(
            position=walk.position, lights=lights, message=message, results=(), chances=None
        )

    def _turn_page(self) -> Outcome:
        self._page += 1
        self.refresh()
        return None
