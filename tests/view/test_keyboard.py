import pytest

from game.view.screen.frame import wrap
from game.view.terminal.input import decode_sequence, key_names


def test_the_keypad_codes_of_windows_are_arrows_too():
    names = key_names(
        {"KEY_UP": 259, "KEY_A2": 450, "KEY_C2": 456, "KEY_B1": 452, "KEY_B3": 454, "PADENTER": 459}
    )
    assert [names[code] for code in (259, 450, 456, 452, 454, 459)] == [
        "up",
        "up",
        "down",
        "left",
        "right",
        "enter",
    ]


@pytest.mark.parametrize(
    ("sequence", "key"),
    [
        ("[D", "left"),
        ("OA", "up"),
        ("[1;5C", "right"),
        ("[6~", "page-down"),
        ("[[A", "f1"),
        ("[200~", "unknown"),
        ("[<0;3;4m", "unknown"),
    ],
)
def test_a_sequence_is_read_to_its_end(sequence, key):
    assert [decode_sequence(sequence[:length]) for length in range(2, len(sequence))] == [None] * (
        len(sequence) - 2
    )
    assert decode_sequence(sequence) == key


@pytest.mark.parametrize("sequence", ["[<2;11;6M", '[M"+&'])
def test_both_kinds_of_mouse_report(sequence):
    assert decode_sequence(sequence)._asdict() == {"y": 5, "x": 10, "left": False}


def test_a_row_and_its_column_stay_on_one_line():
    assert wrap("so 12 34, and more", 7) == ["so", "12 34,", "and", "more"]
