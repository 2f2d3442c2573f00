"""Takes over the terminal, draws frames on it, reads from it, and gives it back."""

from __future__ import annotations

import curses
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from game.view.screen.frame import PLAIN, Frame, Size, Span, Style, character_width, display_width
from game.view.screen.theme import Tier
from game.view.terminal import WINDOWS, Abilities, TerminalClosed, symbols_for
from game.view.terminal.input import RESIZE, SUSPEND, Input
from game.view.terminal.reader import ByteReader, KeyCodeReader

if sys.platform != "win32":
    import termios

_STDIN = 0
_Reader = KeyCodeReader if WINDOWS else ByteReader

# Windows notices Ctrl-C only between reads, so there each wait is short. On Unix the limit is just
# over a second, so that it does not cut short a wait for the clock's next tick.
_LONGEST_WAIT_SECONDS = 0.2 if WINDOWS else 1.1

# Modes of a Unix terminal that curses does not set for us.
_REPORT_DRAGS = 1002  # report the mouse as it moves with a button down
_MODERN_MOUSE_REPORTS = 1006  # unlike the old ones, these name a released button and any column
_REPORT_FOCUS = 1004  # say when the window comes to the front
_BRACKETED_PASTE = 2004  # mark the start and end of pasted text
_MOUSE_MODES = (_REPORT_DRAGS, _MODERN_MOUSE_REPORTS)

Write = tuple[int, str, Style]  # the column where some text begins, the text, and its style

_WINE = WINDOWS and "WINECONFIGDIR" in os.environ  # Wine runs Windows programs on Unix

_MOST_PAIRS = 256  # an attribute has 8 bits for its pair
_PLAIN_PAIR = 0  # the terminal's own ink and paper; 0 is both its number and its attribute
_WHITE = 7
_BRIGHT_WHITE = 15

# What a terminal with the 256-colour palette gives as its number of colours: 256, or 768 on
# Windows. One with direct colour gives millions, and would show palette numbers as shades of blue.
_PALETTE_SIZES = range(256, 768 + 1)

# Colours 0 to 7. They are looked up by name because Windows numbers them in another order.
_BASIC_COLOURS = [
    getattr(curses, f"COLOR_{name}")
    for name in ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
]


