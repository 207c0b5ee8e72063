import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('extraction', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uuid', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('text', models.TextField(verbose_name='comment')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='comments', to='extraction.term')),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('value', models.PositiveSmallIntegerField(choices=[(0, 'Withdrawn'), (1, 'Strongly economic'), (2, 'Economic'), (3, 'Mostly non-economic'), (4, 'Non-economic'), (5, 'Not a well-formed term'), (6, 'Skipped')])),
                ('reason', models.TextField(verbose_name='reason')),
                ('votes', models.JSONField(default=dict)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='decisions', to='extraction.term')),
            ],
        ),
        migrations.CreateModel(
            name='Guidelines',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(blank=True, verbose_name='guidelines')),
                ('classes', models.JSONField(default=dict)),
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='extraction.project')),
            ],
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('purpose', models.CharField(choices=[('sign-in', 'Sign In'), ('set-password', 'Set Password')], max_length=12)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Panelist',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired_at', models.DateTimeField(null=True)),
                ('is_model', models.BooleanField(default=False)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='panel', to='extraction.project')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='seats', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Label',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uuid', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('choice', models.PositiveSmallIntegerField(choices=[(0, 'Withdrawn'), (1, 'Strongly economic'), (2, 'Economic'), (3, 'Mostly non-economic'), (4, 'Non-economic'), (5, 'Not a well-formed term'), (6, 'Skipped')])),
                ('is_unsure', models.BooleanField(default=False)),
                ('is_revision', models.BooleanField(default=False)),
                ('source', models.CharField(choices=[('desk', 'Desk'), ('table', 'Table'), ('discussion', 'Discussion'), ('import', 'Import')], default='desk', max_length=10)),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('received_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='labels', to='extraction.term')),
                ('panelist', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='labels', to='annotation.panelist')),
            ],
        ),
        migrations.CreateModel(
            name='Release',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('run_number', models.PositiveIntegerField(null=True)),
                ('term_count', models.PositiveIntegerField()),
                ('judged_term_ids', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('created_by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='releases', to='extraction.project')),
            ],
        ),
        migrations.CreateModel(
            name='ReleaseFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format', models.CharField(max_length=10)),
                ('size', models.PositiveBigIntegerField()),
                ('sha256', models.CharField(max_length=64)),
                ('compressed', models.BinaryField()),
                ('release', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='files', to='annotation.release')),
            ],
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('top', 'Top of the list'), ('calibration', 'Calibration'), ('pooled', 'Tops of all rankings'), ('sample', 'Random sample'), ('curve', 'Completing a curve'), ('learned', 'Most likely terms first'), ('added', 'Added terms')], max_length=12)),
                ('first_rank', models.PositiveIntegerField(null=True)),
                ('last_rank', models.PositiveIntegerField(null=True)),
                ('labels_per_term', models.PositiveSmallIntegerField(null=True)),
                ('depth', models.PositiveIntegerField(null=True)),
                ('holds_back_others', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('withdrawn_at', models.DateTimeField(null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='extraction.project')),
                ('run', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rounds', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='Assignment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.BigIntegerField()),
                ('is_labelled', models.BooleanField(default=False)),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='extraction.term')),
                ('panelist', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='annotation.panelist')),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='annotation.round')),
            ],
        ),
        migrations.CreateModel(
            name='RoundTerm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('round', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='annotation.round')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='round_entries', to='extraction.term')),
            ],
        ),
        migrations.CreateModel(
            name='Vote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('value', models.PositiveSmallIntegerField(choices=[(0, 'Withdrawn'), (1, 'Strongly economic'), (2, 'Economic'), (3, 'Mostly non-economic'), (4, 'Non-economic'), (5, 'Not a well-formed term'), (6, 'Skipped')], null=True)),
                ('independent_value', models.PositiveSmallIntegerField(choices=[(0, 'Withdrawn'), (1, 'Strongly economic'), (2, 'Economic'), (3, 'Mostly non-economic'), (4, 'Non-economic'), (5, 'Not a well-formed term'), (6, 'Skipped')], null=True)),
                ('is_skipped', models.BooleanField(default=False)),
                ('is_unsure', models.BooleanField(default=False)),
                ('made_at', models.DateTimeField()),
                ('shown_others_at', models.DateTimeField(null=True)),
                ('panelist', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='votes', to='annotation.panelist')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='votes', to='extraction.term')),
            ],
        ),
        migrations.CreateModel(
            name='Outcome',
            fields=[
                ('term', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='outcome', serialize=False, to='extraction.term')),
                ('value', models.PositiveSmallIntegerField(choices=[(0, 'Withdrawn'), (1, 'Strongly economic'), (2, 'Economic'), (3, 'Mostly non-economic'), (4, 'Non-economic'), (5, 'Not a well-formed term'), (6, 'Skipped')], null=True)),
                ('basis', models.CharField(choices=[('decision', 'Decision'), ('malformed', 'Malformed by majority'), ('unanimous', 'Unanimous'), ('provisional', 'Median, provisional'), ('unsettled', 'Unsettled')], max_length=12)),
                ('spread', models.PositiveSmallIntegerField()),
                ('is_disputed', models.BooleanField()),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='outcomes', to='extraction.project')),
            ],
            options={
                'indexes': [models.Index(fields=['project', 'is_disputed', '-spread', 'term'], name='widest_first')],
            },
        ),
        migrations.AddConstraint(
            model_name='panelist',
            constraint=models.UniqueConstraint(fields=('project', 'user'), name='one_seat_a_person'),
        ),
        migrations.AddConstraint(
            model_name='release',
            constraint=models.UniqueConstraint(fields=('project', 'name'), name='release_name'),
        ),
        migrations.AddConstraint(
            model_name='releasefile',
            constraint=models.UniqueConstraint(fields=('release', 'format'), name='release_format'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(condition=models.Q(('is_labelled', False)), fields=['panelist', 'position'], name='queue_order'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(fields=['panelist', 'round', 'is_labelled'], name='queue_progress'),
        ),
        migrations.AddConstraint(
            model_name='assignment',
            constraint=models.UniqueConstraint(fields=('panelist', 'term'), name='term_assigned_once'),
        ),
        migrations.AddConstraint(
            model_name='roundterm',
            constraint=models.UniqueConstraint(fields=('round', 'term'), name='term_once_a_round'),
        ),
        migrations.AddIndex(
            model_name='vote',
            index=models.Index(condition=models.Q(('is_unsure', True)), fields=['panelist', 'term'], name='unsure'),
        ),
        migrations.AddIndex(
            model_name='vote',
            index=models.Index(condition=models.Q(('is_skipped', True)), fields=['panelist', 'made_at'], name='skipped'),
        ),
        migrations.AddIndex(
            model_name='vote',
            index=models.Index(fields=['panelist', 'made_at'], name='latest_votes'),
        ),
        migrations.AddConstraint(
            model_name='vote',
            constraint=models.UniqueConstraint(fields=('panelist', 'term'), name='one_vote_a_term'),
        ),
    ]
