from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0002_term_copies'),
    ]

    operations = [
        migrations.AddField(
            model_name='label',
            name='file_saved_at',
            field=models.DateTimeField(null=True),
        ),
    ]
