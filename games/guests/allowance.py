"""A limit on how fast one browser, or one network, can add to what the site keeps.

Hands, guests and solved puzzles are kept for years. Each comes from a form or from a request for a
deal, so those are counted. Moves are not, since a hand has only so many.
"""

from django.utils.translation import gettext as _

from games.refusals import TooMany
from games.runtime.throttle import Throttle

_by_browser = Throttle(burst=600, per_second=1 / 20)
# A new cookie costs nothing, so this is the real limit. A club of 128 on one network, each asking
# for a hand every three minutes, could play for 30 hours on it.
_by_ip = Throttle(burst=50_000, per_second=1 / 4)


def spend(token: str, ip: str) -> None:
    """Raises TooMany. A browser that is past its own limit takes nothing from its neighbours'."""
    if not _by_browser.allows(token):
        raise TooMany(_("You have done too much too quickly. Wait a minute, and try again."))
    if not _by_ip.allows(ip):
        raise TooMany(_("Too much has come from your network. Wait a minute, and try again."))
