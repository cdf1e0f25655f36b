from django.db import migrations, models

import voyages.models.voyage


class Migration(migrations.Migration):
    dependencies = [("voyages", "0003_jobs")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField(model_name="voyage", name="mark"),
                migrations.AddField(
                    model_name="voyage",
                    name="etag",
                    field=models.CharField(
                        db_column="mark", default=voyages.models.voyage.new_secret, max_length=64
                    ),
                ),
            ]
        )
    ]
