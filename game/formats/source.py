"""Reading text as people save it."""

from __future__ import annotations

import codecs
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BufferedIOBase, BytesIO
from itertools import chain

from game.formats.unsupported import why_not_text
from game.model.errors import InputError, printable, quoted

MIB = 1 << 20
STDIN = "-"

Numbered = Sequence[tuple[int, str]]  # lines, each with its number

_CHUNK = 1 << 16
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# A byte-order mark, a DOS end-of-file mark, and a zero-width space from a web page.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\x1a\u200b"))


class MissingFile(InputError):
    """There is no file of that name."""


class Source:
    """The numbered lines of a file or stream. It reads no further than it is asked to."""

    def __init__(self, stream: BufferedIOBase, name: str) -> None:
        self.name = printable(name)
        self.limit: tuple[int, str] | None = None  # in bytes, and what kind of file that is for
        self.lenient = False  # pass binary data on as text, for the reader to refuse line by line
        self._stream = stream
        self._bytes_read = 0
        self._unread = self._chunks()
        self._lines = self._numbered_lines()
        self._peeked: list[tuple[int, str]] = []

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
        stream = getattr(sys.stdin, "buffer", None)
        return cls(stream or BytesIO(), "<stdin>")

    @classmethod
    def open_or_stdin(cls, path: str) -> Source:
        return cls.stdin() if path == STDIN else cls.open(path)

    @classmethod
    def of_text(cls, text: str, name: str) -> Source:
        return cls(BytesIO(text.encode(errors="replace")), name)

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stream is not getattr(sys.stdin, "buffer", None):
            self._stream.close()

    def __iter__(self) -> Source:
        return self

    def __next__(self) -> tuple[int, str]:
        return self._peeked.pop() if self._peeked else next(self._lines)

    def first_line(self) -> str:
        """The first line, which is then still to be read."""
        self._peeked = [next(self, (1, ""))]
        return self._peeked[0][1]

    def first_bytes(self, size: int) -> bytes:
        """At least so many, if there are. Ask before reading a line; they are still to be read."""
        head = bytearray()
        while len(head) < size and (chunk := next(self._unread, b"")):
            head += chunk
        self._unread = chain([bytes(head)], self._unread)
        return bytes(head)

    def set_limit(self, size: int, kind: str) -> None:
        self.limit = (size, kind)
        known_size = 0
        with suppress(OSError, ValueError):
            facts = os.fstat(self._stream.fileno())
            known_size = facts.st_size if stat.S_ISREG(facts.st_mode) else 0
        self._check_size(max(known_size, self._bytes_read))

    def error(self, line: int | None, cause: str) -> InputError:
        return InputError(f"{self.name}:{line}: {cause}" if line else f"{self.name}: {cause}")

    def _check_size(self, size: int) -> None:
        if self.limit and size > self.limit[0]:
            limit, kind = self.limit
            raise self.error(None, f"too large: the limit for {kind} is {limit // MIB} MiB")

    def _chunks(self) -> Iterator[bytes]:
        while True:
            try:
                chunk = self._stream.read1(_CHUNK)
            except OSError as error:
                raise self.error(None, f"cannot be read: {error.strerror}") from None
            if not chunk:
                return
            self._bytes_read += len(chunk)
            self._check_size(self._bytes_read)
            yield chunk

    def _narrow_chunks(self) -> Iterator[bytes]:
        """The bytes, with UTF-16 and UTF-32 turned into UTF-8."""
        chunks = self._unread
        head = next(chunks, b"")
        while len(head) < 4 and head[:1] in (b"\xff", b"\xfe") and (more := next(chunks, b"")):
            head += more
        encoding = next((name for mark, name in _MARKED_ENCODINGS if head.startswith(mark)), None)
        if encoding is None:
            if not self.lenient and (cause := why_not_text(head, self.name)):
                raise self.error(None, cause)
            yield head
            yield from chunks
            return
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield decoder.decode(head).encode()
        yield from (decoder.decode(chunk).encode() for chunk in chunks)
        yield decoder.decode(b"", final=True).encode()

    def _numbered_lines(self) -> Iterator[tuple[int, str]]:
        unfinished = bytearray()
        after_cr = False
        number = 1
        for chunk in filter(None, self._narrow_chunks()):
            if b"\0" in chunk and not self.lenient:
                raise self.error(None, "it is not a text file: save it as plain text, in UTF-8")
            text = chunk.removeprefix(b"\n") if after_cr else chunk
            *ended, rest = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
            after_cr = chunk.endswith(b"\r")
            if ended:
                ended[0], unfinished = bytes(unfinished) + ended[0], bytearray()
            for at, line in enumerate(ended, number):
                if line or not self.limit:  # only at a prompt does a blank line matter
                    yield at, _decode(line)
            number += len(ended)
            unfinished += rest
            if not self.limit and len(unfinished) > MIB:
                raise self.error(None, "a line is too long: the limit is 1 MiB")
        if unfinished:
            yield number, _decode(bytes(unfinished))


def _decode(line: bytes) -> str:
    try:
        text = line.decode()
    except UnicodeDecodeError:
        text = line.decode("cp1252", "replace")
    return text if text.isprintable() else text.translate(_INVISIBLE)
