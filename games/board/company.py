"""The people round a private table: who is watching, and who has won its matches."""

from django.utils.translation import gettext as _

from games.guests.names import Someone
from games.models import Level
from games.tables.moment import Moment
from games.tables.snapshot import Snapshot
from games.text.narration import listed

from .regions import Region, region


def watchers(table: Snapshot, moment: Moment, *, among_friends: bool) -> Region:
    names = [
        watcher.called(table.kind, among_friends=among_friends)
        for watcher in table.watchers
        if watcher.guest_id in moment.watching
    ]
    return region("table/watchers.html", names=listed(names))


def matches_won(table: Snapshot) -> tuple[tuple[str, int], ...]:
    """The computer's matches are counted by level, whichever of its characters won them."""

    def name(winner: Someone) -> str:
        if winner.level:
            return _("The computer (%(level)s)") % {"level": Level(winner.level).label.lower()}
        return winner.called(table.kind, among_friends=True)

    return tuple((name(winner), count) for winner, count in table.matches_won)
