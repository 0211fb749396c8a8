"""The same guest in another browser."""

import logging
import re

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client

from games.guests.identity import COOKIE, find_guest
from games.guests.models import Browser, Guest, SignInLink
from games.records.merging import COLUMNS
from games.records.results import Record, friends, records
from games.tables import joining
from games.tables.models import Stage
from games.tables.reading import load
from manita.server.logs import RedactingFormatter
from tests.clock import clock
from tests.daily import next_deal, resign
from tests.tables import fields, new_guest, seat, url

from .steps import attribute, said


def make_link(client):
    known = re.search(r'name="replaces" value="(\d+)"', client.get("/me/link/").text)
    page = client.post("/me/link/", {"replaces": known[1]} if known else {}, follow=True).text
    return re.search(r'data-sign-in-link="http://testserver(.*?)"', page)[1]


def who(client):
    return find_guest(client.cookies[COOKIE].value).pk


def signed_in(link):
    browser = Client()
    browser.post(link)
    return browser


def test_a_second_browser_is_the_same_guest_and_the_first_goes_on(ana, beto):
    ana.client.post("/name/", {"name": "Ñoño"})
    table, link, phone = seat(ana, beto), make_link(ana.client), Client()
    asked = phone.get(link)
    assert (ana.alias in asked.text, "Are you Ñoño?" in asked.text) == (False, True)
    assert who(phone) != ana.pk  # looking is not enough
    phone.post(link)
    assert who(phone) == who(ana.client) == who(signed_in(link)) == ana.pk
    assert phone.cookies[COOKIE].value != ana.token
    assert "Ñoño" in phone.get("/me/").text
    assert phone.post(url(table), fields(table, "resign")).status_code == 302
    assert table.hand.slug in ana.client.get("/me/").text


def test_the_key_is_not_stored_logged_or_passed_on(ana):
    link = make_link(ana.client)
    key, phone = link.split("/")[2], signed_in(link)
    rows = [row for model in apps.get_models() for row in model.objects.all()]
    stored = serializers.serialize("json", rows)
    assert ana.pk in stored
    assert not any(secret in stored for secret in (key, phone.cookies[COOKIE].value))
    fault = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (link,)})
    assert RedactingFormatter().format(fault).endswith("/k/*/")
    assert Client().get(link).headers["Referrer-Policy"] == "strict-origin"
    assert Client(enforce_csrf_checks=True).post(link).status_code == 400


def test_replacing_it_voids_the_old_one_but_reloading_does_not(ana):
    old = make_link(ana.client)
    assert old in ana.client.post("/me/link/", follow=True).text
    phone, laptop = signed_in(old), signed_in(old)
    new = make_link(phone)
    assert {Client().get(old).status_code, Client().post(old).status_code} == {410}
    assert who(laptop) == who(signed_in(new)) == ana.pk


@pytest.mark.parametrize("asker", [0, 2], ids=["the first", "a later one"])
def test_any_browser_signs_out_all_the_others_and_keeps_everything(ana, beto, asker):
    ana.client.post("/name/", {"name": "Ana"})
    ana.client.post("/preferences/large-print/", {"large_print": ""})
    resign(ana, next_deal(ana))
    resign(beto, seat(ana, beto))
    table, link = seat(ana, beto), make_link(ana.client)
    others = [ana.client, signed_in(link), signed_in(link)]
    mine = others.pop(asker)
    clock.move(days=2)
    mine.get("/me/")  # which says that it has signed in
    record = said(mine.get("/me/"))
    assert "Sign out 2 other browsers" in mine.get("/me/link/").text
    for _tap in range(2):
        after = mine.post("/me/sign-out-others/", follow=True)

    assert said(mine.get("/me/")) == record
    assert Guest.objects.get(pk=who(mine)).large_print
    assert "Sign out" not in after.text
    assert [(f.name, f.record) for f in friends(beto)] == [("Ana", (0, 0, 1))]
    for other in others:
        assert "was signed out from another" in other.get(url(table)).text
        assert url(table) not in other.get("/").text
        assert ana.alias not in other.get("/me/").text
        assert other.get(url(table)).status_code == 403
        assert other.post(url(table), fields(table, "resign")).status_code == 403
        assert other.post(link).status_code == 410
        other.post("/me/sign-out-others/"), other.post("/me/forget/")
    assert load(pk=table.id).host_id == who(mine)
    assert mine.post(url(table), fields(table, "resign")).status_code == 302
    assert who(signed_in(attribute(after, "data-sign-in-link"))) == who(mine)


