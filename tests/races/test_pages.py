"""Requests that cross get a page or a plain refusal, and never make the site seem to be down."""

from functools import partial

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator

from games.guests.models import Guest
from games.records import browsers
from games.records.results import Record, records
from manita.gateway.health import with_health_check
from tests.lobby.test_signing_in import who
from tests.tables import act, new_guest, seat

from .racing import after_each_statement, may_lock


def health():
    request = HttpCommunicator(with_health_check(None), "GET", "/healthz")
    return async_to_sync(request.get_response)(timeout=15)["status"]


def pauses_in(request):
    """The points just before and after each of the first two statements that lock or write.

    By then a request holds all of its locks, and so the other can only wait for it.
    """
    writes = []

    def note(number, sql):
        if may_lock(sql):
            writes.append(number)

    with after_each_statement(note):
        request()
    return sorted({number - before for number in writes[:2] for before in (0, 1)})


def cross(racer, scene):
    """Race a scene's two requests, each way round and at each pause, in a new scene every time."""
    for first, second in ((0, 1), (1, 0)):
        for pause in pauses_in(scene()[first]):
            *requests, check = scene()
            responses = racer.race(requests[first], requests[second], pause)
            assert racer.errors == []
            check(*(responses[index].status_code for index in (first, second)))
    assert health() == 200


def post(guest, path, form=None):
    return partial(guest.client.post, path, form)


def test_a_write_that_loses_a_race_is_refused_and_is_no_outage(each_database, ana, monkeypatch):
    # With the guest's row never stored, only the foreign key can tell that they have gone.
    monkeypatch.setattr("games.tables.lifecycle.lock_guest", lambda guest: None)
    Guest.objects.all().delete()
    response = ana.client.post("/lesson/")
    assert (response.status_code, "at that same moment" in response.text) == (409, True)
    assert health() == 200


def test_two_browsers_use_each_others_private_link(postgres, racer):
    def scene():
        ana, beto = new_guest(), new_guest()
        act(ana, seat(ana, beto), "resign")
        anas, betos = (f"/k/{browsers.issue(guest=each, replaces='')}/" for each in (ana, beto))

        def check(*statuses):
            assert sorted(statuses) in ([302, 302], [302, 409])
            left = Guest.objects.get(pk__in=[ana.pk, beto.pk])
            assert who(ana.client) == who(beto.client) == left.pk

        return post(ana, betos, {"join": "yes"}), post(beto, anas, {"join": "yes"}), check

    cross(racer, scene)


@pytest.mark.parametrize("reader", [0, 1], ids=["by themselves", "by a friend"])
def test_a_guest_is_forgotten_while_their_hands_are_counted(postgres, racer, reader):
    def scene():
        ana, beto = guests = new_guest(), new_guest()
        act(ana, seat(ana, beto), "resign")

        def check(read, forgot):
            assert (read, forgot) == (200, 302)
            assert not Guest.objects.filter(pk=ana.pk).exists()
            assert records(beto)[""] == Record(1, 0, 0)

        return partial(guests[reader].client.get, "/me/friends/"), post(ana, "/me/forget/"), check

    cross(racer, scene)
