"""A new guest has sound, and is offered "Pass for me" only until they answer."""

from django.db import migrations, models


def note_who_has_it_on(apps, schema_editor):
    apps.get_model("games", "Guest").objects.filter(pass_for_me=True).update(knows_of_passing=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_heirs_and_link_offer"),
    ]

    operations = [
        migrations.AddField(
            model_name="guest",
            name="knows_of_passing",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="guest",
            name="sound",
            field=models.BooleanField(default=True),
        ),
        migrations.RunPython(note_who_has_it_on, migrations.RunPython.noop),
    ]
