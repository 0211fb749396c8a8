"""What is stored of a room's talk."""

from django.db import models
from django.utils import timezone

from games.guests.models import Guest
from games.tables.models import TableRow


class Line(models.Model):
    """Something said in a room: a set phrase, or else typed text."""

    table = models.ForeignKey(TableRow, models.CASCADE, related_name="lines")
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    phrase = models.CharField(max_length=20, blank=True)
    text = models.TextField(blank=True)
    key = models.CharField(max_length=32, blank=True)  # from its page, which may send it again
    said_at = models.DateTimeField(default=timezone.now, db_index=True)


class Bookmark(models.Model):
    """How far a guest has read a room's talk."""

    table = models.ForeignKey(TableRow, models.CASCADE, related_name="+", db_index=False)
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    read_to = models.BigIntegerField()  # the id of a line

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "guest"], name="one_bookmark")]
