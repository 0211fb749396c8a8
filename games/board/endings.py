"""How a hand or a match ended, in words, and what "Share the result" sends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.conquian import Act, Phase
from games.guests.names import Someone, told_apart
from games.tables.hand import Hand
from games.tables.models import Ending
from games.tables.table import Linked, Player, Table
from games.text.cards import card_name
from games.text.narration import listed

from .notes import went_out
from .viewpoint import Viewpoint


def result_headline(hand: Hand, names: Sequence[str], me: int | None) -> str:
    """Who won a hand or a match. The names, and the reader, go by position."""
    if hand.winner is None:
        return _("A draw") if hand.ending == Ending.DRAWN else _("No result")
    name = names[hand.winner]
    if hand.pot_taker is None:
        return _("The computer won in place of %(name)s") % {"name": name}
    if hand.match_winner is not None:
        return match_headline(name, hand.winner == me)
    return _("You won!") if hand.winner == me else _("%(name)s won") % {"name": name}


def match_headline(winner: str, is_reader: bool) -> str:
    return _("You won the match!") if is_reader else _("%(name)s won the match") % {"name": winner}


def how_it_ended(seen: Viewpoint) -> str:
    view, ending = seen.view, seen.hand.ending
    if seen.stand_in and seen.table.policy.waits_for_nobody:
        return _("It ended with a stand-in in your place, so it scores nothing for you.")
    if ending is Ending.ABANDONED and seen.table.policy.waits_for_nobody:
        return _("The hand was stopped before its end.")
    if seen.learning and view.phase is Phase.OVER:
        return _("That is the whole game. You are ready for a real hand!")
    if view.winner is not None and view.history[-1].act is not Act.TAKE:
        return _("The stock ran out, so the most cards down wins.")
    if ending is Ending.DRAWN:
        return _("The stock ran out: tablas.")
    if seen.winner is None:
        return _("The hand was left unplayed, and counts for nobody.")
    if ending in (Ending.RESIGNED, Ending.CLAIMED):
        loser = 1 - seen.winner  # only a hand between two ends with a resignation or a claim
        return went_out(ending, seen.names[loser], loser == seen.reader)
    winning_card = view.history[-1].card
    assert winning_card
    return _("Conquián, with %(card)s!") % {"card": card_name(winning_card)}


def score_line(names: Sequence[str], score: Sequence[int], *, in_beans: bool) -> str:
    """Each name with its score, from the highest. A bare "Ana 2" could be a namesake."""

    def told(count: int) -> str:
        if in_beans:
            return ngettext("%(name)s: %(count)s bean", "%(name)s: %(count)s beans", count)
        return ngettext("%(name)s: %(count)s hand won", "%(name)s: %(count)s hands won", count)

    ranked = sorted(zip(names, score, strict=True), key=lambda pair: -pair[1])
    return ", ".join(told(count) % {"name": name, "count": count} for name, count in ranked)


class Contestant(NamedTuple):
    name: str
    portrait: str
    someone: Someone
    beans: int

    @property
    def labelled(self) -> str:
        return self.someone.labelled(self.name)


def as_linked(player: Player, link: Linked | None) -> Player:
    """The player with only the name that a link gives them. With no link, that is their alias."""
    if link is None or player.guest_id not in link.names:
        return replace(player, name="", portrait="")
    return replace(player, name=link.names[player.guest_id])


def contestants(
    players: tuple[Player, ...], score: tuple[int, ...], kind: str, link: Linked | None
) -> list[Contestant]:
    """The players of a match's last hand, by position."""
    shown = [as_linked(player, link) for player in players]
    names = told_apart(player.called(kind, among_friends=True) for player in shown)
    return [
        Contestant(name, player.pictured(kind, among_friends=True), player, beans)
        for name, player, beans in zip(names, shown, score, strict=True)
    ]


class Share(NamedTuple):
    text: str
    path: str
    names: str  # the people's, as the page at that path shows them


def path_of_match(last_hand: str, link: Linked | None) -> str:
    """With no link, the page that shows the match under the players' aliases."""
    if link:
        return reverse("linked-match", args=[link.slug])
    return reverse("match", args=[last_hand])


def share_of(players: Sequence[Contestant], last_hand: str, link: Linked | None) -> Share:
    """A match's result, to paste into the family's chat."""
    report = _("%(name)s won our match of Conquián. %(score)s.") % {
        "name": max(players, key=lambda player: player.beans).labelled,
        "score": score_line(
            [p.labelled for p in players], [p.beans for p in players], in_beans=True
        ),
    }
    people = listed([p.name for p in players if p.someone.guest_id])
    return Share(report, path_of_match(last_hand, link), people)


def share_at(table: Table, *, among_friends: bool) -> Share | None:
    """Only a member is given the link that shows the players' own names."""
    if (hand := table.hand) is None or hand.match_winner is None:
        return None
    link = table.match_link if among_friends else None
    players = contestants(table.last_players or table.players, hand.score, table.kind, link)
    return share_of(players, hand.slug, link)
