import pytest

from game.view.terminal.input import Button, Motion, Mouse, curses_mouse, decode_sequence, key_names


def test_the_keypad_codes_of_windows_are_known():
    constants = {"KEY_UP": 259, "KEY_A2": 450, "KEY_C2": 456, "PADENTER": 459, "PADPLUS": 465}
    names = key_names(constants)
    assert [names[code] for code in constants.values()] == ["up", "up", "down", "enter", "+"]


@pytest.mark.parametrize(
    ("sequence", "key"),
    [
        ("[D", "left"),
        ("OA", "up"),
        ("[1;2C", "shift-right"),
        ("[1;5A", "shift-up"),
        ("[d", "shift-left"),
        ("[6~", "page-down"),
        ("[[A", "f1"),
        ("[200~", "unknown"),
        ("[99Q", "unknown"),
        ("[<65;3;4M", "down"),
        ("[<2;11;6M", Mouse(5, 10, Button.RIGHT, Motion.PRESS)),
        ("[<32;11;6M", Mouse(5, 10, Button.LEFT, Motion.DRAG)),
        ("[<16;11;6m", Mouse(5, 10, Button.LEFT, Motion.RELEASE, modified=True)),
        ('[M"+&', Mouse(5, 10, Button.RIGHT, Motion.PRESS)),
        ("[M#+&", Mouse(5, 10, None, Motion.RELEASE)),
    ],
)
def test_a_sequence_is_read_to_its_end(sequence, key):
    assert not any(decode_sequence(sequence[:length]) for length in range(2, len(sequence)))
    assert decode_sequence(sequence) == key


def test_the_second_of_two_quick_clicks_is_a_click():
    events = curses_mouse(1, 2, 8, {"BUTTON1_DOUBLE_CLICKED": 8})
    assert events == [Mouse(1, 2, Button.LEFT, motion) for motion in (Motion.PRESS, Motion.RELEASE)]
