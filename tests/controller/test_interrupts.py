"""Signals stop the program between moves, and never during one."""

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
    assert done == ["move", "save"]
    assert stopped.value.exit_status == 143


def test_slow_work_lets_a_waiting_signal_in():
    done = []
    with StopOnSignals(), pytest.raises(Stopped) as stopped, uninterrupted:
        uninterrupted.raise_if_signalled()
        signal.raise_signal(signal.SIGINT)
        done.append("before allow_cancel")
        uninterrupted.raise_if_signalled()
        done.append("after allow_cancel")
    assert done == ["before allow_cancel"]
    assert stopped.value.exit_status == 130
