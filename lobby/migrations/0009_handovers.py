"""Handovers, and the reasons for an entrant's points. A link now carries its own language."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_heirs_and_link_offer"),
        ("lobby", "0008_plain_names"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="invitation",
            name="language",
        ),
        migrations.AddField(
            model_name="entrant",
            name="absences",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="entrant",
            name="has_moved",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pairing",
            name="first_outcomes",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="pairing",
            name="second_outcomes",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="previous",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sequels",
                to="lobby.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=48)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asked", "Asked"),
                            ("refused", "Refused"),
                            ("given", "Given"),
                            ("undone", "Undone"),
                        ],
                        default="asked",
                        max_length=10,
                    ),
                ),
                ("moved", models.JSONField(default=dict)),
                ("newcomer_is_told", models.BooleanField(default=False)),
                ("former_is_told", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "asked",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.guest",
                    ),
                ),
                (
                    "former",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.guest",
                    ),
                ),
                (
                    "newcomer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.guest",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tablerow",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lobby.tournament",
                    ),
                ),
            ],
        ),
    ]
