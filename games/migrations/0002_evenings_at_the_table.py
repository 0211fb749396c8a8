import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models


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
            name="streak",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="guest",
            name="streak_ends",
            field=models.DateField(blank=True, null=True),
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
            name="given_moves",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="hand",
            name="hand_size",
            field=models.PositiveSmallIntegerField(choices=[(8, 8), (9, 9), (10, 10)], default=10),
        ),
        migrations.AddField(
            model_name="hand",
            name="hints",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="kind",
            field=models.CharField(
                choices=[
                    ("private", "Private"),
                    ("listed", "Listed"),
                    ("random", "Random"),
                    ("computer", "Computer"),
                    ("lesson", "Lesson"),
                ],
                default="random",
                max_length=10,
            ),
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
            name="retry_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.hand",
                to_field="address",
            ),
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
            model_name="seat",
            name="busy_until",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="called_at",
            field=models.DateTimeField(null=True),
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
            name="Browser",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="browsers",
                        to="games.guest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("number", models.PositiveSmallIntegerField()),
                ("deck", models.CharField(max_length=131)),
                ("salt", models.CharField(default=games.models.new_salt, max_length=32)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("day", "number"), name="one_deck_for_all")
                ],
            },
        ),
        migrations.AddField(
            model_name="hand",
            name="daily",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="hands",
                to="games.dailydeal",
            ),
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key_hash", models.CharField(max_length=32, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.guest",
                    ),
                ),
            ],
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
                (
                    "out_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("drawn", "Drawn"),
                            ("resigned", "Resigned"),
                            ("claimed", "Claimed"),
                            ("abandoned", "Abandoned"),
                        ],
                        max_length=10,
                    ),
                ),
                ("out_at", models.PositiveSmallIntegerField(null=True)),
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
                ("skill", models.FloatField(null=True)),
                ("reviewed", models.BooleanField(default=False)),
                ("worst_move", models.PositiveSmallIntegerField(default=0)),
                ("worst_loss", models.FloatField(default=0)),
                ("counted", models.BooleanField(default=False)),
                ("ended_at", models.DateTimeField(null=True)),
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
                "indexes": [
                    models.Index(
                        condition=models.Q(("level", ""), ("reviewed", False)),
                        fields=["id"],
                        name="to_review",
                    ),
                    models.Index(
                        fields=["guest", "counted", "-ended_at", "-id"], name="record_by_time"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("hand", "position"), name="one_player_a_position"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SolvedPuzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=50)),
                (
                    "guest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzles",
                        to="games.guest",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("guest", "address"), name="solved_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        max_length=10,
                    ),
                ),
                ("hands", models.PositiveIntegerField(default=0)),
                ("won", models.PositiveIntegerField(default=0)),
                ("drawn", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                ("abandoned", models.PositiveIntegerField(default=0)),
                (
                    "friend",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.guest",
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.guest",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["guest", "friend"], name="tallies_by_guest")],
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
