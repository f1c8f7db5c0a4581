"""Response rules that hold for whole parts of the site."""

from collections.abc import Callable

from csp.constants import UNSAFE_EVAL, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]


def admin_policy(get_response: View) -> View:
    """Loosen the content security policy for the admin alone: its theme runs on Alpine.js."""
    loosened = csp_update({"script-src": [UNSAFE_EVAL], "style-src": [UNSAFE_INLINE]})(get_response)

    def respond(request: HttpRequest) -> HttpResponseBase:
        return (loosened if request.path.startswith("/admin/") else get_response)(request)

    return respond


def client_behind_proxy(get_response: View) -> View:
    """Take the client's address from the proxy, so that limits apply to each client apart."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        # The last entry is the proxy's own word; a client can write any that come before it.
        if client := request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip():
            request.META["REMOTE_ADDR"] = client
        return get_response(request)

    return respond
