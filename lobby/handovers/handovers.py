"""Asking whether a newcomer is someone who was here before, and acting on the answer.

The rules are the same for a room and for a tournament, each of which is a `Place`. A name proves
nothing: it only raises the question. The two guests stay separate, so the newcomer gets nothing
that lies outside that place.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests.identity import handle_at, lock_guests
from games.guests.models import Guest
from games.refusals import Forbidden, LostRace, Refusal
from games.tables import events
from games.text.typed import folded

from .models import Handover, HandoverState

Moved = dict[str, Any]


class Person(NamedTuple):
    guest_id: str
    name: str  # as it is shown there, where namesakes are numbered
    own_name: str
    present_until: datetime

    @property
    def is_here(self) -> bool:
        return self.present_until > timezone.now()


class Place(Protocol):
    """A room or a tournament."""

    path: str
    fields: dict[str, int]  # those by which a `Handover` names it

    def locked(self) -> AbstractContextManager[object]:
        """Lock it, and read it again."""

    def check_open(self) -> None:
        """Raises Refusal."""

    def people(self) -> list[Person]:
        """The latest to arrive come first."""

    def deciders(self, former: str) -> list[str]:
        """Who may give away what this guest has. The first of them is asked."""

    def give(self, former: str, newcomer: str) -> Moved:
        """Returns what `give_back` will need. Raises Refusal."""

    def give_back(self, former: str, newcomer: str, moved: Moved) -> None:
        """Raises Refusal."""


def handovers_at(place: Place) -> QuerySet[Handover]:
    return Handover.objects.filter(**place.fields)


def absent_from(place: Place) -> list[Person]:
    """Whoever was here last comes first."""
    absent = (person for person in place.people() if not person.is_here)
    return sorted(absent, key=lambda person: person.present_until, reverse=True)


def absent_namesake(place: Place, guest: Guest) -> Person | None:
    """Who this guest may be, going by their name. Nobody, once they have been given a place."""
    if not guest.name or _given_to(place, guest.pk):
        return None
    others = (person for person in absent_from(place) if person.guest_id != guest.pk)
    name = folded(guest.name)
    return next((p for p in others if name in (folded(p.own_name), folded(p.name))), None)


def _given_to(place: Place, guest_id: str) -> Handover | None:
    """The handover by which this guest has someone's place, unless they have passed that on."""
    given = handovers_at(place).filter(state=HandoverState.GIVEN).order_by("pk")
    last = given.filter(Q(former=guest_id) | Q(newcomer=guest_id)).last()
    return last if last and last.newcomer_id == guest_id else None


def whom_to_ask(place: Place, former: Person, newcomer: str) -> str | None:
    return next((each for each in place.deciders(former.guest_id) if each != newcomer), None)


def ask(place: Place, guest: Guest) -> bool:
    """Raise the question if this guest has come under the name of someone who is absent.

    A later newcomer's question replaces an earlier one's, so that they cannot pile up.
    """
    if (former := absent_namesake(place, guest)) is None:
        return False
    asked = whom_to_ask(place, former, guest.pk)
    with _changing(place, guest.pk, former.guest_id, asked):
        earlier = handovers_at(place).filter(Q(former=former.guest_id) | Q(newcomer=guest.pk))
        earlier.exclude(state=HandoverState.GIVEN).delete()
        _question(place, former, guest.pk, asked)
    return True


def _question(place: Place, former: Person, newcomer: str, asked: str | None) -> Handover:
    return Handover.objects.create(
        former_id=former.guest_id,
        name=former.name,
        newcomer_id=newcomer,
        asked_id=asked,
        **place.fields,
    )


def give(place: Place, guest_id: str, newcomer_handle: str, former_handle: str) -> None:
    """Say who a newcomer is without having been asked. Safe to repeat."""
    people = {handle_at(place.path, person.guest_id): person for person in place.people()}
    named = [people[each].guest_id for each in (newcomer_handle, former_handle) if each in people]
    with _changing(place, guest_id, *named):
        newcomer, former = people.get(newcomer_handle), people.get(former_handle)
        done = newcomer and _given_to(place, newcomer.guest_id)
        if done and handle_at(place.path, done.former_id) == former_handle:
            return
        if newcomer is None or former is None or newcomer == former:
            raise Refusal(_("One of those two is no longer here."))
        _give(place, guest_id, _question(place, former, newcomer.guest_id, guest_id))


def say_yes(place: Place, guest_id: str, handover_id: int) -> None:
    with _answering(place, handover_id, HandoverState.ASKED) as handover:
        if handover:
            _give(place, guest_id, handover)


