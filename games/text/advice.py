"""The computer's reasons, in a player's words."""

from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots import Fault, Reason
from games.bots.reasons import Kind
from games.text.cards import card_name

MOST_NAMED = 3  # any more cards than this are only counted


def explain(reason: Reason) -> str:
    """One sentence about the better move, which is its "it"."""
    names = [card_name(card) for card in reason.cards]
    return _sentence(reason) % {
        "cards": _listed(names),
        "count": len(names),
        "number": reason.number,
    }


def _sentence(reason: Reason) -> str:
    count, number = len(reason.cards), reason.number
    match reason.kind:
        case Kind.WINS:
            return _("It wins the hand.")
        case Kind.NOTHING_TO_TAKE:
            return _("You have no way to meld %(cards)s.")
        case Kind.ONLY_MOVE:
            return _("It is your only way to take the card.")
        case Kind.TURNS_WINNER:
            return _("You turn next, and you have seen the card: %(cards)s wins for you.")
        case Kind.FORCES_THROW if number == 1:
            return _("It makes your opponent throw the last card in their hand.")
        case Kind.FORCES_THROW:
            return _("It makes your opponent take a card they passed, and throw one they kept.")
        case Kind.WANTS_CARD:
            return _("It lets you take %(cards)s yourself.")
        case Kind.FORCE_WOULD_HELP:
            return _("Forcing %(cards)s is more likely to help your opponent than to hurt them.")
        case Kind.SWAPS_SPARE:
            return _("It trades %(cards)s, the card you can best spare, for the top of the stock.")
        case Kind.DENIES_WIN:
            return _(
                "It keeps %(cards)s from your opponent, "
                "who has about %(number)d chances in 100 of winning with that card."
            )
        case Kind.DENIES_CARD:
            return _(
                "It keeps %(cards)s from your opponent, "
                "who has about %(number)d chances in 100 of being able to take that card."
            )
        case Kind.KEEPS_OUTS if count > MOST_NAMED:
            return _("It leaves %(count)d unseen cards that win for you.")
        case Kind.KEEPS_OUTS:
            return ngettext(
                "It leaves %(count)d unseen card that wins for you: %(cards)s.",
                "It leaves %(count)d unseen cards that win for you: %(cards)s.",
                count,
            )
        case Kind.NEARER:
            return _("It leaves you %(number)d cards from winning, nearer than the other choice.")
        case Kind.KEEPS_DRAWS if count > MOST_NAMED:
            return _("It leaves %(count)d unseen cards that bring you closer to winning.")
        case Kind.KEEPS_DRAWS:
            return ngettext(
                "It leaves %(count)d unseen card that brings you closer to winning: %(cards)s.",
                "It leaves %(count)d unseen cards that bring you closer to winning: %(cards)s.",
                count,
            )
        case Kind.SETS_UP_FORCE:
            return _("It throws %(cards)s, which fits your opponent's melds, so you can force it.")
        case Kind.AVOIDS_FORCE if count > MOST_NAMED:
            return _("It closes your melds to %(count)d cards that could be forced on you.")
        case Kind.AVOIDS_FORCE:
            return _("With your melds laid this way, %(cards)s cannot be forced on you.")
        case Kind.KEEPS_CARD:
            return _("It keeps %(cards)s, which is part of one of your shortest ways to win.")
        case Kind.STAYS_HIDDEN:
            return _("It keeps more cards in your hand, hidden and free for other melds.")
        case Kind.BEST_CHANCES:
            return _(
                "No one thing decides it, but the computer rates your chances highest this way: "
                "about %(number)d in 100, with a draw as half a win."
            )
        case _:
            assert_never(reason.kind)


def _listed(names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("%(others)s and %(last)s") % {"others": ", ".join(names[:-1]), "last": names[-1]}


def name_fault(fault: Fault) -> str:
    return {
        Fault.MISSED_WIN: _("A missed win"),
        Fault.FED_OPPONENT: _("A risky throw"),
        Fault.MISSED_FORCE: _("A missed force"),
        Fault.NEEDLESS_FORCE: _("Better not to force"),
        Fault.MISSED_TAKE: _("A card worth taking"),
        Fault.NEEDLESS_TAKE: _("Better to pass"),
        Fault.WRONG_CARD: _("A card worth keeping"),
        Fault.WRONG_MELDS: _("A better way to lay your melds"),
    }[fault]
