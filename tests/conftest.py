import io
import json
import os
import shutil

import pytest
from django.core.management import call_command
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


def unavailable(reason):
    """Skip on a user's machine. CI installs everything, so there a skip is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = {"db", "transactional_db", "live_server"} & set(item.fixturenames)
        if fixtures or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture
def command():
    """Run a management command with --json, and give the value of each line it prints."""

    def run(name, *arguments):
        output = io.StringIO()
        call_command(name, *map(str, arguments), "--json", stdout=output, stderr=io.StringIO())
        return [json.loads(line) for line in output.getvalue().split("\n") if line]

    return run


@pytest.fixture
def researcher(django_user_model):
    return django_user_model.objects.create_user("researcher", is_staff=True)


@pytest.fixture
def researcher_client(client, researcher):
    client.force_login(researcher)
    return client


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ["chromium", "chromium-browser", "google-chrome"]
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        unavailable("Browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, live_server):
    """A browser tab on a live server. The test fails if a script on the page does."""
    context = browser.new_context(base_url=live_server.url, viewport={"width": 1400, "height": 900})
    errors = []
    context.on("weberror", lambda event: errors.append(event.error))
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture
def researcher_page(page, researcher_client, live_server):
    session = researcher_client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return page
