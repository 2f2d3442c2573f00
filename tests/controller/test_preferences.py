"""settings.ini, and the settings page."""

import pytest

from game.controller.preferences import Preferences, Setting
from game.controller.screens.commands import NO_KEY, Command
from game.view.terminal.input import Button, Motion
from tests.support.fake_screen import dealt, screen_of
from tests.support.games import SMALL


@pytest.fixture
def settings(home):
    home.mkdir()
    return home / "settings.ini"


@pytest.mark.parametrize("heading", ["[keys] #mine", "[keys];mine", "  [keys]  # mine"])
def test_a_heading_may_have_a_comment(settings, heading):
    settings.write_text(f"[screen]\n{heading}\nmark = x\n")
    preferences = Preferences()
    assert not preferences.complaints
    assert preferences.keymap.command("x") is Command.MARK


def test_the_keys_in_force_are_obeyed_and_named(settings):
    settings.write_text("[keys]\npreset = wasd\nmark = x, f\nhint = o\nodds = i\n")
    screen = screen_of(SMALL).press("s", "d", "X", "m")
    assert screen.moves == ["mark 1 1"]
    assert "x mark" in screen.words
    assert "o hint" in screen.words
    assert screen.stack[0].keymap.cursor_keys_label == "w/a/s/d"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("[screen]\ntheme = medow", ["'medow'", "'meadow'"]),
        ("[screen]\ntheme = yes", ["'yes'", "meadow"]),
        ('[screen]\ntheme = "contrast', ['"contrast']),
        ("[screen]\ntheem = plain", ["'theem'", "'theme'"]),
        ("[keys]\nmrak = x", ["'mrak'", "'mark'"]),
        ("[keys]\nmark = spcae", ["'spcae'", "'space'"]),
        ("[keys]\nmark = none, x", ["'none'"]),
        ("[keys]\nmark =", ["mark"]),
        ("[keys]\nnonsense", ["'nonsense'"]),
        ("[play]\ntheme = plain", ["[screen]"]),
    ],
)
def test_a_bad_line_is_named_and_the_rest_apply(settings, line, named):
    text = f"{line}\n[lines]\nquiet = yes\n"
    settings.write_text(text)
    preferences = Preferences()
    (complaint,) = preferences.complaints
    assert complaint.startswith(f"{settings}:2: ")
    cause = complaint.removeprefix(f"{settings}:2: ")
    assert all(word in cause for word in named)
    assert preferences.is_on(Setting.QUIET)
    assert preferences.keymap.command("m") is Command.MARK
    assert cause in screen_of(SMALL).said
    assert settings.read_text() == text


@pytest.mark.parametrize(
    "line",
    [
        'theme = "contrast"',
        "theme='Contrast'",
        "theme = \u201ccontrast\u201d",
        'Theme: "contrast"  # for me',
    ],
)
def test_a_value_may_be_in_quotes(settings, line):
    settings.write_text(f"[ Screen ]\n{line}\n", encoding="utf-8")
    preferences = Preferences()
    assert not preferences.complaints
    assert preferences.values[Setting.THEME] == "contrast"


