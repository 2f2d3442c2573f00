"""Installing must never ask pip for a package that it cannot have on that Python."""

import configparser

import pytest
from packaging.requirements import Requirement

from tests.support.paths import ROOT

WINDOWS = {
    "sys_platform": "win32",
    "platform_python_implementation": "CPython",
    "python_version": "3.13",
    "platform_machine": "AMD64",
}


@pytest.mark.parametrize(
    ("differences", "needed"),
    [
        ({}, True),
        ({"python_version": "3.10"}, True),
        ({"python_version": "3.15"}, False),
        ({"platform_machine": "ARM64"}, False),
        ({"platform_python_implementation": "PyPy"}, False),
        ({"sys_platform": "linux"}, False),
    ],
)
def test_curses_is_required_only_where_it_has_a_wheel(differences, needed):
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    curses = Requirement(settings["options"]["install_requires"].strip())
    assert (curses.name, curses.marker.evaluate(WINDOWS | differences)) == (
        "windows-curses",
        needed,
    )
