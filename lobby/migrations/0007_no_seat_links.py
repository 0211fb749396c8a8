from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0006_results_by_play"),
    ]

    operations = [
        migrations.DeleteModel(
            name="SeatLink",
        ),
    ]
