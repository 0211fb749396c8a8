"""Finished hands: the replay, the coach, the seal and the download."""

import hashlib
import json
import re
import subprocess
import sys

import pytest

from games.models import Hand
from games.tables.reading import load
from tests.conquian.positions import RECORDED
from tests.servers import ROOT, need
from tests.sockets import cards_in
from tests.tables import fields, new_guest, play, seat, seat_recorded, url

HAND = RECORDED[0]


def replay_url(table):
    return f"/r/{table.deal.address}/"


def test_a_hand_in_play_has_no_replay(ana, beto):
    table = seat(ana, beto)
    for path in (replay_url(table), replay_url(table) + "hand.json", f"/r/{table.address}/"):
        assert ana.client.get(path).status_code == 404


def test_a_replay_shows_every_card_and_nothing_of_the_next_hand(ana, beto):
    table, stranger = seat_recorded(ana, beto, HAND, None), new_guest()

    def page(move):
        text = stranger.client.get(replay_url(table), {"move": move}).text
        return re.sub(r'value="\w{64}"', "", text)

    before = [page(0), page(46)]
    for guest in (ana, beto):
        guest.client.post(url(table), fields(table, "rematch"))
    assert load(pk=table.id).deal.number == 2
    assert [page(0), page(46)] == before
    assert len(cards_in(before[0])) == 40
    assert table.address not in before[0]
    assert "La Sirena Alegre won" in before[1]


@pytest.mark.parametrize(("asked", "shown"), [("-3", 0), ("x", 0), ("9" * 5000, 0), ("99", 46)])
def test_a_step_that_does_not_exist_shows_one_that_does(ana, beto, asked, shown):
    page = new_guest().client.get(replay_url(seat_recorded(ana, beto, HAND, None)), {"move": asked})
    assert f'data-version="{shown}"' in page.text


def test_the_coach_points_out_a_missed_win(ana, beto):
    table = play(seat_recorded(ana, beto, HAND, 45), "pass")
    ana.client.post(url(table), fields(table, "resign"))
    context = ana.client.get(replay_url(table), {"move": 45}).context
    assert context["note"]["mattered"]
    assert context["note"]["best"] == "Take the ace of espadas and win."
    assert context["note"]["fault"] == "A missed win"
    assert 1 <= len(context["mattered"]) <= 3
    assert {HAND["moves"][number][0] for number in context["notes"]} == {0}
    assert 0 not in context["notes"]  # a pass with no alternative is no decision


def test_the_seal_is_shown_from_the_deal_and_checks_out_at_the_end(ana, beto):
    table = seat(ana, beto)
    during = beto.client.get(url(table)).text
    seal = re.search(r'data-seal="(\w+)"', during)[1]
    assert Hand.objects.get().salt not in during

    after = ana.client.post(url(table), fields(table, "resign"), follow=True).text
    text = re.search(r'data-seal-text="([^"]+)"', after)[1]
    salt, *deck = text.split(" ")
    assert hashlib.sha256(text.encode()).hexdigest() == seal
    assert len(bytes.fromhex(salt)) >= 16
    assert set(deck[:10]) == set(map(str, table.deal.state.hands[0]))
    assert deck[21:] == list(map(str, table.deal.state.stock))

    need("sha256sum")
    command = re.search(r"<code>(printf .+?)</code>", after)[1]
    assert subprocess.check_output(command, shell=True, text=True).startswith(seal)


def test_a_download_replays_through_the_engine_as_the_docs_show(ana, beto, tmp_path):
    table = seat_recorded(ana, beto, HAND)
    Hand.objects.update(leader=1)  # the file's players are the engine's, whoever sat where
    table = play(table, *(move for _player, move in HAND["moves"]))
    text = new_guest().client.get(replay_url(table) + "hand.json").text
    hand = json.loads(text)
    assert text.count("\n") == 1
    assert (hand["version"], hand["ending"], hand["winner"]) == (1, "won", 0)
    assert (hand["rules"], hand["deck"]) == (HAND["rules"], HAND["deck"])
    assert len(hand["moves"]) == len(HAND["moves"])

    (tmp_path / "hand.json").write_text(text)
    example = re.search(
        r"```python\n(.+?)```",
        (ROOT / "docs/engine.md").read_text().split("## A downloaded hand")[1],
        re.S,
    )[1]
    printed = subprocess.check_output(
        [sys.executable, "-c", example], cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, text=True
    )
    assert printed.split() == ["0", "won"]
