"""What is stored of searches for a stranger: a day and a count, and nothing about who searched."""

from django.db import models

from games.days import today


class SearchCount(models.Model):
    """A day's rows are added up when they are read, so no two searches wait to change one row."""

    day = models.DateField(default=today, db_index=True)
    begun = models.PositiveSmallIntegerField(default=0)
    found = models.PositiveSmallIntegerField(default=0)