class Window:
    """Use it in a `with` block, which restores the shell's settings however it ends."""

    def __init__(self, *, colour: bool, ascii_only: bool) -> None:
        self._suspend_asked = False
        self._wants_mouse = False
        self._reports_mouse = False  # whether reports are on: not every terminal can send them
        self._rows_on_screen: Sequence[tuple[Span, ...]] = ()
        self._caret_visible: bool | None = None  # until it is first set
        # This comes before initscr, or curses would install a handler of its own.
        _set_ctrl_z_handler(self._ask_to_suspend)
        try:
            self._window = curses.initscr()
            curses.noecho()
            curses.cbreak()  # deliver each key at once, without waiting for Enter
            _turn_off_flow_control()
            self._palette = Palette(colour=colour)
            self._reader = _Reader(self._window)
            self._switch_modes(on=True)
        except BaseException:
            self._give_back()
            raise
        encoding = "utf-8" if WINDOWS else self._window.encoding
        symbols = symbols_for("ascii" if ascii_only else encoding)
        self.abilities = Abilities(self._palette.tier, symbols)

    def __enter__(self) -> Window:
        return self

    def __exit__(self, *_: object) -> None:
        self._give_back()

    # Drawing.

    def size(self) -> Size:
        return self._window.getmaxyx()

    def draw(self, frame: Frame) -> None:
        self._draw_changed_rows(frame.rows)
        if self._palette.ran_out:
            self._palette.free_all_pairs()
            self._forget_screen()
            self._draw_changed_rows(frame.rows)
        height, width = self.size()
        with suppress(curses.error):  # some terminals cannot hide the caret
            if frame.caret:
                y, x = frame.caret
                if y < height and x < width:
                    self._window.move(y, x)
            self._window.refresh()
            if self._caret_visible != bool(frame.caret):
                self._caret_visible = bool(frame.caret)
                curses.curs_set(int(self._caret_visible))

    def _draw_changed_rows(self, rows: Sequence[tuple[Span, ...]]) -> None:
        height, width = self.size()
        old_rows = self._rows_on_screen
        self._rows_on_screen = rows
        for y, row in enumerate(rows[:height]):
            if y >= len(old_rows):
                writes = writes_for_row(row, width)
            elif row is old_rows[y] or row == old_rows[y]:  # most are the very same object
                continue
            else:
                writes = writes_for_change(old_rows[y], row, width)
            for x, text, style in writes:
                self._write(y, x, text, style)

    def _write(self, y: int, x: int, text: str, style: Style) -> None:
        try:
            self._window.addstr(y, x, text, self._palette.attribute(style))
        except curses.error:
            pass  # curses draws the bottom-right cell, and then reports it as an error
        except UnicodeEncodeError:  # a path or a typed key may not fit the locale's encoding
            _, width = self.size()
            room = width - x - 1  # avoid the last column, where curses may report an error
            self._window.addstr(y, x, "?" * min(len(text), room))

    def _forget_screen(self) -> None:
        self._rows_on_screen = ()
        self._window.clearok(True)

    # Reading.

    def read(self, seconds: float) -> Input | None:
        """Return the next input, SUSPEND after Ctrl-Z, or None, perhaps before the time is up.

        Raise `TerminalClosed` if a wait finds that the terminal has gone.
        """
        if not self._suspend_asked:
            event = self._reader.read(min(seconds, _LONGEST_WAIT_SECONDS))
            if event == RESIZE:
                self._follow_resize()
            if event is not None:
                return event
        if self._suspend_asked:  # perhaps during that read
            self._suspend_asked = False
            return SUSPEND
        if seconds > 0:
            # Once the terminal has closed, every read fails at once.
            if not os.isatty(_STDIN):
                raise TerminalClosed
            time.sleep(0.001)  # if reads fail at once for another reason, do not spin
        return None

    def _follow_resize(self) -> None:
        if WINDOWS:
            with suppress(curses.error):
                curses.resize_term(0, 0)  # on Windows, this means "to the window's size"
        self._forget_screen()

    def use_mouse(self, wanted: bool) -> None:
        if wanted == self._wants_mouse:
            return
        self._wants_mouse = wanted
        if self._reports_mouse:
            _send_modes(_MOUSE_MODES, on=False)
        with suppress(curses.error, AttributeError):  # not every curses has a mouse
            curses.mouseinterval(0)  # report a press at once, without waiting for a click
            granted_events, _ = curses.mousemask(curses.ALL_MOUSE_EVENTS if wanted else 0)
            self._reports_mouse = bool(granted_events)
        if self._reports_mouse:
            _send_modes(_MOUSE_MODES, on=True)

    # Giving the terminal back.

    def suspend(self) -> None:
        self._give_back()
        if sys.platform != "win32":
            os.kill(os.getpid(), signal.SIGTSTP)  # the process stops here until `fg`
        _set_ctrl_z_handler(self._ask_to_suspend)
        self._rows_on_screen = ()
        try:
            self._window.refresh()  # this makes curses take over the terminal again
        except curses.error:
            raise TerminalClosed from None
        self._reader = _Reader(self._window)  # drop any half-read paste: the shell got the rest
        self._switch_modes(on=True)

    def _ask_to_suspend(self, *_: object) -> None:
        """Handle Ctrl-Z by only noting it, so that the game can pause before the process stops."""
        self._suspend_asked = True

    def _give_back(self) -> None:
        self._switch_modes(on=False)
        with suppress(curses.error):
            curses.endwin()
        _set_ctrl_z_handler(signal.SIG_DFL)

    def _switch_modes(self, *, on: bool) -> None:
        _send_modes([_BRACKETED_PASTE, _REPORT_FOCUS], on=on)
        if self._reports_mouse:
            _send_modes(_MOUSE_MODES, on=on)


def _send_modes(modes: Sequence[int], *, on: bool) -> None:
    if WINDOWS:
        return
    final = "h" if on else "l"  # the terminal's letters for "set" and "reset"
    sequences = "".join(f"\x1b[?{mode}{final}" for mode in modes)
    with suppress(OSError):  # the terminal may have closed
        os.write(sys.stdout.fileno(), sequences.encode())


def _turn_off_flow_control() -> None:
    """Stop Ctrl-S (and Ctrl-O on a Mac) from freezing the screen while keys still act.

    Curses restores the shell's settings at `endwin`. `def_prog_mode` makes it remember the game's
    settings too, for when the game resumes.
    """
    if sys.platform != "win32":
        input_flags, output_flags, control_flags, local_flags, *rest = termios.tcgetattr(_STDIN)
        input_flags &= ~termios.IXON  # Ctrl-S
        local_flags &= ~termios.IEXTEN  # Ctrl-O
        settings = [input_flags, output_flags, control_flags, local_flags, *rest]
        termios.tcsetattr(_STDIN, termios.TCSANOW, settings)
        curses.def_prog_mode()


def _set_ctrl_z_handler(handler: signal._HANDLER) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, handler)


