"""`manita remove`: taking down what people typed at a tournament, a match or a table.

A guest has one name for the whole site, so it is not deleted. That place shows their alias instead.
A picture is drawn from the names whenever it is asked for, and so needs nothing done to it.
"""

import re
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games import links
from games.guests.models import Guest
from games.rooms.matches import last_hand_of
from games.rooms.models import Line
from games.tables import lifecycle, seats, tournament_tables
from games.tables.models import HandRow, Happening, LinkedName, Participant, TableRow
from games.tables.reading import read
from games.tables.service import lock_tables, mark_changed
from lobby.handovers.models import Handover
from lobby.invitations.models import Invitation
from lobby.tournaments.entrants import name_after, positions_of
from lobby.tournaments.models import Tournament
from lobby.tournaments.service import changing
from manita.storage.faults import Fault

KINDS = (links.TOURNAMENT, links.MATCH, links.TABLE, links.REPLAY, links.INVITATION)


@transaction.atomic
def remove(pasted: str) -> list[str]:
    """Returns the lines that say what was removed."""
    match found := _find(pasted):
        case Tournament() as tournament:
            place, removed = "tournament", _from_tournament(tournament.pk)
        case HandRow() as last_hand:
            mark_changed(TableRow.objects.filter(pk=last_hand.table_id))
            place, removed = "match", _from_links(LinkedName.objects.filter(link__hand=last_hand))
        case TableRow() as table:
            place, removed = "table", _from_table(table.pk)
        case _:
            raise Fault("this site has no tournament, match or table at that link")
    if not removed:
        return [f"That {place} shows nothing that anyone typed, so nothing was removed."]
    lines = [f"Removed from that {place}:", *(f"- {each}" for each in removed), "Its hands stay."]
    sequels = found.sequels.all() if isinstance(found, Tournament) else ()
    return lines + [f'"Again" copied them to {each.get_absolute_url()}' for each in sequels]


def _find(pasted: str) -> object:
    """A match is given as its last hand. A tournament's table leads to the tournament."""
    if (link := links.find(pasted, *KINDS)) is None:
        raise Fault("that is not a whole link to a tournament, a match or a table")
    match link.kind:
        case links.TOURNAMENT:
            return Tournament.objects.filter(slug=link.secret).first()
        case links.MATCH:
            return HandRow.objects.filter(match_links__slug=link.secret).first()
        case links.INVITATION:
            invited = _invitation(link)
            return invited and (invited.tournament or invited.table or invited.former_table)
        case links.REPLAY if f"{link.secret}/match" in links.plain(pasted):
            hand = HandRow.objects.filter(slug=link.secret).first()
            return hand and last_hand_of(hand)
    named = Q(slug=link.secret) if link.kind is links.TABLE else Q(hands__slug=link.secret)
    table = TableRow.objects.filter(named).first()
    return table and (Tournament.objects.filter(pairings__table=table).first() or table)


def _invitation(link: links.Link) -> Invitation | None:
    """A link that has lost its key leads by its code, for as long as that works on the site."""
    by_code = Q(code=link.secret, key__startswith=link.key, expires_at__gt=timezone.now())
    return Invitation.objects.filter(Q(key=link.key) | by_code).first()


def _from_tournament(tournament_id: int) -> list[str]:
    with changing(tournament_id) as tournament:
        lock_tables(TableRow.objects.filter(pk__in=tournament.pairings.values("table")))
        removed = [f"its title: {tournament.title}"] if tournament.title else []
        names = []
        for entrant in tournament.entrants.select_related("guest").order_by("pk"):
            guest = entrant.guest
            if guest and not re.fullmatch(rf"({re.escape(guest.alias)}( \d+)?)?", entrant.name):
                names.append(entrant.name)
                entrant.name_removed = True
                name_after(entrant, guest)
                tournament_tables.rename(positions_of(entrant), entrant.name)
        _from_handovers(Handover.objects.filter(tournament=tournament))
        removed += _names(names, "at its tables and in its results")
        if removed:
            tournament.title, tournament.taken_down = "", True
            removed += ["the picture that showed them"] if tournament.ended_at else []
        return removed


def _from_table(table_id: int) -> list[str]:
    mark_changed(TableRow.objects.filter(pk=table_id))
    table, removed = read(pk=table_id), []
    if table.policy.friends and table.policy.own_names:
        played = Participant.objects.filter(hand__table=table_id).values("guest")
        told_of = [*table.member_names(), *(note.who.guest_id for note in table.notes)]
        came = Guest.objects.filter(Q(pk__in=played) | Q(pk__in=told_of))
        removed += _names(came.values_list("name", flat=True), "here and in its replays, for good")
        table = lifecycle.make_nameless(table) if removed else table
    if count := Line.objects.filter(table=table_id).delete()[0]:
        removed.append(f"its talk: {count} {'line' if count == 1 else 'lines'}")
    if removed:
        _from_handovers(Handover.objects.filter(table=table_id))
        seats.note(table, Happening.TAKEN_DOWN, None)
    return removed + _from_links(LinkedName.objects.filter(link__hand__table=table_id))


def _from_links(rows: QuerySet[LinkedName]) -> list[str]:
    typed = rows.exclude(name=F("guest__alias"))
    removed = _names(typed.values_list("name", flat=True), "wherever a match was shared")
    if removed:  # the aliases too, or a change of name would make a new link with all the names
        rows.delete()
    return removed and [*removed, "the pictures that showed them"]


def _from_handovers(handovers: QuerySet[Handover]) -> None:
    for pk, alias in handovers.values_list("pk", "former__alias"):
        handovers.filter(pk=pk).update(name=alias, revision=F("revision") + 1)


def _names(names: Iterable[str], where: str) -> list[str]:
    typed = ", ".join(sorted(set(filter(None, names))))
    return [f"these names, with aliases in their place {where}: {typed}"] if typed else []
