"""Where each part of the game screen goes in a window of a given size."""

from game.model.grid import Cell, Grid
from game.view.screen.frame import Size, text_column

_FEWEST_ROWS_SHOWN = 3
_MOST_MESSAGE_LINES = 7


class Layout:
    """The board comes first. Borders, gaps and further lines of text take what is left.

    Nothing here depends on what is being said, so the board never jumps.
    """

    def __init__(self, grid: Grid, size: Size, pitch: int, status_lines: int) -> None:
        height, width = size
        self.grid = grid
        self.pitch = pitch
        self.text_left, self.text_width = text_column(width)

        self.label_width = len(str(grid.rows - 1))
        trim = self.label_width + 5  # a gap, two walls and the padding inside them
        self.cols = min(grid.cols, (width - trim) // pitch)
        self.box_width = self.cols * pitch + 4
        self.box_left = max(self.label_width + 1, (width - self.box_width) // 2)

        title = keys = 1
        wide = width >= 60
        message = 2 if wide else 3
        room = height - title - status_lines - 1 - message - keys
        if room < min(grid.rows, _FEWEST_ROWS_SHOWN + 2):
            title, keys, message, room = 0, 0, 1, height - status_lines - 2
        # Borders show that a board scrolls. Otherwise, in a narrow window, text needs the lines.
        wanted_lines = 2 if wide else 3
        self.bordered = room < grid.rows or room >= grid.rows + 2 + (0 if wide else wanted_lines)
        self.rows = min(grid.rows, room - 2 * self.bordered)
        self.fits = self.rows > 0 and self.cols > 0

        spare = room - self.rows - 2 * self.bordered
        more_message, spare = _take(wanted_lines, spare)
        more_keys, spare = _take(keys, spare)
        gap, spare = (1, spare - 3) if spare >= 3 else (0, spare)
        self.message_lines = message + more_message
        more_message, spare = _take(_MOST_MESSAGE_LINES - self.message_lines, spare)
        self.message_lines += more_message
        self.key_lines = keys + more_keys

        self.title_y = spare // 2 if title else None
        self.status_y = spare // 2 + title + gap
        self.status_lines = status_lines
        self.labels_y = self.status_y + status_lines + gap
        self.board_y = self.labels_y + 1 + self.bordered
        self.message_y = self.board_y + self.rows + self.bordered + gap
        self.keys_y = self.message_y + self.message_lines

    def glyph_x(self, shown_col: int) -> int:
        """The column of a cell's last character. Cells are set flush right."""
        return self.box_left + (shown_col + 1) * self.pitch + (self.pitch == 2)

    def scrolled(self, corner: Cell, cell: Cell) -> Cell:
        """The top-left cell of a view that has `cell`, and its neighbours, in sight."""
        return (
            _scrolled(corner[0], cell[0], self.rows, self.grid.rows),
            _scrolled(corner[1], cell[1], self.cols, self.grid.cols),
        )

    def cell_at(self, corner: Cell, y: int, x: int) -> Cell | None:
        row, col = y - self.board_y, (x - self.glyph_x(0) + max(1, self.pitch - 2)) // self.pitch
        if 0 <= row < self.rows and 0 <= col < self.cols:
            return corner[0] + row, corner[1] + col
        return None


def _take(wanted: int, spare: int) -> tuple[int, int]:
    taken = max(0, min(wanted, spare))
    return taken, spare - taken


def _scrolled(first: int, wanted: int, shown: int, length: int) -> int:
    # Jumping by half a window keeps most arrow keys from repainting the whole board.
    margin = shown > 2
    if not first + margin <= wanted < first + shown - margin:
        first = wanted - shown // 2
    return max(0, min(first, length - shown))
