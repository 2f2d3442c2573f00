"""`python -m tests.play_installed COMMAND...`: win the classic board in tmux with arrow keys.

CI runs this on an installed wheel, and on a Windows Python under Wine.
"""

import sys

from tests.support.paths import ROOT
from tests.support.tmux import Tmux


def main(command):
    lines = (ROOT / "boards" / "classic.moves").read_text().splitlines()
    moves = [line.split() for line in lines if not line.startswith("#")]
    with Tmux(["env", "-u", "PYTHONPATH", *command, "--board", "classic"]) as tmux:
        tmux.wait_for("Score 0")
        here = (0, 0)
        for action, *words in moves:
            row, col = map(int, words)
            keys = ["Down"] * (row - here[0]) + ["Up"] * (here[0] - row)
            keys += ["Right"] * (col - here[1]) + ["Left"] * (here[1] - col)
            here = (row, col)
            if action == "mark":
                tmux.press(*keys, "m", until=f"Marked {row} {col}")
            else:
                last = words == moves[-1][1:]
                tmux.press(*keys, "Enter", until="You win" if last else f"{row} {col} is safe")
        print(tmux.wait_for("Score 150"))
        tmux.press("q", until="exit status 0")


if __name__ == "__main__":
    main(sys.argv[1:])
