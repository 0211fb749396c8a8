"""Who left a hand, and who played in their place."""

from django.utils.translation import gettext as _

from games.models import Ending


def went_out(how: str, name: str, is_reader: bool) -> str:
    if how == Ending.CLAIMED:
        sentence = _("You ran out of time.") if is_reader else _("%(name)s ran out of time.")
    else:
        sentence = _("You resigned.") if is_reader else _("%(name)s resigned.")
    return sentence % {"name": name}


def was_away(name: str, is_reader: bool) -> str:
    return _("You were away.") if is_reader else _("%(name)s was away.") % {"name": name}


def came_back(name: str, is_reader: bool) -> str:
    return _("You came back.") if is_reader else _("%(name)s came back.") % {"name": name}


def stand_in_for(name: str, is_reader: bool) -> str:
    """The subject of a sentence."""
    return _("Your stand-in") if is_reader else _("The stand-in for %(name)s") % {"name": name}
