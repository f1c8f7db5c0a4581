"""The researcher's pages: designing a study, watching it, and looking after its judges."""

from django.contrib import admin

from judging.admin.judges import JudgeAdmin
from judging.admin.studies import StudyAdmin
from judging.models import Judge, Study

admin.site.register(Study, StudyAdmin)
admin.site.register(Judge, JudgeAdmin)
