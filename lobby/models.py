"""Ways into a table or a tournament, wrong guesses at them, and forms that have just been sent."""

import secrets

from django.db import models
from django.utils import timezone

from games.models import Table
from lobby.tournaments.models import Tournament


def new_key() -> str:
    return secrets.token_hex(8)  # chat apps cut a final - or _ off a link


class Invitation(models.Model):
    """It outlives its table, so that its code rests before anyone else is given it."""

    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="invitation")
    tournament = models.OneToOneField(Tournament, models.SET_NULL, null=True)  # in place of a table
    # Null if none could be spared, or once this one has expired and rested. The link still invites.
    code = models.CharField(max_length=4, null=True, unique=True)  # noqa: DJ001
    key = models.CharField(max_length=16, unique=True, default=new_key)
    expires_at = models.DateTimeField(db_index=True)  # the code; a private table's link lasts
    language = models.CharField(max_length=2, blank=True)  # the host's, for a chat app's preview
    # Where it led until the host made a new one. It still takes that room's members there.
    former_table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class WrongGuess(models.Model):
    """In the database, so that the limit holds across processes."""

    guesser = models.CharField(max_length=64)  # a guest, a keyed hash of an IP, or the whole site
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["guesser", "made_at"], name="guesses_by_guesser")]

    def __str__(self) -> str:
        return f"Wrong guess at {self.made_at}"


class IdempotencyKey(models.Model):
    """A form that has just opened a table, so that sending it again opens no other."""

    key = models.CharField(primary_key=True, max_length=64)  # a hash of who sent what
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Idempotency key made at {self.made_at}"
