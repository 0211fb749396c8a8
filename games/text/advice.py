"""The computer's reasons, in a player's words."""

from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots import Fault, Reason
from games.bots.reasons import MOST_NAMED, Fact
from games.bots.skill import Summary
from games.text.cards import card_name
from games.text.narration import listed


def explain(reason: Reason) -> str:
    """Put a reason into words. In the sentence, "it" is the better move."""
    names = [card_name(card) for card in reason.cards]
    return _sentence(reason) % {
        "cards": listed(names),
        "count": len(names),
        "number": reason.number,
    }


def _sentence(reason: Reason) -> str:
    count, number = len(reason.cards), reason.number
    match reason.kind:
        case Fact.WINS:
            return _("It wins the hand.")
        case Fact.NOTHING_TO_TAKE:
            return _("You have no way to meld %(cards)s.")
        case Fact.ONLY_MOVE:
            return _("It is your only way to take the card.")
        case Fact.TURNS_WINNER:
            return _("You turn next, and you have seen the card: %(cards)s wins for you.")
        case Fact.WINNER_COMES_BACK:
            return _("Then you are offered %(cards)s, and you win with it.")
        case Fact.WINNER_MAY_COME_BACK:
            return _("You win with %(cards)s, if nobody takes it before it reaches you.")
        case Fact.ENDS_AHEAD:
            return _("The stock is empty, so it ends the hand, and you have the most down.")
        case Fact.ENDS_LEVEL:
            return _("The stock is empty, so it makes sure of a draw.")
        case Fact.PLAYS_ON:
            return _("The stock is empty, and your move ends the hand without a win for you.")
        case Fact.NO_ESCAPE:
            return _("Whatever you play here, an opponent can win.")

        case Fact.FORCES_THROW if number == 1:
            return _("The player who passed must take %(cards)s, and part with their last card.")
        case Fact.FORCES_THROW:
            return _("The player who passed must take %(cards)s, and part with a card they kept.")
        case Fact.WANTS_CARD:
            return _("You can take %(cards)s yourself if it reaches you, and it brings you closer.")
        case Fact.FORCE_WOULD_HELP:
            return _("Forcing %(cards)s would give that player at least %(number)d cards down.")
        case Fact.SETS_UP_FORCE:
            return _(
                "It throws %(cards)s, which fits an opponent's melds: "
                "if they pass it, they can be forced."
            )
        case Fact.AVOIDS_FORCE:
            return _("With your melds laid this way, %(cards)s cannot be forced on you.")

        case Fact.DENIES_SURE_WIN:
            return _("It keeps %(cards)s from an opponent who is sure to win with that card.")
        case Fact.DENIES_WIN:
            return _(
                "It keeps %(cards)s from an opponent who, by the computer's estimate, "
                "would win with that card %(number)d times in 100."
            )
        case Fact.DENIES_FIT:
            return _("It keeps %(cards)s from an opponent whose melds that card fits.")
        case Fact.DENIES_CARD:
            return _(
                "It keeps %(cards)s from an opponent who, by the computer's estimate, "
                "could take that card %(number)d times in 100."
            )
        case Fact.SAFE_THROW:
            return _("It throws %(cards)s, which nobody can take, whatever they hold.")

        case Fact.KEEPS_OUTS:
            return _outs_sentence(count)
        case Fact.KEEPS_DRAWS:
            return _draws_sentence(count)
        case Fact.MORE_OUTS:
            return f"{_outs_sentence(count)} {_your_move_sentence(number)}"
        case Fact.MORE_DRAWS:
            return f"{_draws_sentence(count)} {_your_move_sentence(number)}"
        case Fact.STAYS_ALIVE:
            return _("It leaves you a way to lay down all your cards. Your move leaves none.")
        case Fact.NEARER:
            return ngettext(
                "It leaves you %(number)d card from winning, nearer than your move does.",
                "It leaves you %(number)d cards from winning, nearer than your move does.",
                number,
            )
        case Fact.MORE_WAYS:
            return _("It leaves you more ways to win with %(number)d cards than your move does.")

        case Fact.KEEPS_CARD:
            return _("It keeps %(cards)s, which is part of one of your shortest ways to win.")
        case Fact.KEEPS_PAIR:
            return _("It keeps %(cards)s together, and a card still in play would meld them.")
        case Fact.SPARES:
            return _("None of your shortest ways to win uses %(cards)s.")
        case Fact.KEEPS_HAND:
            return _("It keeps more cards in your hand, hidden and free for other melds.")
        case Fact.MOST_DOWN:
            return _(
                "It gives you %(number)d cards down, and most down wins if the stock runs out."
            )
        case Fact.TAKES_STEP:
            return _("It melds %(cards)s while you can, and gives you %(number)d cards down.")
        case Fact.BEST_CHANCES:
            return _(
                "No one thing decides it, but the computer rates your chances highest this way: "
                "about %(number)d in 100, with a draw as a shared win."
            )
        case _:
            assert_never(reason.kind)


def _outs_sentence(count: int) -> str:
    if count > MOST_NAMED:
        return _("It leaves %(count)d unseen cards that win for you.")
    return ngettext(
        "It leaves %(count)d unseen card that wins for you: %(cards)s.",
        "It leaves %(count)d unseen cards that win for you: %(cards)s.",
        count,
    )


def _draws_sentence(count: int) -> str:
    if count > MOST_NAMED:
        return _("It leaves %(count)d unseen cards that bring you closer to winning.")
    return ngettext(
        "It leaves %(count)d unseen card that brings you closer to winning: %(cards)s.",
        "It leaves %(count)d unseen cards that bring you closer to winning: %(cards)s.",
        count,
    )


def _your_move_sentence(number: int) -> str:
    return _("Your move leaves %(number)d.") if number else _("Your move leaves none.")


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


def sum_up(summary: Summary) -> str:
    return {
        Summary.WON_WELL: _("You played it well, and won."),
        Summary.WON_LUCKILY: _("You gave some chances away, but luck was with you."),
        Summary.DREW_WELL: _("You played it well, and the stock ran out."),
        Summary.UNLUCKY: _("You played it well; the cards were against you."),
        Summary.CHOICES_COST_MORE: _("Your choices cost you more than the cards did."),
        Summary.CARDS_COST_MORE: _("You gave some chances away, but the cards cost you more."),
        Summary.NO_CHOICES: _("You had no real choice to make: the cards decided it."),
        Summary.CUT_SHORT: _("This hand was not played to its end."),
    }[summary]
