"""One line of a board file: its cells, and what else it could be."""

import re
from itertools import takewhile

from game.formats.move_text import words_of

TRAP_SYMBOLS = frozenset("x*m")
EMPTY_SYMBOLS = frozenset("o.-_")
DIGITS = frozenset("0123456789")
SYMBOLS = TRAP_SYMBOLS | EMPTY_SYMBOLS | DIGITS | {"$"}

PACKED, SPACED = "", " "

# Wrong, but what someone might well type for a cell.
_LOOKS_LIKE_CELL = SYMBOLS | {"#", "t", "s"}
# What autocorrect, or a Cyrillic or Greek keyboard, makes of the symbols.
_LOOK_ALIKES = str.maketrans({
    "\u00d7": "x", "\u0445": "x", "\u03c7": "x", "\u043e": "o", "\u03bf": "o",
    "\u00b7": ".", "\u2022": ".", "\u2026": "...", "\u2013": "-", "\u2014": "--",
})  # fmt: skip
_SEPARATORS = frozenset(" \t,;|\"'")
_SIZE = re.compile(r"([0-9]{1,9})(?: ?[x\u00d7 ] ?([0-9]{1,9}))?")
_ORNAMENT = re.compile(r"([-*_.])\1\1+|[12][0-9]{3}|[0-9]+([-.])[0-9]+\2[0-9]+")
_STROKE = re.compile(r"[=~+^<>/\\\u00af\u00b7\u2010-\u203e\u2500-\u259f]")
_DECORATION = re.compile(r"```[a-z]*|\+[-+=]+\+|(?=.*(---|:-|-:))\|?( *:?-+:? *\|)+ *:?-+:? *\|?")