@pytest.mark.parametrize(
    ("value", "keys"),
    [
        ('"x"', ["x"]),
        ('"x, space"', ["x", "space"]),
        ("\"x\", 'f2'", ["x", "f2"]),
        ('","', [","]),
        ('" ", "#"', ["space", "#"]),
        ('"', ['"']),
        ("'\"'", ['"']),
        ("\", '", ['"', "'"]),
        ("', x, \"", ["'", "x", '"']),
        ("#", ["#"]),
        ("Ctrl+X", ["ctrl-x"]),
        ("F5, f12", ["f5", "f12"]),
    ],
)
def test_keys_may_be_in_quotes_and_a_quote_may_be_a_key(settings, value, keys):
    settings.write_text(f"[keys]\nback = f3\ndig = {value}\n")
    preferences = Preferences()
    assert not preferences.complaints
    assert list(preferences.keymap.keys[Command.DIG]) == keys


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("mark = q", {"mark": "q", "quit": ""}),
        ("mark = x, f", {"mark": "x f", "pencil": ""}),  # x was free in earlier releases
        ("hint = f", {"hint": "f", "mark": "m"}),
        ("hint = w\npreset = wasd", {"hint": "w", "up": "up"}),
        ("mark = none", {"mark": ""}),
        ('mark = "None"', {"mark": ""}),
        ("mark = x\nhint = x\nmark = m", {"mark": "m", "hint": "x"}),
    ],
)
def test_a_binding_takes_its_keys_from_the_defaults_and_the_preset(settings, lines, expected):
    settings.write_text(f"[keys]\n{lines}\n")
    preferences = Preferences()
    assert not preferences.complaints
    assert {name: " ".join(preferences.keymap.keys[Command(name)]) for name in expected} == expected


def test_of_two_lines_that_share_a_key_the_later_is_refused(settings):
    settings.write_text("[keys]\nhint = x\nmark = x\n")
    preferences = Preferences()
    (complaint,) = preferences.complaints
    assert complaint.startswith(f"{settings}:3: ")
    assert preferences.keymap.command("x") is Command.HINT
    assert preferences.keymap.command("m") is Command.MARK


def test_the_page_takes_a_default_key_but_not_one_that_the_user_gave():
    screen = screen_of(SMALL).press("z").click("Each key").click("far-up").press("u")
    page = screen.stack[-1]
    assert "undo" in page.complaint
    screen.press("down", "enter", "u")
    assert "far-up" in page.complaint
    screen.press("down", "enter", "backspace")
    for keymap in (page.keymap, Preferences().keymap):
        assert keymap.command("u") is Command.FAR_UP
        assert keymap.keys[Command.FAR_DOWN] == ("shift-down",)
        assert keymap.keys[Command.UNDO] == keymap.keys[Command.FAR_LEFT] == ()


def test_a_change_that_cannot_be_saved_holds_for_this_run(monkeypatch):
    def fail(*_):
        raise OSError("disk full")

    monkeypatch.setattr("game.controller.preferences.write_entry", fail)
    page = screen_of(SMALL).press("z").click("wasd").stack[-1]
    assert "disk full" in page.complaint
    assert page.keymap.command("w") is Command.UP


def test_a_command_with_no_key_is_listed_in_help_and_can_be_clicked(settings):
    settings.write_text("[keys]\nmark = none\n")
    screen = screen_of(SMALL, (40, 100)).press("m", "f")
    assert not screen.moves
    assert NO_KEY not in screen.words
    assert screen.click("Click mark").moves == ["mark 0 0"]
    help_lines = screen.press("?").stack[-1].lines(100)
    assert sum(piece.text == NO_KEY for line in help_lines for piece in line) == 1


@pytest.mark.parametrize("page", ["help", "pause", "new", "settings", "scores", "coach", "type"])
def test_a_page_opens_even_if_no_command_has_a_key(settings, page):
    settings.write_text("[keys]\n" + "".join(f"{command} = none\n" for command in Command))
    screen = screen_of(SMALL).press("x", "w")
    before = screen.words
    screen.stack.append(screen.stack[0].do(Command(page)))
    assert screen.press().words != before


def test_a_very_long_line_is_read_like_a_short_one(settings):
    """A pattern that took quadratic time would need minutes for these lines."""
    gap = " " * 200_000
    lines = [f"[{gap}screen{gap}]", f"theme{gap}={gap}plain{gap}", f"a{gap}b", f"[{gap}b", "[keys]"]
    settings.write_text("\n".join([*lines, f"mark = x{gap},{gap}f"]))
    preferences = Preferences()
    assert preferences.values[Setting.THEME] == "plain"
    assert preferences.keymap.keys[Command.MARK] == ("x", "f")
    assert [len(complaint) < 500 for complaint in preferences.complaints] == [True, True]


