"""The `grade` command: play each script or record, and print a row of figures for it.

A script is a list of moves, and a record also holds its own board. A file's *task* is the game that
it must be played on, as set by the options. A board's *start* is the cell that is dug first.
"""

import json
import os
import sys
from argparse import ArgumentParser, Namespace

from game.cli.arguments import (
    DEAL_OPTIONS,
    add_game_arguments,
    add_json_argument,
    add_start_argument,
    asked_origin,
    asked_rules,
    asked_start,
    given_options,
    refuse_if_given,
)
from game.cli.board_folder import BoardFolder
from game.cli.file_lists import expand_paths, refuse_repeated_stdin
from game.cli.progress_bar import ProgressBar
from game.cli.spreadsheet import print_csv
from game.engine.assessment import Assessment, assess
from game.engine.origin import Origin
from game.formats.board.code import board_code
from game.formats.json_data import Data
from game.formats.record import is_record, read_record
from game.formats.script import MAX_SCRIPT_BYTES, read_script
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import InputError, printable
from game.model.grid import Cell
from game.model.position import Status
from game.model.setup import Deal
from game.model.words import cell_text, counted
from game.storage.catalog import SCRIPT_EXTENSION, find_file
from game.view.width import display_width

USAGE = "[--board B | --boards DIR] FILE... [--csv] [options]"
EXAMPLES = """\
examples:
  trapsweeper grade --board week1.txt handed-in/*.txt
  trapsweeper grade --boards week1 handed-in --csv > marks.csv
  trapsweeper grade --seed 1 --logic easy --start 4 4 ada.txt"""

