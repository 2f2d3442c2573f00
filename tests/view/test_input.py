"""From a terminal's bytes and curses's codes to keys, clicks and pastes."""

from types import SimpleNamespace

import pytest

from game.view.terminal import reader
from game.view.terminal.input import FOCUS, UNKNOWN, Button, Motion, Mouse, Paste
from game.view.terminal.reader import MouseReports, key_names

PASTE_START = b"\x1b[200~"
PASTE_END = b"\x1b[201~"


@pytest.fixture
def decode(monkeypatch):
    """Return a function that decodes its arguments: bytes, and pauses given in seconds."""
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(reader, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def decode_all(*pieces):
        stream = reader.InputDecoder("utf-8")
        events = []
        for piece in pieces:
            if isinstance(piece, bytes):
                events += [event for byte in piece for event in stream.feed(byte)]
            else:
                clock.now += piece
                events += stream.pause()
        return events + stream.pause()

    return decode_all


@pytest.mark.parametrize(
    ("sequence", "key"),
    [
        ("[D", "left"),
        ("OA", "up"),
        ("[1;2C", "shift-right"),
        ("[1;5A", "shift-up"),
        ("[1;3D", "shift-left"),
        ("[d", "shift-left"),
        ("[6~", "page-down"),
        ("[[A", "f1"),
        ("[[E", "f5"),
        ("[15~", "f5"),
        ("[20~", "f9"),
        ("[24~", "f12"),
        ("[3~", "delete"),
        ("[2~", UNKNOWN),
        ("[I", FOCUS),
        ("[<65;3;4M", "down"),
        ("[<128;3;4M", UNKNOWN),
        ("[<2;11;6M", Mouse(5, 10, Button.RIGHT, Motion.PRESS)),
        ("[<32;11;6M", Mouse(5, 10, Button.LEFT, Motion.DRAG)),
        ("[<16;11;6m", Mouse(5, 10, Button.LEFT, Motion.RELEASE, modified=True)),
        ('[M"+&', Mouse(5, 10, Button.RIGHT, Motion.PRESS)),
        ("[M#+&", Mouse(5, 10, None, Motion.RELEASE)),
        ("[M \xc9&", Mouse(5, 168, Button.LEFT, Motion.PRESS)),
    ],
)
def test_a_sequence_is_read_to_its_end(decode, sequence, key):
    assert decode(b"\x1b" + sequence.encode("latin-1") + b"m") == [key, "m"]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("\x1bb\x1bf", ["shift-left", "shift-right"]),
        ("\x1bF", ["shift-right"]),
        ("\x1b\x1b[A\x1b\x1bOD", ["shift-up", "shift-left"]),
        ("\x1b\x1b[1;2C\x1b\x1b[d", ["shift-right", "shift-left"]),
        ("\x1bm\x1bd\x1bq", [UNKNOWN] * 3),
        ("\x1b \x1b\r\x1b\x7f", [UNKNOWN] * 3),
        ("\x1b\u0444m", [UNKNOWN, "m"]),
        ("\x1b\x1b[6~", [UNKNOWN]),
        ("\x1b\x1b", ["escape", "escape"]),
    ],
)
def test_alt_makes_a_far_move_or_no_key(decode, sent, keys):
    assert decode(sent.encode()) == keys


@pytest.mark.parametrize(
    "reply",
    [
        b"\x1bP>|Konsole 24.08.1\x1b\\",
        b"\x1b]11;rgb:1d1d/1f1f/2121\x07",
        b"\x1b]lm\xc3\xbcd\x1b\\",
        b"\x1b_Gi=1;OK\x1b\\",
        b"\x1b^dm\x1b\\",
        b"\x1b[?65;1;2;3;4;6;7;8;9;15;16;17;18;21;22;28;29;52;314c",
        b"\x1b[>0;276;0c",
        b"\x1b[?2004;1$y",
        b"\x1b[1;40R",
        b"\x1b[O",  # the window has lost the focus
        b"\x1b[3$",  # rxvt's Shift with Delete
    ],
)
def test_a_reply_is_no_input_wherever_it_is_split(decode, reply):
    assert decode(reply + b"m") == ["m"]
    assert decode(reply[:1], 0.3, reply[1:] + b"m") == ["escape", "m"]
    for split in range(2, len(reply)):
        assert decode(reply[:split], 0.3, reply[split:] + b"m") == ["m"]


def test_a_reply_that_never_ends_gives_the_keys_back(decode):
    assert decode(b"\x1b]", 1.5, b"q") == ["q"]
    assert decode(b"\x1b[?1;2", 1.5, b"q") == ["q"]
    assert decode(b"\x1bP", *[0.7, b"m"] * 6) == ["m"] * 2
    assert decode(b"\x1b_", 0.2, b"\x1b[Dm") == ["left", "m"]
    assert decode(b"\x1bP" + b"0" * 65_535 + b"q") == ["q"]
    assert decode(b"\x1b[<" + b"1" * 5000 + b";1;1Mq") == ["q"]


def test_a_key_typed_after_escape_is_itself(decode):
    assert decode(b"\x1b", 0.05, b"f") == ["escape", "f"]
    assert decode(b"\x1b", 5, b"[") == ["escape", "["]
    assert decode(b"\x1b[", 5, b"d") == ["d"]  # Alt-[, and later a dig


