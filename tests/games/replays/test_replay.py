"""Finished hands: what a replay shows and tells, and the seal."""

import hashlib
import re
import subprocess

import pytest

from games.conquian import Act, HouseRules
from games.policies import Kind
from games.tables import joining, leaving
from games.tables.models import HandRow
from games.tables.reading import load
from games.text.cards import card_name
from tests.games.conquian.positions import RECORDED
from tests.replays import go_away, lines, played_out, replay_url, resign, seat_all, text_of
from tests.servers import need
from tests.sockets import cards_in
from tests.tables import fields, new_guest, play, seat, seat_recorded, url

HAND = RECORDED[0]


def test_a_hand_in_play_has_no_replay(ana, beto):
    table = seat(ana, beto)
    for path in (replay_url(table), replay_url(table) + "steps/", f"/r/{table.slug}/"):
        assert ana.client.get(path).status_code == 404


def test_a_replay_shows_every_card_and_nothing_of_the_next_hand(ana, beto):
    table, stranger = seat_recorded(ana, beto, HAND, None), new_guest()

    def page(move):
        text = stranger.client.get(replay_url(table), {"move": move}).text
        return re.sub(r'(token|once)" value=".*?"', "", text)

    before = [page(0), page(46)]
    for guest in (ana, beto):
        guest.client.post(url(table), fields(table, "rematch"))
    assert load(pk=table.id).hand.number == 2
    assert [page(0), page(46)] == before
    assert len(cards_in(before[0])) == 40
    assert table.slug not in before[0]
    assert "La Sirena Alegre won" in before[1]


@pytest.mark.parametrize(("asked", "shown"), [("-3", 0), ("x", 0), ("9" * 5000, 0), ("99", 46)])
def test_a_step_that_does_not_exist_shows_one_that_does(ana, beto, asked, shown):
    page = new_guest().client.get(replay_url(seat_recorded(ana, beto, HAND, None)), {"move": asked})
    assert f'data-version="{shown}"' in page.text


def test_the_seal_is_shown_from_the_deal_and_checks_out_at_the_end(ana, beto):
    table = seat(ana, beto)
    during = beto.client.get(url(table)).text
    seal = re.search(r'data-seal="(\w+)"', during)[1]
    assert HandRow.objects.get().salt not in during

    after = ana.client.post(url(table), fields(table, "resign"), follow=True).text
    text = re.search(r'data-seal-text="([^"]+)"', after)[1]
    salt, *deck = text.split(" ")
    assert hashlib.sha256(text.encode()).hexdigest() == seal
    assert len(bytes.fromhex(salt)) >= 16
    assert set(deck[:10]) == set(map(str, table.hand.state.hands[0]))
    assert deck[21:] == list(map(str, table.hand.state.stock))

    need("sha256sum")
    command = re.search(r"<code>(printf .+?)</code>", after)[1]
    assert subprocess.check_output(command, shell=True, text=True).startswith(seal)


def test_the_steps_that_a_script_fetches_are_those_of_the_plain_pages(ana, beto):
    path = replay_url(seat_recorded(ana, beto, HAND, None))
    for move in (0, 20, 46):
        step = ana.client.get(path + "steps/", {"move": move}).json()[str(move)]
        assert f'data-version="{move}"' in step
        assert step in ana.client.get(path, {"move": move}).text
    for move in (-1, 99):
        assert ana.client.get(path + "steps/", {"move": move}).json() == {}


def test_the_other_language_keeps_the_place(ana, beto):
    path = replay_url(seat_recorded(ana, beto, HAND, None))
    page = ana.client.get(path, {"move": 20}).text
    link = re.search(r'href="([^"]+)" lang="es"', page)[1].replace("&amp;", "&")
    spanish = ana.client.get(path + link, follow=True).text
    assert 'data-version="20"' in spanish
    assert "5 de espadas" in text_of(spanish, "said")


def test_a_resignation_has_its_line(ana, beto):
    table = resign(seat_recorded(ana, beto, HAND, 6), beto)
    assert lines(ana, table)[6].endswith("El Gallo Valiente resigned.")
    assert lines(beto, table)[6].endswith("You resigned.")
    assert "resigned" not in " ".join(lines(ana, table)[:6])


