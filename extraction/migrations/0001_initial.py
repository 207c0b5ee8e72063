import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('domain', 'Economic texts'), ('reference', 'General texts')], max_length=10)),
            ],
        ),
        migrations.CreateModel(
            name='Project',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(unique=True, verbose_name='short name')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('is_demo', models.BooleanField(default=False)),
                ('last_run_number', models.PositiveIntegerField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['name', 'slug'],
            },
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('folded', models.TextField(blank=True)),
                ('digest', models.CharField(max_length=64)),
                ('words', models.PositiveIntegerField()),
                ('added_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('removed_at', models.DateTimeField(null=True)),
                ('conllu', models.TextField(blank=True)),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='extraction.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Page',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('document', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='extraction.document')),
            ],
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('message', models.JSONField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='events', to='extraction.project')),
            ],
        ),
        migrations.AddField(
            model_name='corpus',
            name='project',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='corpora', to='extraction.project'),
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('status', models.CharField(choices=[('queued', 'Waiting'), ('running', 'Running'), ('published', 'Finished'), ('failed', 'Failed'), ('cancelled', 'Cancelled'), ('deleted', 'Deleted')], default='queued', max_length=10)),
                ('parameters', models.JSONField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('started_at', models.DateTimeField(null=True)),
                ('published_at', models.DateTimeField(null=True)),
                ('chosen_at', models.DateTimeField(null=True)),
                ('stage', models.CharField(choices=[('preparing', 'Preparing'), ('analysing', 'Analysing the texts'), ('counting', 'Counting candidates'), ('ranking', 'Ranking candidates'), ('storing', 'Saving the results')], default='preparing', max_length=10)),
                ('progress', models.FloatField(default=0)),
                ('heartbeat_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('failure', models.JSONField(null=True)),
                ('needs_tidying', models.BooleanField(default=False)),
                ('analyser_version', models.TextField(blank=True)),
                ('domain_document_count', models.PositiveIntegerField(default=0)),
                ('domain_total', models.BigIntegerField(default=0)),
                ('reference_total', models.BigIntegerField(default=0)),
                ('candidate_count', models.PositiveIntegerField(default=0)),
                ('passing_count', models.PositiveIntegerField(default=0)),
                ('warnings', models.JSONField(default=list)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='extraction.project')),
                ('started_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Ranking',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('measure', models.CharField(max_length=20)),
                ('packed_term_ids', models.BinaryField()),
                ('packed_lengths', models.BinaryField()),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rankings', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='PackedColumn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=20)),
                ('packed', models.BinaryField()),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='packed_columns', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='OccurrenceBlock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('packed', models.BinaryField()),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='occurrence_blocks', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='RunDocument',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('document', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='uses', to='extraction.document')),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='sources', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='Term',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField()),
                ('text', models.TextField(verbose_name='term')),
                ('folded', models.TextField()),
                ('length', models.PositiveSmallIntegerField()),
                ('is_corrected', models.BooleanField(db_default=False, default=False)),
                ('is_added', models.BooleanField(db_default=False, default=False)),
                ('is_stopped', models.BooleanField(db_default=False, default=False)),
                ('definition', models.TextField(blank=True, db_default='', verbose_name='definition')),
                ('english', models.TextField(blank=True, db_default='', verbose_name='English equivalent')),
                ('example', models.TextField(blank=True, db_default='')),
                ('example_source', models.TextField(blank=True, db_default='')),
                ('last_forms', models.TextField(blank=True, db_default='')),
                ('merged_into', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='variants', to='extraction.term')),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='terms', to='extraction.project')),
            ],
        ),
        migrations.CreateModel(
            name='Candidate',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rank', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('lemmas', models.TextField()),
                ('forms', models.TextField()),
                ('kind', models.CharField(max_length=10)),
                ('pattern', models.CharField(max_length=12)),
                ('length', models.PositiveSmallIntegerField()),
                ('domain_count', models.PositiveIntegerField()),
                ('reference_count', models.PositiveIntegerField()),
                ('document_count', models.PositiveIntegerField()),
                ('standalone_count', models.PositiveIntegerField()),
                ('whole_count', models.PositiveIntegerField()),
                ('enclosed_count', models.PositiveIntegerField()),
                ('word_keyness', models.FloatField()),
                ('rf', models.FloatField()),
                ('llr', models.FloatField()),
                ('rf_unsmoothed', models.FloatField(null=True)),
                ('llr_unsmoothed', models.FloatField(null=True)),
                ('score', models.FloatField()),
                ('first_occurrence', models.BigIntegerField()),
                ('occurrence_count', models.PositiveIntegerField()),
                ('run', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='candidates', to='extraction.run')),
                ('term', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='candidates', to='extraction.term')),
            ],
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['corpus', 'removed_at', 'words'], name='corpus_size'),
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['corpus', 'removed_at', 'id'], name='corpus_listing'),
        ),
        migrations.AddConstraint(
            model_name='document',
            constraint=models.UniqueConstraint(fields=('corpus', 'digest'), name='document_counted_once'),
        ),
        migrations.AddConstraint(
            model_name='page',
            constraint=models.UniqueConstraint(fields=('document', 'number'), name='page_number'),
        ),
        migrations.AddConstraint(
            model_name='corpus',
            constraint=models.UniqueConstraint(fields=('project', 'role'), name='one_corpus_a_role'),
        ),
        migrations.AddConstraint(
            model_name='run',
            constraint=models.UniqueConstraint(fields=('project', 'number'), name='run_number'),
        ),
        migrations.AddConstraint(
            model_name='ranking',
            constraint=models.UniqueConstraint(fields=('run', 'measure'), name='ranking_measure'),
        ),
        migrations.AddConstraint(
            model_name='packedcolumn',
            constraint=models.UniqueConstraint(fields=('run', 'name'), name='packed_column_name'),
        ),
        migrations.AddConstraint(
            model_name='occurrenceblock',
            constraint=models.UniqueConstraint(fields=('run', 'number'), name='occurrence_block_number'),
        ),
        migrations.AddConstraint(
            model_name='rundocument',
            constraint=models.UniqueConstraint(fields=('run', 'position'), name='run_document_position'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(condition=models.Q(('merged_into__isnull', False)), fields=['merged_into'], name='term_variants'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(condition=models.Q(('is_stopped', True)), fields=['project'], name='term_stop_list'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(condition=models.Q(('is_added', True)), fields=['project'], name='term_added'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(condition=models.Q(('is_corrected', True)), fields=['project'], name='term_corrected'),
        ),
        migrations.AddConstraint(
            model_name='term',
            constraint=models.UniqueConstraint(fields=('project', 'key'), name='term_key'),
        ),
        migrations.AddConstraint(
            model_name='candidate',
            constraint=models.UniqueConstraint(fields=('run', 'rank'), name='candidate_rank'),
        ),
        migrations.AddConstraint(
            model_name='candidate',
            constraint=models.UniqueConstraint(fields=('term', 'run'), name='candidate_term'),
        ),
    ]
