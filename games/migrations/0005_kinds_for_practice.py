"""Fill in what 0004 added. It is apart because PostgreSQL cannot alter rows and tables together."""

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery

LESSON_DECK = (
    "5e 6e 7c 2b 3b 5b 1c 4c 11c 12c 2c 3c 6b 7b 10b 11b 12b 6o 7o 1o "
    "7e 5c 4e 3e 4b 2o 3o 4o 5o 10o 11o 12o 6c 10c 1e 2e 10e 11e 12e 1b"
)


def give_kinds(apps, schema_editor):
    """The day's deals and retries were computer tables whose hands had flags."""
    Table, Hand = apps.get_model("games", "Table"), apps.get_model("games", "Hand")
    Hand.objects.filter(daily__isnull=False).update(kind="daily")
    Hand.objects.filter(kind="computer", stacked=True).update(kind="retry")
    # Today's script does not fit a lesson that was dealt from another deck, so it is played freely.
    Hand.objects.filter(kind="lesson").exclude(deck=LESSON_DECK).update(kind="retry")
    hands = Hand.objects.filter(table=OuterRef("pk"))
    changed = Table.objects.filter(Exists(hands.filter(kind__in=["daily", "retry"])))
    changed.update(kind=Subquery(hands.order_by("-number").values("kind")[:1]))
    Table.objects.exclude(status="waiting").exclude(called_at=None).update(called_at=None)


def name_successors(apps, schema_editor):
    """A seat that was moved to another browser between hands keeps its score."""
    Hand, Seat, Participant = (apps.get_model("games", n) for n in ("Hand", "Seat", "Participant"))
    later = Hand.objects.filter(table=OuterRef("hand__table"), number__gt=OuterRef("hand__number"))
    seat = Seat.objects.filter(table=OuterRef("hand__table"), position=OuterRef("position"))
    moved = Participant.objects.filter(
        ~Exists(later),
        hand__table__status__in=["waiting", "over"],
        hand__match=F("hand__table__match"),
        guest__isnull=False,
    ).annotate(holder=Subquery(seat.values("guest")))
    rows = moved.filter(holder__isnull=False).exclude(holder=F("guest")).values_list("pk", "holder")
    for pk, holder in list(rows):
        Participant.objects.filter(pk=pk).update(successor=holder)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_one_life_cycle")]
    operations = [
        migrations.RunPython(give_kinds, migrations.RunPython.noop),
        migrations.RunPython(name_successors, migrations.RunPython.noop),
    ]
