"""A finished hand as a file, in both versions of the format."""

import json
import re
import subprocess
import sys

import pytest

from games.conquian import HouseRules
from games.models import Hand
from games.tables import leaving
from tests.games.conquian.positions import RECORDED
from tests.replays import go_away, played_out, replay_url, resign, seat_all
from tests.servers import ROOT
from tests.tables import new_guest, play, seat_recorded

HAND = RECORDED[0]
DOCS = (ROOT / "docs/engine.md").read_text().split("## A downloaded hand")[1]


def download(table):
    return new_guest().client.get(replay_url(table) + "hand.json")


def test_a_hand_in_play_cannot_be_downloaded(ana, beto):
    assert download(seat_recorded(ana, beto, HAND, 5)).status_code == 404


def test_version_1_never_changes_by_a_byte(ana, beto):
    table = seat_recorded(ana, beto, HAND)
    Hand.objects.update(leader=1, salt="00ff")  # the file's players are the engine's
    assert download(resign(play(table, "pass"), ana)).text == (
        '{"version": 1, "rules": {"hand_size": 10, "card_shark": false, "cambio": false}, '
        f'"deck": "{HAND["deck"]}", "moves": [[0, "pass"]], '
        '"winner": 0, "ending": "resigned", "salt": "00ff"}\n'
    )


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        (HouseRules(9, card_shark=True, cambio=True), 1),
        (HouseRules(most_down=True), 2),
        (HouseRules(8, cambio=True, players=4), 2),
    ],
)
def test_a_download_replays_through_the_engine_as_the_docs_show(ana, tmp_path, rules, version):
    table = played_out(seat_all([ana], rules, leader=1))
    text = download(table).text
    hand = json.loads(text)
    assert (hand["version"], HouseRules(**hand["rules"])) == (version, rules)
    assert hand["winner"] == table.deal.state.winner
    assert all(f"`{key}`" in DOCS for key in (*hand, *hand["rules"]))

    (tmp_path / "hand.json").write_text(text)
    example = re.search(r"```python\n(.+?)```", DOCS, re.S)[1]
    printed = subprocess.check_output(
        [sys.executable, "-c", example], cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, text=True
    )
    assert printed.split() == [str(hand["winner"]), table.deal.ending]


def test_a_stand_ins_moves_need_version_2(ana, beto):
    table = go_away(seat_recorded(ana, beto, HAND, 45), ana)
    table = leaving.call_stand_in(table=table, guest_id=beto.pk, turn=table.deal.turn)
    hand = json.loads(download(played_out(table)).text)
    assert (hand["version"], hand["stand_in_moves"]) == (2, [45])
