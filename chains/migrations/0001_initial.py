import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Tag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, unique=True)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Paper',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=500)),
                ('authors', models.TextField(blank=True)),
                ('anthology_id', models.CharField(blank=True, db_index=True, max_length=60, verbose_name='Anthology id')),
                ('original', models.FileField(blank=True, upload_to='originals')),
                ('file_name', models.CharField(blank=True, db_index=True, max_length=255)),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('text_digest', models.CharField(blank=True, editable=False, max_length=64, null=True, unique=True)),
                ('word_count', models.PositiveIntegerField(default=0, editable=False, verbose_name='words')),
                ('revision', models.PositiveIntegerField(default=0, editable=False)),
                ('frozen', models.BooleanField(default=False, editable=False)),
                ('added', models.DateTimeField(auto_now_add=True)),
                ('gold_boundaries', models.JSONField(blank=True, editable=False, null=True)),
                ('text', models.TextField(editable=False)),
                ('layout', models.JSONField(editable=False)),
                ('tags', models.ManyToManyField(blank=True, related_name='papers', to='chains.tag')),
            ],
        ),
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('tags', models.ManyToManyField(blank=True, related_name='+', to='chains.tag')),
            ],
        ),
        migrations.CreateModel(
            name='ChainSet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('method', models.CharField(max_length=60)),
                ('imported', models.BooleanField(default=False)),
                ('parameters', models.JSONField(default=dict)),
                ('fingerprint', models.CharField(max_length=64)),
                ('built', models.DateTimeField(auto_now_add=True)),
                ('chains', models.JSONField()),
                ('paper', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chain_sets', to='chains.paper')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('paper', 'method', 'fingerprint'), name='one_chain_set_per_recipe'), models.UniqueConstraint(condition=models.Q(('imported', True)), fields=('method', 'paper'), name='one_imported_chain_set_per_name')],
            },
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed')], db_index=True, default='waiting', editable=False, max_length=7)),
                ('steps_done', models.PositiveIntegerField(default=0, editable=False)),
                ('steps', models.PositiveIntegerField(default=0, editable=False)),
                ('error', models.TextField(blank=True, editable=False)),
                ('attempts', models.PositiveSmallIntegerField(default=0, editable=False)),
                ('heartbeat', models.DateTimeField(editable=False, null=True)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('name', models.TextField()),
                ('file', models.FileField(blank=True, upload_to='uploads')),
                ('outcome', models.CharField(blank=True, choices=[('added', 'Added'), ('known', 'Already in the library'), ('unpacked', 'Unpacked'), ('bibliography', 'Read'), ('chains', 'Chains imported')], max_length=12)),
                ('note', models.TextField(blank=True)),
                ('archive', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='members', to='chains.upload')),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='uploads', to='chains.batch')),
                ('paper', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='uploads', to='chains.paper')),
            ],
            options={
                'indexes': [models.Index(fields=['batch', 'outcome'], name='chains_uplo_batch_i_262d2a_idx'), models.Index(fields=['batch', 'status'], name='chains_uplo_batch_i_3b45ee_idx')],
            },
        ),
    ]
