"""The Progress page, and the printed reports that follow the same rules."""

import re
import sqlite3
from contextlib import closing
from itertools import product

import pytest

from game.controller.screens.drill import DrillScreen
from game.controller.screens.progress import ProgressScreen, Tab
from game.engine.campaigns import CAMPAIGNS
from game.engine.drill import DrillAttempt
from game.engine.origin import daily_origin, local_today
from game.solver.proof.patterns import IDEAS, Pattern
from game.storage.catalog import load_origin
from game.storage.files import store_path
from game.view.screen.theme import CONSOLE, Tier
from game.view.terminal import Abilities
from tests.support.fake_screen import BARE, RICH, WALL, FakeScreen, context_of, dealt, screen_of
from tests.support.managers import go_on, manager_after, solve


def progress(tab=Tab.RECORDS, size=(24, 80), abilities=RICH):
    return FakeScreen(ProgressScreen(context_of(dealt(), abilities), tab), size)


def secret(**options):
    """Return the origin of an unassisted game, which is the same in every run."""
    return dealt(None, **options)._replace(seed=3)


def store_win(origin, seconds=30):
    manager = manager_after("" if origin.board else "dig 4 4", origin)
    manager.session.pause()
    manager.session.clock.set(seconds)
    solve(manager, marking=True)
    manager.close()


def store_loss(origin):
    manager_after("resign", origin).close()


def kinds_listed(screen):
    return re.findall(r"^ *>? (\w+ \d+x\d+|Expedition)", "\n".join(screen.lines), re.MULTILINE)


def test_the_last_kind_played_comes_first_fixed_boards_last_and_the_expedition_once():
    store_loss(secret())
    for number in (1, 2, 12):
        store_loss(load_origin(f"expedition{number:02}"))
    store_loss(secret(preset="medium"))
    screen_of(WALL).type("resign")
    screen = progress()
    kinds = [kinds_listed(screen), *(kinds_listed(screen.press("down")) for _ in range(2))]
    assert kinds == [["Classic 16x16"], ["Expedition"], ["Classic 8x8"]]
    assert "0 of 1" in progress().press("up").words
    assert "3x5" in progress(size=(16, 40)).press("up").words


def test_lessons_and_games_left_after_one_move_are_shown_only_to_programs(cli):
    store_win(load_origin("lesson01"))
    manager = manager_after("dig 4 4")
    manager.start(secret(treasures=0))
    go_on(manager, "dig 4 4/mark 0 0/note 0 7/unmark 0 0")
    manager.start_another()
    manager.close()
    assert kinds_listed(progress()) == kinds_listed(progress(Tab.HISTORY)) == ["Minesweeper 8x8"]
    assert re.findall(r"\d+x\d+", cli("scores").out) == ["8x8"]
    assert len(cli("scores --json").json["records"]) == 3
    assert progress().manager.store.coach_report().games == 0


@pytest.mark.parametrize(
    ("treasures", "shown", "hidden"),
    [(0, ["3bv/s", "%"], ["star", "score", "point", "treasure", "★"]), (10, ["150"], ["3bv"])],
)
def test_each_kind_of_game_shows_only_its_own_figures(cli, treasures, shown, hidden):
    store_win(secret(treasures=treasures))
    for text in (progress().words, progress(Tab.HISTORY).words, cli("scores").out):
        assert all(word in text.lower() for word in shown)
        assert not any(word in text.lower() for word in hidden)


def column_above(screen, label):
    """Return the characters and styles above the first baseline that has this label."""
    y = next(y for y, line in enumerate(screen.lines) if label in line.split())
    x = screen.lines[y].index(label)
    return [row[x] for row in screen.cells[:y]]


def test_each_game_in_a_chart_has_its_value_or_its_result_under_its_bar():
    store_win(secret(), seconds=84)
    store_loss(secret())
    store_win(secret(), seconds=36)
    screen = progress(size=(40, 80))
    baselines = [line.split() for line in screen.lines if "lost" in line]
    assert baselines == [["1:24", "lost", "0:36"], ["★★★", "lost", "★★★"]]
    bars = [
        [style for char, style in column_above(screen, label) if char == "█"]
        for label in baselines[0]
    ]
    assert [len(bar) for bar in bars] == [7, 0, 3]
    assert bars[0][0].ink != bars[2][0].ink == screen.colours.title.paper


