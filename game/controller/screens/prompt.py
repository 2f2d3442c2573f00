"""Typing a move on the game screen."""

from __future__ import annotations

from game.controller.screens.base import Mode
from game.controller.screens.commands import Binding, hints
from game.controller.screens.play import PlayMode
from game.model.errors import InputError, as_sentence
from game.model.move import cell_from, move_from, words_of
from game.model.words import place
from game.view.screen.frame import BAD, PLAIN, Frame, Size
from game.view.terminal.input import NON_ASCII

_LONGEST_LINE = 200
_CHARACTERS = {"space": " ", "tab": " ", NON_ASCII: "?"}


class PromptMode(Mode):
    BINDINGS = (
        Binding("enter", "submit", "Enter", "play it"),
        Binding("escape", "close", "Esc", "cancel"),
        Binding("backspace", "erase", "Backspace", "erase"),
    )

    def __init__(self, game: PlayMode) -> None:
        super().__init__()
        self.game = game
        self._typed = ""
        self._advice = ("Type a move, row first: 'dig 3 4', 'mark 3 4', 'resign'.", PLAIN)

    def compose(self, size: Size) -> Frame:
        scene, session = self.game.scene(), self.game.session
        scene.prompt, scene.page, scene.flash = self._typed, 0, ()
        scene.message, scene.tone = self._advice
        scene.keys = hints(self.BINDINGS, "submit close")
        return self.game.screen.compose(scene, session.cursor, session.clock.seconds, size)

    def patience(self) -> float:
        return self.game.patience()

    def tick(self) -> None:
        self.game.tick()

    def set_hidden(self, hidden: bool) -> None:
        self.game.set_hidden(hidden)

    def press(self, key: str) -> None:
        text = _CHARACTERS.get(key, key)
        if len(text) > 1:
            super().press(key)
        elif len(self._typed) < _LONGEST_LINE:
            self._typed += text

    def erase(self, _key: str) -> None:
        self._typed = self._typed[:-1]

    def close(self, _key: str) -> None:
        self.next = self.game

    def submit(self, key: str) -> None:
        words, self._typed = words_of(self._typed.lstrip(":")), ""
        game = self.game
        if not words:
            self.close(key)
            return
        try:
            if cell := cell_from(words):
                game.session.position.grid.check(cell)
                game.session.cursor = cell
                self._advice = (
                    f"At {place(cell)}: dig or mark? Enter alone just goes there.",
                    PLAIN,
                )
                return
            move = move_from(words)
            if move.cell:
                game.session.position.grid.check(move.cell)
        except InputError as error:
            self._advice = (as_sentence(error), BAD)
            return
        if move.action in ("help", "quit"):
            getattr(game, move.action)(key)
        else:
            game.play(move)
        self.next, game.next = game.next, game
