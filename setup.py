"""The one dependency, windows-curses. All else about the package is in setup.cfg.

It is required only where it has a wheel, since pip would fail elsewhere. Without it the game
plays in line mode.
"""

import sysconfig

from setuptools import setup

WINDOWS_CURSES = (
    "windows-curses>=2.4.2;"
    " sys_platform == 'win32'"
    " and platform_python_implementation == 'CPython'"
    " and python_version < '3.15'"
    " and platform_machine != 'ARM64'"
)

# It has no wheel for a free-threaded Python either, but no marker can say that. The game is
# installed from its source, so the Python that runs this file is the one that will run the game.
is_free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")

setup(install_requires=[] if is_free_threaded else [WINDOWS_CURSES])
