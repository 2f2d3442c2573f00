"""The daily turns at the player's midnight. Only POSIX can change a program's time zone."""

import time
from contextlib import closing
from datetime import datetime

import pytest

from game.engine.origin import daily_origin, local_today, time_until_tomorrow
from game.model.setup import Rules
from tests.support.fake_screen import dealt, screen_of
from tests.support.games import winning_moves
from tests.support.managers import go_on, manager_after, win

# These are spelled out, so that they need no database of time zones.
LOS_ANGELES = "PST8PDT,M3.2.0,M11.1.0"
AUCKLAND = "NZST-12NZDT,M9.5.0,M4.1.0/3"
HAVANA = "CST5CDT,M3.2.0/0,M11.1.0/1"  # its clocks change at midnight


@pytest.fixture
def it_is(monkeypatch):
    """A function that sets the time zone, and the local time in it."""
    with monkeypatch.context() as patch:

        def set_time(zone, local_time):
            patch.setenv("TZ", zone)
            time.tzset()
            now = datetime.fromisoformat(local_time).timestamp()
            patch.setattr(time, "time", lambda: now)

        yield set_time
    time.tzset()


def daily(day=None):
    manager = manager_after("")
    manager.start_daily(day=day)
    return manager


def streak():
    with closing(manager_after("")) as manager:
        return manager.store.daily_standing(local_today(), Rules.CLASSIC).streak


# By UTC, each pair of times is on one day, or two days apart.
@pytest.mark.parametrize(
    ("zone", "first", "second"),
    [
        (LOS_ANGELES, "15:30", "21:00"),
        (LOS_ANGELES, "21:00", "15:30"),
        (AUCKLAND, "21:00", "08:00"),
        (AUCKLAND, "08:00", "21:00"),
    ],
)
def test_wins_on_two_days_running_are_a_streak_of_two(it_is, zone, first, second):
    for local_time in (f"2026-01-10 {first}", f"2026-01-11 {second}"):
        it_is(zone, local_time)
        win(daily())
    assert streak() == 2


@pytest.mark.parametrize(("moves", "days"), [("", 1), ("mark 0 0", 1), ("resign", 0), ("hint", 0)])
def test_a_streak_lasts_only_while_todays_daily_can_still_be_won(it_is, moves, days):
    it_is(LOS_ANGELES, "2026-01-10 12:00")
    win(daily())
    it_is(LOS_ANGELES, "2026-01-11 12:00")
    with closing(daily()) as manager:
        go_on(manager, moves)
    assert streak() == days


def test_the_countdown_on_a_dailys_ending_keeps_time(it_is):
    it_is(LOS_ANGELES, "2026-01-10 22:00")
    screen = screen_of(dealt())
    screen.manager.start_daily()
    assert "in 2 hours." in screen.press().type("resign").words
    it_is(LOS_ANGELES, "2026-01-10 23:59")
    assert "in 1 minute." in screen.press().words


def test_a_daily_that_is_still_to_come_is_refused_to_a_person(it_is, cli):
    it_is(LOS_ANGELES, "2026-01-10 22:00")
    assert "still to come" in cli("--quiet --daily 2026-01-11", stdin="mark 0 0").refusal
    assert cli("--daily 2026-01-11 --moves - --json").json["status"] == "playing"


@pytest.mark.parametrize("digs", [0, 1])
@pytest.mark.parametrize("way", ["calendar", "option"])
def test_a_try_that_crosses_midnight_goes_on_and_counts_for_the_day_it_began(it_is, cli, way, digs):
    it_is(LOS_ANGELES, "2026-01-10 23:58")
    with closing(daily()) as manager:
        moves = winning_moves(manager.session)
        go_on(manager, "/".join(moves[:digs]))
    it_is(LOS_ANGELES, "2026-01-11 00:03")
    if way == "calendar":
        win(daily("2026-01-10"))
    else:
        cli("--quiet --daily 2026-01-10", stdin="\n".join(moves[digs:]))
    assert streak() == 1
    win(daily())
    assert streak() == 2


def test_a_streak_stored_under_utc_dates_goes_on(it_is):
    it_is(LOS_ANGELES, "2026-01-10 21:00")
    for utc_day in ("2026-01-10", "2026-01-11"):  # last night's, and tonight's
        win(manager_after("", daily_origin(utc_day, first_try=True)))
    it_is(LOS_ANGELES, "2026-01-11 21:00")
    with closing(daily()) as manager:
        assert (manager.session.position.status, streak()) == ("won", 2)
    it_is(LOS_ANGELES, "2026-01-12 21:00")
    win(daily())
    assert streak() == 3


def test_a_finished_daily_opens_on_its_result_and_changes_no_figure(cli, it_is):
    it_is(AUCKLAND, "2026-01-10 12:00")
    win(daily())
    with closing(manager_after("dig 4 4")) as manager:
        before = cli("scores --json").json
        manager.start_daily()
        assert (manager.session.position.status, manager.session.assisted) == ("won", False)
        manager.retry()
        assert manager.session.assisted
    assert cli("scores --json").json == before


def test_another_day_is_practice(it_is):
    it_is(AUCKLAND, "2026-01-10 12:00")
    daily("2026-01-08").close()
    win(daily("2026-01-09"))
    win(daily("2026-01-10"))
    with closing(manager_after("")) as manager:
        assert manager.store.days_won(Rules.CLASSIC) == {"2026-01-10"}
        assert manager.store.days_tried(Rules.CLASSIC) == {"2026-01-09", "2026-01-10"}
        assert manager.store.days_tried(Rules.HUNT) == set()


@pytest.mark.parametrize(
    ("zone", "local_time", "hours"),
    [
        (AUCKLAND, "2026-01-10 22:30", 1.5),
        (LOS_ANGELES, "2026-03-08 00:00", 23),
        (LOS_ANGELES, "2026-11-01 00:00", 25),
        (HAVANA, "2026-03-07 22:00", 2),
        (HAVANA, "2026-10-31 22:00", 2),
    ],
)
def test_the_time_until_tomorrow_allows_for_a_change_of_clocks(it_is, zone, local_time, hours):
    it_is(zone, local_time)
    assert time_until_tomorrow() == hours * 3600
