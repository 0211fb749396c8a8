"""A tournament's clock follows its entrants, and its places are moved only by play."""

from collections import Counter
from fractions import Fraction

from django.db import migrations, models


def mark_spares(apps, schema_editor):
    """Being merged was a state, which hid whether the entrant had also been removed."""
    Entrant = apps.get_model("lobby", "Entrant")
    Entrant.objects.filter(state="merged").update(state="left", is_spare=True)
    _run_pending_checks(schema_editor)


def unmark_spares(apps, schema_editor):
    apps.get_model("lobby", "Entrant").objects.filter(is_spare=True).update(state="merged")
    _run_pending_checks(schema_editor)


def _run_pending_checks(schema_editor):
    if schema_editor.connection.vendor == "postgresql":  # or it would refuse to alter the table
        schema_editor.connection.check_constraints()


def place_again(apps, schema_editor):
    """Make the places in people's records agree with the standings as they are now worked out."""
    for tournament in apps.get_model("lobby", "Tournament").objects.exclude(ended_at=None):
        points, opponents = Counter(), []
        for each in tournament.pairings.exclude(played=0):
            points[each.first_id] += each.first_points
            opponents.append((each.first_id, each.second_id))
            if each.second_id:
                points[each.second_id] += each.second_points
                opponents.append((each.second_id, each.first_id))
        mean, opposed = Fraction(points.total(), len(points) or 1), Counter()
        for entrant, opponent in opponents:
            opposed[entrant] += points[opponent] if opponent else mean
        tournament.entrants.filter(state="removed").update(place=None)
        placed = list(tournament.entrants.exclude(place=None))
        scores = [(points[each.pk], opposed[each.pk]) for each in placed]
        for entrant, score in zip(placed, scores, strict=True):
            entrant.place = 1 + sum(other > score for other in scores)
        tournament.entrants.bulk_update(placed, ["place"])


STATES = ("invited", "in", "paused", "left", "removed")


class Migration(migrations.Migration):
    dependencies = [("lobby", "0005_tournaments")]

    operations = [
        migrations.RenameField("tournament", "ticked_at", "heard_at"),
        migrations.AddField("tournament", "deserted", models.BooleanField(default=False)),
        migrations.AddField("entrant", "is_spare", models.BooleanField(default=False)),
        migrations.RemoveConstraint("entrant", "entered_once"),
        migrations.RunPython(mark_spares, unmark_spares),
        migrations.AlterField(
            "entrant",
            "state",
            models.CharField(
                choices=[(state, state.title()) for state in STATES], default="in", max_length=10
            ),
        ),
        migrations.AddConstraint(
            "entrant",
            models.UniqueConstraint(
                condition=models.Q(is_spare=False),
                fields=("tournament", "guest"),
                name="entered_once",
            ),
        ),
        migrations.RunPython(place_again, migrations.RunPython.noop),
    ]
