import json
import signal
import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine

from digest.config.settings import Config
from digest.operate.watch import last_due, plan
from tests.support.fiction import abstracts, dump
from tests.support.home import files_of
from tests.support.servers import free_port


def test_status_tells_a_quiet_day_from_a_failed_one_and_from_none(home):
    home.run()
    assert "found nothing new" in home.text("status")
    assert " quiet " in home.call("status").stdout
    home.write("inbox/bad.txt", b"")
    home.run(status=1)
    assert "inbox/bad.txt is empty" in home.text("status")
    assert "bad.txt: is empty" in home.call("status").stdout
    assert not any(
        str(home.root).encode() in data for data in (files_of(home.public) | files_of(home.archive)).values()
    )
    with time_machine.travel(datetime.now(UTC) + timedelta(days=3)):
        assert json.loads(home.call("status", "--json").stdout)["stale"]


def test_doctor_passes_a_new_home_and_says_what_to_set(home):
    home.call("init")
    assert "set [site] url" in home.call("doctor").stdout


def test_doctor_names_each_problem(home, web):
    home.configure(
        f'[site]\nurl = "{web.url}"\n[[sources]]\ntype = "url"\nurl = "{web.url}/gone"\n'
        f'[mail]\nhost = "127.0.0.1"\nport = {free_port()}\nsender = "a@example.org"\n[[readers]]\nname = '
        '"lab"\nlikes = "no.bib"'
    )
    home.write("inbox/bad.txt", b"")
    report = home.call("doctor", status=1).stdout
    for finding in (
        "inbox: inbox/bad.txt: is empty",
        "HTTP 404",
        "nothing listens",
        "no.bib",
        "does not serve this digest",
    ):
        assert finding in report


@pytest.mark.parametrize("start", ["2026-03-27", "2026-10-23"])
@pytest.mark.parametrize("at", ["7:00", "02:30"])
def test_a_daily_time_comes_once_a_day_across_a_clock_change(start, at):
    zone, runs = ZoneInfo("Europe/Berlin"), []
    config = Config.model_validate({"timezone": "Europe/Berlin", "watch": {"at": at}})
    with time_machine.travel(datetime.fromisoformat(start).replace(tzinfo=ZoneInfo("UTC")), tick=False) as clock:
        scheduler = plan(config, lambda: runs.append(datetime.now(zone)))
        for _ in range(5 * 48 - 2):
            clock.shift(timedelta(minutes=30))
            scheduler.run_pending()
        assert len(runs) == len({run.date() for run in runs}) == 5
        assert sum(f"{run:%H:%M}" == at.zfill(5) for run in runs) >= 4  # 02:30 does not exist on one spring day
        clock.shift(timedelta(days=3))  # the machine slept
        scheduler.run_pending()
        scheduler.run_pending()
        assert len(runs) == 6


def test_the_last_due_time_is_in_the_named_zone():
    config = Config.model_validate({"timezone": "Asia/Tokyo", "watch": {"at": ["07:00", "19:00"]}})
    assert last_due(config, datetime(2026, 1, 5, 21, tzinfo=UTC)) == datetime(2026, 1, 5, 10, tzinfo=UTC)


def test_watch_catches_up_outlives_a_failed_run_and_stops_on_sigterm(home):
    home.configure("[watch]\nevery_minutes = 0.02")
    home.write("inbox/a.txt", b"")
    with home.spawn("watch") as watch:
        try:
            assert any("The run failed" in line for line in watch.stderr)
            home.write("inbox/a.txt", dump(abstracts(2)))
            deadline = time.monotonic() + 120
            while not home.papers() and time.monotonic() < deadline:
                time.sleep(0.3)
        finally:
            watch.send_signal(signal.SIGTERM)
        assert "Stopped." in watch.communicate(timeout=60)[1]
    assert (watch.returncode, len(home.papers())) == (0, 2)