@pytest.mark.parametrize("lag", [0.3, 5])
def test_an_arrow_key_that_arrives_in_two_parts_is_not_taken_for_a_d(decode, lag):
    assert decode(b"\x1b", 0.3, b"[D") == ["escape", "left"]
    assert decode(b"\x1b[", lag, b"D") == decode(b"\x1bO", lag, b"D") == ["left"]


def test_a_late_sequence_that_begins_with_o_is_not_taken_for_letters(decode):
    assert decode(b"\x1b", 0.3, b"OD") == ["escape", "left"]
    assert decode(b"\x1b", 0.3, b"OQ") == ["escape", "f2"]
    assert decode(b"\x1bO", 0.3, b"D") == ["left"]


@pytest.mark.parametrize("sent", [b"OD", b"OQ", b"[1;2D", b"[<0;1;1M", b"P>|dm\x1b\\", b"]dm\a"])
def test_a_sequence_that_trickles_in_adds_only_its_escape(decode, sent):
    pieces = [piece for byte in sent for piece in (0.3, bytes([byte]))]
    assert decode(b"\x1b", *pieces, b"m") == ["escape", *decode(b"\x1b" + sent + b"m")]


def test_capitals_typed_after_escape_are_lost_for_a_second_and_never_dig(decode):
    assert decode(b"\x1b", 0.3, b"O", 0.3, b"M") == ["escape"]
    assert decode(b"\x1b", 0.3, b"P", 1.5, b"M") == ["escape", "M"]
    assert decode(b"\x1b", 1.5, b"O", 0.3, b"M") == ["escape", "O", "M"]


def test_a_paste_is_one_event_wherever_it_is_split(decode):
    text = "dig 3 4\n\u5b9d \x1b[A \x1b[20 \x1b[200~ q"
    sent = PASTE_START + text.replace("\n", "\r").encode() + PASTE_END + b"m"
    for split in range(2, len(sent)):
        assert decode(sent[:split], 0.3, sent[split:]) == [Paste(text), "m"]
    for split in range(3, len(sent)):
        assert decode(sent[:split], 60, sent[split:]) == [Paste(text), "m"]
    assert decode(sent[:1], 0.3, sent[1:]) == ["escape", Paste(text), "m"]


def test_a_huge_paste_is_cut_short_and_none_of_it_is_played(decode):
    paste, key = decode(PASTE_START + b"d" * 50_000 + PASTE_END + b"m")
    assert (paste, key) == (Paste("d" * 10_000), "m")


def test_escape_gets_out_of_a_paste_that_never_ends(decode):
    assert decode(PASTE_START + b"dig", 5, b"d", 5, b"\x1b", 5, b"q") == ["q"]


@pytest.mark.parametrize(("sent", "key"), [(b"m", "m"), (b"\x1b[D", "left"), (b"\x1b", "escape")])
def test_any_keys_get_out_of_a_paste_that_never_ends(decode, sent, key):
    assert decode(PASTE_START + b"dig", 5, *[sent, 0.2] * 5) == [key] * 2


def test_a_paste_that_keeps_stalling_or_trickles_in_is_not_played(decode):
    assert decode(PASTE_START, *[b"dig 10 10 ", 5] * 9, PASTE_END) == [Paste("dig 10 10 " * 9)]
    assert decode(PASTE_START, *[b"d", 0.3] * 9, PASTE_END) == [Paste("d" * 9)]


def test_the_keypad_codes_of_windows_are_known():
    constants = {"KEY_UP": 259, "KEY_A2": 450, "KEY_C2": 456, "PADENTER": 459, "PADPLUS": 465}
    names = key_names(constants)
    assert [names[code] for code in constants.values()] == ["up", "up", "down", "enter", "+"]


def test_every_function_key_has_its_curses_code():
    constants = {f"KEY_F{number}": 264 + number for number in range(1, 13)}
    assert key_names(constants) == {264 + number: f"f{number}" for number in range(1, 13)}


def test_the_second_of_two_quick_clicks_is_a_click():
    events = MouseReports({"BUTTON1_DOUBLE_CLICKED": 8}).events(1, 2, 8)
    assert events == [Mouse(1, 2, Button.LEFT, motion) for motion in (Motion.PRESS, Motion.RELEASE)]


def test_a_held_button_is_pressed_only_once_however_the_mouse_moves():
    bits = {"BUTTON1_RELEASED": 1, "BUTTON1_PRESSED": 2}
    bits |= {"BUTTON3_RELEASED": 4, "BUTTON3_PRESSED": 8}
    reports = MouseReports(bits)
    states = [2, 8, 2 | 8, 1, 8, 4, 8]  # both down, move, left up, move, right up, right down
    events = [event for x, state in enumerate(states) for event in reports.events(0, x, state)]
    assert [(event.x, event.button, event.motion) for event in events] == [
        (0, Button.LEFT, Motion.PRESS),
        (1, Button.RIGHT, Motion.PRESS),
        (3, Button.LEFT, Motion.RELEASE),
        (5, Button.RIGHT, Motion.RELEASE),
        (6, Button.RIGHT, Motion.PRESS),
    ]


@pytest.mark.parametrize(("seconds", "x", "presses"), [(2, 20, 1), (0.02, 20, 0), (2, 1, 0)])
def test_a_press_after_a_lost_release_is_told_from_a_drag(monkeypatch, seconds, x, presses):
    clock = iter([100, 100 + seconds])
    monkeypatch.setattr(reader, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    reports = MouseReports({"BUTTON1_PRESSED": 2})
    reports.events(0, 0, 2)
    assert reports.events(0, x, 2) == [Mouse(0, x, Button.LEFT, Motion.PRESS)] * presses
