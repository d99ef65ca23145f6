import shutil
from pathlib import Path

import pytest

from tests.pages.browsing import FLAGS


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright keeps a process and an event loop going."""
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    api.expect.set_options(timeout=60_000)  # the machine may be busy
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a file. No page may log an error, open a dialog, or ask for anything but a page."""
    contexts, trouble = [], []

    def watch(request):
        if not (request.url.startswith("file:") and request.resource_type == "document"):
            trouble.append(request.url)

    def visit(path, **options):
        options.setdefault("permissions", ["clipboard-read", "clipboard-write"])
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("request", watch)
        for event in "console", "pageerror", "dialog":
            page.on(event, lambda news: trouble.append(str(news)))
        page.goto(Path(path).absolute().as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []
