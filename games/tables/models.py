"""What is stored of a table. A hand is its deck and its moves; the rest of it is replayed."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.conquian import HAND_SIZES
from games.guests.models import Guest
from games.house_rules import Level, WithHouseRules
from games.links import new_slug
from games.policies import Kind

PEOPLE = ""  # the level of an opponent who is a person


def new_salt() -> str:
    return secrets.token_hex(16)  # 128 bits


class Stage(models.TextChoices):
    """Where a table is in its life. Only lifecycle.py changes it."""

    FILLING = "filling"  # new, and dealt as soon as it is full
    CALLING = "calling"  # about to be dealt, once every stranger is looking
    PLAYING = "playing"
    BETWEEN_HANDS = "over"
    REOPENED = "reopened"  # its seats and rules are changing, until whoever is in charge deals
    CLOSED = "closed"  # for good, with its hands kept
    CANCELLED = "cancelled"  # closed before any hand was dealt, and later removed


WAITING = (Stage.FILLING, Stage.CALLING, Stage.REOPENED)  # its page is the waiting room
CLOSED_FOR_GOOD = (Stage.CLOSED, Stage.CANCELLED)


class Ending(models.TextChoices):
    WON = "won"
    DRAWN = "drawn"
    RESIGNED = "resigned"
    CLAIMED = "claimed"
    ABANDONED = "abandoned"


class Result(models.TextChoices):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    ABANDONED = "abandoned"  # the hand was left unplayed, or this player was away when it ended


class StandIn(models.TextChoices):
    """Why the computer is playing a person's cards."""

    AWAY = "away"  # until they return
    OUT = "out"  # they resigned, were claimed or were forgotten


class Happening(models.TextChoices):
    """What a note records."""

    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    STAND_IN_CAME = "stand_in_came"
    CAME_BACK = "came_back"
    ENDED_HAND = "ended_hand"
    TOOK_CHARGE = "took_charge"
    STOOD_UP = "stood_up"
    NEW_RULES = "new_rules"
    NEW_SCORE = "new_score"
    NEW_LINK = "new_link"
    HANDED_OVER = "handed_over"  # their seat and beans, to their new browser
    HANDED_BACK = "handed_back"
    TAKEN_DOWN = "taken_down"  # the names and the talk, by whoever runs the site
    # The rest cost someone a seat that they did not give up.
    UNSEATED = "unseated"  # by whoever was in charge
    PUT_OUT = "put_out"  # of a room, by its host
    MISSED_CALL = "missed_call"
    WAS_GONE = "was_gone"  # from the site, when another stranger came
    REPLACED = "replaced"  # by the computer, when strangers played on
    HOST_CLOSED = "host_closed"
    LEFT_IDLE = "left_idle"


class TableRow(WithHouseRules):
    """A place to play hands, one after another. Its house rules are those of the next hand."""

    slug = models.CharField(max_length=32, unique=True, default=new_slug)
    kind = models.CharField(max_length=10, choices=Kind)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.FILLING)
    host = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    match = models.PositiveIntegerField(default=0)  # rises when the score starts again
    # Someone who knows its address has been put out or signed out, so nobody may just look on.
    members_only = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # counts the changes that anyone may know of
    secret_changes = models.PositiveIntegerField(default=0)  # counts passes made ahead, or undone
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)  # the clock runs from here
    # When strangers were called: to a full waiting room, or by the latest yes to the next hand.
    called_at = models.DateTimeField(null=True)
    # A tournament's table closes after that many hands, and leads back to the tournament's page.
    hands_allowed = models.PositiveSmallIntegerField(null=True)
    parent_path = models.CharField(max_length=100, blank=True)
    form_key = models.CharField(max_length=64, blank=True)  # so that a second tap opens no other

    class Meta:
        db_table = "games_table"
        indexes = [models.Index(fields=["stage", "kind"], name="tables_by_stage")]
        constraints = [
            models.CheckConstraint(condition=Q(hand_size__in=HAND_SIZES), name="known_hand_size"),
        ]


class Seat(models.Model):
    """A position that a guest or the computer holds. A free seat has no row.

    A seat with neither a guest nor a level was held by a guest who has been forgotten or put out.
    """

    table = models.ForeignKey(TableRow, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="seats")
    level = models.CharField(max_length=10, choices=Level, blank=True)  # the computer's
    public_name = models.CharField(max_length=44, blank=True)  # in a tournament, shown to all
    heir = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")  # see heirs.py
    # Whoever was put out of it in mid-hand. Their stand-in plays on under their name.
    put_out = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    wants_rematch = models.BooleanField(default=False)
    invited = models.BooleanField(default=False)  # its guest came by the host's code or link
    # Whether its guest is looking, elsewhere or gone: see tables/presence.py.
    present_since = models.DateTimeField(default=timezone.now)
    present_until = models.DateTimeField(default=timezone.now, db_index=True)
    elsewhere_until = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["table", "guest"], name="nobody_plays_themselves"),
            models.CheckConstraint(condition=Q(guest=None) | Q(level=""), name="guest_or_computer"),
        ]


class Watcher(models.Model):
    """A member of a private table who has no seat."""

    table = models.ForeignKey(TableRow, models.CASCADE, related_name="watchers", db_index=False)
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="watching")
    present_until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "guest"], name="watching_once")]


class Note(models.Model):
    """Something other than a move that happened at a table, kept so as to tell it."""

    table = models.ForeignKey(TableRow, models.CASCADE, related_name="notes")
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    what = models.CharField(max_length=20, choices=Happening)
    hand = models.PositiveIntegerField()  # the number of the table's latest hand then, or 0
    move = models.PositiveSmallIntegerField()  # how many of its moves had been played
    unread = models.BooleanField(default=False)  # a lost seat, which every page tells its guest of
    made_at = models.DateTimeField(default=timezone.now, db_index=True)


