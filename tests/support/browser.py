"""Real Chromium for tests. A module takes both fixtures: see test_card_browser.py."""

import os
import shutil

import pytest


@pytest.fixture(scope="module")
def chromium():
    """One browser a module, since Playwright's event loop blocks `asyncio.run` while it lives."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("there is no Chromium on the PATH")

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A fresh page at a laptop's size."""
    context = chromium.new_context(viewport={"width": 1280, "height": 720})
    yield context.new_page()
    context.close()
