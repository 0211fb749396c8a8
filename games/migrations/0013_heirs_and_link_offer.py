"""A seat can wait for its heir, and a guest is offered the private link only until they answer."""

import django.db.models.deletion
from django.db import migrations, models


def note_who_has_a_link(apps, schema_editor):
    owners = apps.get_model("games", "SignInLink").objects.values("guest")
    apps.get_model("games", "Guest").objects.filter(pk__in=owners).update(knows_of_link=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_count_when_read"),
    ]

    operations = [
        migrations.AddField(
            model_name="guest",
            name="knows_of_link",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="heir",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.guest",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="put_out",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.guest",
            ),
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
                    ("handed_over", "Handed Over"),
                    ("handed_back", "Handed Back"),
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
        migrations.RunPython(note_who_has_a_link, migrations.RunPython.noop),
    ]