class Ban(models.Model):
    """A guest whom the host has put out of a room. It means nothing while they are a member."""

    table = models.ForeignKey(TableRow, models.CASCADE, related_name="bans", db_index=False)
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    may_return = models.BooleanField(default=False)  # by a link that the host has made since

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "guest"], name="banned_once")]


class HandRow(WithHouseRules):
    table = models.ForeignKey(TableRow, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()  # from 1; a rematch is the next
    slug = models.CharField(max_length=32, unique=True, default=new_slug)  # of its replay
    # The table's, at the deal. Strangers stay strangers, even if their table later turns private.
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LISTED)
    leader = models.PositiveSmallIntegerField()  # the position of the engine's player 0
    deck = models.CharField(max_length=131)  # top first
    salt = models.CharField(max_length=32, default=new_salt)
    stacked = models.BooleanField(default=False)  # its deck is no secret, so not for the record
    daily = models.ForeignKey("games.DailyDeal", models.PROTECT, null=True, related_name="hands")
    given_moves = models.PositiveSmallIntegerField(default=0)  # made before play began
    retry_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, to_field="slug", related_name="+"
    )
    match = models.PositiveIntegerField(default=0)  # the table's, at the deal
    pot = models.PositiveIntegerField(default=1)  # what its winner scores
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)  # a position
    dealt_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "games_hand"
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="hands_are_numbered"),
            models.UniqueConstraint(
                fields=["table"], condition=Q(ending=""), name="one_hand_in_play"
            ),
            models.CheckConstraint(
                condition=Q(ending="", winner=None, ended_at=None)
                | Q(
                    ending__in=[Ending.DRAWN, Ending.ABANDONED],
                    winner=None,
                    ended_at__isnull=False,
                )
                | Q(
                    ending__in=[Ending.WON, Ending.RESIGNED, Ending.CLAIMED],
                    winner__isnull=False,
                    ended_at__isnull=False,
                ),
                name="ending_and_winner_agree",
            ),
        ]


class Participant(models.Model):
    """Who played a hand from one position, and how they fared. Seats change; this does not."""

    hand = models.ForeignKey(HandRow, models.CASCADE, related_name="participants", db_index=False)
    position = models.PositiveSmallIntegerField()
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="played")
    # Whoever took over the seat after the hand, and so carries on its score.
    successor = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    level = models.CharField(max_length=10, choices=Level, blank=True)  # the computer's
    public_name = models.CharField(max_length=44, blank=True)  # the seat's
    stand_in = models.CharField(max_length=10, choices=StandIn, blank=True)
    # Where the others played on without them: resigned or claimed, and after how many moves.
    out_by = models.CharField(max_length=10, choices=Ending, blank=True)
    out_at = models.PositiveSmallIntegerField(null=True)
    plan = models.CharField(max_length=10, blank=True)  # a move chosen before its turn
    helped = models.BooleanField(default=False)  # by a hint or a stand-in
    result = models.CharField(max_length=10, choices=Result, blank=True)
    score = models.PositiveIntegerField(default=0)  # so far in the match, this hand included
    won_match = models.BooleanField(default=False)
    skill = models.FloatField(null=True)  # the expected score given up, so less is better
    reviewed = models.BooleanField(default=False)  # `skill` stays null if the hand does not count
    worst_move = models.PositiveSmallIntegerField(default=0)  # the number of the costliest mistake
    worst_loss = models.FloatField(default=0)  # its share of `skill`; 0 if there was no mistake
    # These repeat what the hand says, so that one index finds a guest's record, or a day of it.
    against = models.CharField(max_length=10, blank=True)  # PEOPLE, or else the strongest level
    ended_at = models.DateTimeField(null=True)  # never set for a stacked hand
    day = models.DateField(null=True)  # of the day's deal that a person was dealt

    class Meta:
        indexes = [
            models.Index(fields=["guest", "day"], condition=Q(day__isnull=False), name="by_day"),
            models.Index(fields=["id"], condition=Q(reviewed=False, level=""), name="to_review"),
            models.Index(
                fields=["guest", "-ended_at", "-id", "against", "result"], name="record_by_time"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["hand", "position"], name="one_player_a_position"),
        ]


class MatchWin(models.Model):
    """A match that was won in a room.

    The hands cannot always say by whom: of two merged guests who shared a hand, it names only one.
    """

    table = models.ForeignKey(TableRow, models.CASCADE, related_name="+")
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    level = models.CharField(max_length=10, choices=Level, blank=True)  # the computer's


class MatchLink(models.Model):
    """The address at which anyone can see a won match under its players' own names."""

    slug = models.CharField(max_length=32, unique=True, default=new_slug)
    hand = models.ForeignKey(
        HandRow, models.CASCADE, related_name="match_links"
    )  # the match's last


class LinkedName(models.Model):
    """What a match's link calls a guest. A later change of name is not published."""

    link = models.ForeignKey(MatchLink, models.CASCADE, related_name="names")
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    name = models.CharField(max_length=40)


class MoveRow(models.Model):
    """One move of a hand. Moves are appended, and never changed."""

    hand = models.ForeignKey(HandRow, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 0
    notation = models.CharField(max_length=80)
    by_stand_in = models.BooleanField(default=False)

    class Meta:
        db_table = "games_move"
        constraints = [
            models.UniqueConstraint(fields=["hand", "number"], name="each_move_once"),
        ]
