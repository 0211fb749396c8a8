"""What "Share the result" sends when a match has been won."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from games.rooms.matches import Contestant, contestants
from games.tables.snapshot import Linked, Snapshot
from games.text import endings
from games.text.narration import listed


class Share(NamedTuple):
    text: str
    path: str
    names: str  # the people's, as the page at that path shows them


def path_of_match(last_hand: str, link: Linked | None) -> str:
    """With no link, the page that shows the match under the players' aliases."""
    if link:
        return reverse("linked-match", args=[link.address])
    return reverse("match", args=[last_hand])


def share_of(players: Sequence[Contestant], last_hand: str, link: Linked | None) -> Share:
    report = endings.match_report([p.labelled for p in players], [p.beans for p in players])
    people = listed([p.name for p in players if p.someone.guest_id])
    return Share(report, path_of_match(last_hand, link), people)


def share_at(table: Snapshot, *, among_friends: bool) -> Share | None:
    """Only a member is given the link that shows the players' own names."""
    if (deal := table.deal) is None or deal.match_winner is None:
        return None
    link = table.match_link if among_friends else None
    players = contestants(table.last_players or table.players, deal.score, table.kind, link)
    return share_of(players, deal.address, link)
