"""A finished hand as a file."""

import json
import re

import pytest

from games.conquian import HouseRules
from games.tables import leaving
from games.tables.models import HandRow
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


def test_the_file_never_changes_by_a_byte(ana, beto):
    table = seat_recorded(ana, beto, HAND)
    HandRow.objects.update(leader=1, salt="00ff")  # the file's players are the engine's
    assert download(resign(play(table, "pass"), ana)).text == (
        '{"version": 2, "rules": {"hand_size": 10, "card_shark": false, "cambio": false, '
        f'"players": 2, "most_down": false}}, "deck": "{HAND["deck"]}", "moves": [[0, "pass"]], '
        '"winner": 0, "ending": "resigned", "salt": "00ff", "stand_in_moves": []}\n'
    )


@pytest.fixture
def replay_as_the_docs_show(tmp_path, monkeypatch, capsys):
    """Returns the words that the manual's example prints for a file."""

    def replay(text):
        (tmp_path / "hand.json").write_text(text)
        exec(re.search(r"```python\n(.+?)```", DOCS, re.S)[1], {})
        return capsys.readouterr().out.split()

    monkeypatch.chdir(tmp_path)
    return replay


@pytest.mark.parametrize(
    "rules",
    [HouseRules(9, card_shark=True, cambio=True), HouseRules(8, players=4, most_down=True)],
)
def test_a_download_replays_through_the_engine(ana, rules, replay_as_the_docs_show):
    table = played_out(seat_all([ana], rules, leader=1))
    text = download(table).text
    hand = json.loads(text)
    assert (HouseRules(**hand["rules"]), hand["winner"]) == (rules, table.hand.state.winner)
    assert all(f"`{key}`" in DOCS for key in (*hand, *hand["rules"]))
    assert replay_as_the_docs_show(text) == [str(hand["winner"]), table.hand.ending]


def test_so_does_every_file_that_a_release_wrote(replay_as_the_docs_show):
    versions = set()
    for readings in ROOT.glob("tests/released/*/readings.json"):
        for text in json.loads(readings.read_text())["downloads"].values():
            versions.add((hand := json.loads(text))["version"])
            # Where the moves stop short, the rules have no winner.
            winner = hand["winner"] if hand["ending"] == "won" else None
            assert replay_as_the_docs_show(text) == [str(winner), hand["ending"]]
    assert versions == {1, 2}


def test_a_stand_ins_moves_are_marked(ana, beto):
    table = go_away(seat_recorded(ana, beto, HAND, 45), ana)
    table = leaving.call_stand_in(table=table, guest_id=beto.pk, turn=table.hand.turn)
    hand = json.loads(download(played_out(table)).text)
    assert hand["stand_in_moves"] == [45]
