"""What is stored of a handover. Its room's lock or its tournament's covers it."""

from django.db import models
from django.urls import reverse

from games.guests.models import Guest
from games.guests.names import Someone, fields_of
from games.tables.models import CLOSED_FOR_GOOD, TableRow


class HandoverState(models.TextChoices):
    ASKED = "asked"
    REFUSED = "refused"
    GIVEN = "given"
    UNDONE = "undone"


class Handover(models.Model):
    """The question of whether a newcomer is someone who was here before, and its answer."""

    table = models.ForeignKey(TableRow, models.CASCADE, null=True, related_name="+")
    # In place of a table.
    tournament = models.ForeignKey("lobby.Tournament", models.CASCADE, null=True, related_name="+")
    newcomer = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    former = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    name = models.CharField(max_length=48)  # the former guest's, as it was shown there
    asked = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")  # or nobody can
    state = models.CharField(max_length=10, choices=HandoverState, default=HandoverState.ASKED)
    moved = models.JSONField(default=dict)  # what its place needs in order to undo it
    newcomer_is_told = models.BooleanField(default=False)
    former_is_told = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)

    def get_absolute_url(self) -> str:
        """Where its forms are sent."""
        if self.tournament:
            return reverse("tournament-handovers", args=[self.tournament.slug])
        assert self.table
        return reverse("room-handovers", args=[self.table.slug])

    @property
    def asked_name(self) -> str:
        """What their room calls the person who was asked."""
        assert self.table
        return Someone(**fields_of(self.asked)).called(self.table.kind, among_friends=True)

    @property
    def has_ended(self) -> bool:
        """Whether its room has closed or its tournament is over, so that nothing can change."""
        if self.tournament:
            return self.tournament.ended_at is not None
        return self.table is None or self.table.stage in CLOSED_FOR_GOOD
