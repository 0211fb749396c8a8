"""What a page says of a tournament and of its reader. A page is redrawn only when these change."""

from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.guests.names import isolated
from games.models import Status
from games.text.narration import listed
from lobby.tournaments.clock import has_stopped
from lobby.tournaments.models import ACTIVE, RUNNING, Stage, State, Tournament
from lobby.tournaments.rounds import unanswered
from lobby.tournaments.sheet import Sheet


def title_of(tournament: Tournament) -> str:
    return isolated(tournament.title) or _("Conquián tournament")


def report(sheet: Sheet) -> str:
    """For a chat. Empty unless the tournament has ended with a winner."""
    winners = [row for row in sheet.podium if row.place == 1]
    if not (sheet.tournament.ended_at and winners):
        return ""
    said = ngettext(
        "%(names)s won “%(title)s”.", "%(names)s shared first place in “%(title)s”.", len(winners)
    )
    return said % {
        "names": listed([row.name for row in winners]),
        "title": title_of(sheet.tournament),
    }


class Attendance(NamedTuple):
    """Who is missing, by entrant, while a round is about to be paired; and whether everyone is."""

    away: frozenset[int] = frozenset()
    unanswered: tuple[int, ...] = ()
    has_stopped: bool = False  # the tournament's clock

    @classmethod
    def at(cls, tournament: Tournament) -> "Attendance":
        if tournament.stage not in (Stage.WAITING, Stage.CALLING, Stage.BREAK):
            return cls(has_stopped=has_stopped(tournament))
        away = tournament.entrants.filter(state=State.IN, present_until__lte=timezone.now())
        called = unanswered(tournament) if tournament.stage == Stage.CALLING else away.none()
        return cls(
            frozenset(away.values_list("pk", flat=True)),
            tuple(called.order_by("pk").values_list("pk", flat=True)),
            has_stopped(tournament),
        )


class Progress(NamedTuple):
    path: str
    title: str
    has_stopped: bool  # its clock
    stage: str
    round: int
    rounds: int
    hands: int
    due_at: datetime | None
    held: bool
    has_rounds_to_come: bool

    @classmethod
    def of(cls, tournament: Tournament, has_stopped: bool) -> "Progress":
        stored = (getattr(tournament, field) for field in cls._fields[3:])
        return cls(tournament.get_absolute_url(), title_of(tournament), has_stopped, *stored)

    @property
    def status(self) -> str:
        if self.stage == Stage.WAITING:
            return "waiting"
        return "playing" if self.stage in RUNNING else "over"

    @property
    def is_waiting_for_people(self) -> bool:
        is_between_rounds = self.stage in (Stage.BREAK, Stage.CALLING)
        return is_between_rounds and (self.has_stopped or self.due_at is None)

    @property
    def next_round(self) -> int:
        return self.round + 1


class Mine(NamedTuple):
    """An entrant's own part in it."""

    id: int
    name: str
    portrait: str
    state: str
    points: int
    place: int
    has_finished_round: bool = False
    # While their table is open:
    table: str = ""  # its path
    number: int = 0
    opponent: str = ""
    hand: int = 0
    is_dealt: bool = False

    @classmethod
    def of(cls, sheet: Sheet, guest_id: str) -> "Mine | None":
        if (row := sheet.by_guest.get(guest_id)) is None:
            return None
        game = sheet.game_of.get(row.id)
        mine = cls(row.id, row.name, row.portrait, row.state, row.points, row.place)
        if not game or row.missed or row.state not in ACTIVE:
            return mine
        if not game.is_open:
            return mine._replace(has_finished_round=True)
        return mine._replace(
            table=reverse("table", args=[game.address]),
            number=game.number,
            opponent=sheet.name_of(game.meeting.opponent_of(row.id)),
            hand=game.hand,
            is_dealt=game.status == Status.PLAYING,
        )