@pytest.mark.parametrize("players", [2, 4])
def test_every_secret_is_told_with_its_cards(db, players):
    guests = [new_guest(name=name) for name in ("Ana", "Beto", "Caro", "Dani")[:players]]
    rules = HouseRules(8, card_shark=True, cambio=True, players=players)
    table = seat_all(guests, rules, leader=1)
    for _ in guests:
        table = play(table, f"give {table.hand.state.hands[table.hand.state.mover][0]}")
    table = play(table, f"swap {table.hand.state.hands[0][0]}", "pass")
    table = played_out(play(table, "peek"))

    told, secrets = lines(guests[0], table), set()
    for event in table.hand.state.history:
        if event.act in (Act.GIVE, Act.RECEIVE, Act.SWAP, Act.PEEK):
            who = guests[table.hand.position_of(event.player)]
            cards = ".*".join(card_name(card) for card in (event.card, event.drawn) if card)
            name = "You" if who is guests[0] else who.name
            assert re.search(f"{name} [^.]*{cards}", told[event.move])
            secrets.add(event.act)
    assert len(secrets) == 4


@pytest.mark.parametrize("players", [3, 4])
def test_a_claim_and_a_resignation_name_their_players_though_the_rest_play_on(db, players):
    aliases = ("La Luna Alegre", "El Sol Valiente", "La Rana Alegre", "El Gallo Valiente")
    guests = [new_guest(alias=alias) for alias in aliases[:players]]
    table = seat_all(guests, HouseRules(8, players=players), kind=Kind.LISTED, leader=1)
    table = go_away(play(table, "pass"), guests[2])
    table = leaving.claim(table=table, guest_id=guests[0].pk, turn=table.hand.turn)
    table = played_out(resign(play(table, "pass"), guests[1]))

    told = lines(guests[0], table)
    assert told[1].startswith("El Sol Valiente passed")
    assert told[1].endswith("La Rana Alegre ran out of time.")
    assert told[2].startswith("The stand-in for La Rana Alegre passed")
    assert told[2].endswith("El Sol Valiente resigned.")
    assert "away" not in " ".join(told)
    assert lines(guests[2], table)[2].startswith("Your stand-in passed")
    steps = (guests[0].client.get(replay_url(table), {"move": n}).text for n in (0, 1, 2))
    assert [step.count("computer stand-in") for step in steps] == [0, 1, 2]


def test_a_friend_who_was_away_is_told_of_going_and_coming_back(ana, beto):
    table = go_away(seat_recorded(ana, beto, HAND, 1), beto)
    table = leaving.call_stand_in(table=table, guest_id=ana.pk, turn=table.hand.turn)
    table = play(table, HAND["moves"][1][1])
    table = leaving.come_back(table=table, guest_id=beto.pk, turn=table.hand.turn)
    table = play(table, *(move for _player, move in HAND["moves"][2:]))
    told = lines(ana, table)
    back = next(n for n, (player, _move) in enumerate(HAND["moves"], 1) if player == 1 and n > 2)
    assert told[2].startswith("El Gallo Valiente was away. The stand-in for El Gallo Valiente")
    assert told[back].startswith("El Gallo Valiente came back. El Gallo Valiente")
    assert [n for n, line in enumerate(told) if "stand-in" in line] == [2]


def test_whoever_played_is_shown_after_the_seats_have_changed(ana, beto):
    table = seat_recorded(ana, beto, HAND, None)
    before, newcomer = lines(ana, table), new_guest(name="Caro")
    joining.sit(table=joining.stand_up(table=table, guest_id=beto.pk), guest=newcomer)
    assert lines(ana, table) == before
    assert "Caro" not in ana.client.get(replay_url(table)).text
    assert 'id="coach"' in beto.client.get(replay_url(table)).text
    assert 'id="coach"' not in newcomer.client.get(replay_url(table)).text


def test_a_name_stays_text_and_goes_when_it_is_forgotten(ana):
    friend = new_guest(name="<i>Lupe")
    path = replay_url(resign(seat_recorded(ana, friend, HAND, 6), friend))
    page = ana.client.get(path, {"move": 6}).text
    assert "&lt;i&gt;Lupe resigned" in page
    assert "<i>Lupe" not in page
    assert "&amp;lt;" not in page
    friend.client.post("/me/forget/")
    assert "Lupe" not in ana.client.get(path, {"move": 6}).text
