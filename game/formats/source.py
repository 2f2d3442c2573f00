"""Reading a file, a pipe or a string as numbered lines of text."""

from __future__ import annotations

import io
import json
import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from game.model.errors import InputError, printable, quoted
from game.model.words import listed_at_most

MIB = 1 << 20
STDIN = "-"  # the path that stands for standard input
UNDECODED = "\ufffd"  # what a byte that is not UTF-8 becomes

NumberedLines = Sequence[tuple[int, str]]

# A byte-order mark, a DOS end-of-file mark and a zero-width space.
_INVISIBLE = str.maketrans("", "", "\ufeff\x1a\u200b")

# How the files begin that people mistake for text, and what to do with each.
_NOT_TEXT = {
    b"PK\x03\x04": "a .zip to unpack, or a document (.xlsx, .ods): save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an .xls or a .doc: save it as CSV or plain text",
    b"{\\rtf": "rich text (.rtf): save it as plain text",
    b"%PDF-": "a PDF: copy its text into a plain text file",
    b"\x89PNG": "a picture: type what it shows as text",
    b"\xff\xd8\xff": "a picture: type what it shows as text",
}
_REPLAY_EXTENSIONS = (".avf", ".mvf", ".rmv", ".evf")


class MissingFile(InputError):
    """There is no file of that name."""


