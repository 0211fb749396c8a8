"""What a page reports of a script's error, as the log writes it."""

from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.test import Client

from games import limits
from games.guests.identity import new_token
from manita.server.logs import RedactingFormatter
from tests.clock import clock

PHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_0 like Mac OS X) Version/15.0 Mobile/15E148"


@pytest.fixture
def report(caplog, monkeypatch):
    """Send one as a page with no cookies would, and return its status and what was logged."""
    monkeypatch.setattr(limits.REPORTS_AN_IP, "_buckets", {})

    def report(ip="10.0.0.1", **fields):
        caplog.clear()
        headers = {"User-Agent": PHONE, "Sec-Fetch-Dest": "empty"}
        answer = Client(enforce_csrf_checks=True, headers=headers, REMOTE_ADDR=ip).post(
            "/script-errors/", urlencode(fields), "application/x-www-form-urlencoded"
        )
        assert not answer.cookies
        ours = (each for each in caplog.records if each.name.startswith("manita"))
        return answer.status_code, "\n".join(map(RedactingFormatter().format, ours))

    return report


def test_it_is_one_line_with_the_release_the_browser_and_the_place(report):
    where = "/static/bundles/table.0123456789ab.js:1:2345"
    status, line = report(release="abcdef012345", error="TypeError: x\nERROR forged", where=where)
    for part in ("abcdef012345", settings.RELEASE, PHONE, where, "TypeError: x ERROR forged"):
        assert part in line
    assert (status, line.count("\n")) == (204, 0)


def test_it_holds_no_token_card_or_link_whatever_is_sent(report):
    token = new_token()
    secrets = f"{token} 7o take 5e-6e-7e /t/{'s' * 20}/ /j/HJLM/?k=0123456789abcdef"
    for error in (secrets, "word " * 56 + token):
        _status, line = report(error=error, where=secrets, release=token)
        assert not [
            each for each in (token[:15], "7o", "5e-", "sssss", "HJLM", "k=0") if each in line
        ]


def test_reports_are_limited_in_size_and_rate(report):
    assert len(report(error="word " * 600)[1]) < 700
    assert report(error="a" * limits.LARGEST_REPORT) == (413, "")
    assert [report()[0] for _ in range(5)] == [204] * 4 + [429]
    assert (report()[1], report(ip="10.0.0.2")[0]) == ("", 204)
    clock.move(minutes=1)
    assert report()[0] == 204