class Line:
    def __init__(self, number: int, text: str) -> None:
        self.number = number
        self.is_comment = text.lstrip().lstrip('"').startswith("#")
        self.hash_may_be_cell = False
        if not self.is_comment and "#" in text:
            head, _, remark = text.partition("#")
            # In a row of letters, a remark such as '# 3' numbers the row.
            cell_like = SYMBOLS if DIGITS & set(head) else SYMBOLS - DIGITS
            self.hash_may_be_cell = set(remark.lower()) <= cell_like | _SEPARATORS | {"#"}
            has_own_field = head.rstrip().endswith((",", ";"))
            if not (self.hash_may_be_cell and has_own_field):
                text = head.rstrip() if "\t" not in head.strip() else head.removesuffix("\t")
        self.text = text
        self.words = words_of(text)
        self.cells, self.separator = _split(text)

    @property
    def is_blank(self) -> bool:
        """Nothing, the rule of a drawn table, or a Markdown fence."""
        return not self.cells or bool(_DECORATION.fullmatch(self.text.strip()))

    @property
    def is_hollow(self) -> bool:
        """Only separators: a row of empty cells, or a spreadsheet's blank line."""
        return not any(self.cells)

    @property
    def is_start(self) -> bool:
        return bool(self.words) and self.words[0].rstrip(":") == "start"

    @property
    def may_close(self) -> bool:
        """Whether it is the '0 0' with which programming contests end their input."""
        return self.words == ["0", "0"] and not self.hash_may_be_cell

    @property
    def is_ornament(self) -> bool:
        """An underline, a date or a year: a title, though it is all cell symbols."""
        return bool(_ORNAMENT.fullmatch(self.text.strip()))

    @property
    def is_rule(self) -> bool:
        """Dashes or underscores that could be an underline or a divider, as well as a row."""
        return self.is_ornament and self.cells[0] in "-_"

    @property
    def has_digits(self) -> bool:
        return not DIGITS.isdisjoint(self.cells)

    @property
    def size(self) -> tuple[int, int] | None:
        """The rows and columns that it gives, if it can be read as a size line."""
        match = None if self._has_gap() else _SIZE.fullmatch(" ".join(self.words))
        return (int(match[1]), int(match[2] or match[1])) if match else None

    def unknown_symbol(self) -> str | None:
        return next((cell for cell in self.cells if cell and cell.lower() not in SYMBOLS), None)

    def resembles_row(self, width: int, separator: str) -> bool:
        """Whether a title or comment is more likely a mistyped row of a grid like this."""
        filled = [cell.lower() for cell in self.cells if cell]
        symbols = sum(cell in SYMBOLS or cell == "#" for cell in filled)
        as_wide = len(self.cells) == width
        if self.is_comment and self._is_plainly_comment(separator):
            return False
        if as_wide and symbols and 2 * (symbols + width - len(filled)) > width:
            return True
        if self.is_comment or not filled:
            return False
        unknown = [cell for cell in filled if cell not in SYMBOLS]
        is_foreign = as_wide and self.separator == separator and repeat_like_cells(unknown)
        if is_foreign and (separator != PACKED or (symbols and not self._is_word())):
            return True
        if self._is_garbled_row(width) and not self._is_word():
            return True
        if as_wide and self._is_laid_out_as_row(filled, separator):
            return True
        nearly_as_wide = abs(len(self.cells) - width) <= 1 and self.separator == separator
        return nearly_as_wide and 2 * symbols > len(filled) and not self._is_word()

    def _is_plainly_comment(self, separator: str) -> bool:
        """Such as '# Week 3', or '# 8 x 8' above rows that are not spaced like it."""
        has_word = any(len(cell) > 2 and cell.isalpha() for cell in self.cells)
        spaced_apart = self.separator == SPACED != separator and self.has_digits
        return (has_word and self.separator == SPACED) or spaced_apart

    def _is_garbled_row(self, width: int) -> bool:
        """A row that typos, a stray space, a remark or autocorrect have put out of shape."""
        text = self.text.strip().lower()
        if len(set(text)) > 1:  # or it is an underline, however it is drawn
            text = text.translate(_LOOK_ALIKES)
        if set(text) <= _LOOKS_LIKE_CELL | _SEPARATORS:
            return True
        cells = list(takewhile(SYMBOLS.issuperset, text.split()))
        if len("".join(cells)) == width > 1 and not (len(cells) == 1 and cells[0].isdigit()):
            return True
        squeezed = "".join(text.split())
        typos = (sum(char not in kind for char in squeezed) for kind in (SYMBOLS - DIGITS, DIGITS))
        return len(squeezed) == width > 2 and min(typos) <= 1

    def _is_laid_out_as_row(self, filled: list[str], separator: str) -> bool:
        letters = sum(cell in SYMBOLS - DIGITS for cell in filled)
        if self.separator == PACKED:
            return len(filled) < 3 and not SYMBOLS.isdisjoint(filled)
        if all(len(cell) == 1 for cell in filled) or self._has_gap():
            return True
        return self.separator == separator and 2 * letters >= len(filled)

    def _has_gap(self) -> bool:
        """Whether an empty field lies between two full ones, as padding never does."""
        return "-" in "".join("+" if cell else "-" for cell in self.cells).strip("-")

    def _is_word(self) -> bool:
        """A capital, then letters that are not just cells, unless they spell the likes of Room."""
        first, *_ = self.text.split()
        spelt = not SYMBOLS.issuperset(first[1:]) or re.fullmatch(r".o{1,2}m", first)
        return bool(spelt and re.match(r"[A-Z][a-z]{2}", first))


def repeat_like_cells(symbols: list[str]) -> bool:
    """One or two symbols used again, as in 'BB' or 'Bomb,Bomb,Gold', and not to draw a line."""
    kinds = set(symbols)
    return len(kinds) <= 2 and len(kinds) < len(symbols) and not all(map(_STROKE.match, kinds))


def _split(text: str) -> tuple[list[str], str]:
    separator = next((mark for mark in "|;," if mark in text), None)
    if separator == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    if separator or "\t" in text:
        fields = [unquoted(field) for field in text.split(separator or "\t")]
        filled = [field for field in fields if field]
        if len(filled) == 1 and len(filled[0]) > 1:
            text = filled[0]  # a whole row in one field
        elif separator or all(len(field) == 1 for field in filled):
            return fields, separator or "\t"
    words = unquoted_words(text)
    if len(words) == 1:
        return list(words[0]), PACKED
    return words, SPACED


def unquoted_words(text: str) -> list[str]:
    """The quotes may be around each word, or around them all."""
    words = [unquoted(word) for word in text.split()]
    return unquoted(text).split() if any('"' in word for word in words) else words


def unquoted(field: str) -> str:
    field = field.strip()
    if len(field) >= 2 and field[0] == field[-1] and field[0] in "\"'":
        return field[1:-1].strip()
    return field
