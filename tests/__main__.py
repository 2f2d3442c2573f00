"""`python3 -m tests [pytest options]`: make a virtual environment, fill it, and run the tests."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REQUIREMENTS = ROOT / "tests" / "requirements.txt"
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare():
    stamp = ENVIRONMENT / "made-from.txt"
    wanted = f"{sys.version}\n{ROOT}\n{REQUIREMENTS.read_text()}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} ...", flush=True)
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*install, "-r", REQUIREMENTS], check=True)
    stamp.write_text(wanted)


def main():
    if sys.version_info < (3, 10):  # noqa: UP036
        return "The tests need Python 3.10 or newer."
    try:
        prepare()
    except (OSError, subprocess.CalledProcessError) as error:
        return f"Could not set up the tests (they need Python's venv module and PyPI): {error}"
    return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
