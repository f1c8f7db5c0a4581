"""What the library's pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chains.models import Paper
from lexstudy.errors import Refusal


def admin_page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return render(request, f"chains/{template}.html", context)


def paper_page(request: HttpRequest, template: str, paper: Paper, **context: Any) -> HttpResponse:
    return admin_page(request, template, paper.title, paper=paper, opts=Paper._meta, **context)


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
