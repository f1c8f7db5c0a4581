"""How the admin looks."""

from django.templatetags.static import static

UNFOLD = {
    "SITE_TITLE": "lexstudy",
    "SITE_HEADER": "lexstudy",
    "SITE_SYMBOL": "link",
    "SITE_URL": None,
    "STYLES": [lambda request: static("lexstudy/admin.css")],
}
