"""A script's request that has lost its cookies must not replace them."""

import pytest
from django.test import Client

from games.guests.identity import COOKIE
from tests.tables import seat, url

FROM_SCRIPTS = [
    {"X-Requested-With": "fetch"},
    {"Accept": "text/plain"},
    {"Accept": "*/*", "Sec-Fetch-Dest": "empty"},
]


@pytest.mark.parametrize("headers", FROM_SCRIPTS)
def test_no_answer_to_a_script_sets_a_cookie(ana, beto, headers):
    safari = Client(enforce_csrf_checks=True, headers=headers)
    answers = [safari.get(path) for path in ("/", "/rules/", "/me/", url(seat(ana, beto)))]
    answers += [safari.post(path, {"name": "Ana"}) for path in ("/name/", "/preferences/")]
    assert not any(answer.cookies for answer in answers)
    assert "Not saved" in answers[-1].text


def test_a_new_guests_page_is_not_passed_off_as_the_readers(db):
    script = Client(headers={"X-Requested-With": "fetch"})
    assert [script.get(path).status_code for path in ("/me/", "/rules/")] == [403, 200]


def test_a_page_that_is_opened_gets_its_guest(db):
    opened = Client().get("/", headers={"Accept": "text/html", "Sec-Fetch-Dest": "document"})
    assert COOKIE in opened.cookies