def test_the_page_changes_one_line_and_keeps_the_others(settings):
    settings.write_text("# mine\n[screen]\ntheme = meadow\nnonsense\n")
    screen_of(SMALL).press("z").click("contrast").click("wasd").click("Each key").click(
        "far-up"
    ).press("#")
    assert settings.read_text() == (
        "# mine\n[screen]\ntheme = contrast\nnonsense\n[keys]\npreset = wasd\nfar-up = hash\n"
    )


@pytest.mark.parametrize("key", "#;\"'[]\u00e9")
def test_punctuation_given_on_the_page_is_read_back(key):
    screen_of(SMALL).press("z").click("Each key").click("far-up").press(key)
    assert Preferences().keymap.keys[Command.FAR_UP] == (key,)


@pytest.mark.parametrize(
    ("choice", "moves"),
    [
        ("on", ["dig 0 3", "mark 2 0"]),
        ("swapped", ["mark 0 3", "dig 2 0"]),
        ("off", []),
    ],
)
def test_the_mouse_can_be_swapped_or_off(settings, choice, moves):
    settings.write_text(f"[screen]\nmouse = {choice}\n")
    screen = screen_of(SMALL).click((0, 3)).click((2, 0), Button.RIGHT)
    assert screen.moves == moves
    help_lines = screen.press("?").stack[-1].lines(100)
    help_text = " ".join("".join(piece.text for line in help_lines for piece in line).split())
    assert ("Left click mark" in help_text) == (choice == "swapped")
    assert ("Left click" in help_text) == (choice != "off")


def test_swapped_buttons_still_chord_together_and_leave_text_to_the_left_button():
    screen = screen_of(SMALL).press("z").click("swapped").click("plain", Button.RIGHT)
    assert Preferences().values[Setting.THEME] == "meadow"
    screen.click("contrast").press("escape").type("dig 0 1", "mark 0 0")
    assert Preferences().values[Setting.THEME] == "contrast"
    for motion in (Motion.PRESS, Motion.RELEASE):
        screen.mouse((0, 1), motion, Button.RIGHT).mouse((0, 1), motion, Button.LEFT)
    assert screen.moves[2:] == ["chord 0 1"]


def test_every_setting_can_be_changed_on_the_page_and_is_read_back():
    screen_of(SMALL).press("z", *["right", "down"] * len(Setting))
    assert Preferences().values == {setting: setting.choices[1] for setting in Setting}


@pytest.mark.parametrize("choice", ["on", "off"])
def test_the_pause_shows_the_time_only_if_the_clock_is_on(settings, choice):
    settings.write_text(f"[screen]\nclock = {choice}\n")
    assert ("0:00" in screen_of(SMALL).press("p").words) == (choice == "on")


def test_help_can_ask_first_in_a_game_that_counts(settings, cli):
    settings.write_text("[play]\nask-first = on")
    screen = screen_of(dealt(None)).press("space", "o", "i")
    assert not screen.session.assisted
    assert screen.press("i").session.assisted
    for requests, is_assisted in (("hint", False), ("hint\nhint", True)):
        cli("--plain --preset classic", stdin=f"dig 4 4\n{requests}")
        assert cli("--resume --moves - --json").json["assisted"] == is_assisted


def test_settings_reach_line_mode_but_never_a_script(settings, cli, small):
    scripts = ["--board small --moves -", "--board small --plain --json", "deal --seed 1"]
    before = [cli(arguments, stdin="hint") for arguments in scripts]
    settings.write_text("[lines]\nquiet = on\nnonsense")
    assert [cli(arguments, stdin="hint") for arguments in scripts] == before
    ran = cli("--board small --plain")
    assert "#" not in ran.out
    assert "settings.ini:3:" in ran.err