def test_one_win_makes_no_chart():
    store_win(secret())
    store_loss(secret())
    assert "█" not in progress().words


@pytest.mark.parametrize("size", [(16, 40), (24, 80)])
def test_the_ten_best_times_are_shown_for_each_logic_apart(size):
    store_win(secret(size=(5, 5)), seconds=5)
    for seconds in range(21, 10, -1):
        store_win(secret(size=(5, 5), logic="easy"), seconds + 0.25)
    screen = progress(size=size)
    assert "easy logic" in screen.words
    assert all(f"{place} 0:{10 + place}.25" in screen.words for place in range(1, 11))
    assert "0:21.25" not in screen.words
    screen.press("down")
    assert all(words in screen.words for words in ("any logic", "0:05.00"))
    assert "0:11.25" in screen.press("g").lines[screen.caret[0]]


def test_the_mean_time_is_as_precise_as_the_best():
    store_win(secret(), seconds=2.07)
    store_win(secret(), seconds=2.61)
    assert all(time in progress().words for time in ("0:02.07", "0:02.34"))


@pytest.mark.parametrize("size", [(16, 40), (24, 60), (24, 80)])
def test_long_figures_are_whole_and_apart(size):
    store_win(secret(treasures=0), seconds=3725)
    words = progress(size=size).words
    assert all(f" {text} " in words for text in ("Efficiency", "mean 1:02:05.00", "Top 3BV/s"))


def test_only_the_open_tab_has_a_background():
    screen = progress(Tab.HISTORY)
    assert screen.style_at("History").paper is not None
    assert screen.style_at("Records") == screen.style_at("Coach") == screen.colours.dim


@pytest.mark.parametrize("size", [(16, 40), (24, 80)])
def test_the_coach_says_what_the_selected_pattern_means(size):
    screen = progress(Tab.COACH, size).press("home")
    for pattern in Pattern:
        assert f"{pattern}: {IDEAS[pattern]}" in screen.words
        screen.press("down")


@pytest.mark.parametrize("campaign", CAMPAIGNS, ids=lambda campaign: campaign.name)
def test_a_campaign_shows_the_best_stars_of_each_board(campaign):
    store_win(load_origin(campaign.stages[1].name))
    store_loss(load_origin(campaign.stages[1].name))
    words = progress().words
    assert words.count("★") == 3
    assert f"of {3 * len(campaign.stages)}" in words
    assert f"{campaign.name.title()} 2 lost" in progress(Tab.HISTORY).words


@pytest.mark.parametrize("damage", ["daily = 'soon'", "played = 1e300", "played = 'x'"])
def test_a_damaged_date_breaks_no_page(cli, damage):
    store_win(daily_origin(local_today(), first_try=True))
    with closing(sqlite3.connect(store_path())) as db, db:
        db.execute(f"UPDATE games SET {damage}")
    store_win(secret())
    assert "Classic 8x8" in progress(Tab.HISTORY).words
    assert "Classic 8x8" in cli("--plain", stdin="scores").out
    assert "Streak" in screen_of(WALL).press("n").click("Daily").words


def test_the_printed_odds_of_a_survey_have_its_totals(cli, tmp_path):
    board = tmp_path / "survey.txt"
    rows = "o o o $ $\no o o x o\no x $ $ o\no o o o o"
    board.write_text(f"4 5\n{rows}\nstart 0 0\nrules survey\nsurveyed rows 0 2 cols 4\n")
    lines = [line.split() for line in cli("hint", "--board", board).out.splitlines()]
    assert [line[-1] == "=2" for line in lines[2:6]] == [True, False, True, False]
    assert lines[6] == [".", ".", ".", ".", "=1"]


def test_a_lost_hunt_of_the_expedition_does_not_tell_whether_a_mark_was_right(cli):
    origin = load_origin("expedition01")
    grid = origin.setup.grid
    cells = product(range(grid.rows), range(grid.cols))
    row, col = next(cell for cell in cells if origin.board.is_trap(*cell))
    manager_after(f"mark {row} {col}/resign", origin).close()
    assert cli("scores --json").json["games"][0]["score"] == 5
    assert "5 points" not in progress(Tab.HISTORY).words + cli("scores").out


