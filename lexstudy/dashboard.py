"""The researcher's first page: where her studies stand, and what to do next."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from chains.models import Paper
from judging.example import example_study
from judging.models import Assignment, Study

STUDIES_SHOWN = 12


def summarise(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    studies = list(Study.objects.visible_to(request.user)[:STUDIES_SHOWN])
    submitted = Q(status=Assignment.Status.SUBMITTED)
    progress = (
        Assignment.objects.filter(submitted | Q(judge__withdrawn=False), judge__study__in=studies)
        .values("judge__study")
        .annotate(done=Count("pk", filter=submitted), total=Count("pk"))
    )
    by_study = {row["judge__study"]: row for row in progress}
    return context | {
        "title": "Dashboard",
        "paper_count": Paper.objects.count(),
        "studies": [(study, by_study.get(study.pk)) for study in studies],
    }


@require_POST
def make_example(request: HttpRequest) -> HttpResponse:
    return redirect(example_study(request.user))
