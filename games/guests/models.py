"""What is stored of a guest, and of the browsers that are signed in as them."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.house_rules import Level, WithHouseRules


class Faces(models.TextChoices):
    SPANISH = "spanish", _("Spanish deck")
    FRENCH = "french", _("French deck")


class Sort(models.TextChoices):
    SUIT = "suit", _("By suit")
    NUMBER = "number", _("By number")


class Guest(WithHouseRules):
    """Someone who plays here. Their house rules and level are the last that they chose."""

    # A hash of their first cookie's token, so that a copy of the database opens nobody's seat.
    id = models.CharField(primary_key=True, max_length=32)
    alias = models.CharField(max_length=40)  # generated, and all that strangers see
    name = models.CharField(max_length=40, blank=True)
    portrait = models.CharField(max_length=20, blank=True)  # like the name, only for friends
    level = models.CharField(max_length=10, choices=Level, default=Level.EASY)
    faces = models.CharField(max_length=10, choices=Faces, default=Faces.SPANISH)
    sort = models.CharField(max_length=10, choices=Sort, default=Sort.SUIT)
    large_print = models.BooleanField(default=False)
    sound = models.BooleanField(default=True)
    helps = models.BooleanField(default=True)
    pass_for_me = models.BooleanField(default=False)
    knows_of_passing = models.BooleanField(default=False)  # has said yes or no to `pass_for_me`
    table_talk = models.BooleanField(default=True)
    knows_of_link = models.BooleanField(default=False)  # has made a private link, or declined to
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)  # to within a day
    kept_puzzle = models.TextField(blank=True)  # the address of one they were called away from


class Browser(models.Model):
    """A browser that a private link has signed in as a guest who began in another."""

    id = models.CharField(primary_key=True, max_length=32)  # a hash of its own cookie's token
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="browsers")


class ForgottenBrowser(models.Model):
    """A browser that another one has signed out, and which still holds its old token.

    A new guest's alias is drawn from their token, so it would otherwise get its old name back.
    """

    id = models.CharField(primary_key=True, max_length=32)  # a hash of that token
    alias = models.CharField(max_length=40)  # for the new guest that it will become
    must_be_told = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)


class SignInLink(models.Model):
    """Signs in any number of browsers, until it is replaced."""

    guest = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    key_hash = models.CharField(max_length=32, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