# Programs rely on this order: add a column only at the end.
_COLUMNS = (
    "file",
    "status",
    "score",
    "digs",
    "gambles",  # risky digs, made while some other cell was provably safe
    "undos",
    "hints",
    "error",
    "board",
    "stars",
    "misses",  # safe digs that found no treasure, under the hunt rules
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="a script, a record, or a folder of them")
    add("--boards", metavar="DIR", help="play each file on the board of the same name there")
    add_start_argument(parser, "the board's own, or else each script's")
    add("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    _refuse_contradictions(options)
    grader = _FileGrader(options)
    paths = expand_paths(options.files, SCRIPT_EXTENSION)
    rows = []
    with ProgressBar(len(paths)) as bar:
        for path in paths:
            rows.append(grader.row(path))
            bar.show(len(rows))

    if options.json:
        for row in rows:
            print(json.dumps(row))
    elif options.csv:
        print_csv(_COLUMNS, (row.values() for row in rows))
    else:
        _print_table(rows)
    sys.stdout.flush()  # so that the warnings come last, where they are seen
    grader.warn_of_missing_start()
    is_whole_class = any(map(os.path.isdir, options.files))
    if is_whole_class:
        grader.warn_of_missing_files(paths)
    return 0


def _refuse_contradictions(options: Namespace) -> None:
    if options.csv:
        refuse_if_given(options, ("json",), "--csv prints a table")
    if not options.files:
        raise InputError("name the scripts or records to grade, as in 'grade --board B FILE...'")
    refuse_repeated_stdin([options.board, *options.files])
    if options.boards is not None:
        refuse_if_given(
            options, ("board", "daily", *DEAL_OPTIONS), "--boards gives each file its board"
        )
    if options.daily is not None:
        refuse_if_given(options, ("start",), "--daily has a start of its own")
    if options.deal == Deal.RANDOM:
        refuse_if_given(options, ("start",), "a random deal has no safe start")
    if options.start and not given_options(options, "seed", "board", "boards"):
        raise InputError("--start needs a board to open: give --seed, --board or --boards")


class _FileGrader:
    """Plays each file on its task, and keeps what the warnings at the end need."""

    def __init__(self, options: Namespace) -> None:
        self._start = asked_start(options)
        self._rules = asked_rules(options)
        self._boards = None if options.boards is None else BoardFolder(options.boards)
        self._task = asked_origin(options)  # the game for every file, unless there are `_boards`
        if self._boards is None:
            self._task = _opened_at(self._task, self._start)
            self._task.check_dealable()
        self._scripts_that_may_lack_start = 0

    def row(self, path: str) -> Data:
        """Return a file's row: its figures, or the error that kept it from being played."""
        row: Data = dict.fromkeys(_COLUMNS)
        row["file"] = path
        try:
            assessment = self._assess(path)
        except InputError as error:
            row["error"] = error.for_command_line()
            return row
        row.update(
            status=assessment.status,
            score=assessment.score,
            digs=assessment.digs,
            gambles=assessment.gambles,
            undos=assessment.undos,
            hints=assessment.hints,
            stars=assessment.stars,
            misses=assessment.misses,
        )
        if assessment.board:
            row["board"] = board_code(assessment.board, assessment.rules)
        return row

    def warn_of_missing_start(self) -> None:
        """Suggest --start if some scripts may have failed for the lack of it.

        With only a seed, the board depends on the first dig. The `deal` command assumes a first dig
        at the centre, so a script that begins elsewhere does not get the board that `deal` printed.
        """
        if self._scripts_that_may_lack_start:
            print(
                f"{counted(self._scripts_that_may_lack_start, 'script')} did not win on the board "
                "dealt by the script's own first dig. To play the board that 'deal' makes, "
                f"add its start, as in --start {cell_text(self._task.setup.grid.centre)}.",
                file=sys.stderr,
            )

    def warn_of_missing_files(self, paths: list[str]) -> None:
        """Name each of the --boards that none of these files is for."""
        if self._boards:
            for name in self._boards.unused_names(paths):
                print(f"Nothing was handed in for {printable(name)}.", file=sys.stderr)

    def _assess(self, path: str) -> Assessment:
        """Play a script on the board that was set for it, or replay a record."""
        file = find_file(path, SCRIPT_EXTENSION)
        if os.path.isdir(file):
            raise InputError(f"{printable(path)}: this folder has no files to grade")
        with Source.open_or_stdin(file) as source:
            source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
            task = self._task_for(path)
            if not is_record(source):
                return self._assess_script(source, task)
            record = read_record(source)
            difference = _difference(record.origin, task, rules_given=self._rules is not None)
            if difference:
                raise source.error(None, f"this record was played {difference} than was set")
            return assess(record.origin, (move for move, _seconds in record.log))

    def _task_for(self, path: str) -> Origin:
        if self._boards is None:
            return self._task
        return _opened_at(self._boards.origin_for(path, self._rules), self._start)

    def _assess_script(self, source: Source, task: Origin) -> Assessment:
        if not task.layout_known:  # the options gave neither a board nor a seed
            cause = "a script has no board of its own: give --board, --boards or --seed"
            raise source.error(None, cause)
        assessment = assess(task, (move for _line, move in read_script(source, task.setup.grid)))
        if _may_lack_start(task, assessment):
            self._scripts_that_may_lack_start += 1
        return assessment


def _opened_at(task: Origin, start: Cell | None) -> Origin:
    """Return the game with `start` already dug. A board not yet dealt is dealt around it."""
    if start is None:
        return task
    dealt = task.dealt(start)
    board = dealt.dealt_board()
    return dealt._replace(board=Board(board.grid, board.contents, start), pre_opened=True)


def _may_lack_start(task: Origin, assessment: Assessment) -> bool:
    """Return whether a script did not win, on a board dealt by a first dig off the centre."""
    if task.board or assessment.board is None or assessment.status is Status.WON:
        return False
    return assessment.board.start not in (None, task.setup.grid.centre)


def _difference(played: Origin, task: Origin, *, rules_given: bool) -> str | None:
    """Return how a record's game differs from the task, such as "on another board", or None.

    A task with no board and no seed accepts a game on any board.
    """
    sets_board = task.layout_known  # the options gave a board or a seed
    if (sets_board or rules_given) and played.setup.rules is not task.setup.rules:
        return "by other rules"
    if not sets_board:
        return None
    board = played.dealt_board()
    wanted = task.dealt_board(board.start)
    if board.layout != wanted.layout:
        return "on another board"
    if board.start != wanted.start:
        return "from another start"
    return None


def _print_table(rows: list[Data]) -> None:
    """Print the rows in aligned columns.

    The error column is kept narrow. A long message overflows into the empty columns after it.
    """
    table = [list(_COLUMNS)]
    for row in rows:
        table.append(["" if value is None else printable(str(value)) for value in row.values()])
    widths = [max(map(display_width, column)) for column in zip(*table, strict=True)]
    widths[_COLUMNS.index("error")] = len("error")
    for texts in table:
        padded = [_padded(text, width) for text, width in zip(texts, widths, strict=True)]
        print("  ".join(padded).rstrip())


def _padded(text: str, width: int) -> str:
    return text + " " * (width - display_width(text))
