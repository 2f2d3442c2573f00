"""Turns the bytes that a Unix terminal sends into keys, mouse events and pastes.

We do this ourselves because ncurses drops clicks that arrive together, and passes on the letters
of any sequence that it does not know, which would then be played as keys.

The Esc byte has four meanings, told apart by what follows it:

    Esc, then a pause        the Esc key
    Esc [ or Esc O           an escape sequence: an arrow, a click, the start of a paste
    Esc Esc [                a sequence with Alt held
    Esc, then a character    that character with Alt (Option on a Mac) held

On a slow link, the rest of a sequence can come after its Esc has been reported as a key. Such a
*late* sequence is still decoded, because its letters must not be played: the left arrow is Esc [ D
or Esc O D, and D is the key that digs.
"""

import codecs
import time

from game.view.terminal.input import ARROWS, UNKNOWN, Input, Paste, character_name
from game.view.terminal.paste import UnfinishedPaste
from game.view.terminal.sequences import decode_sequence

_ESCAPE = 0x1B
_SEQUENCE_OPENERS = ("[", "O")
_LONGEST_SEQUENCE = 32  # characters; one that is still unfinished by then is an unknown key
_PASTE_START = "[200~"  # the sequence that a terminal sends before pasted text
_LONGEST_LAG_SECONDS = 1.0  # what follows an Esc after a longer silence is taken to be typing

# What each key counts as when Alt is held. A key that is not listed becomes UNKNOWN. Terminal.app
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
        self._sequence_is_late = False
        self._paste: UnfinishedPaste | None = None

    @property
    def holds_key(self) -> bool:
        """Whether the last byte will be reported as a key, unless another follows it at once."""
        return self._escapes > 0 or self._holds_late_o

    @property
    def _holds_late_o(self) -> bool:
        """Whether an O has come after the Esc key. It is a late sequence only if more follows."""
        return self._sequence == "O" and self._sequence_is_late

    def pause(self) -> list[Input]:
        """Call this when no byte has come for a moment. Return the keys that were being held."""
        if self._holds_late_o:
            self._sequence = ""
            return ["O"]
        if self._escapes:
            self._follows_escape_key = True
        return self._take_escapes(used=0)

    def feed(self, byte: int) -> list[Input]:
        """Take the next byte, and return whatever it completes."""
        now = time.monotonic()
        silence = now - self._last_byte_at
        self._last_byte_at = now
        if self._paste:
            if not self._paste.is_abandoned_by(byte, silence):
                return self._continue_paste(self._paste, byte, silence)
            self._paste = None

        is_typed_anew = silence > _LONGEST_LAG_SECONDS
        if is_typed_anew and self._sequence in _SEQUENCE_OPENERS:
            self._sequence = ""  # nothing followed the Esc [ or Esc O, so it was Alt-[ or Alt-O
        may_begin_late_sequence = self._follows_escape_key and not is_typed_anew
        self._follows_escape_key = False

        if byte == _ESCAPE:
            self._escapes += 1
            self._sequence = ""
            self._characters.reset()
            return []
        if self._sequence:
            return self._continue_sequence(byte)
        if chr(byte) in _SEQUENCE_OPENERS and (self._escapes or may_begin_late_sequence):
            return self._begin_sequence(byte)
        return self._continue_character(byte)

    def _take_escapes(self, *, used: int) -> list[Input]:
        """Clear the waiting Esc bytes. The caller takes `used`, and the rest are presses of Esc."""
        presses = max(0, self._escapes - used)
        self._escapes = 0
        return ["escape"] * presses

    def _continue_character(self, byte: int) -> list[Input]:
        text = self._characters.decode(bytes([byte]))  # empty until a character is complete
        if text and self._escapes:  # the last Esc means Alt
            return [*self._take_escapes(used=1), _WITH_ALT.get(text.lower(), UNKNOWN)]
        return [character_name(character) for character in text]

    def _begin_sequence(self, byte: int) -> list[Input]:
        self._sequence = chr(byte)
        self._sequence_is_late = self._escapes == 0
        self._sequence_has_alt = self._escapes > 1
        return self._take_escapes(used=2)  # at most: one Esc for the sequence, and one for Alt

    def _continue_sequence(self, byte: int) -> list[Input]:
        self._sequence += chr(byte)
        if self._sequence == _PASTE_START:
            self._sequence = ""
            self._paste = UnfinishedPaste()
            return []
        event = decode_sequence(self._sequence)
        if event is None and len(self._sequence) < _LONGEST_SEQUENCE:
            return []
        self._sequence = ""
        if self._sequence_has_alt and isinstance(event, str):
            return [_WITH_ALT.get(event, UNKNOWN)]
        return [event or UNKNOWN]

    def _continue_paste(self, paste: UnfinishedPaste, byte: int, silence: float) -> list[Input]:
        paste.add(byte, silence)
        if not paste.is_complete:
            return []
        self._paste = None
        return [Paste(paste.text(self._encoding))]
