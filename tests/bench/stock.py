"""Filling a site's database in bulk. The services would take an hour over 100,000 hands."""

import hashlib
import json
import random
import subprocess
import sys
from collections import defaultdict
from dataclasses import asdict
from datetime import timedelta
from functools import cache
from itertools import zip_longest

from django.db import connections, transaction
from django.utils import timezone

from games.conquian import HouseRules
from games.guests.identity import new_token
from games.guests.models import Guest
from games.guests.names import draw_alias
from games.policies import Kind
from games.tables.models import Ending, HandRow, Participant, Result, Seat, Stage, TableRow

from .hands import played_out, shuffled

KINDS = (Kind.PRIVATE, Kind.LISTED)  # without a clock, and with one
DISTINCT_HANDS = 200  # finished hands are only stored, never drawn, so they may repeat
HANDS_A_TABLE = 2
TABLES_A_BATCH = 5000
OWN_TABLES = 25
FRIENDS = 12
INSERT_MOVE = (
    "INSERT INTO games_move (hand_id, number, notation, by_stand_in) VALUES (%s, %s, %s, %s)"
)

ELSEWHERE = """
import django, json
django.setup()
from tests.bench import stock
print(json.dumps(stock.{function}("default", {count})))
"""


def by_its_own_code(site, function, count):
    """Call one of these functions as the site's commit has it, since its models may differ."""
    command = [sys.executable, "-c", ELSEWHERE.format(function=function, count=count)]
    return json.loads(subprocess.check_output(command, **site.options))


def tables_in_play(db, count, rules=HouseRules(), level=""):
    """Store tables with a hand in play, and return each one's address and its people's tokens.

    With a level, the computer has every seat but the first.

    Each has a deck of its own and is some way into it, as at any moment on a busy site.
    """
    people = 1 if level else rules.players
    seated, parties, hands, moves = [], [], [], []
    with transaction.atomic(db):
        tables = store(db, [_table_in_play(rules, level) for _ in range(count)])
        for table in tables:
            tokens, deck = [new_token() for _ in range(people)], shuffled()
            whole, states = played_out(deck, rules)
            depth = random.choice([n for n in range(len(whole)) if states[n].to_move < people])
            seated.append((table.slug, tokens))
            parties.append([new_guest(token) for token in tokens])
            hands.append(HandRow(table_id=table.pk, number=1, leader=0, deck=deck, **asdict(rules)))
            moves.append(whole[:depth])
        store(db, [guest for party in parties for guest in party])
        store_seats(db, tables, parties, level)
        store_hands(db, hands, moves)
    return seated


def _table_in_play(rules, level):
    kind = Kind.COMPUTER if level else _kind() if rules.players == 2 else Kind.PRIVATE
    return TableRow(kind=kind, stage=Stage.PLAYING, **asdict(rules))


