"""Someone who has been put out or signed out sees no more of a room, and is told."""

from django.db import migrations, models


def hide_rooms(apps, schema_editor):
    """A new link used to delete a room's bans. Its notes still say who was put out."""
    Ban, Note, Table = (apps.get_model("games", name) for name in ("Ban", "Note", "Table"))
    notes = Note.objects.filter(what="put_out")
    Ban.objects.bulk_create(
        (
            Ban(table_id=table, guest_id=guest, may_return=True)
            for table, guest in set(notes.exclude(guest=None).values_list("table", "guest"))
        ),
        ignore_conflicts=True,
    )
    for rows in (notes, Ban.objects):
        Table.objects.filter(pk__in=rows.values("table")).update(members_only=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0009_arranged_tables")]

    operations = [
        migrations.AddField("ban", "may_return", models.BooleanField(default=False)),
        migrations.AddField("table", "members_only", models.BooleanField(default=False)),
        migrations.AddField("forgottenbrowser", "must_be_told", models.BooleanField(default=False)),
        migrations.RunPython(hide_rooms, migrations.RunPython.noop),
    ]
