import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="guest",
            name="large_print",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="guest",
            name="most_down",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="guest",
            name="players",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="guest",
            name="portrait",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="guest",
            name="target",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="hand",
            name="cambio",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="card_shark",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="hand_size",
            field=models.PositiveSmallIntegerField(choices=[(8, 8), (9, 9), (10, 10)], default=10),
        ),
        migrations.AddField(
            model_name="hand",
            name="match",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="hand",
            name="most_down",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="players",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="hand",
            name="pot",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="hand",
            name="stacked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="target",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="move",
            name="by_stand_in",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="has_champion",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="host",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.guest",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="match",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="most_down",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="players",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="table",
            name="target",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        max_length=10,
                    ),
                ),
                (
                    "stand_in",
                    models.CharField(
                        blank=True, choices=[("away", "Away"), ("out", "Out")], max_length=10
                    ),
                ),
                ("plan", models.CharField(blank=True, max_length=10)),
                ("helped", models.BooleanField(default=False)),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("drawn", "Drawn"),
                            ("lost", "Lost"),
                            ("abandoned", "Abandoned"),
                        ],
                        max_length=10,
                    ),
                ),
                ("score", models.PositiveIntegerField(default=0)),
                ("won_match", models.BooleanField(default=False)),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="played",
                        to="games.guest",
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="games.hand",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("hand", "position"), name="one_player_a_position"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Watcher",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("present_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watching",
                        to="games.guest",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watchers",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "guest"), name="watching_once")
                ],
            },
        ),
    ]
