"""Draw, read, act: the loop that keeps the stack of screens."""

from game.controller.screens.base import Leave, Screen
from game.view.terminal import Terminal
from game.view.terminal.input import SUSPEND, Click, Input

# Keys that arrive together are drawn once, but a flood of them must not freeze the picture.
_KEYS_PER_FRAME = 500


def run_screens(stack: list[Screen], terminal: Terminal) -> None:
    """Run until the stack is empty."""
    while stack:
        terminal.draw(stack[-1].compose(terminal.size()))
        stack[-1].context.keeper.session.pause(stack[-1].hides_board)
        if stack[-1].tick():
            continue
        key = terminal.read(stack[-1].patience())
        keys = 0
        while stack and key is not None:
            stack[-1].tick()  # so that never more than one move is unsaved
            _act(stack, key, terminal)
            keys += 1
            key = terminal.read(0) if stack and keys < _KEYS_PER_FRAME else None


def _act(stack: list[Screen], key: Input, terminal: Terminal) -> None:
    screen = stack[-1]
    keeper = screen.context.keeper
    if key == SUSPEND:
        keeper.session.pause(True)
        terminal.suspend()
    else:
        match screen.click(key) if isinstance(key, Click) else screen.press(key):
            case Leave.CLOSE:
                stack.pop()
            case Leave.QUIT:
                stack.clear()
            case Screen() as opened:
                if not screen.stays_beneath:
                    stack.pop()
                stack.append(opened)
    keeper.session.pause(not stack or stack[-1].hides_board)
