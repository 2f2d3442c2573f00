"""Installing must never ask pip for a package that it cannot have on that Python."""

import runpy
import sys
import sysconfig
from types import SimpleNamespace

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
    ("differences", "gil_disabled", "needed"),
    [
        ({}, 0, ["windows-curses"]),
        ({"python_version": "3.10"}, None, ["windows-curses"]),
        ({}, 1, []),
        ({"python_version": "3.15"}, 0, []),
        ({"platform_machine": "ARM64"}, 0, []),
        ({"platform_python_implementation": "PyPy"}, None, []),
        ({"sys_platform": "linux"}, 0, []),
    ],
)
def test_curses_is_required_only_where_it_has_a_wheel(
    monkeypatch, differences, gil_disabled, needed
):
    arguments = {}
    monkeypatch.setitem(sys.modules, "setuptools", SimpleNamespace(setup=arguments.update))
    monkeypatch.setattr(sysconfig, "get_config_var", {"Py_GIL_DISABLED": gil_disabled}.get)
    runpy.run_path(str(ROOT / "setup.py"))
    requirements = map(Requirement, arguments["install_requires"])
    python = WINDOWS | differences
    assert [each.name for each in requirements if each.marker.evaluate(python)] == needed
