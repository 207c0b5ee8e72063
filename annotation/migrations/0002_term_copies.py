from typing import Any

from django.db import migrations, models


def copy_from_terms(apps: Any, schema_editor: Any) -> None:
    own = apps.get_model("extraction", "Term").objects.filter(pk=models.OuterRef("term"))
    apps.get_model("annotation", "Vote").objects.update(folded=own.values("folded"))
    apps.get_model("annotation", "Outcome").objects.update(key=own.values("key"))


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0001_initial'),
        ('extraction', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='outcome',
            name='key',
            field=models.TextField(db_default=''),
        ),
        migrations.AddField(
            model_name='vote',
            name='folded',
            field=models.TextField(db_default=''),
        ),
        migrations.AddIndex(
            model_name='vote',
            index=models.Index(fields=['panelist', 'folded', 'term'], name='votes_by_alphabet'),
        ),
        migrations.RunPython(copy_from_terms, migrations.RunPython.noop),
    ]
