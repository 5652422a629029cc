import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import Served
from workbench import Workbench

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def tab(browser):
    """Opens a tab. No script may fail or open a dialog, and nothing may come from elsewhere."""
    faults = []

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:")):
            faults.append(request.url)

    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    context.on("request", watch)

    def open_tab(url):
        page = context.new_page()
        page.goto(url)
        return page

    yield open_tab
    context.close()
    assert faults == []


@pytest.fixture
def served(tmp_path):
    server = Served(tmp_path)
    yield server
    server.stop()


@pytest.fixture
def bench(served, tab):
    return Workbench(tab(served.address))
