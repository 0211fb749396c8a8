"""Playing a stranger under chosen rules: join whoever waits with the same, or else wait."""

import threading
from collections.abc import Callable
from contextlib import suppress

from games.conquian import HouseRules
from games.models import Guest
from games.refusals import Refusal
from games.tables import ready_check
from games.tables.reading import load
from games.tables.snapshot import Snapshot
from lobby.home.listing import read_listing

from . import matching, new_tables, places, sitting

# So that two who ask at once meet. In different processes, each may open a table.
_seeking = threading.Lock()


def seek(
    guest: Guest, rules: HouseRules, target: int, may_have_code: Callable[[], bool]
) -> Snapshot:
    """With no house rules, the place to wait is the queue. With any, it is a listed table."""
    with _seeking:
        alike = [t for t in read_listing().tables if (t.rules, t.target) == (rules, target)]
        if matching.hand_with_strangers(guest) or any(each.queued for each in alike):
            return matching.find_match(guest=guest)
        tables = [load(address=each.address) for each in alike]
        if mine := next((table for table in tables if table.player_for(guest.pk)), None):
            return mine
        for table in tables:
            with suppress(Refusal):  # it has just filled, or its host has gone
                return sitting.join_listed(guest=guest, table=table)
        if (rules, target) == (HouseRules(), 0):
            return matching.find_match(guest=guest)
        return new_tables.host(
            guest=guest, rules=rules, target=target, listed=True, with_code=may_have_code()
        )


def stop_other_searches(guest: Guest, rules: HouseRules, target: int) -> bool:
    """Stop waiting alone for a stranger under other rules. Returns whether the guest was."""
    held = (place for place in places.of_guests([guest.pk]).get(guest.pk, []) if place.seat_id)
    tables = (load(address=place.address) for place in held)
    lonely = (table for table in tables if table.deal is None and len(table.people) == 1)
    outdated = [table for table in lonely if (table.rules, table.target) != (rules, target)]
    for table in outdated:
        ready_check.give_up(table=table, guest_id=guest.pk)
    return bool(outdated)
