"""Finding each pupil's board in the folder given to `grade --boards`.

The file of moves that a pupil hands in is for the board of the same name. Names are compared by
`name_key`, which ignores case and treats commas and underscores as spaces.
"""

import os
from collections import defaultdict
from collections.abc import Sequence

from game.cli.dealt_files import dealt_rules
from game.cli.file_lists import files_in
from game.engine.origin import Origin
from game.formats.class_list import name_key
from game.model.errors import InputError, printable, quoted
from game.model.setup import Rules
from game.storage.catalog import BOARD_EXTENSION, load_origin


class BoardFolder:
    """A folder of boards, each of which is found by the name of a file that was handed in."""

    def __init__(self, folder: str) -> None:
        if not os.path.isdir(folder):
            raise InputError(f"--boards {printable(folder)}: give the folder that holds the boards")
        self._folder = folder
        self._paths_by_key: dict[str, list[str]] = defaultdict(list)
        for path in files_in(folder):
            self._paths_by_key[name_key(_stem(path))].append(path)

    def origin_for(self, file: str, rules: Rules | None) -> Origin:
        """Return a game on the board that has the same name as the file.

        If `rules` is None, the game has the rules that the board was dealt for.
        """
        paths = self._paths_by_key.get(self._key_for(file), [])
        where = f"{printable(file)}: {printable(self._folder)}"
        if not paths:
            raise InputError(f"{where} has no board named {quoted(_stem(file))}")
        if len(paths) > 1:
            raise InputError(f"{where} has several boards named {quoted(_stem(file))}: keep one")
        return load_origin(paths[0], rules or dealt_rules(paths[0]))

    def unused_names(self, files: Sequence[str]) -> list[str]:
        """Return the names of the boards that none of the files is for."""
        used = set(map(self._key_for, files))
        return [_stem(paths[0]) for key, paths in self._paths_by_key.items() if key not in used]

    def _key_for(self, file: str) -> str:
        """Return the `name_key` of the board that a file is for.

        The whole name is tried first, since a dot need not begin an extension, as in "A. Byron".
        If no board has that name, the extension is removed: "ada.txt" and "ada.txt.txt" give "ada".
        """
        whole = name_key(os.path.basename(file))
        if whole in self._paths_by_key:
            return whole
        return name_key(_stem(file)).removesuffix(BOARD_EXTENSION)


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]
