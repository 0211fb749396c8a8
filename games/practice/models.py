"""What is stored of the deals of the day, and of puzzles."""

from django.db import models

from games.guests.models import Guest
from games.tables.models import new_salt

NUMBERS = (1, 2, 3)  # of each day's deals


class DailyDeal(models.Model):
    """One of the deals of a day, which everyone is dealt."""

    day = models.DateField()  # in Mexico City
    number = models.PositiveSmallIntegerField()  # from 1
    deck = models.CharField(max_length=131)
    salt = models.CharField(max_length=32, default=new_salt)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_deck_for_all")]

    @property
    def is_last(self) -> bool:
        return self.number == NUMBERS[-1]


class SolvedPuzzle(models.Model):
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="puzzles", db_index=False)
    address = models.CharField(max_length=50)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guest", "address"], name="solved_once")]
