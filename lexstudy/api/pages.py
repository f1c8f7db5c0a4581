"""The admin's pages about the API."""

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.authtoken.models import Token

docs = SpectacularSwaggerSplitView.as_view(url_name="api:schema")


def token(request: HttpRequest) -> HttpResponse:
    """A token is shown once, when it is made. Making one revokes the one before."""
    tokens, new = Token.objects.filter(user=request.user), None
    if request.method == "POST":
        with transaction.atomic():
            tokens.delete()
            if "revoke" not in request.POST:
                new = Token.objects.create(user=request.user)
    context = {"title": "API", "token": tokens.first(), "new": new}
    return render(request, "lexstudy/api.html", admin.site.each_context(request) | context)
