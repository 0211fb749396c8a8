"""A table stores its stage and the form that opened it, and models and fields get plain names."""

from django.db import migrations, models

WAITING = ("filling", "calling", "reopened")
STAGES = [
    ("filling", "Filling"),
    ("calling", "Calling"),
    ("playing", "Playing"),
    ("over", "Between Hands"),
    ("reopened", "Reopened"),
    ("closed", "Closed"),
    ("cancelled", "Cancelled"),
]
KINDS = [
    *((kind, kind.title()) for kind in ("private", "listed", "random", "computer", "lesson")),
    *((kind, kind.title()) for kind in ("daily", "retry", "puzzle")),
    ("arranged", "Tournament"),
]


def tell_stages_apart(apps, schema_editor):
    waiting = apps.get_model("games", "Table").objects.filter(stage="waiting")
    waiting.exclude(called_at=None).update(stage="calling")
    waiting.filter(hands=None).update(stage="filling")
    waiting.update(stage="reopened")


def copy_form_keys(apps, schema_editor):
    tables = apps.get_model("games", "Table").objects
    for table, key in apps.get_model("lobby", "IdempotencyKey").objects.values_list("table", "key"):
        tables.filter(pk=table).update(form_key=key)


def join_stages(apps, schema_editor):
    apps.get_model("games", "Table").objects.filter(stage__in=WAITING).update(stage="waiting")


class Migration(migrations.Migration):
    # The lobby's earlier migrations know the models by their old names.
    dependencies = [("games", "0010_members_only"), ("lobby", "0007_no_seat_links")]

    operations = [
        migrations.RemoveConstraint("table", "one_random_table_waits"),
        migrations.RemoveIndex("table", "tables_by_status"),
        migrations.RenameField("table", "status", "stage"),
        migrations.RenameField("table", "address", "slug"),
        # Hidden meanwhile, or the renaming would edit the field in the migration that added it.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveField("hand", "retry_of")]
        ),
        migrations.RenameField("hand", "address", "slug"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField(
                    "hand",
                    "retry_of",
                    models.ForeignKey(
                        "games.hand", models.SET_NULL, null=True, related_name="+", to_field="slug"
                    ),
                )
            ]
        ),
        migrations.RenameField("matchlink", "address", "slug"),
        migrations.AddField("table", "form_key", models.CharField(blank=True, max_length=64)),
        migrations.AddIndex(
            "table", models.Index(fields=["stage", "kind"], name="tables_by_stage")
        ),
        migrations.AddConstraint(
            "table",
            models.UniqueConstraint(
                condition=models.Q(kind="random", stage__in=WAITING),
                fields=["kind"],
                name="one_random_table_waits",
            ),
        ),
        migrations.RunPython(tell_stages_apart, join_stages),
        migrations.RunPython(copy_form_keys, migrations.RunPython.noop),
        # The database knows nothing of these.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "table",
                    "stage",
                    models.CharField(choices=STAGES, default="filling", max_length=10),
                ),
                migrations.AlterField(
                    "table", "kind", models.CharField(choices=KINDS, max_length=10)
                ),
                migrations.AlterField(
                    "hand", "kind", models.CharField(choices=KINDS, default="random", max_length=10)
                ),
                migrations.AlterModelTable("table", "games_table"),
                migrations.AlterModelTable("hand", "games_hand"),
                migrations.AlterModelTable("move", "games_move"),
                migrations.RenameModel("Table", "TableRow"),
                migrations.RenameModel("Hand", "HandRow"),
                migrations.RenameModel("Move", "MoveRow"),
            ]
        ),
    ]
