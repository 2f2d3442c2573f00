import signal

import pytest

from game.controller.interrupts import StopOnSignals, Stopped, uninterrupted


def test_a_signal_waits_for_the_move_and_a_second_one_spares_the_last_save():
    done = []
    with StopOnSignals():
        with pytest.raises(Stopped) as stopped, uninterrupted:
            with uninterrupted:
                signal.raise_signal(signal.SIGTERM)
            done.append("move")
        signal.raise_signal(signal.SIGTERM)
        done.append("save")
    assert (done, stopped.value.exit_status) == (["move", "save"], 143)