def test_the_tabs_answer_to_keys_and_clicks():
    screen = progress()
    seen = [screen.press(key).top.tab for key in ("right", "tab", "tab", "left", "g")]
    assert seen == [Tab.HISTORY, Tab.COACH, Tab.RECORDS, Tab.COACH, Tab.HISTORY]
    assert screen.click("Records").top.tab is Tab.RECORDS


def test_a_game_in_the_history_is_replayed_exported_and_retried(cli, tmp_path):
    lost = screen_of(WALL).press("space").type("dig 2 0").session
    store_loss(secret())
    screen = screen_of(dealt()).press("g").click("3x5")
    screen.press("ctrl-e", "ctrl-e")
    exported = [cli("--moves", path, "--json").json for path in tmp_path.glob("*.txt")]
    assert [state["status"] for state in exported] == ["lost", "lost"]
    screen.press("r")
    assert len(screen.stack) == 1
    assert screen.session.position.grid == lost.position.grid
    assert not screen.session.log


def test_a_long_history_scrolls_to_its_oldest_game():
    store_loss(secret(treasures=0))
    for _ in range(12):
        store_loss(secret())
    screen = progress(Tab.HISTORY, (16, 40))
    assert "Minesweeper" not in screen.words
    assert "Minesweeper" in screen.press("end").lines[screen.caret[0]]


def test_the_coach_opens_on_the_weakest_pattern_and_counts_its_drills():
    store = progress().manager.store
    for solved in [True] * 6 + [False] * 3:
        store.add_drill(DrillAttempt(Pattern.ONE_TWO, solved, 2.0))
    store.add_drill(DrillAttempt(Pattern.PAIR, True, 2.0))
    screen = progress(Tab.COACH, abilities=BARE)
    row = screen.lines[screen.caret[0]]
    assert re.search(r"1-2 +=+x+ +67% of 9", row)
    assert row.count("=") == pytest.approx(2 * row.count("x"), abs=2)
    assert isinstance(screen.press("enter").top, DrillScreen)
    assert "60% of 10" in screen.press("i", "escape").words


@pytest.mark.parametrize("is_empty", [True, False])
def test_every_tab_fits_every_window_in_the_symbols_at_hand(is_empty):
    if not is_empty:
        for origin in (secret(), secret(treasures=0), load_origin("expedition01")):
            store_win(origin)
    terminals = [(BARE, "ascii"), (Abilities(Tier.EIGHT, CONSOLE), "cp437"), (RICH, "utf-8")]
    for (abilities, encoding), tab in product(terminals, Tab):
        screen = progress(tab, abilities=abilities)
        for size, _ in product([(10, 30), (16, 40), (24, 80), (55, 200)], range(3)):
            screen.resize(*size).press("down")
            assert not screen.clipped
            text = screen.words
            assert text.encode(encoding, "replace").decode(encoding) == text


def test_the_printed_scores_can_be_spoken(cli):
    store_win(secret())
    store_loss(secret())
    assert re.fullmatch(r"[\w\s,.:%()/-]+", cli("scores").out, re.ASCII)
    assert cli("scores").out in cli("--plain", stdin="scores").out


def test_the_historys_columns_line_up_for_the_fastest_and_the_slowest_games():
    for seconds in (0.001, 0.1, 1, 30, 3725):
        store_win(dealt(size=(5, 5), treasures=0), seconds)
        store_win(dealt(size=(5, 5)), seconds)
    screen = progress(Tab.HISTORY)
    (heading,) = (line for line in screen.lines if "Result" in line)
    rows = [line for line in screen.lines if " won* " in line]
    assert len(rows) == 10
    assert screen.lines[screen.caret[0]] == rows[0]
    for row in rows:
        own = ["Stars", "Score"] if "★" in row else ["3BV/s", "Efficiency"]
        for name in ("Time", *own, "Day"):
            end = heading.index(name) + len(name)
            assert re.fullmatch(r"\S ", row[end - 1 : end + 1])
    narrow = progress(Tab.HISTORY, (24, 40))
    assert len({line.rindex("★") for line in narrow.lines if "★" in line}) == 1