class Palette:
    """Curses colours text by numbered pairs of ink and paper, and has only so many.

    Each is made when first needed. If none is left, `ran_out` is set and the text is drawn plain.
    """

    def __init__(self, *, colour: bool) -> None:
        self.tier = _start_colours() if colour else Tier.NONE
        self.free_all_pairs()

    def free_all_pairs(self) -> None:
        """Forget every pair. Whatever is on screen must then be drawn again."""
        self.ran_out = False
        # The attribute of each (ink, paper). Pairs are numbered in the order in which they come.
        self._pairs: dict[tuple[int | None, int | None], int] = {(None, None): _PLAIN_PAIR}
        self._attributes: dict[Style, int] = {}

    def attribute(self, style: Style) -> int:
        if style not in self._attributes:
            attribute = self._pair(style.ink, style.paper)
            # Windows makes bold by adding 8 to the colour's number. That brightens a basic colour,
            # but turns any other into a different one.
            keeps_hue = not WINDOWS or style.ink is None or style.ink < len(_BASIC_COLOURS)
            if style.bold and keeps_hue:
                attribute |= curses.A_BOLD
            if style.reverse:
                attribute |= curses.A_REVERSE
            self._attributes[style] = attribute
        return self._attributes[style]

    def _pair(self, ink: int | None, paper: int | None) -> int:
        if _WINE and paper is not None and ink in (None, _WHITE):
            ink = _BRIGHT_WHITE  # under plain white ink, Wine loses track of the paper
        if (ink, paper) not in self._pairs:
            new_pair = len(self._pairs)
            if new_pair >= min(_MOST_PAIRS, curses.COLOR_PAIRS):
                self.ran_out = True
                return _PLAIN_PAIR
            with suppress(curses.error, ValueError):
                curses.init_pair(new_pair, _curses_colour(ink), _curses_colour(paper))
            self._pairs[ink, paper] = curses.color_pair(new_pair)
        return self._pairs[ink, paper]


def _curses_colour(colour: int | None) -> int:
    if colour is None:
        return -1  # the terminal's own
    return _BASIC_COLOURS[colour] if colour < len(_BASIC_COLOURS) else colour


def _start_colours() -> Tier:
    try:
        curses.start_color()
        curses.use_default_colors()  # keep the terminal's own background, light or dark
    except curses.error:
        return Tier.NONE
    colour_count = curses.COLORS
    if not curses.has_colors() or colour_count < len(_BASIC_COLOURS):
        return Tier.NONE
    if _WINE:
        return Tier.EIGHT  # Wine claims more, but treats the escape codes for them as text
    return Tier.MANY if colour_count in _PALETTE_SIZES else Tier.EIGHT


# Rows. Text is *uneven* if some character of it takes two columns, or none.


def writes_for_row(row: Sequence[Span], width: int) -> list[Write]:
    writes = [(0, " " * width, PLAIN)]
    for x, text, style in _within(row, 0, width):
        writes.append((x, _cut_to_fit(text, width - x), style))
    return writes


def writes_for_change(old: Sequence[Span], new: Sequence[Span], width: int) -> list[Write]:
    """Return the writes that turn the old row into the new one.

    Usually only the last spans differ, because what changes often, such as the board's cursor, is
    laid on top. So blank the old row's last spans, draw what lay under them, and add the new ones.
    """
    shared = _count_same_at_start(old, new)
    removed = old[shared:]
    added = new[shared:]
    # The columns of uneven text cannot be found from its length, so its row is drawn afresh.
    if shared == 0 or _any_uneven(removed) or _any_uneven(added):
        return writes_for_row(new, width)

    writes: list[Write] = []
    for x, piece in removed:
        left = max(0, x)
        right = min(width, x + len(piece.text))
        if left < right:
            beneath = _may_reach(new[:shared], left, right)
            if _any_uneven(beneath):
                return writes_for_row(new, width)
            writes.append((left, " " * (right - left), PLAIN))
            writes += _within(beneath, left, right)
    writes += _within(added, 0, width)
    return writes


def _count_same_at_start(old: Sequence[Span], new: Sequence[Span]) -> int:
    shared = 0
    for old_span, new_span in zip(old, new, strict=False):
        if old_span is not new_span and old_span != new_span:  # the first test is for speed
            break
        shared += 1
    return shared


def _may_reach(spans: Sequence[Span], left: int, right: int) -> list[Span]:
    """Return the spans that may overlap these columns, given that a character can be two wide."""
    return [(x, piece) for x, piece in spans if x < right and x + 2 * len(piece.text) > left]


def _within(spans: Sequence[Span], left: int, right: int) -> Iterator[Write]:
    """Yield the part of each span that lies from column `left` up to column `right`."""
    for x, piece in spans:
        if x < right and x + len(piece.text) > left:
            start = max(x, left)
            yield start, piece.text[start - x : right - x], piece.style


def _cut_to_fit(text: str, columns: int) -> str:
    """Return as much of the text as fits. Curses would wrap the rest onto the next row."""
    # `_within` has already cut the text by its length, so only wide characters can overflow.
    if 2 * len(text) <= columns or not _is_uneven(text):
        return text
    while display_width(text) > columns:
        text = text[:-1]
    return text


def _any_uneven(spans: Sequence[Span]) -> bool:
    return any(_is_uneven(piece.text) for _, piece in spans)


@lru_cache(maxsize=1024)
def _is_uneven(text: str) -> bool:
    return not text.isascii() and any(character_width(character) != 1 for character in set(text))
