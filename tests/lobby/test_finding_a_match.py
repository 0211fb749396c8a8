"""Being matched with a stranger."""

from django.db import IntegrityError

from games.conquian import HouseRules
from games.tables.models import WAITING, Stage, TableRow
from games.tables.reading import load
from lobby.strangers import seeking
from tests.clock import clock
from tests.tables import fields, new_guest, url

from .steps import find_match, host, said, seated


def test_two_guests_at_one_address_meet_at_a_plain_table_whatever_their_house_rules():
    first, second = new_guest(hand_size=8, cambio=True), new_guest(card_shark=True)
    assert find_match(first).stage in WAITING
    table = find_match(second)
    assert (seated(table), table.rules) == ([first.pk, second.pk], HouseRules())
    assert table.has_clock


def test_looking_in_two_tabs_is_one_wait(ana):
    table = find_match(ana)
    assert find_match(ana).id == table.id
    assert seated(table) == [ana.pk]


def test_looking_in_the_middle_of_a_hand_with_a_stranger_leads_back_to_it(ana, beto):
    table = find_match(ana)
    assert find_match(beto).id == find_match(beto).id == table.id
    clock.move(minutes=1)
    table = find_match(beto)
    assert TableRow.objects.count() == 1
    assert "Finish this hand, or resign" in said(beto.client.get(url(table)))

    beto.client.post(url(table), fields(table, "resign"))
    assert find_match(beto).stage in WAITING


def test_nobody_is_matched_with_a_guest_who_has_vanished(ana, beto):
    deserted = find_match(ana)
    clock.move(seconds=30)
    assert seated(find_match(beto)) == [beto.pk]
    assert "This table has closed" in said(ana.client.get(url(deserted)))


def test_nobody_is_matched_with_a_cancelled_wait_or_a_hosted_table(ana, beto):
    table = find_match(ana)
    assert ana.client.post(f"{url(table)}cancel/").url == "/"
    assert load(pk=table.id).stage == Stage.CANCELLED
    host(ana, listed=True)
    assert seated(find_match(beto)) == [beto.pk]


def test_a_fault_that_is_no_race_is_not_tried_for_ever(ana, monkeypatch):
    def fail(guest):
        tries.append(guest)
        assert len(tries) < 100
        raise IntegrityError

    tries = []
    monkeypatch.setattr(seeking, "_wait", fail)
    assert ana.client.post("/play/match/").status_code == 503
