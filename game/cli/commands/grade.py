"""The `grade` command: play each script or record, and print a row of figures for it.

A file's *task* is the game that the options set for it.
"""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from game.cli.arguments import (
    DEAL_OPTIONS,
    OWN_START,
    add_game_arguments,
    add_json_argument,
    add_start_argument,
    asked_origin,
    asked_rules,
    asked_start,
    given_options,
    refuse_if_given,
    warn,
)
from game.cli.batch import (
    ProgressBar,
    expand_paths,
    files_in,
    print_csv,
    print_table,
    refuse_repeated_stdin,
)
from game.engine.event import Result
from game.engine.origin import LoggedMove, Origin
from game.engine.review import Verdict, review, stars_from_review
from game.engine.session import SOLVER_ACTIONS, Session
from game.formats.board_code import board_code
from game.formats.class_list import Student, named_in
from game.formats.json_data import Data
from game.formats.record import is_record, read_record
from game.formats.script import MAX_SCRIPT_BYTES, read_script
from game.formats.source import Source
from game.model.errors import InputError, printable
from game.model.move import QUESTIONS, Move
from game.model.words import cell_text, listed_at_most
from game.storage.catalog import SCRIPT_EXTENSION, find_file, load_origin

USAGE = "[--board B | --boards DIR] FILE... [--csv] [options]"
EXAMPLES = """\
examples:
  trapsweeper grade --board week1.txt handed-in/*.txt
  trapsweeper grade --boards week1 handed-in --csv > marks.csv
  trapsweeper grade --seed 1 --logic easy --start 4 4 ada.txt"""

