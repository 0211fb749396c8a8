"""Notes, more kinds of table, and what a seat needs to keep its score and its place."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_who_played"),
    ]

    operations = [
        migrations.RenameField(
            model_name="seat",
            old_name="busy_until",
            new_name="elsewhere_until",
        ),
        migrations.RemoveField(
            model_name="hand",
            name="hints",
        ),
        migrations.AddField(
            model_name="participant",
            name="successor",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.guest",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="invited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="secret_changes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="hand",
            name="kind",
            field=models.CharField(
                choices=[
                    ("private", "Private"),
                    ("listed", "Listed"),
                    ("random", "Random"),
                    ("computer", "Computer"),
                    ("lesson", "Lesson"),
                    ("daily", "Daily"),
                    ("retry", "Retry"),
                    ("puzzle", "Puzzle"),
                ],
                default="random",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[
                    ("private", "Private"),
                    ("listed", "Listed"),
                    ("random", "Random"),
                    ("computer", "Computer"),
                    ("lesson", "Lesson"),
                    ("daily", "Daily"),
                    ("retry", "Retry"),
                    ("puzzle", "Puzzle"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "what",
                    models.CharField(
                        choices=[
                            ("resigned", "Resigned"),
                            ("timed_out", "Timed Out"),
                            ("stand_in_came", "Stand In Came"),
                            ("came_back", "Came Back"),
                            ("ended_hand", "Ended Hand"),
                            ("took_charge", "Took Charge"),
                            ("stood_up", "Stood Up"),
                            ("new_rules", "New Rules"),
                            ("new_score", "New Score"),
                            ("unseated", "Unseated"),
                            ("missed_call", "Missed Call"),
                            ("was_gone", "Was Gone"),
                            ("replaced", "Replaced"),
                            ("host_closed", "Host Closed"),
                            ("left_idle", "Left Idle"),
                        ],
                        max_length=20,
                    ),
                ),
                ("hand", models.PositiveIntegerField()),
                ("move", models.PositiveSmallIntegerField()),
                ("unread", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.guest",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="games.table",
                    ),
                ),
            ],
        ),
    ]
