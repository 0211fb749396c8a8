"""A table now stores the key of the form that opened it."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lobby", "0007_no_seat_links"), ("games", "0011_plain_names")]

    operations = [
        migrations.DeleteModel("IdempotencyKey"),
        migrations.RenameField("tournament", "address", "slug"),
    ]
