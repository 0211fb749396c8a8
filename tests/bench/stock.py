"""Filling a site's database in bulk. The services would take an hour over 100,000 hands."""

import hashlib
import random
from datetime import timedelta
from typing import NamedTuple

from django.db import connections, transaction
from django.utils import timezone

from games.conquian import State
from games.guests.aliases import draw_alias
from games.guests.identity import new_token
from games.models import Ending, Guest, Hand, Kind, Move, Seat, Status, Table

from .hands import played_out, shuffled

KINDS = (Kind.PRIVATE, Kind.RANDOM)  # without a clock, and with one
DISTINCT_HANDS = 200  # finished hands are only stored, never drawn, so they may repeat
HANDS_A_TABLE = 2
TABLES_A_BATCH = 5000
OWN_TABLES = 25


class Seated(NamedTuple):
    """A stored table in mid-hand. Its first seat leads."""

    address: str
    tokens: list[str]
    state: State


def tables_in_play(db, count):
    """Each has a deck of its own and is some way into it, as at any moment on a busy site."""
    seated, pairs, decks, moves = [], [], [], []
    with transaction.atomic(db):
        tables = _store(db, [Table(kind=_kind(), status=Status.PLAYING) for _ in range(count)])
        for table in tables:
            tokens, deck = [new_token(), new_token()], shuffled()
            whole, states = played_out(deck)
            depth = random.randrange(len(whole))
            seated.append(Seated(table.address, tokens, states[depth]))
            pairs.append([_guest(token) for token in tokens])
            decks.append(Hand(table_id=table.pk, number=1, leader=0, deck=deck))
            moves.append(whole[:depth])
        _store(db, [guest for pair in pairs for guest in pair])
        _store_seats(db, tables, pairs)
        _store_moves(db, _store(db, decks), moves)
    return seated


def finished_hands(db, count):
    """Store that many, and return the token of a guest who played the same few however many."""
    played = [(deck := shuffled(), *played_out(deck)) for _ in range(DISTINCT_HANDS)]
    token, table_count = new_token(), -(-count // HANDS_A_TABLE)
    own = set(random.sample(range(table_count), min(OWN_TABLES, table_count)))
    with transaction.atomic(db):
        regular, *others = _store(
            db, [_guest(token), *(_guest(new_token()) for _ in range(table_count + 1))]
        )
        pairs = [random.sample(others, 2) for _ in range(table_count)]
        pairs = [[regular, pair[1]] if i in own else pair for i, pair in enumerate(pairs)]
        for start in range(0, table_count, TABLES_A_BATCH):
            _store_finished(db, pairs[start : start + TABLES_A_BATCH], played)
    with connections[db].cursor() as cursor:  # or the server would read through a huge log
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return token


def _store_finished(db, pairs, played):
    tables = _store(db, [_old_table() for _ in pairs])
    _store_seats(db, tables, pairs)
    hands, moves = [], []
    for table in tables:
        for number, (deck, notations, states) in enumerate(random.sample(played, HANDS_A_TABLE), 1):
            winner = states[-1].winner
            ending = Ending.DRAWN if winner is None else Ending.WON
            result = {"ending": ending, "winner": winner, "ended_at": table.active_at}
            hands.append(Hand(table_id=table.pk, number=number, leader=0, deck=deck, **result))
            moves.append(notations)
    _store_moves(db, _store(db, hands), moves)


def _old_table():
    """From the past year. Friends' tables stay open for a rematch for some weeks."""
    kind, days = _kind(), random.uniform(1, 365)
    status = Status.OVER if kind == Kind.PRIVATE and days < 28 else Status.CLOSED
    then = timezone.now() - timedelta(days=days)
    return Table(kind=kind, status=status, created_at=then, active_at=then)


def _kind():
    return random.choice(KINDS)


def _guest(token):
    return Guest(pk=hashlib.sha256(token.encode()).hexdigest()[:32], alias=draw_alias(random))


def _store(db, rows):
    return type(rows[0]).objects.using(db).bulk_create(rows)


def _store_seats(db, tables, pairs):
    seats = [
        Seat(table_id=table.pk, position=position, guest_id=guest.pk, present_until=table.active_at)
        for table, pair in zip(tables, pairs, strict=True)
        for position, guest in enumerate(pair)
    ]
    _store(db, seats)


def _store_moves(db, hands, moves):
    """In plain SQL, because there are millions."""
    rows = [
        (hand.pk, number, notation)
        for hand, notations in zip(hands, moves, strict=True)
        for number, notation in enumerate(notations)
    ]
    insert = f"INSERT INTO {Move._meta.db_table} (hand_id, number, notation) VALUES (%s, %s, %s)"
    with connections[db].cursor() as cursor:
        cursor.executemany(insert, rows)
