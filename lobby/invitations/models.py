"""Invitations to a table or a tournament, and wrong guesses at their codes."""

from django.db import models
from django.utils import timezone

from games.links import new_key
from games.tables.models import TableRow


class Invitation(models.Model):
    """It outlives its table, so that its code rests before anyone else is given it."""

    table = models.OneToOneField(TableRow, models.SET_NULL, null=True, related_name="invitation")
    # In place of a table.
    tournament = models.OneToOneField("lobby.Tournament", models.SET_NULL, null=True)
    # Null if none could be spared, or once this one has expired and rested. The link still invites.
    code = models.CharField(max_length=4, null=True, unique=True)  # noqa: DJ001
    key = models.CharField(max_length=16, unique=True, default=new_key)
    expires_at = models.DateTimeField(db_index=True)  # the code; a private table's link lasts
    # Where it led until the host made a new one. It still takes that room's members there.
    former_table = models.ForeignKey(TableRow, models.SET_NULL, null=True, related_name="+")


class WrongGuess(models.Model):
    """In the database, so that the limit holds across processes."""

    guesser = models.CharField(max_length=64)  # a guest, a keyed hash of an IP, or the whole site
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["guesser", "made_at"], name="guesses_by_guesser")]
