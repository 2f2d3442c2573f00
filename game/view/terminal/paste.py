"""Collects the bytes of a paste, and decides where it ends.

The terminal marks the end with an escape sequence. Until that end mark comes, no byte is played as
a key, even if the link stalls. But the mark can be lost, so this module also watches for signs
that the bytes have become a person's typing.
"""

_END_MARK = b"\x1b[201~"
_MOST_BYTES_KEPT = 10_000  # the rest is read and thrown away

# Pasted bytes come in long bursts. Typing comes in short ones, a burst for each keystroke.
_STALL_SECONDS = 1.0  # keystrokes are looked for only after a silence this long
_SECONDS_BETWEEN_KEYSTROKES = 0.05
_MOST_BYTES_IN_KEYSTROKE = 8
_MOST_KEYSTROKES_SWALLOWED = 3  # the next keystroke abandons the paste, and is played as a key


class UnfinishedPaste:
    """A paste whose start has been read."""

    def __init__(self) -> None:
        self._kept = bytearray()
        self._latest = b""  # the last few bytes, which may yet prove to be the end mark
        self._keystrokes = 0  # short bursts in a row since a stall
        self._bytes_in_burst = 0

    def is_abandoned_by(self, byte: int, silence: float) -> bool:
        """Return whether this byte, which came after `silence` seconds, is typed and not pasted."""
        # Esc, a stall and then anything but "[" is no end mark: the player pressed Esc to get out.
        if self._latest.endswith(b"\x1b") and silence > _STALL_SECONDS and chr(byte) != "[":
            return True
        return self._begins_keystroke(silence) and self._keystrokes >= _MOST_KEYSTROKES_SWALLOWED

    def add(self, byte: int, silence: float) -> None:
        """Take a byte that came after `silence` seconds."""
        self._count_keystrokes(silence)
        self._latest += bytes([byte])
        if len(self._latest) > len(_END_MARK):
            if len(self._kept) < _MOST_BYTES_KEPT:
                self._kept.append(self._latest[0])
            self._latest = self._latest[1:]

    @property
    def is_complete(self) -> bool:
        return self._latest == _END_MARK

    def text(self, encoding: str) -> str:
        """Return what was pasted. Terminals send a line break as CR; here it is a newline."""
        text = self._kept.decode(encoding, "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _begins_keystroke(self, silence: float) -> bool:
        if self._keystrokes == 0:
            return silence > _STALL_SECONDS
        return silence > _SECONDS_BETWEEN_KEYSTROKES

    def _count_keystrokes(self, silence: float) -> None:
        if self._begins_keystroke(silence):
            self._keystrokes += 1
            self._bytes_in_burst = 0
        self._bytes_in_burst += 1
        if self._bytes_in_burst > _MOST_BYTES_IN_KEYSTROKE:  # too long to be a keystroke
            self._keystrokes = 0
