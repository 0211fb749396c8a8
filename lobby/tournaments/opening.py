"""Opening a tournament, its form and its limits, and clearing away those never played."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import limits
from games.conquian import HouseRules
from games.guests.identity import lock_guest
from games.guests.models import Guest
from games.house_rules import RulesForm, numbers
from games.refusals import Refusal, TooMany
from games.text.typed import clean, count_letters
from lobby.invitations import invitations

from .models import ACTIVE, UNFINISHED, Entrant, EntryState, Tournament, TournamentStage
from .service import changing, check_organiser, mark_changed

DAY = timedelta(days=1)
CODE_LASTS = timedelta(days=8)  # after the organiser's last visit: one Sunday to the next
ROUNDS = range(1, 10)
HANDS = (2, 4, 6)  # even, so that each player leads equally often
LONGEST_STORED = 100  # a title's letters and marks


class Format(NamedTuple):
    title: str = ""
    rounds: int = 4
    hands: int = 4
    rules: HouseRules = HouseRules()


@transaction.atomic
def open_tournament(
    guest: Guest, chosen: Format, *, network: str = "", form_key: str = ""
) -> Tournament:
    """The same `form_key` leads to the same tournament, for as long as that has not begun."""
    lock_guest(guest)
    mine = Tournament.objects.filter(organiser=guest.pk, stage__in=UNFINISHED)
    if form_key and (
        opened := mine.filter(form_key=form_key, stage=TournamentStage.WAITING).first()
    ):
        return opened
    if mine.count() >= limits.UNFINISHED_TOURNAMENTS:
        why = _("You have %(count)s unfinished tournaments. End or cancel one first.")
        raise TooMany(why % {"count": limits.UNFINISHED_TOURNAMENTS})
    today = Tournament.objects.filter(network=network, created_at__gt=timezone.now() - DAY)
    if network and today.count() >= limits.TOURNAMENTS_AN_IP:
        raise TooMany(
            _("Too many tournaments have been opened from your network. Try again in 24 hours.")
        )
    tournament = Tournament.objects.create(
        organiser_id=guest.pk,
        title=chosen.title,
        rounds_asked=chosen.rounds,
        rounds=chosen.rounds,
        hands=chosen.hands,
        network=network,
        form_key=form_key,
        **asdict(chosen.rules),
    )
    invitations.issue(tournament=tournament, lasting=CODE_LASTS + DAY)
    return tournament


def keep_code(tournament: Tournament) -> None:
    """At the organiser's visit. A tournament may be opened months ahead, and codes are few."""
    invitation = getattr(tournament, "invitation", None)
    if (
        tournament.stage in UNFINISHED
        and invitation
        and invitation.expires_at < timezone.now() + CODE_LASTS
    ):
        with changing(tournament.pk) as tournament:
            if tournament.stage in UNFINISHED:
                invitations.prolong(invitation.pk, CODE_LASTS + DAY)


@transaction.atomic
def open_again(tournament_id: int, guest: Guest, *, network: str = "") -> Tournament:
    """Open another like it, once, and invite those who stayed to the end."""
    lock_guest(guest)
    with changing(tournament_id) as last:
        check_organiser(last, guest.pk)
        if last.stage in UNFINISHED:
            raise Refusal(_("This tournament has not ended."))
        if opened := last.sequels.exclude(stage=TournamentStage.CANCELLED).first():
            return opened
        mark_changed(last.sequels.all())  # pages that still follow a cancelled one are called too
        chosen = Format(last.title, last.rounds_asked, last.hands, last.rules)
        again = open_tournament(guest, chosen, network=network)
        again.previous = last
        again.save()
        stayed = last.entrants.filter(state__in=ACTIVE, guest__isnull=False, is_spare=False)
        Entrant.objects.bulk_create(
            Entrant(
                tournament=again,
                guest_id=each.guest_id,
                name=each.name,
                portrait=each.portrait,
                state=EntryState.IN if each.guest_id == guest.pk else EntryState.INVITED,
            )
            for each in stayed.order_by("pk")
        )
    return again


def clear_away(most: int) -> None:
    """Delete the cancelled and the ownerless, and forget where finished ones were played."""
    now = timezone.now()
    has_entrants = Exists(Entrant.objects.filter(tournament=OuterRef("pk")))
    is_ownerless = Q(~has_entrants, stage=TournamentStage.WAITING, organiser=None)
    unplayed = Tournament.objects.filter(
        is_ownerless & Q(created_at__lt=now - CODE_LASTS)
        | Q(stage=TournamentStage.CANCELLED, ended_at__lt=now - DAY)
    )
    for tournament_id in unplayed.values_list("pk", flat=True)[:most]:
        with transaction.atomic():
            for tournament in unplayed.select_for_update().filter(pk=tournament_id):
                tournament.delete()
    located = Tournament.objects.filter(ended_at__lt=now - DAY, network__gt="")
    for tournament_id in located.values_list("pk", flat=True)[:most]:
        with changing(tournament_id) as tournament:
            tournament.network = tournament.form_key = ""
            tournament.entrants.update(network="")


def minutes_for(rounds: int, hands: int) -> int:
    """A guess at its length, to five minutes. A round lasts as long as its slowest table."""
    return 5 * round(rounds * (3.5 * hands + 1) / 5)


class TournamentForm(RulesForm):
    """Every field may be left out."""

    title = forms.CharField(
        label=_("A name for the tournament"),
        required=False,
        widget=forms.TextInput({"placeholder": _("Conquián tournament")}),
    )
    rounds = forms.TypedChoiceField(
        label=_("Rounds"), choices=[(n, n) for n in ROUNDS], coerce=int, required=False
    )
    hands = numbers(_("Hands in each round"), {count: count for count in HANDS})

    def clean_title(self) -> str:
        title = clean(self.cleaned_data["title"])
        if count_letters(title) > limits.LONGEST_TITLE or len(title) > LONGEST_STORED:
            why = _("A tournament's name can have at most %(count)s letters.")
            raise ValidationError(why % {"count": limits.LONGEST_TITLE})
        return title

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if chosen["players"] != 2 or chosen["target"]:
            raise ValidationError(_("A tournament is played at tables of two, with no beans."))
        return chosen

    @property
    def format(self) -> Format:
        given = {name: self.cleaned_data[name] for name in ("title", "rounds", "hands")}
        return Format(rules=self.rules, **{name: value for name, value in given.items() if value})
