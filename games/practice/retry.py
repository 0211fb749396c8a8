"""A position from a finished hand, set up to be played again against the computer."""

from django.utils.translation import gettext as _

from games.models import Hand, Level
from games.refusals import Refusal
from games.tables.deal import Deal
from games.tables.hands import Start
from games.tables.reading import moves_of

from .daily import secrecy


def start(hand: Hand, number: int, guest_id: str) -> Start:
    """The hand after that many moves, turned so that position 0 has the guest's cards.

    A guest who did not play it gets the cards of whoever is to move.
    """
    secrecy.check_may_copy(hand.daily)
    moves = moves_of(hand)
    deal = Deal.of(hand, moves=moves[:number])
    if not 0 <= number <= len(moves) or deal.state.to_move is None:
        raise Refusal(_("There is nothing to play from that move."))
    mine = hand.participants.filter(guest=guest_id).first()
    player = deal.player_at(mine.position) if mine else deal.state.to_move
    return Start(hand.deck, -player % hand.players, tuple(moves[:number]), {"retry_of": hand})


def level(hand: Hand) -> str:
    """The level that played the hand. Hard takes the place of people."""
    computer = hand.participants.exclude(level="").first()
    return computer.level if computer else Level.HARD