def _give(place: Place, guest_id: str, handover: Handover) -> None:
    _check_decider(place, guest_id, handover)
    place.check_open()
    former = next((p for p in place.people() if p.guest_id == handover.former_id), None)
    if former is None:
        raise Refusal(_("%(name)s no longer has a place here.") % {"name": handover.name})
    if former.is_here:
        why = _("%(name)s is here now, on the same phone as before. Nothing has changed.")
        raise Refusal(why % {"name": former.name})
    _check_has_no_other(_given_to(place, handover.newcomer_id))
    moved = place.give(handover.former_id, handover.newcomer_id)
    # A card about an earlier handover of the same place would no longer be true.
    earlier = handovers_at(place).filter(state=HandoverState.GIVEN)
    _change_all(earlier.filter(former=handover.newcomer_id), former_is_told=True)
    _change_all(earlier.filter(newcomer=handover.former_id), newcomer_is_told=True)
    _change(handover, state=HandoverState.GIVEN, moved=moved, newcomer_is_told=False)
    settled = Q(former=handover.former_id) | Q(newcomer=handover.newcomer_id)
    handovers_at(place).filter(settled).exclude(state=HandoverState.GIVEN).delete()


def _check_has_no_other(given: Handover | None) -> None:
    if given:
        why = _("That phone has been given the place of %(name)s. Undo that first.")
        raise Refusal(why % {"name": given.name})


def say_no(place: Place, guest_id: str, handover_id: int) -> None:
    with _answering(place, handover_id, HandoverState.ASKED) as handover:
        if handover:
            _check_decider(place, guest_id, handover)
            _change(handover, state=HandoverState.REFUSED, newcomer_is_told=False)


def undo(place: Place, guest_id: str, handover_id: int) -> None:
    """The former browser may undo it too, so that nobody depends on a host's honesty."""
    with _answering(place, handover_id, HandoverState.GIVEN) as handover:
        if handover is None:
            return
        if guest_id != handover.former_id:
            _check_decider(place, guest_id, handover)
        place.check_open()
        _undo(place, handover)


def _undo(place: Place, handover: Handover) -> None:
    """What has been passed on again comes back by the way that it went."""
    later = handovers_at(place).filter(state=HandoverState.GIVEN, pk__gt=handover.pk)
    for onward in later.filter(former=handover.newcomer_id).order_by("-pk"):
        _undo(place, onward)
    _check_has_no_other(later.filter(newcomer=handover.former_id).first())
    place.give_back(handover.former_id, handover.newcomer_id, handover.moved)
    _change(handover, state=HandoverState.UNDONE, newcomer_is_told=False)


def dismiss(place: Place, guest_id: str, handover_id: int) -> None:
    """Record that this guest has read how things stand."""
    with _answering(place, handover_id, *HandoverState) as handover:
        if handover and guest_id == handover.newcomer_id:
            _change(handover, newcomer_is_told=True)
        elif handover and guest_id == handover.former_id:
            _change(handover, former_is_told=True)


def _check_decider(place: Place, guest_id: str, handover: Handover) -> None:
    """Whoever was asked may answer, and undo it, for as long as they are there."""
    was_asked = guest_id == handover.asked_id and guest_id in (p.guest_id for p in place.people())
    may_decide = was_asked or guest_id in place.deciders(handover.former_id)
    if not may_decide or guest_id == handover.newcomer_id:
        raise Forbidden(_("That is for the host or the organiser to say, about someone else."))


def _change(handover: Handover, **fields: object) -> None:
    _change_all(Handover.objects.filter(pk=handover.pk), **fields)


def _change_all(handovers: QuerySet[Handover], **fields: object) -> None:
    handovers.update(revision=F("revision") + 1, **fields)


@contextmanager
def _changing(place: Place, *guest_ids: str | None) -> Iterator[None]:
    """Lock these guests and then the place, which is the order of all locks."""
    wanted = set(filter(None, guest_ids))
    with transaction.atomic():
        if len(lock_guests(Guest.objects.filter(pk__in=wanted))) < len(wanted):
            raise LostRace
        with place.locked():
            yield


@contextmanager
def _answering(place: Place, handover_id: int, *states: str) -> Iterator[Handover | None]:
    """The handover, locked. It is None if it has left those states, as after a second tap."""
    rows = handovers_at(place).filter(pk=handover_id, state__in=states)
    with _changing(place, *(rows.values_list("former", "newcomer").first() or ())):
        yield rows.first()


@receiver(events.guest_merged)
def follow_merge(guest: Guest, was: Guest, **_signal: Any) -> None:
    """A private link can prove that the two are one, which leaves nothing to ask or undo."""
    for column in ("newcomer", "former", "asked"):
        _change_all(Handover.objects.filter(**{column: was.pk}), **{column: guest})
    asks_themselves = Q(asked=guest.pk, state=HandoverState.ASKED)
    Handover.objects.filter(Q(former=guest.pk) | asks_themselves, newcomer=guest.pk).delete()


@receiver(events.guest_will_leave)
def drop_questions(guest: Guest, **_signal: Any) -> None:
    Handover.objects.filter(asked=guest.pk, state=HandoverState.ASKED).delete()


def unconfirmed(guest: Guest) -> QuerySet[Handover]:
    """Those that gave this guest a place, whose former owner has not said "That was me"."""
    given = Handover.objects.filter(newcomer=guest.pk, state=HandoverState.GIVEN)
    return given.filter(former_is_told=False).order_by("-pk")


def give_back_on_leaving(place: Place, handover: Handover) -> None:
    """Otherwise an impostor could destroy a place by asking to be forgotten."""
    with suppress(Refusal):
        if _given_to(place, handover.newcomer_id) == handover:
            undo(place, handover.former_id, handover.pk)
