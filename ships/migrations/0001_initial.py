import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("preset", models.CharField(blank=True, max_length=40)),
                ("armour", models.PositiveIntegerField()),
                ("max_armour", models.PositiveIntegerField()),
                ("seaworthiness", models.PositiveIntegerField()),
                ("max_seaworthiness", models.PositiveIntegerField()),
                ("usual_hands", models.PositiveIntegerField()),
                ("berths", models.PositiveIntegerField(default=0)),
                ("cargo_tons", models.FloatField(default=0)),
                ("food", models.FloatField(default=0)),
                ("water", models.FloatField(default=0)),
                ("purse", models.FloatField(default=0)),
                ("wages_owed", models.FloatField(default=0)),
                ("passengers", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("at_sea", models.BooleanField(default=False)),
                (
                    "fate",
                    models.CharField(
                        blank=True,
                        choices=[("wrecked", "Wrecked"), ("seized", "Seized")],
                        max_length=10,
                    ),
                ),
                ("archived_at", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ships",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Crew",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hands", models.PositiveIntegerField()),
                ("quality", models.SmallIntegerField()),
                (
                    "ship",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crew",
                        to="ships.ship",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Officer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("order", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=80)),
                ("posts", models.JSONField(blank=True, default=list)),
                ("bonus", models.SmallIntegerField()),
                ("skills", models.JSONField(blank=True, default=dict)),
                ("seamanship", models.PositiveIntegerField()),
                ("is_player", models.BooleanField(default=False)),
                ("aboard", models.BooleanField(default=True)),
                (
                    "link",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="officer",
                        to="campaigns.playerlink",
                    ),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="officers",
                        to="ships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "id"],
                "constraints": [
                    models.UniqueConstraint(fields=("ship", "key"), name="officer_key_is_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="Component",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("order", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hull", "Hull"),
                            ("helm", "Helm"),
                            ("sails", "Sails"),
                            ("oars", "Oars"),
                            ("weapon", "Weapon"),
                            ("other", "Other"),
                        ],
                        max_length=10,
                    ),
                ),
                ("max_hp", models.PositiveIntegerField()),
                ("hp", models.PositiveIntegerField()),
                ("threshold", models.PositiveIntegerField(default=0)),
                ("ac", models.PositiveIntegerField(default=15)),
                ("pace", models.FloatField(default=0)),
                ("pace_loss", models.FloatField(default=0)),
                ("loss_step", models.PositiveIntegerField(default=0)),
                ("hands_needed", models.PositiveIntegerField(default=0)),
                (
                    "ship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="components",
                        to="ships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "id"],
                "constraints": [
                    models.UniqueConstraint(fields=("ship", "key"), name="component_key_is_unique"),
                    models.CheckConstraint(
                        condition=models.Q(("hp__lte", models.F("max_hp"))),
                        name="hp_within_maximum",
                    ),
                ],
            },
        ),
    ]
