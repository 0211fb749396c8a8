"""Guests and tables for tests, made through the site's own services."""

from functools import reduce
from random import Random

from django.test import Client

from games.conquian import DECK, HouseRules, parse_card, parse_move
from games.guests.identity import COOKIE, hashed, new_token
from games.guests.models import Guest
from games.guests.names import draw_alias
from games.live import actions
from games.policies import Kind
from games.tables import hosting, joining, lifecycle
from games.tables.models import HandRow
from games.tables.reading import load
from games.tables.service import service


def new_guest(**choices):
    """A stored guest, with its cookie's `token` and a Django `client` that sends it."""
    token = new_token()
    guest = Guest.objects.create(
        pk=hashed(token), **{"alias": draw_alias(Random(token)), **choices}
    )
    guest.token, guest.client = token, Client()
    guest.client.cookies[COOKIE] = token
    return guest


def stacked(first, second="", stock="", size=10):
    """A deck that deals these cards, with the unnamed ones filling each part in order."""
    parts = [[parse_card(text) for text in part.split()] for part in (first, second, stock)]
    rest = [card for card in DECK if not any(card in part for part in parts)]
    for part in parts[:2]:
        while len(part) < size:
            part.append(rest.pop())
    return " ".join(str(card) for part in (*parts, rest) for card in part)


def seat(host, other, *, kind=Kind.PRIVATE, rules=HouseRules(), deck=None, moves=()):
    """A table in play, which the host leads. `other` is a guest, or the computer's level."""
    if isinstance(other, str):
        table = lifecycle.open_table(host=host, kind=Kind.COMPUTER, rules=rules)
        joining.seat_computer(table=table, level=other)
    else:
        table = lifecycle.open_table(host=host, kind=kind, rules=rules)
        joining.sit(table=table, guest=other)
    HandRow.objects.filter(table=table.id).update(leader=0, **({"deck": deck} if deck else {}))
    return play(table, *moves)


def gather(*company, kind=Kind.PRIVATE, rules=None, target=0, deck=None, moves=()):
    """A table in play for these guests and levels, in order. The first hosts it, and leads."""
    host, *others = company
    rules = rules or HouseRules(8, players=len(company))
    table = lifecycle.open_table(host=host, kind=kind, rules=rules, target=target)
    for position, other in enumerate(others, start=1):
        if isinstance(other, str):
            table = hosting.change_seat(
                table=table, guest_id=host.pk, position=position, seat_id=0, level=other
            )
        else:
            table = joining.sit(table=table, guest=other)
    return play(restack(table, deck), *moves)


def restack(table, deck=None, leader=0):
    """Choose the cards and the leader of a hand that has just been dealt."""
    hand = HandRow.objects.filter(table=table.id, ending="")
    hand.update(leader=leader, **({"deck": deck} if deck else {}))
    return load(pk=table.id)


def act(guest, table, do, **more):
    """What a guest's page sends, from the table as it now stands."""
    table = load(pk=table.id)
    turn = fields(table, do) if table.hand else {"do": do}
    return actions.perform(table, guest.pk, {**turn, **more})


def seat_recorded(host, other, hand, upto=0, **options):
    """A table dealt one of the recorded hands, and played that far (None: to its end)."""
    moves = [move for _player, move in hand["moves"][:upto]]
    rules = HouseRules(**hand["rules"])
    return seat(host, other, rules=rules, deck=hand["deck"], moves=moves, **options)


def play(table, *moves):
    """Make moves for whoever is to move. Returns the table as it then stands."""
    return reduce(make_move, map(parse_move, moves), load(pk=table.id))


def make_move(table, move):
    """One move, at a table that has just been read or played at."""
    guest_id = None if table.level_to_move else table.mover.guest_id
    return actions.make_move(table=table, guest_id=guest_id, turn=table.hand.turn, move=move)


def fields(table, do):
    """What a page drawn from this table sends."""
    hand, number = table.hand.turn
    return {"do": do, "hand": str(hand), "number": str(number)}


def url(table):
    return f"/t/{table.slug}/"


@service()
def touch(*, table):
    """Have every page read the table again, after a test has changed its rows directly."""
