import pytest

from game.controller.preferences import Preferences, Setting
from game.controller.screens.commands import Command
from tests.support.fake_screen import dealt, screen_of
from tests.support.games import SMALL


@pytest.fixture
def settings(home):
    home.mkdir()
    return home / "settings.ini"


def test_the_keys_in_force_are_obeyed_and_named(settings):
    settings.write_text("[keys]\npreset = wasd\nmark = x, f\nhint = o\nodds = i\n")
    screen = screen_of(SMALL).press("s", "d", "X")
    assert "Marked 1 1" in screen.said
    for words in ("x mark", "w/a/s/d move", "o hint"):
        assert words in screen.words
    assert "m does nothing" in screen.press("m").said


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("[screen]\ntheme = medow", "did you mean 'meadow'?"),
        ("[screen]\ntheem = plain", "did you mean 'theme'?"),
        ("[keys]\nmrak = x", "did you mean 'mark'?"),
        ("[keys]\nmark = spcae", "did you mean 'space'?"),
        ("[keys]\nmark = q", "q cannot mean both mark and quit"),
        ("[keys]\nmark =", "mark needs a key"),
        ("[keys]\nnonsense", "write NAME = VALUE"),
        ("[play]\ntheme = plain", "belongs under [screen]"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_apply(settings, line, complaint):
    settings.write_text(text := f"{line}\n[lines]\nquiet = yes\n")
    preferences = Preferences()
    (said,) = preferences.complaints
    assert said.startswith(f"{settings}:2: ")
    assert complaint in said
    assert preferences.is_on(Setting.QUIET)
    assert preferences.keymap.command("m") is Command.MARK
    assert complaint in screen_of(SMALL).said
    assert settings.read_text() == text


def test_the_screen_changes_one_line_and_keeps_the_others(settings):
    settings.write_text("# mine\n[screen]\ntheme = meadow\nnonsense\n")
    screen = screen_of(SMALL).press("z").click("contrast").click("wasd").click("far-up").press(",")
    assert "cannot mean both" in screen.words
    screen.press("enter", "#")
    assert (
        settings.read_text()
        == "# mine\n[screen]\ntheme = contrast\nnonsense\n[keys]\npreset = wasd\nfar-up = hash\n"
    )
    assert Preferences().keymap.command("#") is Command.FAR_UP


def test_help_can_ask_first_in_a_game_that_counts(settings, cli):
    settings.write_text("[play]\nask-first = on")
    screen = screen_of(dealt(None)).press("space", "o", "i")
    assert "Press i again" in screen.said
    assert not screen.session.assisted
    assert screen.press("i").session.assisted
    assert "Type 'hint' again" in cli("--plain", stdin="dig 4 4\nhint").out


def test_settings_reach_line_mode_but_never_a_script(settings, cli, small):
    script = ["--board small --moves -", "--board small --plain --json", "deal --seed 1"]
    before = [cli(arguments, stdin="hint") for arguments in script]
    settings.write_text("[lines]\nquiet = on\nnonsense")
    assert [cli(arguments, stdin="hint") for arguments in script] == before
    ran = cli("--board small --plain")
    assert ("#" in ran.out, "settings.ini:3:" in ran.err) == (False, True)