# Programs rely on this order.
_COLUMNS = (
    *("file", "status", "score", "digs", "gambles", "undos", "hints", "error"),
    *("board", "stars", "misses", "passed_over", "name"),
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="a script, a record, or a folder of them")
    add("--boards", metavar="DIR", help="the students' boards, as 'deal --names' wrote them")
    add_start_argument(parser, "the board's own")
    own = "with --seed: each script's first dig deals its board"
    add(OWN_START, dest="own_start", action="store_true", help=own)
    add("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    _refuse_contradictions(options)
    grader = _Grader(options)
    paths = expand_paths(options.files, SCRIPT_EXTENSION, subfolders=True)
    rows = []
    with ProgressBar(len(paths)) as bar:
        for path in paths:
            rows.append(grader.row(path))
            bar.show(len(rows))
    rows += grader.rows_of_absentees(rows)

    if options.json:
        print(*map(json.dumps, rows), sep="\n")
    elif options.csv:
        print_csv(_COLUMNS, (row.values() for row in rows))
    else:
        _print_with_footnotes(rows)
    return 0


def _refuse_contradictions(options: Namespace) -> None:
    if options.csv:
        refuse_if_given(options, ("json",), "--csv prints a table")
    if not options.files:
        raise InputError("name the scripts or records to grade, as in 'grade --board B FILE...'")
    refuse_repeated_stdin([options.board, *options.files])
    if options.boards is not None:
        others = ("board", "daily", *DEAL_OPTIONS)
        refuse_if_given(options, others, "--boards gives each file its board")
    if options.daily is not None:
        refuse_if_given(options, ("start",), "--daily has a start of its own")
    if options.start and not given_options(options, "seed", "board", "boards"):
        raise InputError("--start needs a board to open: give --seed, --board or --boards")
    if options.own_start and (options.start or options.seed is None):
        raise InputError(f"{OWN_START} goes with --seed, in place of --start R C")


class _MissingStart(InputError):
    """A fault of the options, and of no one file."""


class _Roster:
    def __init__(self, folder: str, load: Callable[[str], Origin], given: Sequence[str]) -> None:
        """`given` has the files and folders to grade. The folders that all share name nobody."""
        self._folder = printable(folder)
        parents = [_parts(name) if os.path.isdir(name) else _parts(name)[:-1] for name in given]
        self._shared_depth = len(os.path.commonprefix(parents))  # noqa: RUF071 (of lists)
        self.tasks: dict[Student, Origin] = {}
        self.faults: dict[Student, str] = {}  # of the other files, such as the sheet of codes
        others = []
        for path in files_in(folder):
            name, extension = os.path.splitext(os.path.basename(path))
            try:
                self.tasks[Student(name)] = load(path)
            except InputError as error:
                self.faults[Student(name)] = error.for_command_line()
                others.append(printable(name + extension))
        if not self.tasks:
            cause = next(iter(self.faults.values()), "give the folder that holds the boards")
            raise InputError(f"--boards {self._folder}: {cause}")
        self._holders: dict[bytes, list[Student]] = {}
        for student, task in self.tasks.items():
            self._holders.setdefault(task.dealt_board().contents, []).append(student)
        if others:
            warn(f"Passed over, as no board: {listed_at_most(others, 3)} in {self._folder}.")

    def owner(self, path: str, played: Origin | None = None) -> Student:
        """Return the student whose board was `played`, or else whose names are in the path."""
        holders = self._holders.get(played.dealt_board().contents, []) if played else []
        if len(holders) == 1:
            return holders[0]
        text = "/".join(_parts(path)[self._shared_depth :])
        named = named_in(text, holders or list(self.tasks)) or holders
        named = named or named_in(text, list(self.faults))  # whose board may be damaged
        if len(named) == 1:
            return named[0]
        if named:
            names = listed_at_most([printable(student.name) for student in named], 3)
            cause = f"it fits {names}: rename it after one of them"
        else:
            whole_name = "student's whole name, with any number that tells two apart"
            cause = f"its path has no {whole_name}: rename it after a board in {self._folder}"
        raise InputError(f"{printable(path)}: {cause}")


def _parts(path: str) -> list[str]:
    return os.path.abspath(path).split(os.sep)


class _Grader:
    def __init__(self, options: Namespace) -> None:
        self._start = asked_start(options)
        self._has_own_starts = options.own_start
        self._rules = asked_rules(options)
        self._roster = None
        if options.boards is None:
            self._task = self._started(asked_origin(options))
            self._task.check_dealable()
        else:
            self._roster = _Roster(options.boards, self._load_task, options.files)

    def _load_task(self, path: str) -> Origin:
        return self._started(load_origin(path, self._rules, notify=warn))

    def _started(self, task: Origin) -> Origin:
        """Return the task with any --start dug. A board not yet dealt is dealt around it."""
        if self._start is None:
            return task
        dealt = task.dealt(self._start)
        return dealt._replace(board=dealt.dealt_board().starting_at(self._start), pre_opened=True)

    def row(self, path: str) -> Data:
        row: Data = dict.fromkeys(_COLUMNS) | {"file": path}
        try:
            figures = self._assess(path, row)
        except _MissingStart:
            raise
        except InputError as error:
            row["error"] = error.for_command_line()
            if self._roster and not row["name"]:
                with suppress(InputError):
                    row["name"] = self._roster.owner(path).name
            return row
        return row | figures

    def rows_of_absentees(self, rows: list[Data]) -> list[Data]:
        present = {row["name"] for row in rows}
        return [
            dict.fromkeys(_COLUMNS) | {"name": student.name, "error": "nothing was handed in"}
            for student in (self._roster.tasks if self._roster else [])
            if student.name not in present
        ]

    def _assess(self, path: str, row: Data) -> Data:
        """Play a file on its task. Put its student and any lines passed over in the row."""
        file = find_file(path, SCRIPT_EXTENSION)
        if os.path.isdir(file):
            raise InputError(f"{printable(path)}: this folder has no files to grade")
        with Source.open_or_stdin(file) as source:
            source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
            record = read_record(source) if is_record(source) else None
            if self._roster:
                student = self._roster.owner(path, record.origin if record else None)
                row["name"] = student.name
                if student in self._roster.faults:
                    raise InputError(self._roster.faults[student])
                task = self._roster.tasks[student]
            else:
                task = self._task
            if record:
                if difference := self._difference(record.origin, task):
                    raise source.error(None, f"this record was played {difference} than was set")
                return _figures(record.origin, (move for move, _seconds in record.log))
            if not task.layout_known:
                cause = "a script has no board of its own: give --board, --boards or --seed"
                raise source.error(None, cause)
            script = read_script(source, task.setup.grid)
        if task.board is None and task.deal.spares_first_dig and not self._has_own_starts:
            raise _MissingStart(
                f"{source.name} is a script, and a seed's board depends on the first dig: "
                "for the board that 'deal' printed, add its start, "
                f"as in --start {cell_text(task.setup.grid.centre)}; "
                f"if the students played with --seed, add {OWN_START}"
            )
        row["passed_over"] = source.notice or None
        return _figures(task, (move for _line, move in script))

    def _difference(self, played: Origin, task: Origin) -> str | None:
        """Return how a record's game differs from the task. With no board or seed, any will do."""
        if (task.layout_known or self._rules) and played.setup.rules is not task.setup.rules:
            return "by other rules"
        if not task.layout_known:
            return None
        board = played.dealt_board()
        wanted = task.dealt_board(board.start if board.grid == task.setup.grid else None)
        if (board.layout, board.surveyed) != (wanted.layout, wanted.surveyed):
            return "on another board"
        return None if board.start == wanted.start else "from another start"


def _figures(origin: Origin, moves: Iterable[Move]) -> Data:
    session = Session(origin, paused=True)
    undos = 0
    hints = 0
    for move in moves:
        if move.action in SOLVER_ACTIONS and not session.position.is_over:
            hints += 1
        if move.action in QUESTIONS:
            # A hint costs a star, so it must be logged, but nobody needs the slow answer.
            session.replay(LoggedMove(move, session.clock.seconds))
        elif session.play(move).result is Result.UNDONE:
            undos += 1
    record = session.record()
    digs = list(review(record, explain=False))
    board = session.origin.board  # None if the moves ended before a board was dealt
    return {
        "status": session.position.status,
        "score": session.position.score,
        "digs": len(digs),
        "gambles": sum(dig.judgement.verdict is Verdict.GAMBLE for dig in digs),
        "undos": undos,
        "hints": hints,
        "board": board_code(board) if board else None,
        "stars": stars_from_review(record, digs).earned,
        "misses": len(session.position.misses),
    }


def _print_with_footnotes(rows: list[Data]) -> None:
    """Print a table whose messages stand below it, so that its columns stay narrow."""
    footnotes: dict[str, str] = {}
    for row in rows:
        for column in ("error", "passed_over"):
            if row[column]:
                row[column] = footnotes.setdefault(str(row[column]), f"[{len(footnotes) + 1}]")
    print_table(_COLUMNS, (row.values() for row in rows))
    for message, label in footnotes.items():
        print(label, message)
