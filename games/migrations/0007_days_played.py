"""Fill in what 0006 added. It is apart because PostgreSQL cannot alter rows and tables together."""

from django.db import migrations
from django.db.models import OuterRef, Subquery


def mark_days(apps, schema_editor):
    Hand, Participant = apps.get_model("games", "Hand"), apps.get_model("games", "Participant")
    finished = Participant.objects.filter(hand__daily__isnull=False, level="").exclude(result="")
    finished.update(day=Subquery(Hand.objects.filter(pk=OuterRef("hand")).values("daily__day")))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_rooms")]
    operations = [migrations.RunPython(mark_days, migrations.RunPython.noop)]
