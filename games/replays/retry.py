"""A position from a finished hand, set up to be played again against the computer."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.guests.models import Guest
from games.house_rules import Level
from games.policies import Kind
from games.practice import daily
from games.refusals import Refusal
from games.tables import lifecycle
from games.tables.hand import Hand
from games.tables.joining import seat_computer
from games.tables.lifecycle import Start
from games.tables.models import HandRow
from games.tables.reading import moves_of
from games.tables.table import Table


@transaction.atomic
def try_again(*, guest: Guest, hand: HandRow, number: int) -> Table:
    """Deal the hand as it was after that many moves, turned so that the guest has their own cards.

    A guest who did not play it gets the cards of whoever is to move.
    """
    daily.check_may_copy(hand.daily)
    moves = moves_of(hand)
    then = Hand.of(hand, moves=moves[:number])
    if not 0 <= number <= len(moves) or then.state.to_move is None:
        raise Refusal(_("There is nothing to play from that move."))
    mine = hand.participants.filter(guest=guest.pk).first()
    player = then.player_at(mine.position) if mine else then.state.to_move
    start = Start(hand.deck, -player % hand.players, tuple(moves[:number]), {"retry_of": hand})
    computer = hand.participants.exclude(level="").first()
    level = computer.level if computer else Level.HARD  # hard takes the place of people
    return seat_computer(
        table=lifecycle.open_table(guest, Kind.RETRY, hand.rules), level=level, start=start
    )