@pytest.mark.parametrize("path", ["/preferences/", "/name/", "/me/forget/", "/me/sign-out-others/"])
def test_a_page_from_before_a_signing_out_is_not_told_that_it_worked(ana, path):
    signed_in(make_link(ana.client)).post("/me/sign-out-others/")
    form = {"faces": "french", "sort": "suit", "name": "Ana"}
    ana.client.get("/me/", headers={"X-Requested-With": "fetch"})  # an open page renews itself
    for headers in ({"Accept": "text/plain"}, {"Accept": "text/plain"}, {}):
        refused = ana.client.post(path, form, headers=headers)
        assert (refused.status_code, "was signed out" in refused.text) == (403, True)
    assert Guest.objects.count() == 1
    assert ana.client.post(path, form).status_code == 302  # now that a page has said so


def test_a_link_survives_a_chat(ana):
    link = make_link(ana.client)
    for mangled in (link.upper(), link + ").", link[:-1]):
        assert ana.alias in Client().get(mangled, follow=True).text
    assert "incomplete" in Client().get(link[:-5] + "/").text


def test_a_browser_with_its_own_record_is_asked_and_loses_nothing(ana, beto):
    other = new_guest(name="Anita")
    resign(beto, seat(ana, beto))
    resign(other, seat(other, beto))
    first_go = resign(other, next_deal(other))
    next_deal(ana)
    playing, watched = seat(other, beto), seat(beto, new_guest())
    joining.watch(table=watched, guest=other)
    joining.watch(table=playing, guest=ana)
    assert [len(friends(guest)) for guest in (ana, beto)] == [1, 2]
    its_link, link = make_link(other.client), make_link(ana.client)
    its_tablet = signed_in(its_link)

    assert "It has 2 finished hands" in other.client.post(link).text
    assert who(other.client) == other.pk
    other.client.post(link, {"join": "yes"})
    assert {who(each) for each in (other.client, its_tablet, signed_in(its_link))} == {ana.pk}
    assert (records(ana)[""], records(ana)["hard"]) == (Record(1, 0, 1), Record(0, 0, 1))
    assert [(f.name, f.record) for f in friends(beto)] == [("Anita", (1, 0, 1))]
    assert 'data-streak="1"' in ana.client.get("/me/").text
    assert first_go.hand.slug in ana.client.get("/daily/").text
    assert next_deal(ana).hand.daily.number == 2
    assert load(pk=watched.id).watcher_for(ana.pk)
    now = load(pk=playing.id)
    assert (now.stage, now.host_id, now.watchers) == (Stage.PLAYING, ana.pk, ())
    assert now.revision > playing.revision
    resign(ana, playing)
    assert records(ana)[""] == Record(1, 0, 2)


def test_two_browsers_that_are_playing_each_other_finish_first(ana, beto):
    table, link = seat(ana, beto), make_link(ana.client)
    assert beto.client.post(link, {"join": "yes"}).status_code == 409
    assert who(beto.client) == beto.pk
    resign(beto, table)
    beto.client.post(link, {"join": "yes"})
    assert (records(ana)[""], len(friends(ana))) == (Record(1, 0, 0), 0)
    assert table.hand.slug in beto.client.get("/me/").text


@pytest.mark.parametrize("asker", [0, 1])
def test_forgetting_me_in_either_browser_covers_both(ana, asker):
    resign(ana, next_deal(ana))
    link = make_link(ana.client)
    browsers = (ana.client, signed_in(link))
    browsers[asker].post("/me/forget/")
    assert not any(model.objects.exists() for model in (Guest, Browser, SignInLink))
    assert Client().post(link).status_code == 410
    assert not any('href="/r/' in browser.get("/me/").text for browser in browsers)


def test_a_second_tap_and_another_language_show_the_same_link(ana):
    taps = [ana.client.post("/me/link/", follow=True) for _ in range(2)]
    pages = [*taps, ana.client.get("/me/link/?lang=es")]
    (link,) = {attribute(page, "data-sign-in-link").removesuffix("?hl=es") for page in pages}
    phone = signed_in(link)
    assert who(phone) == ana.pk
    assert attribute(phone.get("/me/link/"), "data-sign-in-link") is None


def test_the_link_can_be_pasted_in_the_box_for_a_code(ana):
    link = make_link(ana.client)
    assert Client().post("/j/", {"code": f" Mira: https://manita.example{link}. "}).url == link


def test_forgetting_me_in_a_second_browser_gives_the_first_another_name(each_database):
    first = Client()
    first.post("/name/", {"name": "Ana"})
    alias = Guest.objects.get().alias
    signed_in(make_link(first)).post("/me/forget/")
    page = first.get("/me/").text
    assert alias not in page
    first.post("/name/", {"name": "Otra"})
    assert Guest.objects.get().alias in page


def test_a_merge_knows_every_column_that_names_a_guest():
    naming = (each for each in Guest._meta.get_fields(include_hidden=True) if each.is_relation)
    columns = {(each.related_model, each.field.name) for each in naming}
    ours = {(model, column) for model, column in columns if model._meta.app_label == "games"}
    assert ours == {(model, column) for model, column, _ in COLUMNS}
