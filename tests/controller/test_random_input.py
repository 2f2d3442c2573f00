"""Seeded random keys, clicks and resizes on every screen. For a long run, set RANDOM_RUNS=500."""

import os
import random
import time

import pytest

from game.controller.screens.commands import BINDINGS, Command
from game.controller.screens.play import PlayScreen
from game.model.move import Action
from game.model.setup import Rules
from game.storage.catalog import load_origin
from game.view.terminal.input import Button, Motion, Mouse, Paste
from tests.support.fake_screen import BARE, RICH, dealt, screen_of

ROUNDS = 70

# Each run starts with one of these, and comes back to it often, so that every screen gets its turn.
ROUTES = {
    "game": [],
    "prompt": [":"],
    "help": ["?"],
    "pause": ["p"],
    "menu": ["n"],
    "map": ["n", "home", "enter"],
    "custom game": ["n", "end", *["up"] * 2, "enter"],
    "daily": ["n", "home", *["left"] * 2, "enter"],
    "lessons": ["n", "home", "left", "enter"],
    "scores": ["s"],
    "history": ["g"],
    "coach": ["b"],
    "drill": ["b", "enter"],
    "settings": ["z"],
    "keys": ["z", "end", "enter"],
    "replay": [":", *"resign", "enter", "v"],
}
RUNS = int(os.environ.get("RANDOM_RUNS", len(ROUTES)))

KEYS = [
    *(key for name, binding in BINDINGS.items() if name != Command.QUIT for key in binding.keys),
    *["escape", "enter", "i"] * 4,
    *["backspace", "unknown", "suspend", "\u5b9d", "1", "w", Paste("dig 1 1\n")],
]
HEIGHTS = [1, 2, 5, 9, 16, 20, 24, 24, 24, 40]
WIDTHS = [1, 2, 9, 20, 40, 60, 80, 80, 80, 130]


class Monkey:
    """Sends random input to a screen, and checks what must always hold."""

    def __init__(self, rng, route):
        self.rng = rng
        self.route = route
        self.screen = self._new_screen()
        self.pointer = (0, 0)
        self.pressed_on = None  # the screen and the game on which a button last went down

    def _new_screen(self):
        rng = self.rng
        rules = rng.choice(list(Rules))
        size = (rng.randint(4, 10), rng.randint(4, min(30, rules.max_side)))
        origin = rng.choice(
            [
                dealt(None, size=size, deal="safe", rules=rules),
                dealt(None, size=size, deal="random"),
                dealt(None, rules=rules),
                load_origin(
                    rng.choice(["lesson04", "hunt01", "survey01", "expedition02", "voyage02"])
                ),
            ]
        )
        return screen_of(origin, abilities=rng.choice([BARE, RICH])).press(*self.route)

    def act(self):
        weights = {
            self.press_keys: 6,
            self.use_mouse: 6,
            self.click_on_text: 1,
            self.type_a_move: 1,
            self.resize: 1,
            self.take_route: 1,
            self.start_another_game: 1,
        }
        [action] = self.rng.choices(list(weights), list(weights.values()))
        action()
        if not self.screen.stack:  # it came upon a way to quit
            self.screen.manager.close()
            self.screen = self._new_screen()
        self.check_game_screen()

    def press_keys(self):
        keys = self.rng.choices(KEYS, k=self.rng.randint(1, 3))
        self.screen.press(*keys, at_once=True)

    def use_mouse(self):
        """Press, drag and release in any order, often without moving."""
        rng = self.rng
        for _ in range(rng.randint(1, 3)):
            if rng.random() < 0.4:
                self.pointer = (rng.randrange(self.screen.height), rng.randrange(self.screen.width))
            motion = rng.choice(list(Motion))
            button = rng.choice([Button.LEFT, *Button])
            if motion is Motion.RELEASE and rng.random() < 0.2:
                button = None  # as an old terminal reports it
            self.send(Mouse(*self.pointer, button, motion, modified=rng.random() < 0.1))

    def send(self, event):
        """Send a mouse event. Only the release of a press on this same board may dig."""
        screen = self.screen
        if not screen.stack:
            return
        here = (screen.top, screen.session)
        is_on_text = screen.frame.on_click_at(event.y, event.x) is not None
        may_dig = event.motion is Motion.RELEASE and (self.pressed_on == here or is_on_text)
        session = screen.session
        moves_before = len(session.log)
        screen.press(event)
        actions = {logged.move.action for logged in session.log[moves_before:]}
        assert may_dig or actions.isdisjoint({Action.DIG, Action.CHORD})
        if event.motion is Motion.PRESS:
            self.pressed_on = here
        elif event.motion is Motion.RELEASE:
            self.pressed_on = None

    def click_on_text(self):
        rows = enumerate(self.screen.frame.rows)
        targets = [(y, x) for y, spans in rows for x, piece in spans if piece.on_click]
        if targets:
            y, x = self.rng.choice(targets)
            self.send(Mouse(y, x, Button.LEFT, Motion.PRESS))
            self.send(Mouse(y, x, Button.LEFT, Motion.RELEASE))

    def type_a_move(self):
        rng = self.rng
        if isinstance(self.screen.top, PlayScreen):
            cell = f"{rng.randint(-1, 9)} {rng.randint(-1, 9)}"
            action = rng.choice(list(Action))
            self.screen.type(rng.choice([cell, f"{action}", f"{action} {cell}", f"dig {cell}"]))

    def resize(self):
        self.screen.resize(self.rng.choice(HEIGHTS), self.rng.choice(WIDTHS))

    def take_route(self):
        self.back_to_the_game().press(*self.route, at_once=True)

    def start_another_game(self):
        """Choose another size in the menu. A button that is down stays down."""
        self.back_to_the_game().press("n", "end", *["up"] * 4, "right", "enter", at_once=True)

    def back_to_the_game(self):
        return self.screen.press(*["escape"] * len(self.screen.stack), at_once=True)

    def check_game_screen(self):
        """Check that the game screen shows the current game, and nothing off its board."""
        screen = self.screen
        if isinstance(screen.top, PlayScreen):
            assert screen.top.session is screen.session
            scene = screen.top.scene()
            grid = screen.session.position.grid
            assert scene.position.grid == grid
            decorated = [key for key in scene.highlights if isinstance(key, int)]
            if scene.odds_overlay:
                decorated += scene.odds_overlay.percentages
            for cell in (screen.session.cursor, *map(grid.cell, decorated)):
                grid.check(cell)


@pytest.mark.parametrize("seed", range(RUNS))
def test_no_input_breaks_any_screen(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(os, "urandom", rng.randbytes)  # the seeds of new games and drills
    now = 0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    routes = list(ROUTES.values())
    monkey = Monkey(rng, routes[seed % len(routes)])
    for _ in range(ROUNDS):
        monkey.act()
        now += rng.choice([0, 0.1, 2])
    screen = monkey.back_to_the_game().resize(24, 80)
    assert isinstance(screen.top, PlayScreen)
    assert "Traps" in screen.words


def test_each_route_leads_to_a_screen_of_its_own():
    screens = [screen_of(dealt()).press(*keys) for keys in ROUTES.values()]
    reached = {(type(screen.top), getattr(screen.top, "tab", None)) for screen in screens}
    assert len(reached) == len(ROUTES)
