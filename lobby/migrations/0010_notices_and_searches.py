"""The notice, the daily counts of searches, and tournaments whose names were taken down."""

from django.db import migrations, models

import games.days
import games.links


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0009_handovers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("key", models.CharField(default=games.links.new_key, max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="SearchCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True, default=games.days.today)),
                ("begun", models.PositiveSmallIntegerField(default=0)),
                ("found", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="entrant",
            name="name_removed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="taken_down",
            field=models.BooleanField(default=False),
        ),
    ]
