from typing import Any

import django.db.models.deletion
from django.db import migrations, models

BYTES_AN_ID = 8


def copy_from_runs(apps: Any, schema_editor: Any) -> None:
    columns = apps.get_model("extraction", "PackedColumn").objects.filter(name="term_id")
    for sample in apps.get_model("annotation", "Round").objects.filter(kind="sample"):
        for packed in columns.filter(run=sample.run_id).values_list("packed", flat=True):
            ranks = slice((sample.first_rank - 1) * BYTES_AN_ID, sample.last_rank * BYTES_AN_ID)
            apps.get_model("annotation", "Stratum").objects.create(round=sample, packed_term_ids=packed[ranks])


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0003_label_file_saved_at'),
    ]

    operations = [
        migrations.CreateModel(
            name='Stratum',
            fields=[
                ('round', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='annotation.round')),
                ('packed_term_ids', models.BinaryField()),
            ],
        ),
        migrations.RunPython(copy_from_runs, migrations.RunPython.noop),
    ]
