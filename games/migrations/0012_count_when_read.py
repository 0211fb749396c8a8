"""Totals, streaks and matches won are counted when they are read, so their counters go."""

from django.db import migrations, models
from django.db.models import Case, OuterRef, Subquery, When


def fill_participants(apps, schema_editor):
    rows = apps.get_model("games", "Participant").objects
    hand = apps.get_model("games", "HandRow").objects.filter(pk=OuterRef("hand"))
    levels = ("", "hard", "medium", "easy")  # any person comes before the strongest computer
    rank = Case(*(When(level=level, then=index) for index, level in enumerate(levels)))
    others = rows.filter(hand=OuterRef("hand")).exclude(pk=OuterRef("pk")).order_by(rank)
    rows.update(
        against=Subquery(others.values("level")[:1]),
        ended_at=Subquery(hand.filter(stacked=False).values("ended_at")),
    )
    unmarked = rows.filter(hand__daily__isnull=False, level="", day=None)
    unmarked.update(day=Subquery(hand.values("daily__day")))
    _run_pending_checks(schema_editor)


def give_each_match_a_row(apps, schema_editor):
    MatchWins = apps.get_model("games", "MatchWins")
    MatchWins.objects.bulk_create(
        (
            MatchWins(table_id=row.table_id, guest_id=row.guest_id, level=row.level)
            for row in MatchWins.objects.order_by("pk")
            for _ in range(row.count - 1)
        ),
        batch_size=1000,
    )
    _run_pending_checks(schema_editor)


def _run_pending_checks(schema_editor):
    if schema_editor.connection.vendor == "postgresql":  # or it would refuse to alter the table
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0011_plain_names")]

    operations = [
        migrations.DeleteModel("Tally"),
        migrations.RemoveField("guest", "streak"),
        migrations.RemoveField("guest", "streak_ends"),
        migrations.RemoveField("tablerow", "has_champion"),
        migrations.RemoveIndex("participant", "record_by_time"),
        migrations.RemoveField("participant", "counted"),
        migrations.AddField("participant", "against", models.CharField(blank=True, max_length=10)),
        migrations.RunPython(fill_participants),
        migrations.AddIndex(
            "participant",
            models.Index(
                fields=["guest", "-ended_at", "-id", "against", "result"], name="record_by_time"
            ),
        ),
        migrations.RunPython(give_each_match_a_row),
        migrations.RemoveField("matchwins", "count"),
        migrations.RenameModel("MatchWins", "MatchWin"),
    ]
