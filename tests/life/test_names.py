"""A change of name reaches the pages that are open."""

from games.records.merging import merge
from games.tables.reading import load
from tests.tables import new_guest, seat


def test_a_name_that_a_guest_gains_by_a_merge_changes_their_tables(ana, beto):
    table = seat(ana, beto)

    merge(guest=new_guest(name="Ana"), into=ana)

    after = load(pk=table.id)
    assert after.player_for(ana.pk).name == "Ana"
    assert after.revision > table.revision
