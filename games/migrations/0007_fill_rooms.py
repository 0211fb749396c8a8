"""Fill in what 0006 added. It is apart because PostgreSQL cannot alter rows and tables together."""

from django.db import migrations
from django.db.models import Count, OuterRef, Subquery


def mark_days(apps, schema_editor):
    Hand, Participant = apps.get_model("games", "Hand"), apps.get_model("games", "Participant")
    finished = Participant.objects.filter(hand__daily__isnull=False, level="").exclude(result="")
    finished.update(day=Subquery(Hand.objects.filter(pk=OuterRef("hand")).values("daily__day")))


def count_matches(apps, schema_editor):
    MatchWins = apps.get_model("games", "MatchWins")
    won = apps.get_model("games", "Participant").objects.filter(
        hand__kind="private", won_match=True
    )
    tally = won.values_list("hand__table", "guest", "level").annotate(Count("pk"))
    MatchWins.objects.bulk_create(
        MatchWins(table_id=table, guest_id=guest, level=level, count=count)
        for table, guest, level, count in tally
    )


def forget_matches(apps, schema_editor):
    apps.get_model("games", "MatchWins").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0006_rooms")]
    operations = [
        migrations.RunPython(mark_days, migrations.RunPython.noop),
        migrations.RunPython(count_matches, forget_matches),
    ]
