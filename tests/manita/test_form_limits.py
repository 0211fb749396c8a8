"""Nobody can make the site keep things without end."""

import pytest
from django.apps import apps
from django.test import Client

from games import limits
from games.guests.models import Guest
from games.tables.models import HandRow
from games.tables.reading import load
from tests.limits import allow_only
from tests.lobby.steps import host, invitation
from tests.tables import act, fields, gather, url


def test_a_browser_gets_only_so_many_hands_and_can_finish_the_one_it_has(ana, beto, monkeypatch):
    def post(guest, do):
        return guest.client.post(url(table), fields(load(pk=table.id), do))

    allow_only(monkeypatch, "FORMS_A_BROWSER", 3)
    allow_only(monkeypatch, "FORMS_AN_IP", 4)
    table = gather(ana, "easy")
    statuses = [post(ana, do).status_code for do in ("resign", " rematch ") * 5]
    assert statuses[:8] == [302] * 7 + [429]
    in_another_field = {**fields(load(pk=table.id), ""), "card": "rematch"}
    assert ana.client.post(url(table), in_another_field).status_code == 429
    assert (HandRow.objects.count(), HandRow.objects.filter(ending="").count()) == (4, 0)
    assert "Espera un minuto" in ana.client.post("/play/computer/?lang=es").text
    saving = ana.client.post("/preferences/?lang=es", headers={"Accept": "text/plain"})
    assert (saving.status_code, saving["Content-Type"][:10]) == (429, "text/plain")
    assert "Espera un minuto" in saving.text
    assert beto.client.post("/play/computer/").status_code == 302


def test_new_cookies_do_not_escape_the_limit_on_a_network(db, monkeypatch):
    def rename(ip):
        return Client().post("/name/", {"name": "Chela"}, REMOTE_ADDR=ip).status_code

    allow_only(monkeypatch, "FORMS_AN_IP", 2)
    assert [rename("192.0.2.1") for _ in range(3)] == [302, 302, 429]
    assert rename("192.0.2.2") == 302
    assert Guest.objects.count() == 3


def test_a_socket_counts_against_the_same_limit_of_six_hundred(site, ana):
    table = act(ana, gather(ana, "easy"), "resign")
    for _ in range(598):
        limits.count_form(ana.token, "192.0.2.1")
    page, refusals = site.connect(url(table), ana), []
    for _ in range(3):
        page.send({"do": "rematch", "hand": "?"})  # so that each gets an answer
        refusals.append(page.next("refusal"))
    assert ["Wait a minute" in refusal for refusal in refusals] == [False, False, True]
    assert ana.client.post("/play/computer/").status_code == 429


@pytest.mark.parametrize("method", ["get", "head"])
def test_reading_pages_stores_nothing(ana, beto, method):
    def rows():
        return {model: model.objects.count() for model in apps.get_models()}

    ended = act(ana, gather(ana, beto), "resign")
    paths = ["/", "/daily/", "/puzzles/", "/me/", "/me/link/", "/preferences/", "/tournaments/"]
    paths += [url(ended), f"/r/{ended.hand.slug}/", invitation(host(ana))[1]]
    before = rows()
    for path in paths:
        assert getattr(Client(), method)(path, follow=True).status_code in (200, 405), path
    assert rows() == before


def test_a_reached_limit_stops_nobody_from_leaving_or_protecting_themselves(ana, monkeypatch):
    table = host(ana)
    allow_only(monkeypatch, "FORMS_AN_IP", 0)
    assert ana.client.post("/play/computer/").status_code == 429
    for path in (f"{url(table)}cancel/", "/me/sign-out-others/", "/me/forget/"):
        assert ana.client.post(path).status_code == 302
