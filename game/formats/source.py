"""Reading a file, a pipe or a string as numbered lines of text."""

from __future__ import annotations

import io
import json
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from game.formats.unsupported import why_not_text
from game.model.errors import InputError, printable, quoted
from game.model.words import listed_at_most

MIB = 1 << 20
STDIN = "-"  # the path that stands for standard input
UNDECODED = "\ufffd"  # what `Source` gives for a byte that it cannot decode

NumberedLines = Sequence[tuple[int, str]]  # (line number, text) for each line

_CHUNK_BYTES = 1 << 16
_ENCODING_BYTES = 4  # how many bytes `json.detect_encoding` looks at
_NOT_TEXT = "it is not a text file: save it as plain text, in UTF-8"

# Characters to delete: a byte-order mark, a DOS end-of-file mark and a zero-width space.
_INVISIBLE = str.maketrans("", "", "\ufeff\x1a\u200b")


class MissingFile(InputError):
    """There is no file of that name."""


class _Limit(NamedTuple):
    most_bytes: int
    kind: str  # what the source is read as, such as "a position"


def error_at(name: str, line: int | None, cause: str) -> InputError:
    """Return an error that reads `NAME:LINE: cause`, or `NAME: cause` with no line."""
    where = f"{name}:{line}" if line else name
    return InputError(f"{where}: {cause}")


class Source:
    """An iterator over the lines of a file or stream, as (line number, text).

    It waits for no more than the line that is asked for, so it can serve a prompt or a pipe.
    The text may be UTF-8, UTF-16 or UTF-32. A byte that cannot be decoded arrives as `UNDECODED`.

    A caller that reads a whole file first sets a limit on its size. Setting a limit also makes the
    source skip empty lines, which matter only at a prompt. A prompt sets no limit.
    """

    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self.name = printable(name)
        self.lenient = False  # if True, binary data is passed on as text and is not refused
        self.passed_over: dict[int, str] = {}  # by number, the lines that a reader did not use
        self._limit: _Limit | None = None
        self._stream = stream
        self._bytes_read = 0
        self._bytes = _ChunkStream(self._chunks())
        self._lines = self._numbered_lines()
        self._peeked: list[tuple[int, str]] = []  # the line that `peek_line` put back, if any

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

    def __iter__(self) -> Source:
        return self

    def __next__(self) -> tuple[int, str]:
        return self._peeked.pop() if self._peeked else next(self._lines)

    def peek_line(self) -> str:
        """Return the next line's text without using it up, or "" if there is none."""
        line = next(self, None)
        if line is None:
            return ""
        self._peeked = [line]
        _, text = line
        return text

    def peek_bytes(self, size: int) -> bytes:
        """Return the first `size` bytes or more (all, if there are fewer), without using them up.

        Call this before reading any line.
        """
        while len(self._bytes.unread) < size and self._bytes.fetch():
            pass
        return bytes(self._bytes.unread)

    def set_limit(self, size: int, kind: str) -> None:
        """Refuse a source of more than `size` bytes, and do so now if its size is known.

        The message names the `kind`, such as "a position".
        """
        self.set_provisional_limit(size, kind)
        self._check_size(max(self._bytes_read, self._file_size()))

    def set_provisional_limit(self, size: int, kind: str) -> None:
        """Refuse to read more than `size` bytes, but allow peeking into a file that is larger.

        This is for a caller that must see how a source begins before it can call `set_limit`.
        """
        self._limit = _Limit(size, kind)

    def error(self, line: int | None, cause: str) -> InputError:
        """Return an error that names this source, and the line if one is given."""
        return error_at(self.name, line, cause)

    @property
    def notice(self) -> str:
        """A sentence that names the lines which were passed over, or "" if there are none."""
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
        limit = self._limit
        if limit and size > limit.most_bytes:
            cause = f"too large: the limit for {limit.kind} is {limit.most_bytes // MIB} MiB"
            raise self.error(None, cause)

    def _chunks(self) -> Iterator[bytes]:
        """Yield the bytes as they arrive, and count them against the limit."""
        while True:
            try:
                chunk = self._stream.read1(_CHUNK_BYTES)
            except OSError as error:
                raise self.error(None, f"cannot be read: {error.strerror}") from None
            if not chunk:
                return
            self._bytes_read += len(chunk)
            self._check_size(self._bytes_read)
            yield chunk

    def _open_text(self) -> io.TextIOWrapper:
        """Return the bytes as a text stream. Refuse a binary file, unless `lenient` is set."""
        head = self._bytes.unread  # each `fetch` adds to it
        # Do not wait beyond the end of a short line: at a prompt, nothing more is coming.
        while len(head) < _ENCODING_BYTES and b"\n" not in head and self._bytes.fetch():
            pass
        # This tells UTF-8, UTF-16 and UTF-32 apart in any text, not only in JSON.
        encoding = json.detect_encoding(head[:_ENCODING_BYTES])
        if not self.lenient:
            cause = why_not_text(bytes(head), self.name)
            if cause or "\0" in head.decode(encoding, "replace"):
                raise self.error(None, cause or _NOT_TEXT)
        return io.TextIOWrapper(io.BufferedReader(self._bytes), encoding, errors="replace")

    def _numbered_lines(self) -> Iterator[tuple[int, str]]:
        text = self._open_text()
        for number in count(1):
            # With no limit on the whole source, one endless line could fill the memory.
            line = text.readline() if self._limit else text.readline(MIB + 1)
            if not line:
                return
            line = line.removesuffix("\n")
            if len(line) > MIB and not self._limit:
                raise self.error(None, "a line is too long: the limit is 1 MiB")
            if not line and self._limit:
                continue
            if not line.isprintable():  # a quick test, which saves most lines the two steps below
                if "\0" in line and not self.lenient:
                    raise self.error(None, _NOT_TEXT)
                line = line.translate(_INVISIBLE)
            yield number, line


def without_comments(lines: NumberedLines) -> NumberedLines:
    """Return the lines that are neither blank nor `#` comments, with their outer spaces removed."""
    stripped = [(number, text.strip()) for number, text in lines]
    return [(number, text) for number, text in stripped if text and not text.startswith("#")]


class _ChunkStream(io.RawIOBase):
    """A binary stream over chunks of bytes, in which one can look ahead before reading."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.unread = bytearray()
        self._chunks = chunks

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
