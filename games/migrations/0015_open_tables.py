"""The queue's tables become open tables, and a room can have its names taken down."""

from django.db import migrations, models

KINDS = [
    *((kind, kind.title()) for kind in ("private", "nameless", "listed", "computer", "lesson")),
    *((kind, kind.title()) for kind in ("daily", "retry", "puzzle")),
    ("arranged", "Tournament"),
]
HAPPENINGS = [
    (what, what.replace("_", " ").title())
    for what in (
        *("resigned", "timed_out", "stand_in_came", "came_back", "ended_hand", "took_charge"),
        *("stood_up", "new_rules", "new_score", "new_link", "handed_over", "handed_back"),
        *("taken_down", "unseated", "put_out", "missed_call", "was_gone", "replaced"),
        *("host_closed", "left_idle"),
    )
]


def open_the_queue(apps, schema_editor):
    for name in ("TableRow", "HandRow"):
        apps.get_model("games", name).objects.filter(kind="random").update(kind="listed")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_sound_and_passing"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="tablerow", name="random_tables_are_plain"),
        migrations.RemoveConstraint(model_name="tablerow", name="one_random_table_waits"),
        # Choices and defaults are not in the database, and SQLite would copy every hand for one.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="handrow",
                    name="kind",
                    field=models.CharField(choices=KINDS, default="listed", max_length=10),
                ),
                migrations.AlterField(
                    model_name="tablerow",
                    name="kind",
                    field=models.CharField(choices=KINDS, max_length=10),
                ),
                migrations.AlterField(
                    model_name="note",
                    name="what",
                    field=models.CharField(choices=HAPPENINGS, max_length=20),
                ),
            ]
        ),
        migrations.RunPython(open_the_queue, migrations.RunPython.noop),
    ]
