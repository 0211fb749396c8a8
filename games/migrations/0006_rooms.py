import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_kinds_for_practice"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ban",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read_to", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phrase", models.CharField(blank=True, max_length=20)),
                ("text", models.TextField(blank=True)),
                ("key", models.CharField(blank=True, max_length=32)),
                ("said_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="LinkedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
            ],
        ),
        migrations.CreateModel(
            name="MatchLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "address",
                    models.CharField(default=games.models.new_address, max_length=32, unique=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MatchWins",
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
                ("count", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="participant",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="note",
            name="what",
            field=models.CharField(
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
                    ("new_link", "New Link"),
                    ("unseated", "Unseated"),
                    ("put_out", "Put Out"),
                    ("missed_call", "Missed Call"),
                    ("was_gone", "Was Gone"),
                    ("replaced", "Replaced"),
                    ("host_closed", "Host Closed"),
                    ("left_idle", "Left Idle"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                condition=models.Q(("day__isnull", False)), fields=["guest", "day"], name="by_day"
            ),
        ),
        migrations.AddField(
            model_name="ban",
            name="guest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.guest"
            ),
        ),
        migrations.AddField(
            model_name="ban",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bans",
                to="games.table",
            ),
        ),
        migrations.AddField(
            model_name="bookmark",
            name="guest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.guest"
            ),
        ),
        migrations.AddField(
            model_name="bookmark",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.table",
            ),
        ),
        migrations.AddField(
            model_name="line",
            name="guest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.guest"
            ),
        ),
        migrations.AddField(
            model_name="line",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="games.table"
            ),
        ),
        migrations.AddField(
            model_name="linkedname",
            name="guest",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.guest"
            ),
        ),
        migrations.AddField(
            model_name="matchlink",
            name="hand",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="match_links",
                to="games.hand",
            ),
        ),
        migrations.AddField(
            model_name="linkedname",
            name="link",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="names",
                to="games.matchlink",
            ),
        ),
        migrations.AddField(
            model_name="matchwins",
            name="guest",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.guest",
            ),
        ),
        migrations.AddField(
            model_name="matchwins",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.table"
            ),
        ),
        migrations.AddConstraint(
            model_name="ban",
            constraint=models.UniqueConstraint(fields=("table", "guest"), name="banned_once"),
        ),
        migrations.AddConstraint(
            model_name="bookmark",
            constraint=models.UniqueConstraint(fields=("table", "guest"), name="one_bookmark"),
        ),
    ]
