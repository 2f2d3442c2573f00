"""Turns the bytes that a Unix terminal sends into keys, mouse events and pastes.

We do this ourselves because ncurses drops clicks that arrive together, and passes on the letters
of any sequence that it does not know, which would then be played as keys.

The Esc byte has four meanings, told apart by what follows it:

    Esc, then a pause        the Esc key
    Esc [ or Esc O           an escape sequence: an arrow, a click, the start of a paste
    Esc Esc [                a sequence with Alt held
    Esc, then a character    that character with Alt (Option on a Mac) held
"""

import codecs
import time

from game.view.terminal.input import ARROWS, UNKNOWN, Input, Paste, character_name
from game.view.terminal.sequences import decode_sequence

_ESCAPE = 0x1B
_LONGEST_SEQUENCE = 32  # characters; one that is still unfinished by then is an unknown key

# The terminal puts these around pasted text, once it has been asked to ("bracketed paste"). The
# start is matched as a sequence, so without its Esc. The end is matched among the pasted bytes.
_PASTE_START = "[200~"
_PASTE_END = b"\x1b[201~"
_LONGEST_PASTE = 10_000  # bytes; the rest is read and thrown away

# On a slow link, the rest of a sequence can come well after its Esc. It must not be taken for
# typed letters: the left arrow is Esc [ D, and D is the key that digs. But after a longer pause
# than this, what comes is taken to be typing.
_LONGEST_LAG_SECONDS = 1.0

# The key that each of these counts as when Alt is held. Any other becomes UNKNOWN. Terminal.app
# sends Option+Left and Option+Right as Alt-b and Alt-f.
_WITH_ALT = {arrow: f"shift-{arrow}" for arrow in ARROWS} | {"b": "shift-left", "f": "shift-right"}


class InputDecoder:
    """Takes one byte at a time, and keeps whatever is unfinished until the rest comes."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._characters = codecs.getincrementaldecoder(encoding)("replace")
        self._last_byte_at = 0.0
        self._escapes = 0  # Esc bytes in a row whose meaning is not yet known
        self._follows_escape_key = False  # whether the last byte was reported as the Esc key
        self._sequence = ""  # the unfinished sequence, if there is one, without its Esc
        self._sequence_has_alt = False
        self._paste: _UnfinishedPaste | None = None

    @property
    def holds_escape(self) -> bool:
        """Whether an Esc has come that will be the Esc key if nothing follows it at once."""
        return self._escapes > 0

    def pause(self) -> list[Input]:
        """Call this when no byte has come for a moment. Return each waiting Esc as the Esc key."""
        keys: list[Input] = ["escape"] * self._escapes
        if keys:
            self._follows_escape_key = True
        self._escapes = 0
        return keys

    def feed(self, byte: int) -> list[Input]:
        """Take the next byte, and return whatever it completes."""
        now = time.monotonic()
        if now - self._last_byte_at > _LONGEST_LAG_SECONDS:
            self._stop_waiting(byte)
        self._last_byte_at = now
        # An Esc that `pause` reported as a key may prove to have begun a sequence after all.
        is_late_sequence = self._follows_escape_key and chr(byte) == "["
        self._follows_escape_key = False

        if self._paste:
            return self._continue_paste(self._paste, byte)
        if byte == _ESCAPE:
            self._escapes += 1
            self._sequence = ""
            self._characters.reset()
            return []
        if self._sequence:
            return self._continue_sequence(byte)
        if is_late_sequence or (self._escapes and chr(byte) in "[O"):
            self._sequence = chr(byte)
            self._sequence_has_alt = self._escapes > 1
            return self._take_escapes(used=2)  # one Esc for the sequence, and one for Alt
        return self._continue_character(byte)

    def _stop_waiting(self, next_byte: int) -> None:
        """After a long pause, forget any beginning that a person could have typed."""
        self._follows_escape_key = False
        if self._sequence in ("[", "O"):  # it was Alt-[ or Alt-O
            self._sequence = ""
        if self._paste and self._paste.ends_in_escape and chr(next_byte) != "[":
            self._paste = None  # its end was lost, and the player pressed Esc to get out

    def _take_escapes(self, *, used: int) -> list[Input]:
        """Clear the waiting Esc bytes, and return all but `used` of them as presses of Esc."""
        presses = max(0, self._escapes - used)
        self._escapes = 0
        return ["escape"] * presses

    def _continue_character(self, byte: int) -> list[Input]:
        text = self._characters.decode(bytes([byte]))  # empty until a character is complete
        if text and self._escapes:  # the last Esc means Alt
            return [*self._take_escapes(used=1), _WITH_ALT.get(text.lower(), UNKNOWN)]
        return [character_name(character) for character in text]

    def _continue_sequence(self, byte: int) -> list[Input]:
        self._sequence += chr(byte)
        if self._sequence == _PASTE_START:
            self._sequence = ""
            self._paste = _UnfinishedPaste()
            return []
        event = decode_sequence(self._sequence)
        if event is None and len(self._sequence) < _LONGEST_SEQUENCE:
            return []
        self._sequence = ""
        if self._sequence_has_alt and isinstance(event, str):
            return [_WITH_ALT.get(event, UNKNOWN)]
        return [event or UNKNOWN]

    def _continue_paste(self, paste: "_UnfinishedPaste", byte: int) -> list[Input]:
        paste.add(byte)
        if not paste.is_complete:
            return []
        self._paste = None
        return [Paste(paste.text(self._encoding))]


class _UnfinishedPaste:
    """Collects pasted bytes, and watches for the sequence that ends them."""

    def __init__(self) -> None:
        self._kept = bytearray()
        self._latest = b""  # the last few bytes, which may yet prove to be the end

    def add(self, byte: int) -> None:
        self._latest += bytes([byte])
        if len(self._latest) > len(_PASTE_END):
            if len(self._kept) < _LONGEST_PASTE:
                self._kept.append(self._latest[0])
            self._latest = self._latest[1:]

    @property
    def is_complete(self) -> bool:
        return self._latest == _PASTE_END

    @property
    def ends_in_escape(self) -> bool:
        return self._latest.endswith(bytes([_ESCAPE]))

    def text(self, encoding: str) -> str:
        """Return what was pasted. Terminals send a line break as CR; here it is a newline."""
        text = self._kept.decode(encoding, "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")
