"""`python -m tests.play_installed COMMAND...`: win the classic board in tmux with arrow keys.

CI runs this on an installed wheel, and on a Windows Python under Wine.
"""

import sys

import game
from tests.support.paths import ROOT
from tests.support.tmux import Tmux


def main(command):
    lines = (ROOT / "boards" / "classic.moves").read_text().splitlines()
    moves = [line.split() for line in lines if not line.startswith("#")]
    expected = game.Game(game.load_board("classic"))
    with Tmux(["env", "-u", "PYTHONPATH", *command, "--board", "classic"]) as tmux:
        tmux.wait_for("Score 0")
        here = (0, 0)
        for action, *words in moves:
            row, col = map(int, words)
            keys = ["Down"] * (row - here[0]) + ["Up"] * (here[0] - row)
            keys += ["Right"] * (col - here[1]) + ["Left"] * (here[1] - col)
            here = (row, col)
            expected.play(f"{action} {row} {col}")
            state = expected.state()
            if action == "mark":
                tmux.press(*keys, "m", until=f"Traps {state['traps_left']} ")
            else:
                tmux.press(*keys, "Enter", until=f"Score {state['score']} ")
        tmux.wait_for("You win")
        print(tmux.wait_for("Score 150"))
        tmux.press("q", until="exit status 0")


if __name__ == "__main__":
    main(sys.argv[1:])