class Source:
    """An iterator over the lines of a file or stream, as (line number, text).

    It waits for no more than the line that is asked for, so it can serve a prompt or a pipe. The
    reader of a whole file first sets a limit on its size, and then gets no empty lines.
    """

    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self.name = printable(name)
        self.lenient = False  # whether binary data is passed on as text, and not refused
        self.passed_over: dict[int, str] = {}  # by number, the lines that a reader did not use
        self.before_waiting: Callable[[], None] = lambda: None  # called when it needs more bytes
        self._most_bytes = 0
        self._kind = ""
        self._stream = stream
        self._bytes_read = 0
        self._bytes = _Peekable(self._next_chunk)
        self._lines = self._numbered_lines()

    @classmethod
    def open(cls, path: str) -> Source:
        try:
            return cls(open(path, "rb"), path)
        except (FileNotFoundError, NotADirectoryError):
            raise MissingFile(f"{printable(path) or quoted(path)}: no such file") from None
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            if os.path.isdir(path):
                cause = "it is a folder, not a file"
            raise InputError(f"{printable(path)}: cannot be read: {cause}") from None

    @classmethod
    def stdin(cls) -> Source:
        stream = getattr(sys.stdin, "buffer", None)  # there is none if stdin is closed
        return cls(stream or io.BytesIO(), "<stdin>")

    @classmethod
    def open_or_stdin(cls, path: str) -> Source:
        return cls.stdin() if path == STDIN else cls.open(path)

    @classmethod
    def of_text(cls, text: str, name: str) -> Source:
        return cls(io.BytesIO(text.encode(errors="replace")), name)

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stream is not getattr(sys.stdin, "buffer", None):
            self._stream.close()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return self._lines

    def __next__(self) -> tuple[int, str]:
        return next(self._lines)

    def peek_line(self) -> str:
        """Return the next line's text, or "" if there is none. Call this outside any loop."""
        for line in self._lines:
            self._lines = chain([line], self._lines)
            return line[1]
        return ""

    def peek_bytes(self, size: int) -> bytes:
        """Return at least the first `size` bytes, or all there are, before any line is read."""
        while len(self._bytes.unread) < size and self._bytes.fetch():
            pass
        return bytes(self._bytes.unread)

    def set_limit(self, size: int, kind: str, *, at_once: bool = True) -> None:
        """Refuse to read more than `size` bytes of this `kind` of thing, such as "a position".

        A larger file is refused `at_once`, unless the caller must first see how it begins.
        """
        self._most_bytes = size
        self._kind = kind
        if at_once:
            self._check_size(max(self._bytes_read, self._file_size()))

    def error(self, line: int | None, cause: str) -> InputError:
        where = f"{self.name}:{line}" if line else self.name
        return InputError(f"{where}: {cause}")

    @property
    def notice(self) -> str:
        lines = sorted(self.passed_over.items())
        named = [f"{number} ({quoted(text.strip())})" for number, text in lines]
        noun = "line" if len(named) == 1 else "lines"
        return f"Passed over {noun} {listed_at_most(named, 3)} of {self.name}." if named else ""

    def _file_size(self) -> int:
        """Return the size of a regular file, or 0 for a pipe, a terminal or a string."""
        with suppress(OSError, ValueError):
            status = os.fstat(self._stream.fileno())
            if stat.S_ISREG(status.st_mode):
                return status.st_size
        return 0

    def _check_size(self, size: int) -> None:
        if 0 < self._most_bytes < size:
            limit = f"the limit for {self._kind} is {self._most_bytes // MIB} MiB"
            raise self.error(None, f"too large: {limit}")

    def _next_chunk(self) -> bytes:
        self.before_waiting()
        try:
            chunk = self._stream.read1(1 << 16)
        except OSError as error:
            raise self.error(None, f"cannot be read: {error.strerror}") from None
        self._bytes_read += len(chunk)
        self._check_size(self._bytes_read)
        return chunk

    def _numbered_lines(self) -> Iterator[tuple[int, str]]:
        head = self._bytes.unread  # each `fetch` adds to it
        # Do not wait beyond the end of a short line: at a prompt, nothing more is coming.
        while len(head) < 4 and b"\n" not in head and self._bytes.fetch():
            pass
        encoding = json.detect_encoding(head[:4])  # UTF-8, -16 or -32, of any text
        if not self.lenient:
            self._refuse_binary(bytes(head), head.decode(encoding, "replace"))
        text = io.TextIOWrapper(io.BufferedReader(self._bytes), encoding, errors="replace")

        longest = max(MIB, self._most_bytes)  # one endless line would fill the memory
        for number, line in enumerate(iter(partial(text.readline, longest + 1), ""), 1):
            line = line.removesuffix("\n")
            if not line and self._most_bytes:
                continue
            if len(line) > longest:
                raise self.error(None, f"a line is too long: the limit is {longest // MIB} MiB")
            if not line.isprintable():  # a quick test, which saves most lines the steps below
                if "\0" in line and not self.lenient:
                    self._refuse_binary(b"", line)
                line = line.translate(_INVISIBLE)
            yield number, line

    def _refuse_binary(self, head: bytes, text: str) -> None:
        for beginning, kind in _NOT_TEXT.items():
            if head.startswith(beginning):
                raise self.error(None, f"it is not a text file, but {kind}")
        if self.name.lower().endswith(_REPLAY_EXTENSIONS) and b"\0" in head:
            raise self.error(None, "it is not a text file, but a replay: convert it to RAWVF")
        if "\0" in text:
            raise self.error(None, "it is not a text file: save it as plain text, in UTF-8")


def without_comments(lines: NumberedLines) -> NumberedLines:
    """Return the lines that are neither blank nor `#` comments, less their outer spaces."""
    stripped = [(number, text.strip()) for number, text in lines]
    return [(number, text) for number, text in stripped if text and not text.startswith("#")]


class _Peekable(io.RawIOBase):
    """A binary stream in which one can look ahead any distance, even in a pipe."""

    def __init__(self, next_chunk: Callable[[], bytes]) -> None:
        self.unread = bytearray()
        self._chunks = iter(next_chunk, b"")

    def fetch(self) -> bool:
        """Wait for one more chunk. Return False if there are no more."""
        chunk = next(self._chunks, b"")
        self.unread += chunk
        return bool(chunk)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.unread:
            self.fetch()
        size = min(len(buffer), len(self.unread))
        buffer[:size] = self.unread[:size]
        del self.unread[:size]
        return size
