from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_presses_and_languages")]

    operations = [migrations.RenameModel(old_name="Press", new_name="IdempotencyKey")]
