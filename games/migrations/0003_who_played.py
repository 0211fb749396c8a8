"""Give each stored hand its table's kind and rules, and a row for each of the two who played it."""

from collections import Counter

from django.db import migrations
from django.db.models import OuterRef, Subquery

TABLES_AT_ONCE = 500


def fill(apps, schema_editor):
    Table, Seat, Hand, Participant = (
        apps.get_model("games", name) for name in ("Table", "Seat", "Hand", "Participant")
    )
    first_seat = Seat.objects.filter(table=OuterRef("pk"), position=0)
    Table.objects.update(host=Subquery(first_seat.values("guest")))
    table = Table.objects.filter(pk=OuterRef("table"))
    fields = ("kind", "hand_size", "card_shark", "cambio")
    Hand.objects.update(**{field: Subquery(table.values(field)) for field in fields})
    Hand.objects.filter(kind="lesson").update(stacked=True)

    ids = list(Table.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), TABLES_AT_ONCE):
        some = ids[start : start + TABLES_AT_ONCE]
        seats = {(s.table_id, s.position): s for s in Seat.objects.filter(table__in=some)}
        wins, rows = Counter(), []
        for hand in Hand.objects.filter(table__in=some).order_by("table", "number"):
            wins[hand.table_id, hand.winner] += 1
            for position in (0, 1):
                seat = seats[hand.table_id, position]
                rows.append(
                    Participant(
                        hand=hand,
                        position=position,
                        guest_id=seat.guest_id,
                        level=seat.level,
                        result=result(hand, position),
                        score=wins[hand.table_id, position],
                    )
                )
        Participant.objects.bulk_create(rows, batch_size=1000)


def result(hand, position):
    if hand.winner is None:
        return hand.ending  # drawn, abandoned, or empty while in play
    return "won" if hand.winner == position else "lost"


class Migration(migrations.Migration):
    dependencies = [("games", "0002_evenings_at_the_table")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
