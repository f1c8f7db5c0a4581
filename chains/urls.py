"""The library's own pages, which sit inside the admin."""

from collections.abc import Callable

from django.contrib import admin
from django.http import HttpResponse
from django.urls import URLPattern, path

from chains.views import adding, chains, methods, text


def page(route: str, view: Callable[..., HttpResponse]) -> URLPattern:
    """For researchers only, and named after its view."""
    return path(route, admin.site.admin_view(view), name=view.__name__)


app_name = "chains"
urlpatterns = [
    page("paper/add/", adding.add_papers),
    page("paper/imports/<int:pk>/", adding.batch),
    page("paper/<int:pk>/chains/", chains.paper_chains),
    page("paper/<int:pk>/chains/panel/", chains.panel),
    page("paper/<int:pk>/chains/<int:chain_set>/why/", chains.why),
    page("paper/<int:pk>/chains/<int:chain_set>/remove/", chains.remove_chains),
    page("paper/<int:pk>/text/", text.preview),
    page("paper/<int:pk>/text/correct/", text.correct),
    page("paper/<int:pk>/original/", text.original),
    page("paper/<int:pk>/boundaries/", text.boundaries),
    page("paper/<int:pk>/details/", text.details),
    page("paper/<int:pk>/export/", text.export),
    page("methods/", methods.methods),
    page("own-chains/", adding.own_chains),
]
