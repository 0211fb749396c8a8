"""What is stored of a tournament.

A tournament's lock comes after guests' and before tables' (games/tables/service.py). It covers its
entrants and its pairings, except that a pairing's points belong to its table until that has closed.
"""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.guests.models import Guest
from games.house_rules import WithHouseRules
from games.links import new_slug
from games.tables.models import TableRow


class TournamentStage(models.TextChoices):
    """Only rounds.py changes it."""

    WAITING = "waiting"  # for the organiser to start
    CALLING = "calling"  # those who are not looking, before a round is paired
    PLAYING = "playing"
    BREAK = "break"
    JUDGING = "judging"  # the places are final, and the coach is deciding who played best
    OVER = "over"
    CANCELLED = "cancelled"  # before its first round


RUNNING = (TournamentStage.CALLING, TournamentStage.PLAYING, TournamentStage.BREAK)
BEFORE_A_ROUND = (TournamentStage.WAITING, TournamentStage.CALLING, TournamentStage.BREAK)
UNFINISHED = (TournamentStage.WAITING, *RUNNING)


class EntryState(models.TextChoices):
    """Where an entrant stands with the tournament."""

    INVITED = "invited"  # by "Again", and has not answered
    IN = "in"
    PAUSED = "paused"
    LEFT = "left"
    REMOVED = "removed"  # by the organiser


ACTIVE = (EntryState.IN, EntryState.PAUSED)


class Outcome(models.TextChoices):
    """What became of one hand of a round, for one of its two entrants."""

    WON = "w"
    DRAWN = "d"
    LOST = "l"
    STOPPED = "x"  # before its end
    STAND_IN = "s"  # who was playing for them when it ended
    UNPLAYED = "u"  # it was never dealt
    ABSENT = "a"  # the same, and they were not at the table
    DESERTED = "n"  # nobody came back to the tournament


class Tournament(WithHouseRules):
    slug = models.CharField(max_length=32, unique=True, default=new_slug)
    title = models.CharField(max_length=100, blank=True)
    organiser = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    # The one after which "Again" opened this. Each has at most one sequel that is not cancelled.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="sequels")
    rounds_asked = models.PositiveSmallIntegerField()
    rounds = models.PositiveSmallIntegerField()  # fewer, if the field is small or it ended early
    hands = models.PositiveSmallIntegerField()  # in each round
    stage = models.CharField(
        max_length=10, choices=TournamentStage, default=TournamentStage.WAITING, db_index=True
    )
    round = models.PositiveSmallIntegerField(default=0)  # the latest to be paired
    # When the call, the round's time or the break ends. A round that is past its time has none,
    # and nor has a break that is waiting for people to come back.
    due_at = models.DateTimeField(null=True)
    called_at = models.DateTimeField(default=timezone.now)  # when the latest call began
    held = models.BooleanField(default=False)  # this break, or the coming one, is a long one
    ended_early = models.BooleanField(default=False)  # by the organiser
    deserted = models.BooleanField(default=False)  # it ended because nobody came back
    taken_down = models.BooleanField(default=False)  # its title and names, by `manita remove`
    heard_at = models.DateTimeField(default=timezone.now)  # its own clock: see service.py
    revision = models.PositiveIntegerField(default=0)
    form_key = models.CharField(max_length=64, blank=True)  # so that a second tap opens no other
    network = models.CharField(max_length=64, blank=True, db_index=True)  # a keyed hash of an IP
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @property
    def has_rounds_to_come(self) -> bool:
        return self.stage in UNFINISHED and self.round < self.rounds

    @property
    def leads_back_to(self) -> "Tournament | None":
        """If "Again" opened this and it was cancelled, the result that everyone returns to."""
        previous = self.previous if self.stage == TournamentStage.CANCELLED else None
        return previous if previous and previous.round else None


class Entrant(models.Model):
    """It outlasts its guest, without their name, so that the others' results stay whole."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=44, blank=True)  # unlike any other in the tournament
    name_removed = models.BooleanField(default=False)  # so the alias, until they type another
    portrait = models.CharField(max_length=20, blank=True)
    state = models.CharField(max_length=10, choices=EntryState, default=EntryState.IN)
    is_spare = models.BooleanField(default=False)  # its guest turned out to have another entry
    has_moved = models.BooleanField(default=False)  # the organiser gave it to another browser
    present_until = models.DateTimeField(default=timezone.now)  # a lease, as on a seat
    missed = models.BooleanField(default=False)  # sat out the latest round, or left during it
    absences = models.JSONField(default=dict)  # for each round that they sat out, their state then
    network = models.CharField(max_length=64, blank=True)
    place = models.PositiveSmallIntegerField(null=True)  # at the end
    given_up = models.FloatField(null=True)  # their mean skill, if they qualify for best play

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "guest"], condition=Q(is_spare=False), name="entered_once"
            )
        ]


class Pairing(models.Model):
    """One table of one round. `first` has the table's position 0."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()  # from 1, where the leaders play
    table = models.OneToOneField(TableRow, models.CASCADE, related_name="+")
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")  # or computer
    first_points = models.PositiveSmallIntegerField(default=0)
    second_points = models.PositiveSmallIntegerField(default=0)
    first_outcomes = models.CharField(max_length=8, blank=True)  # an `Outcome` for each hand
    second_outcomes = models.CharField(max_length=8, blank=True)
    played = models.PositiveSmallIntegerField(default=0)  # hands that have ended
    is_final = models.BooleanField(default=False)  # its table has closed, and its points are all in

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="paired_once")
        ]
