"""What a puzzle asks, and what is said of an answer."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.puzzles import Miss, Puzzle, Slip, Task
from games.bots.puzzles.tasks import outs_after
from games.conquian import Card, Move

from .cards import card_name
from .narration import listed


def ask(task: Task, opponent: str) -> str:
    match task:
        case Task.WIN:
            return _("Win this turn. You will have to regroup your melds.")
        case Task.OUTS:
            return _("Find the move that leaves you the most unseen cards to win with.")
        case Task.SAFE:
            sentence = _("Take the card, and throw one that %(name)s cannot take with any hand.")
            return sentence % {"name": opponent}


def why_right(puzzle: Puzzle, move: Move, opponent: str) -> str:
    if puzzle.task is Task.WIN:
        return _("Every card is in a meld.")
    if puzzle.task is Task.OUTS:
        cards = _named(outs_after(puzzle.view)[move])
        return _("Your winning cards: %(cards)s.") % {"cards": cards}
    assert move.card
    parts = {"name": opponent, "card": card_name(move.card)}
    return _("There is no way for %(name)s to meld %(card)s.") % parts


def why_wrong(miss: Miss, move: Move, opponent: str) -> str:
    parts = {"cards": _named(miss.cards), "count": len(miss.cards), "most": miss.number}
    match miss.slip:
        case Slip.PASSED:
            return _("This one is solved by taking the card.")
        case Slip.CARDS_LEFT:
            return _("To win you must also lay down %(cards)s.") % parts
        case Slip.FEWER_OUTS if not miss.cards:
            return _("No card would win for you then. The best move leaves %(most)s.") % parts
        case Slip.FEWER_OUTS:
            sentence = ngettext(
                "That leaves %(count)s winning card: %(cards)s. The best move leaves %(most)s.",
                "That leaves %(count)s winning cards: %(cards)s. The best move leaves %(most)s.",
                len(miss.cards),
            )
            return sentence % parts
        case Slip.CAN_TAKE:
            assert move.card
            parts.update(name=opponent, card=card_name(move.card))
            if miss.cards:
                return _("%(name)s might hold %(cards)s, and then could take %(card)s.") % parts
            return _("%(name)s can take %(card)s with only the cards on their table.") % parts


def _named(cards: Sequence[Card]) -> str:
    return listed([card_name(card) for card in cards])
