"""The computer's reasons, in a player's words."""

from django.utils.translation import gettext

from games.bots import Fault, Reason
from games.bots.reasons import Kind


def explain(reason: Reason) -> str:
    if reason.kind is Kind.WINS:
        return gettext("It wins the hand.")
    return gettext("It leaves you the best chances.")


def name_fault(fault: Fault) -> str:
    return {
        Fault.MISSED_WIN: gettext("A missed win"),
        Fault.FED_OPPONENT: gettext("A throw that helps your opponent"),
        Fault.MISSED_FORCE: gettext("A missed force"),
    }[fault]
