"""What is stored of a guest's results."""

from django.db import models

from games.guests.models import Guest
from games.house_rules import Level


class Tally(models.Model):
    """A guest's results against one level, against one friend, or with neither against people."""

    guest = models.ForeignKey(Guest, models.CASCADE, related_name="+", db_index=False)
    level = models.CharField(max_length=10, choices=Level, blank=True)
    friend = models.ForeignKey(Guest, models.CASCADE, null=True, related_name="+")
    hands = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    abandoned = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["guest", "friend"], name="tallies_by_guest")]

    def __str__(self) -> str:
        return f"Tally {self.pk}"
