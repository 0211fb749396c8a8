from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_how_a_player_went_out"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="busy_until",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="called_at",
            field=models.DateTimeField(null=True),
        ),
    ]