def finished_hands(db, count, days=365):
    """Store `count` finished hands, and return the token of a guest who played some of them.

    That guest sat at no more than `OWN_TABLES` tables, however many hands are stored.
    """
    token, table_count = new_token(), -(-count // HANDS_A_TABLE)
    own = set(random.sample(range(table_count), min(OWN_TABLES, table_count)))
    with transaction.atomic(db):
        regular, *others = store(
            db, [new_guest(token), *(new_guest(new_token()) for _ in range(table_count + 1))]
        )
    pairs = [random.sample(others, 2) for _ in range(table_count)]
    pairs = [[regular, pair[1]] if i in own else pair for i, pair in enumerate(pairs)]
    for start in range(0, table_count, TABLES_A_BATCH):
        with transaction.atomic(db):  # one for each batch, or the server would give up waiting
            _store_finished(db, pairs[start : start + TABLES_A_BATCH], days)
    with connections[db].cursor() as cursor:  # or the server would read a huge write-ahead log
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return token


def _store_finished(db, pairs, days):
    tables = store(db, [_old_table(days) for _ in pairs])
    store_seats(db, tables, pairs)
    finished = [
        _finished(table, number=number, kind=table.kind, ended_at=table.active_at)
        for table in tables
        for number in range(1, HANDS_A_TABLE + 1)
    ]
    store_hands(db, *zip(*finished, strict=True))


def keen_guest(db, count):
    """The token of a guest with that many reviewed hands, each at its own table, an hour apart.

    One in five was with a friend, and the rest were against the computer.
    """
    token, now = new_token(), timezone.now()
    with transaction.atomic(db):
        tokens = [token, *(new_token() for _ in range(FRIENDS))]
        guest, *friends = store(db, [new_guest(each) for each in tokens])
        parties = [[guest] if n % 5 else [guest, random.choice(friends)] for n in range(count)]
        kinds = (Kind.PRIVATE if party[1:] else Kind.COMPUTER for party in parties)
        tables = store(db, [TableRow(kind=kind, stage=Stage.CLOSED) for kind in kinds])
        store_seats(db, tables, parties, level="hard")
        finished = [
            _finished(table, number=1, kind=table.kind, ended_at=now - timedelta(hours=count - n))
            for n, table in enumerate(tables, start=1)
        ]
        store_hands(db, *zip(*finished, strict=True))
        Participant.objects.using(db).update(skill=0.15, worst_loss=0.1)
    return token


def _finished(table, **more):
    """A hand that was played to its end, and its moves."""
    deck, moves, states = random.choice(_played_hands())
    winner = states[-1].winner
    ending = Ending.DRAWN if winner is None else Ending.WON
    return HandRow(
        table_id=table.pk, leader=0, deck=deck, ending=ending, winner=winner, **more
    ), moves


@cache
def _played_hands():
    return [(deck := shuffled(), *played_out(deck)) for _ in range(DISTINCT_HANDS)]


def _old_table(within_days):
    """A table from the past. Friends' tables stay open for a rematch for some weeks."""
    kind, days = _kind(), random.uniform(1, within_days)
    status = Stage.BETWEEN_HANDS if kind == Kind.PRIVATE and days < 28 else Stage.CLOSED
    then = timezone.now() - timedelta(days=days)
    return TableRow(kind=kind, stage=status, created_at=then, active_at=then)


def _kind():
    return random.choice(KINDS)


def new_guest(token):
    return Guest(pk=hashlib.sha256(token.encode()).hexdigest()[:32], alias=draw_alias(random))


def store(db, rows):
    return type(rows[0]).objects.using(db).bulk_create(rows)


def store_seats(db, tables, parties, level=""):
    seats = [
        Seat(
            table_id=table.pk,
            position=position,
            guest_id=guest and guest.pk,
            level="" if guest else level,
            present_until=table.active_at,
        )
        for table, party in zip(tables, parties, strict=True)
        for position, guest in zip_longest(range(table.players), party)
    ]
    store(db, seats)


def store_hands(db, hands, moves):
    """Store hands, played by those seated at their tables. The many moves go in by plain SQL."""
    seats = defaultdict(list)
    for seat in Seat.objects.using(db).filter(table__gte=hands[0].table_id):
        seats[seat.table_id].append(seat)
    store(db, hands)
    store(db, [row for hand in hands for row in _participants(hand, seats[hand.table_id])])
    rows = [
        (hand.pk, number, notation, False)
        for hand, notations in zip(hands, moves, strict=True)
        for number, notation in enumerate(notations)
    ]
    with connections[db].cursor() as cursor:
        cursor.executemany(INSERT_MOVE, rows)


def _participants(hand, seats):
    for seat in seats:
        # The computer has one level at these tables, and PEOPLE sorts before it.
        yield _participant(hand, seat, min(other.level for other in seats if other is not seat))


def _participant(hand, seat, against):
    row = Participant(
        hand_id=hand.pk,
        position=seat.position,
        guest_id=seat.guest_id,
        level=seat.level,
        against=against,
        ended_at=hand.ended_at,
    )
    if hand.ending:
        results = {None: Result.DRAWN, seat.position: Result.WON}
        row.result = results.get(hand.winner, Result.LOST)
        row.score = int(row.result == Result.WON)
        row.reviewed = True  # or the server would review these hands while it is measured
    return row
